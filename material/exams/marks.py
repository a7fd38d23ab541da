"""The marks and the time that a paper prints."""

import re
from collections.abc import Sequence

from weakspot.material.blocks import Block
from weakspot.material.exams.numbering import EMPHASIS
from weakspot.material.text import bare

_FIGURE = r"(\d{1,3}(?:\.\d)?)"
_UNIT = r"(?:marks?|points?|pts?|punkte?|puntos?|分)\b\.?"
_MARKS = re.compile(
    rf"[\[(（]\s*(?:total\b[^\d\])]{{0,20}}(?:\d+ (?:=|is) )?)?{_FIGURE} ?{_UNIT}(?! ?each)"
    r"(?:,? [^\])]{1,20})?[\])）]\.?"
    rf"|(?<![\w\]])\[(?:total:? ?)?{_FIGURE}\](?={EMPHASIS}\s*$)|^{_FIGURE} {_UNIT}$",
    re.I,
)
_EACH = re.compile(rf"{_FIGURE} {_UNIT} each\b|\beach (?:\w+ )?(?:is worth|carries) {_FIGURE} {_UNIT}", re.I)
_EXTRA = re.compile(r"[\[(][^\])]*\b(?:extra credit|bonus)\b|^(?:extra credit|bonus)\b\W*[:.]", re.I)
_TIME = re.compile(
    r"\b(?:time(?: allowed| limit)?|duration|you (?:will )?have)\W{1,3}(?=\d)"
    r"(?:(\d(?:\.\d+)?) ?h(?:ou)?r?s?\b(?:,| and)? ?)?(?:(\d{1,3}) ?min)?",
    re.I,
)
_TIME_ALONE = re.compile(  # a whole title, or the brackets that end one
    r"(?:^|\()(?=\d)(?:(\d(?:\.\d+)?) ?h(?:ou)?r?s?\b ?)?(?:(\d{1,3}) ?min(?:ute)?s?)?\)?$", re.I
)


def marks_in(blocks: Sequence[Block]) -> float:
    """What these blocks say that they are worth, or 0. A total is not added to its own parts."""
    found = [_figure(one) for block in blocks if block.kind != "code" for one in _MARKS.finditer(block.text)]
    has_total = len(found) > 1 and 2 * max(found) == sum(found) and (len(found) > 2 or _says_total(blocks))
    return max(found) if has_total else sum(found)


def without_marks(block: Block) -> Block:
    return block if block.kind == "code" else block._replace(text=_MARKS.sub("", block.text).strip())


def without_total(blocks: Sequence[Block]) -> list[Block]:
    """Without a question's total, which stands after its last part and is not that part's."""

    def kept(found: re.Match[str]) -> str:
        return "" if "total" in found[0].lower() else found[0]

    return [block._replace(text=_MARKS.sub(kept, block.text)) for block in blocks]


def marks_for_each(blocks: Sequence[Block]) -> float:
    """As a section's heading may say, in "2 marks each". It is 0 if they don't."""
    return _figure(found) if (found := _EACH.search(_text(blocks))) else 0


def is_extra_credit(blocks: Sequence[Block]) -> bool:
    return bool(_EXTRA.search(_text(blocks)))


def minutes_in(blocks: Sequence[Block], title: str) -> int:
    """The time that a cover or the paper's title allows, or 0."""
    found = [*_TIME.finditer(_text(blocks)), *_TIME_ALONE.finditer(title)]
    found += _TIME_ALONE.finditer(_text([one for one in blocks[:1] if one.kind != "heading"]))
    times = (float(one[1] or 0) * 60 + int(one[2] or 0) for one in found)
    return round(next(filter(None, times), 0))


def _says_total(blocks: Sequence[Block]) -> bool:
    """Whether one of two equal figures stands alone, as in a heading or after the question."""
    return any(block.text and not bare(without_marks(block).text) for block in blocks)


def _figure(found: re.Match[str]) -> float:
    return float(next(filter(None, found.groups())))


def _text(blocks: Sequence[Block]) -> str:
    return " ".join(bare(block.text) for block in blocks)
