"""A Beamer frame's steps as one slide: the last step, with any passage that only an earlier one shows."""

import re
from collections.abc import Iterator, Sequence

from weakspot.material.readers.latex.tokens import Token, TokenStream, written
from weakspot.material.text import word_count

EARLIER = r"\@earlier"  # takes a passage that a later step replaces

_ARGUMENTS = {r"\only": 1, r"\alt": 2, r"\temporal": 3, r"\uncover": 1, r"\visible": 1, r"\invisible": 1}
_FEWEST_WORDS = 4  # of a passage, where fewer are a placeholder or a label
_ANY_STEP = 1000


def as_one_slide(frame: Sequence[Token]) -> list[Token]:
    tokens, step = list[Token](), 0
    stream = TokenStream(frame)
    for token in stream:
        tokens.append(token)
        if (token.text[0] == "\\" or token.text == "}") and (steps := stream.overlay()):
            step += "+" in steps
            tokens.append(token._replace(text=_numbered(steps, step)))
    numbers = re.findall(r"\d{1,3}", " ".join(token.text for token in tokens if _is_steps(token.text)))
    return list(_shown(TokenStream(tokens), max(map(int, numbers), default=1)))


def _is_steps(text: str) -> bool:
    return text[:1] == "<" and len(text) > 1


def _numbered(steps: str, step: int) -> str:
    """Those of the talk itself, with `+` and `.` worked out."""
    modes = steps[1:-1].replace(" ", "").split("|")
    own = next((one.removeprefix("beamer:") for one in modes if re.match(r"beamer:|[^a-z]", one)), "1-")
    return "<" + re.sub(r"[+.](?:\((-?\d{1,3})\))?", lambda found: str(step + int(found[1] or 0)), own) + ">"


def _holds(steps: str, step: int) -> bool:
    spans = re.findall(r"(\d{0,3})(-?)(\d{0,3})", steps)
    return not steps or any(
        int(first or 1) <= step <= int((last or _ANY_STEP) if dash else first)
        for first, dash, last in spans
        if first or dash
    )


def _shown(stream: TokenStream, last: int) -> Iterator[Token]:
    def steps() -> str:
        return stream.ahead.pop().text if _is_steps(stream.peek(past_spaces=False)) else ""

    in_formula = False
    for token in stream:
        name = token.text
        in_formula ^= name in ("$", "$$", r"\[", r"\]") or bool(
            re.match(r"\\\w+\{(?:equation|align|gather)", name)
        )
        if name in _ARGUMENTS or name == r"\begin{onlyenv}":
            when = steps()
            texts = [stream.argument() for _ in range(_ARGUMENTS.get(name, 0))] or [stream.environment(token)]
            when = when or steps()
            if name in (
                r"\uncover",
                r"\visible",
                r"\invisible",
            ):  # these keep their room, so none replaces another
                is_never_seen = not when if name == r"\invisible" else when == "<0>"
                stream.put_back([] if is_never_seen else texts[0])
                continue
            now = {2: (1, 0), 3: (2, 1)}.get(len(texts), (None, 0))[_holds(when, last)]
            stream.put_back([] if now is None else texts[now])
            for n, text in enumerate(texts):
                if n != now and when != "<0>" and not in_formula and _is_a_passage(written(text)):
                    yield from (token._replace(text=part) for part in (EARLIER, "{"))
                    yield from [*_shown(TokenStream(text), last), token._replace(text="}")]
        elif name == r"\onslide":
            if steps() and stream.peek() != "{" and not in_formula:
                yield token._replace(text=" ")
        elif not _is_steps(name):
            yield token


def _is_a_passage(source: str) -> bool:
    is_displayed = re.search(r"\\(?:item|begin|includegraphics|\[)|\$\$", source)
    return bool(is_displayed) or word_count(source) >= _FEWEST_WORDS
