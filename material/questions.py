"""Find the source's own questions, and the answer that it gives to each."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from weakspot.material import context
from weakspot.material.blocks import Block, SourceQuestion, under, without, words_in
from weakspot.material.choices import find_choices, with_choices
from weakspot.material.labels import ANSWERS, ASKS, NUMBER, OPTION, QUESTIONS, TELLS
from weakspot.material.text import END_STRONG, REFERENCE, STRONG, bare, unnumbered, word_count

_ON_ONE_LINE = re.compile(
    rf"{STRONG}([^{END_STRONG}]+\?){END_STRONG}\s+(?=\S)|([^\n]+\?)\s?(?:::|->|→|[–—-] )\s*"
)
_NOT_ASKING = re.compile(r"(?:An?|The|Most|Too) [^,:]*$")  # a title such as "A road to unity?"
_VERDICT = re.compile(r"\(?(?:true|false|yes|no|[a-h])[.)]?", re.I)  # a whole answer, which needs no table
_TWO_AND_TWO = ["problem", "problem", "solution", "solution"]
_MOST_BLOCKS = 14
_LONGEST_PASSING_ANSWER_WORDS = 80


def find_questions(blocks: Sequence[Block]) -> list[SourceQuestion]:
    """The surest signs go first, and each later finder takes the blocks that are left."""
    found: list[SourceQuestion] = []
    for finder in (_in_zones, find_choices, _with_answer_key, _labelled, _asked_in_passing, _unanswered):
        taken = {line for one in found for line in (*one.lines, *(block.line for block in one.answer[:1]))}
        found += map(with_choices, finder([block for block in blocks if block.line not in taken]))
    return [question for question in found if question.stem or question.lines]


def _question(asking: Sequence[Block], answer: Sequence[Block]) -> SourceQuestion:
    """Without its labels and headings."""

    def tidy(blocks: Sequence[Block], label: re.Pattern[str]) -> list[Block]:
        bodies = (without(block, label) for block in blocks if block.kind != "heading")
        return [block for block in bodies if block.text or block.rows]

    stem = tidy(asking, ASKS)
    stem[:1] = [without(block, NUMBER)._replace(marker="") for block in stem[:1]]
    return SourceQuestion(stem, tidy(answer, TELLS), [block.line for block in (*asking, *answer)])


def _in_zones(blocks: Sequence[Block]) -> Iterator[SourceQuestion]:
    """Where the markup itself says "problem" and "solution"."""
    runs = [(zone.role, list(run)) for zone, run in groupby(blocks, key=lambda block: block.zone)]
    for n, (role, run) in enumerate(runs):
        solution = runs[n + 1][1] if n + 1 < len(runs) and runs[n + 1][0] == "solution" else []
        if solution and [one for one, _ in runs[max(n - 1, 0) : n + 3]] == _TWO_AND_TWO:
            solution = []  # they are gathered after the problems, so this one is another's
        if role == "problem" and (solution or not any(TELLS.match(block.text) for block in run)):
            yield _question(run, solution)
        elif role in ("", "box") and solution:
            yield _question(_question_before(run), solution)


def _with_answer_key(blocks: Sequence[Block]) -> Iterator[SourceQuestion]:
    """Numbered questions in one section, and their numbered answers in a later one."""

    def continues(block: Block) -> bool:
        starts_item = block.level == 1 and block.marker.isdigit()
        is_within = block.level or block.rows or OPTION.match(block.text)
        return block.kind != "heading" and not starts_item and bool(is_within)

    asked: dict[str, list[Block]] = {}
    for index, block in enumerate(blocks):
        if block.level != 1 or not block.marker.isdigit():
            continue
        item = [block._replace(marker=""), *takewhile(continues, blocks[index + 1 : index + _MOST_BLOCKS])]
        if ANSWERS.fullmatch(block.heading) and block.marker in asked:
            yield _question(asked.pop(block.marker), item)
        elif QUESTIONS.fullmatch(block.heading):
            asked[block.marker] = item


def _labelled(blocks: Sequence[Block]) -> Iterator[SourceQuestion]:
    """An answer that says that it is one: `A:`, `Answer:` or a Solution heading."""
    start = 0
    for index, block in enumerate(blocks):
        is_heading = block.kind == "heading" and block.heading.lower() in ("solution", "answer")
        if index < start or not (is_heading or (block.kind == "text" and TELLS.match(block.text))):
            continue
        answer = _whole_answer(block, blocks[index + 1 : index + _MOST_BLOCKS])
        question = _question_before(blocks[start:index])
        is_asked = any(ASKS.match(part.text) or re.search(r"\?|___", part.text) for part in question)
        is_plain_label = not block.marker and "Solution" not in block.text[:10]
        if question and (is_asked or is_heading or is_plain_label):
            found = _question(question, answer)
            yield found._replace(lines=(), is_set=False) if block.marker and block.level > 1 else found
            start = index + len(answer)


def _whole_answer(label: Block, after: Sequence[Block]) -> list[Block]:
    answer = [label]
    for block in after:
        if block.kind == "heading" or ASKS.match(block.text) or block.text.endswith("?"):
            break
        is_awaited = len(answer) == 1 and not without(label, TELLS).text
        is_listed = block.level > label.level and (len(answer) > 1 or label.text.endswith(":"))
        ends_a_sentence = answer[-1].text.endswith((",", ":")) or (
            block.text[:1].islower() and not block.marker
        )
        is_another = bool(label.marker and block.level >= label.level and TELLS.match(block.text))
        is_its_table = block.rows and not _VERDICT.fullmatch(bare(without(answer[-1], TELLS).text))
        is_part = label.kind == "heading" or block.kind in ("code", "maths") or is_another or is_its_table
        runs_on = (is_listed or ends_a_sentence) and block.zone == label.zone  # as a footnote does not
        if not (is_part or is_awaited or runs_on):
            break
        answer.append(block)
    return answer


def _asked_in_passing(blocks: Sequence[Block]) -> Iterator[SourceQuestion]:
    """A heading, a bold line or a list item that asks, with the answer right after it."""
    for index, block in enumerate(blocks):
        if block.kind == "text" and "?" in block.text and (both := _ON_ONE_LINE.match(block.text)):
            answer = [block._replace(text=block.text[both.end() :], marker="")]
            if not answer[0].text.endswith(("...", "…")):
                yield _question([block._replace(text=both[1] or both[2])], answer)
        elif block.kind == "code" or not block.text.rstrip(END_STRONG).endswith("?"):
            continue
        elif block.kind == "heading" or (block.text[0] == STRONG and block.text[-1] == END_STRONG):
            answer = _passage_after(blocks[index + 1 : index + _MOST_BLOCKS], block)
            is_full = answer and word_count(answer[0].text) > 1 and not context.is_example(blocks, index)
            asks = word_count(block.text) > 2 and not _NOT_ASKING.match(bare(block.text))
            if is_full and asks and context.stands_alone(block.text):
                question = block._replace(kind="text", text=unnumbered(block.text), marker="")
                yield SourceQuestion([question], answer, is_set=False)  # the passage is ordinary prose too
        elif block.marker and (answer := under(blocks, index)) and not context.is_example(blocks, index):
            has_options = any(OPTION.match(item.text) or item.marker.isdigit() for item in answer)
            if not has_options and not (len(answer) > 2 and re.match(r"(?:\S+ )?[Ww]hich", block.text)):
                yield SourceQuestion(
                    [block._replace(marker="")], [without(one, TELLS) for one in answer], is_set=False
                )


def _passage_after(blocks: Sequence[Block], question: Block) -> list[Block]:
    """The paragraph that opens these blocks, with the list that it leads into, or else their list."""
    if not blocks or blocks[0].kind != "text" or bare(blocks[0].text).endswith("?"):
        return []
    depth = 0 if question.kind == "heading" else question.level
    items = list(takewhile(lambda block: block.kind != "heading" and block.level > depth, blocks[1:]))
    leads_in = blocks[0].level > depth or blocks[0].text.endswith(":")
    if (blocks[0].text.endswith(":") and not items) or context.points_elsewhere(blocks[0].text):
        return []
    if len(blocks) > 1 and blocks[1].text == REFERENCE and blocks[0].text[-1:].isalpha() and not leads_in:
        return []  # it only introduces the picture
    passage = [blocks[0], *items] if leads_in else [blocks[0]]
    if len(passage) > 1 and not all(context.stands_alone(block.text, loosely=True) for block in passage[:2]):
        return []
    return passage if words_in(passage) <= _LONGEST_PASSING_ANSWER_WORDS else []


def _unanswered(blocks: Sequence[Block]) -> Iterator[SourceQuestion]:
    """What is left that sets a task: by its label, by its heading, or as one of many numbered questions."""
    numbered = [block for block in blocks if block.level == 1 and block.marker.isdigit()]
    is_a_paper = sum(block.text.endswith(("?", "？")) for block in numbered) > max(len(numbered) / 2, 2)
    for index, block in enumerate(blocks):
        is_numbered = block.level == 1 and block.marker.isdigit()
        is_set = is_numbered and (is_a_paper or QUESTIONS.fullmatch(block.heading))
        if block.kind == "text" and (is_set or ASKS.match(block.text)):
            yield _question([block, *under(blocks, index)], [])


def _question_before(blocks: Sequence[Block]) -> list[Block]:
    """Back from an answer to where its question starts: a label, or the paragraph above any options."""
    first = end = len(blocks)
    for at in range(end - 1, max(end - _MOST_BLOCKS, -1), -1):
        block = blocks[at]
        if block.kind == "heading":
            if block.text.endswith("?"):
                return [block._replace(kind="text", text=unnumbered(block.text)), *blocks[at + 1 :]]
            if re.match(r"(?:Exercise|Problem|Question)\b", block.heading):
                first = at
            break
        if block.kind == "text" and ASKS.match(block.text):
            return list(blocks[at:])
        in_list = block.marker and any(
            near.marker for near in blocks[max(at - 1, 0) : at + 2] if near is not block
        )
        is_option = (OPTION.match(block.text) or in_list) and not re.search(r"\?|___", block.text)
        if first == end and block.kind == "text" and not is_option:
            first = at
    return list(blocks[first:])
