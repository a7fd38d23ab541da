"""Multiple-choice questions, whole.

Their choices are never facts, whether or not a key says which is right.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from string import ascii_lowercase
from typing import NamedTuple

from weakspot.material.blocks import Block, SourceQuestion, without
from weakspot.material.labels import ASKS, NUMBER, OPTION, QUESTIONS, TELLS
from weakspot.material.text import END_STRONG, REFERENCE, STRONG, bare, unnumbered

_LETTER = re.compile(
    rf"(?P<star>[*✓✔☑✅] ?)?(?P<bold>{STRONG})?[(（]?(?P<letter>[A-Ha-h])(?:[.)](?={END_STRONG}?\s)|[．、）])"
    rf"(?P<closed>{END_STRONG})?\s*"
)
_INLINE_LETTER = re.compile(rf"\s+(?={STRONG}?[(（]?[A-Ha-h](?:[.)]{END_STRONG}?\s|[．、）]))")
_BOX = re.compile(r"\[(?: |(?P<tick>[xX]))\]\s+|[☐□]\s*|(?P<sign>[☑☒✓✔✅])\s*")
_TICK_AFTER = re.compile(r"\s*(?:[✓✔☑✅]\ufe0f?|[(\[]correct(?: answer)?[)\]])\s*$", re.I)
_CROSS_AFTER = re.compile(r"\s*(?:[✗✘❌]\ufe0f?|[(\[](?:incorrect|wrong)(?: answer)?[)\]])\s*$", re.I)
_BOLD = re.compile(f"{STRONG}[^{END_STRONG}]*{END_STRONG}")
_KEY = re.compile(
    r"(?:(?:The )?(?:correct )?answer is:? |Option )?"
    r"\(?([A-H1-8](?:(?:\)?(?:,? and |, ?| ?& ?)|[.)] (?=\(?[A-H][.)]?$))\(?[A-H])*)"
    r"(?:\)?\.?$|[.)]\s|\s[-–—:(]|\s+(?-i:[A-Z]{3}):)",  # a test bank goes on with fields such as `PTS:`
    re.I,
)
_A_LETTER_NAMED = re.compile(r"\b(?:[A-H](?=\s*(?:[-–—:(),;]|\.?$))|[a-h](?=\)))")
_ASKING = re.compile(r"[?？]|___|[(（]\s*[)）]|\b(?:which|except)\b", re.I)
OFFERS_CHOICES = re.compile(r"\bwhich (?:one|of|statements?)\b|\b(?:choose|select) (?:the|one|all)\b", re.I)
_MOST_CHOICES, _LONGEST_STEM_BLOCKS, _FEWEST_IN_A_PAPER = 8, 8, 3


class _Choice(NamedTuple):
    block: Block  # without its letter and its tick
    is_ticked: bool
    is_bold: bool
    has_bold_letter: bool


class _List(NamedTuple):
    """A list, with the blocks that lead into it and any answer line after it."""

    stem: Sequence[Block]
    items: Sequence[Block]
    told: Sequence[Block]
    lines: Sequence[int]

    @property
    def number(self) -> str:
        typed = NUMBER.match(self.stem[0].text) or re.match(r"\W*Q\w* ?(\d+)", self.stem[0].text)
        return typed[1] if typed else self.stem[0].marker if self.stem[0].marker.isdigit() else ""

    @property
    def is_lettered(self) -> bool:
        return bool(_LETTER.match(self.items[0].text))

    @property
    def is_surely_a_question(self) -> bool:
        """Notes letter their lists too, and put a question above its answers."""
        asked = " ".join(bare(block.text) for block in self.stem)
        has_key = bool(self.told) or any(_read(item).is_ticked for item in self.items)
        if OFFERS_CHOICES.search(asked) and (self.is_lettered or _ASKING.search(asked)):
            return True
        if self.is_lettered:
            heading = re.sub(r"\W*\d+\W*$", "", self.stem[0].heading)
            return bool(self.told or _ASKING.search(asked) or QUESTIONS.fullmatch(heading))
        is_set = QUESTIONS.fullmatch(self.stem[0].heading) and len(self.items) > 2
        return bool(_ASKING.search(asked) and (has_key or is_set or _marked(self.items)))


def find_choices(blocks: Sequence[Block]) -> Iterator[SourceQuestion]:
    """In a paper, a stem need not ask: its choices may finish its sentence."""
    lists = list(_lists([piece for block in blocks for piece in one_choice_each(block)]))
    likely = [one for one in lists if bool(one.number) + one.is_lettered + (len(one.items) > 2) > 1]
    sure = sum(one.is_surely_a_question or bool(_marked(one.items)) for one in likely)
    is_a_paper = len(likely) >= _FEWEST_IN_A_PAPER and sure * 3 >= len(likely)
    for one in lists:
        if one.is_surely_a_question or (is_a_paper and one in likely):
            first = without(without(one.stem[0], ASKS), NUMBER)
            if first.kind == "heading":
                first = first._replace(kind="text", text=unnumbered(first.text))
            stem = [block for block in (first._replace(marker=""), *one.stem[1:]) if block.text or block.rows]
            question = SourceQuestion(
                stem, [without(block, TELLS) for block in one.told], one.lines, number=one.number
            )
            has_parts = any(re.search("[?？]", item.text) for item in one.items[:-1])
            yield question._replace(stem=[*stem, *one.items]) if has_parts else _keyed(question, one.items)


def with_choices(question: SourceQuestion) -> SourceQuestion:
    """Sets apart the list that ends a question, if its answer picks from it."""
    start = len(question.stem)
    while start > 1 and (question.stem[start - 1].marker or OPTION.match(question.stem[start - 1].text)):
        start -= 1
    items = question.stem[start:]
    if question.choices or not 2 <= len(items) <= _MOST_CHOICES:
        return question
    keyed = _keyed(question._replace(stem=question.stem[:start]), items)
    answer = bare(question.answer[0].text) if len(question.answer) == 1 else ""
    names_a_choice = re.fullmatch(r"\W*[A-Za-z]\W*", answer)
    return keyed if keyed.right or names_a_choice else question


def first_choices(blocks: Sequence[Block]) -> tuple[SourceQuestion, Sequence[Block]] | None:
    """Blocks that are known to be one question, with its choices set apart, and the blocks after those."""
    for start, block in enumerate(blocks):
        stem = " ".join(bare(one.text) for one in blocks[:start])
        items: Sequence[Block] = ()
        if _letter_of(block.text) == "a":
            items, end = _lettered(blocks, start)
        elif _BOX.match(block.text) or (block.marker and OFFERS_CHOICES.search(stem)):
            items = list(takewhile(lambda one: one.marker or _BOX.match(one.text), blocks[start:]))
            end = start + len(items)
            if any(_letter_of(one.text) == "a" for one in blocks[end:]):  # these are what the choices combine
                continue
        if 2 <= len(items) <= _MOST_CHOICES:
            return _keyed(SourceQuestion(blocks[:start]), items), blocks[end:]
    return None


def named_by(key: str, choices: Sequence[Block]) -> list[int]:
    """The choices that a key such as `B`, `a and c` or a choice's own text names.

    Empty if it can be read in two ways, as `A` can where the third choice is "A".
    """
    texts = [bare(choice.text).casefold().rstrip(".") for choice in choices]
    by_text = [number for number, text in enumerate(texts) if text == key.casefold().rstrip(".")]
    if not (found := _KEY.match(key)):
        return by_text[:1]
    labels, rest = re.findall(r"\b\w\b", found[1].lower()), key[found.end() :]
    if labels[0].isalpha():
        by_label = sorted({ascii_lowercase.index(letter) for letter in labels})
    else:
        by_label = [number for number, choice in enumerate(choices) if choice.marker == labels[0]]
    if not by_label or by_label[-1] >= len(choices) or (by_text and rest):
        return by_text[:1]
    return by_label if by_text in ([], by_label) and not _names_another(rest, by_label, texts) else []


def _names_another(rest: str, named: Sequence[int], texts: Sequence[str]) -> bool:
    """Whether what follows a key's letters has the words or the letter of a choice that they leave out."""
    words = set(re.findall(r"\w+", rest.casefold()))
    holders = {n for n, text in enumerate(texts) if words <= set(re.findall(r"\w+", text))}
    if holders:
        return holders.isdisjoint(named)
    letters = {ascii_lowercase.index(letter.lower()) for letter in _A_LETTER_NAMED.findall(rest)}
    return any(number < len(texts) and number not in named for number in letters)


