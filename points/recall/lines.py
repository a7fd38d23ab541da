"""A section's sentences and bullets, and which of them can stand in an answer."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from weakspot.material.blocks import Block, render
from weakspot.material.labels import TELLS, mentions
from weakspot.material.passages import Passage
from weakspot.material.text import REFERENCE, UNREAD, bare, is_wordy, sentences, unemphasised, word_count
from weakspot.points.grounding import is_debris
from weakspot.points.patterns.examples import uses_variables
from weakspot.points.recall import signs

LONGEST_ANSWER_WORDS = 90
_LONGEST_BULLET_WORDS = 35  # a longer one is a paragraph, and is ticked a sentence at a time
_FEWEST_WORDS_OF_A_SENTENCE, _FEWEST_WORDS_WITH_A_STOP = 5, 4
_ASKS = re.compile(r"[?？]|^(?:What|Why|How) (?:do|does|is|are|can) [^.]*$")
# What a formula is true without only explains it, or draws a conclusion from it.
_NEEDED_REST = re.compile(r"(?!(?:where|which|and|so|hence|thus|since|because)\b)[a-z]+\b")
_ARITHMETIC = re.compile(r"\d\)? ?[-+−×x*/÷] ?\(?\.?\d[^=a-z]*[=≈] ?[-−]?[\d.]")  # true of an example only
_NUMBERED_BY_HAND = re.compile(r"\(\d\) |（\d）|\d、|[①-⑨]")
_CREDIT = re.compile(r"(?:—|--+|―) ?[A-Z]")  # under a quotation
_OPENS_A_CITATION = re.compile(
    rf"[A-Z][\w'’-]+,(?: [A-Z]\.| [A-Z]\w+).{{0,80}}\(\d{{4}}\w?\)[.,]|{_CREDIT.pattern}", re.S
)
_CITES = re.compile(r"\b(?:doi|ISBN|[Rr]eprinted|adapted from)\b|\S@\w+\.\w")


class ProseLine(NamedTuple):
    text: str  # as `text.py` describes, but code is as written
    place: int
    kind: str
    level: int  # how deep in lists
    marker: str
    opens_a_paragraph: bool
    words: int
    covers: range = range(0)  # its number in its section, and those of any lines that are folded into it
    is_sound: bool = False  # it may stand in an answer
    leans: bool = False  # it can't be understood without the line before it
    runs_on: bool = False  # its sentence ends in a later line, as one does that has a formula set apart in it

    @property
    def leads_in(self) -> bool:
        return self.kind == "text" and unemphasised(self.text).endswith((":", "："))

    @property
    def asks(self) -> bool:
        return self.kind == "text" and bare(self.text).rstrip('"”’)').endswith(("?", "？", "؟"))

    @property
    def follows_on(self) -> bool:
        """Whether it reads better after the line before it."""
        return self.leans or signs.connects(self.text)


def lines_of(passages: Sequence[Passage], variables: set[str]) -> list[ProseLine]:
    """Every sentence and bullet. One that can't be asked is kept as unsound, since others may need it."""
    lines = list(_lines(passages, variables))
    # A view that is given only to be rejected stands after the words that reject it, or just before them.
    rejected = {n - 1 if line.leans else n + 1 for n, line in enumerate(lines) if signs.disowns(line.text)}
    return [line._replace(is_sound=False) if n in rejected else line for n, line in enumerate(lines)]


def _lines(passages: Sequence[Passage], variables: set[str]) -> Iterator[ProseLine]:
    seen: set[str] = set()  # a speaker's notes often repeat the slide
    runs_on, was_lone, numbers = False, False, count()
    for passage, following in zip(passages, [*passages[1:], None], strict=True):
        shown, is_run_into = passage.shown, runs_on
        if passage.kind == "heading" or (shown in seen and not is_run_into):
            continue
        runs_on = following is not None and runs_into(passage, following)
        seen.update([] if passage.marker and passage.level > 1 else [shown])
        is_cut_short = following and following.level == passage.level > 0 and is_a_fragment(following)
        # What could not be read spoils only its own sentence.
        cites = mentions(shown, "doi", "isbn", "reprinted", "adapted", "@") and _CITES.search(shown)
        is_aside = cites or _OPENS_A_CITATION.match(shown) or is_debris(shown.replace(UNREAD, ""))
        may_teach = passage.teaches and not (is_cut_short or is_aside)
        own = list(_split(passage))
        is_lone = (
            len(own) == 1 and passage.kind == "text" and not own[0].marker and shown.endswith((".", "。"))
        )
        if is_lone and was_lone:  # notes with a sentence to a line are a paragraph all the same
            own = [own[0]._replace(opens_a_paragraph=False)]
        was_lone = is_lone
        for line in own:
            goes_on = not line.marker and line.kind == "text" and bool(re.match(r"[a-z]+\b", line.text))
            goes_on &= not (line.leads_in and line.words < _FEWEST_WORDS_OF_A_SENTENCE)  # a label in notes
            finishes, is_open = is_run_into and line is own[0], runs_on and line is own[-1]
            own_words = signs.as_if_first(line.text) if line.opens_a_paragraph else line.text
            leans = line.kind != "text" or goes_on or finishes or signs.refers_back(own_words)
            is_sound = may_teach and not _CREDIT.match(bare(line.text))
            is_sound &= _is_sound(line, variables, is_a_part=finishes or is_open)
            covers = range(number := next(numbers), number + 1)
            yield line._replace(covers=covers, is_sound=is_sound, leans=leans, runs_on=is_open)


def runs_into(piece: Passage | Block, following: Passage | Block) -> bool:
    """Whether a sentence runs into a formula or a picture that has a line to itself, or on from a formula."""
    if following.marker:
        return False
    if piece.kind == "maths":
        is_ended = re.search(r"\.[\s$]*$", bare(piece.text))
        return following.kind == "text" and not is_ended and bool(_NEEDED_REST.match(bare(following.text)))
    if piece.kind != "text" or not re.match(r"[\w,]", bare(piece.text)[-1:]):
        return False
    is_a_sentence = not piece.marker and word_count(bare(piece.text)) > 2
    return is_a_sentence and (following.kind == "maths" or following.text == REFERENCE)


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
    if passage.kind == "text" and not passage.marker and _NUMBERED_BY_HAND.match(passage.text):
        passage = passage._replace(marker="-", level=passage.level + 1)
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


def _is_sound(line: ProseLine, variables: set[str], *, is_a_part: bool) -> bool:
    shown = bare(line.text)
    if _ARITHMETIC.search(shown):
        return False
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
            and not re.fullmatch(r"\(.*\)|(?:…|\.\.\.).*|.{0,50}\bpp?\. ?\d+\)", shown)
        )
    is_a_piece = re.match(r"[=(]\w?\)? ", shown) and not re.match(r"\(\d", shown)  # of a formula or a caption
    is_an_aside = not is_a_part and re.fullmatch(r"[(（][^()（）]*[)）]", shown)
    fewest = _FEWEST_WORDS_WITH_A_STOP if shown.endswith(".") else _FEWEST_WORDS_OF_A_SENTENCE
    is_whole = is_wordy(line.text) and (line.leads_in or line.words >= fewest)
    capitals = [word[0].isupper() for word in shown.split() if len(word) > 4]
    is_a_title = shown[-1:].isalpha() and len(capitals) > 1 and all(capitals)
    return not (is_a_piece or is_an_aside or (is_a_title and not is_a_part)) and (
        is_whole or (is_a_part and bool(shown))
    )
