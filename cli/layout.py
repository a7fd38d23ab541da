"""Styled text, wrapped and set in columns by its width on a terminal."""

from collections.abc import Sequence
from itertools import groupby, zip_longest

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.utils import get_cwidth

from weakspot.app.overlap import highlight
from weakspot.trackers.markup import printable, spans, without_pictures

# A style and a character each, so that any part can be measured, cut or restyled.
Text = list[tuple[str, str]]

_SPAN_STYLES = {
    "text": "",
    "strong": "bold",
    "stress": "italic",
    "code": "fg:ansicyan",
    "maths": "fg:ansicyan",
}
# Bold and underline tell the two apart where there is no colour.
_MATCH_STYLES = {"same": "fg:ansigreen bold", "near": "fg:ansiyellow underline", "none": ""}
DIM = "dim"


def styled(text: str, style: str = "") -> Text:
    return [(style, char) for char in printable(text).expandtabs(4)]


def from_markdown(markdown: str, style: str = "") -> Text:
    return [
        pair
        for span in spans(without_pictures(markdown))
        for pair in styled(span.text, f"{style} {_SPAN_STYLES[span.kind]}")
    ]


def unstyled(text: Text) -> str:
    return "".join(char for _, char in text)


def highlighted(text: Text, other: Text) -> Text:
    matches = [match for match, piece in highlight(unstyled(text), unstyled(other)) for _ in piece]
    return [
        (f"{style} {_MATCH_STYLES[match]}", char) for (style, char), match in zip(text, matches, strict=True)
    ]


def width_of(text: Text) -> int:
    return sum(get_cwidth(char) for _, char in text)


def wrap(text: Text, width: int) -> list[Text]:
    """Break at spaces where there are any. Indentation is kept, since code depends on it."""
    lines: list[Text] = [[]]
    used = 0
    for style, char in text:
        size = get_cwidth(char)
        if char == "\n" or (char == " " and used + size > width):
            lines.append([])
            used = 0
            continue
        if used + size > width and lines[-1]:
            line = lines.pop()
            space = unstyled(line).rfind(" ")
            breaks = space > 0 and unstyled(line[:space]).strip()
            lines += [line[:space], line[space + 1 :]] if breaks else [line, []]
            used = width_of(lines[-1])
        lines[-1].append((style, char))
        used += size
    return lines


def one_line(text: Text, width: int) -> Text:
    """As much as fits. The middle gives way, since questions often begin alike."""
    flat = [(style, " " if char == "\n" else char) for style, char in text]
    if width_of(flat) <= width:
        return flat
    head, tail = flat[: width // 2], flat[-(width // 2) :]
    while width_of(head + tail) > width - 1:
        head, tail = (head[:-1], tail) if len(head) > len(tail) else (head, tail[1:])
    return head + styled("…", DIM) + tail


def side_by_side(left: list[Text], right: list[Text], left_width: int) -> list[Text]:
    return [
        [*one, *styled(" " * (left_width - width_of(one))), *styled(" │ ", DIM), *other]
        for one, other in zip_longest(left, right, fillvalue=Text())
    ]


def joined(lines: Sequence[Text]) -> StyleAndTextTuples:
    """The lines as runs of one style, which are much quicker to draw than single letters."""
    letters = [pair for line in lines for pair in (("", "\n"), *line)][1:]
    return [
        (style, "".join(char for _, char in run)) for style, run in groupby(letters, lambda pair: pair[0])
    ]