def _keyed(question: SourceQuestion, items: Sequence[Block]) -> SourceQuestion:
    """A key that contradicts the marked choice is no key."""
    choices, marked = [_read(item).block for item in items], _marked(items)
    told = named_by(bare(question.answer[0].text), choices) if question.answer else marked
    return question._replace(choices=choices, right=told if marked in ([], told) else [])


def _marked(items: Sequence[Block]) -> list[int]:
    """The ticked choices or, failing that, the only one in bold."""
    choices = [*map(_read, items)]
    ticked = [number for number, choice in enumerate(choices) if choice.is_ticked]
    bold = [number for number, choice in enumerate(choices) if choice.is_bold]
    bold = bold or [number for number, choice in enumerate(choices) if choice.has_bold_letter]
    return ticked if 0 < len(ticked) < len(items) else bold if len(bold) == 1 else []


def _read(item: Block) -> _Choice:
    text, is_ticked, has_bold_letter = item.text, False, False
    if box := _BOX.match(text):
        text, is_ticked = text[box.end() :], bool(box["tick"] or box["sign"])
    if letter := _LETTER.match(text):
        has_bold_letter, is_ticked = bool(letter["closed"]), is_ticked or bool(letter["star"])
        text = (STRONG if letter["bold"] and not letter["closed"] else "") + text[letter.end() :]
    text, ticks = _TICK_AFTER.subn("", _CROSS_AFTER.sub("", text.removesuffix(REFERENCE).rstrip()))
    # Maths is seldom set in bold, so only words count against it. A lone bold letter in it is a vector.
    light, bold = _BOLD.sub("", text), [bare(part) for part in _BOLD.findall(text)]
    has_vectors = re.search(r"\w", light) and all(len(part) == 1 and part.isalpha() for part in bold)
    is_bold = STRONG in text and not has_vectors and not re.search(r"[^\W\d]{2}", light)
    return _Choice(item._replace(text=text), is_ticked or bool(ticks), is_bold, has_bold_letter)


