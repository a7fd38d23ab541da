"""A section's sentences and bullets, and which of them can stand in an answer."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from weakspot.material.blocks import Block, render
from weakspot.material.labels import TELLS
from weakspot.material.passages import Passage
from weakspot.material.text import UNREAD, bare, is_wordy, sentences, unemphasised, word_count
from weakspot.points.grounding import is_debris
from weakspot.points.patterns.examples import uses_variables
from weakspot.points.recall import signs

LONGEST_ANSWER_WORDS = 90
_LONGEST_BULLET_WORDS = 35  # a longer one is a paragraph, and is ticked a sentence at a time
_FEWEST_WORDS_OF_A_SENTENCE = 5
_ASKS = re.compile(r"[?？]|^(?:What|Why|How) (?:do|does|is|are|can) [^.]*$")
_CITATION = re.compile(
    r"^[A-Z][\w'’-]+,(?: [A-Z]\.| [A-Z]\w+).{0,80}\(\d{4}\w?\)[.,]|\b(?:doi|ISBN|[Rr]eprinted|adapted from)\b"
    r"|\S@\w+\.\w|^(?:—|--+|―) ?[A-Z]",
    re.S,
)


class ProseLine(NamedTuple):
    text: str  # as `text.py` describes, but code is as written
    place: int
    kind: str
    level: int  # how deep in lists
    marker: str
    opens_a_paragraph: bool
    words: int
    is_sound: bool = False  # it may stand in an answer
    leans: bool = False  # it can't be understood without the line before it

    @property
    def leads_in(self) -> bool:
        return self.kind == "text" and unemphasised(self.text).endswith((":", "："))

    @property
    def asks(self) -> bool:
        return self.kind == "text" and bool(re.search(r"[?？؟][\"”’)]*$", bare(self.text)))

    @property
    def follows_on(self) -> bool:
        """Whether it reads better after the line before it."""
        return self.leans or signs.connects(self.text)


def lines_of(passages: Sequence[Passage], variables: set[str]) -> Iterator[ProseLine]:
    """Every sentence and bullet. One that can't be asked is kept as unsound, since others may need it."""
    seen: set[str] = set()  # a speaker's notes often repeat the slide
    for passage, following in zip(passages, [*passages[1:], None], strict=True):
        shown = passage.shown
        if passage.kind == "heading" or shown in seen:
            continue
        seen.update([] if passage.marker and passage.level > 1 else [shown])
        is_cut_short = following and following.level == passage.level > 0 and is_a_fragment(following)
        # What could not be read spoils only its own sentence.
        is_aside = _CITATION.search(shown) or is_debris(shown.replace(UNREAD, ""))
        may_teach = passage.teaches and not (is_cut_short or is_aside)
        for line in _split(passage):
            goes_on = not line.marker and line.kind == "text" and bool(re.match(r"[a-z]+\b", line.text))
            leans = line.kind != "text" or goes_on or signs.refers_back(line.text)
            yield line._replace(is_sound=may_teach and _is_sound(line, variables), leans=leans)


def is_a_fragment(piece: Passage | Block) -> bool:
    """Of a formula that a PDF scatters, or of a chart's figures."""
    return piece.kind == "text" and not piece.marker and not is_wordy(piece.text)


def rendered(lines: Sequence[ProseLine]) -> str:
    """As the Markdown of an answer, with a line for each."""
    blocks = (
        Block("code" if one.kind == "code" else "text", 0, one.text, marker=one.marker) for one in lines
    )
    return render(list(blocks))


def _split(passage: Passage) -> Iterator[ProseLine]:
    text = passage.text[label.end() :] if (label := TELLS.match(passage.text)) else passage.text
    is_whole = passage.kind != "text" or (passage.marker and word_count(text) <= _LONGEST_BULLET_WORDS)
    for n, (part, place) in enumerate(
        [(text, passage.place)] if is_whole else sentences(text, passage.place)
    ):
        yield ProseLine(
            part,
            place,
            passage.kind,
            passage.level,
            "" if n else passage.marker,
            not n,
            word_count(bare(part)),
        )


def _is_sound(line: ProseLine, variables: set[str]) -> bool:
    shown = bare(line.text)
    if line.kind != "text":
        is_short = "\n" not in line.text.strip() if line.kind == "code" else line.kind == "maths"
        return is_short and line.words <= LONGEST_ANSWER_WORDS / 2 and not is_debris(shown)
    if _ASKS.search(unemphasised(line.text)) or line.words > LONGEST_ANSWER_WORDS or line.marker == ":":
        return False
    prose = re.sub(r"^\(?\w\) ", "", unemphasised(line.text))
    is_unclosed = prose.count("(") != prose.count(")") or prose.count("[") != prose.count("]")
    if is_unclosed or is_debris(shown) or signs.is_talk(line.text) or uses_variables(line.text, variables):
        return False
    if line.marker:
        return (
            bool(re.search(r"[^\W\d]", shown))
            and "=" not in (shown[0], shown[-1])
            and not re.fullmatch(r"\(.*\)|(?:…|\.\.\.).*", shown)
        )
    is_a_piece = re.match(r"[=(]\w?\)? ", shown) and not re.match(r"\(\d", shown)  # of a formula or a caption
    return (
        not is_a_piece
        and is_wordy(line.text)
        and (line.leads_in or line.words >= _FEWEST_WORDS_OF_A_SENTENCE)
    )