def one_choice_each(block: Block) -> list[Block]:
    """Choices may share a line with each other, or with their stem."""
    pieces = _INLINE_LETTER.split(block.text) if block.kind == "text" else []
    if len(pieces) < 2:
        return [block]
    letters = "".join(map(_letter_of, pieces))
    if len(letters) < len(pieces) - 1 or letters not in ascii_lowercase:
        return [block]
    if not _letter_of(pieces[0]) and (len(letters) < 3 or not _ASKING.search(pieces[0])):
        return [block]
    return [block._replace(text=text, marker="" if n else block.marker) for n, text in enumerate(pieces)]


def _letter_of(text: str) -> str:
    return found["letter"].lower() if (found := _LETTER.match(text)) else ""


def _lists(blocks: Sequence[Block]) -> Iterator[_List]:
    free = 0  # the first block that no earlier list has
    for index in range(1, len(blocks)):
        if index <= free:
            continue
        find = _lettered if _letter_of(blocks[index].text) == "a" else _nested
        items, end = find(blocks, index)
        if not 2 <= len(items) <= _MOST_CHOICES:
            continue
        if stem := _stem(blocks[max(free, index - _LONGEST_STEM_BLOCKS) : index]):
            told = [block for block in blocks[end : end + 1] if TELLS.match(block.text)]
            free = end + len(told)
            own = [block for block in (*stem, *blocks[index:free]) if block.kind != "heading"]
            yield _List(stem, items, told, [block.line for block in own])


def _lettered(blocks: Sequence[Block], start: int) -> tuple[list[Block], int]:
    """The items from this `a` on, and where they end. One that wraps may have come as two blocks."""
    items, end = [blocks[start]], start + 1
    while end < len(blocks) and len(items) <= _MOST_CHOICES and (block := blocks[end]).kind == "text":
        wanted, after = ascii_lowercase[len(items)], "".join(one.text for one in blocks[end + 1 : end + 2])
        goes_on = _letter_of(after) == wanted or re.match(f"{REFERENCE}? ?[a-z]", block.text)
        if _letter_of(block.text) == wanted or _letter_of(block.text.removeprefix(f"{REFERENCE} ")) == wanted:
            items.append(block._replace(text=block.text.removeprefix(f"{REFERENCE} ")))
        elif goes_on and not block.marker and not _letter_of(block.text) and not TELLS.match(block.text):
            items[-1] = items[-1]._replace(text=f"{items[-1].text} {block.text}")
        else:
            break
        end += 1
    return items, end


def _nested(blocks: Sequence[Block], start: int) -> tuple[list[Block], int]:
    """The items of a flat list that begins here, and where they end."""
    above, first = blocks[start - 1], blocks[start]
    if not first.marker or (first.level <= above.level and above.kind != "heading"):
        return [], start
    inside = list(
        takewhile(lambda one: one.kind == "text" and one.level >= first.level, blocks[start : start + 20])
    )

    def goes_on(one: Block) -> bool:
        is_another_list = one.level == first.level and one.marker.isdigit() and not first.marker.isdigit()
        return not (is_another_list or TELLS.match(one.text))

    items = list(takewhile(goes_on, inside))
    is_flat = all(
        one.level == first.level and one.marker and not re.search("[?？]", one.text) for one in items
    )
    return (items, start + len(items)) if is_flat else ([], start)


def _stem(before: Sequence[Block]) -> Sequence[Block]:
    """Back to a number or a label, if there is one. Otherwise the last paragraph, with any code after it."""
    for at in reversed(range(len(before))):
        block = before[at]
        if block.kind == "heading":
            is_stem = at == len(before) - 1 and _ASKING.search(block.text)
            return [block] if is_stem else _last_paragraph(before[at + 1 :])
        if block.marker or NUMBER.match(block.text) or ASKS.match(block.text):
            is_start = block.marker != "-" or at == len(before) - 1
            return before[at:] if is_start else _last_paragraph(before[at + 1 :])
    return _last_paragraph(before)


def _last_paragraph(blocks: Sequence[Block]) -> Sequence[Block]:
    return blocks[max((at for at, block in enumerate(blocks) if block.kind == "text"), default=len(blocks)) :]
