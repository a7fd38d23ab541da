"""Which blocks are course content, and which of those state something as true."""

import re
from collections.abc import Sequence

from weakspot.material.blocks import Block, under
from weakspot.material.finders.exercises import ANSWERS, QUESTIONS
from weakspot.material.text import unemphasised

NOT_COURSE_CONTENT = re.compile(
    r"(?:table of )?contents|toc|navigation|index|references|bibliography|(?:further|suggested"
    r"|required) readings?|see also|(?:useful |external |related )?(?:links|resources)|licen[cs](?:e|ing)"
    r"|copyright(?: \w+)?|credits|attribution|acknowledge?ments?(?:\W.*)?|preface|contribut(?:ors|ions)"
    r"|about the authors?|(?:learning )?(?:objectives|outcomes)|(?:course )?(?:schedule|logistics)"
    r"|announcements|admin|housekeeping|reminders|before we (?:start|begin)\W*|(?:for )?next (?:time|week)"
    r"|outline|.*should be able to|organisatorisches|office hours|contact|grading|to-? ?do|agenda"
    r"|assignments?(?: \d+)?:.*",
    re.I,
)

_LEGAL = re.compile(r"©|\bcopyright \(?[c\d]|all rights reserved|licen[cs]ed under|creative commons", re.I)
_UNTRUE = "(?:false|incorrect|wrong|untrue|not true|a myth)"
_DOUBTS = re.compile(
    r"\b(?:myths?|misconceptions?|true ?(?:or|/) ?false|fallac\w+|common (?:mistakes|errors)|spot the \w+"
    rf"|wh(?:ich|at).*\b(?:{_UNTRUE}|true|correct)|{_UNTRUE} (?:statements|claims|ideas)"
    rf"|(?:statements|claims|following|these)\b.*\bare (?:all )?{_UNTRUE})\b",
    re.I,
)
_DENIED = re.compile(
    rf"\b(?:this|that)(?: claim| idea| view)?(?: is|['’]s| was) {_UNTRUE}\b|^myth\b|[(\[]{_UNTRUE}[)\]]"
    rf"|[-–—.] {_UNTRUE}[.!]?$|[✗✘❌]",
    re.I,
)


def is_content(block: Block) -> bool:
    if block.zone.role == "aside" or any(map(NOT_COURSE_CONTENT.fullmatch, block.section)):
        return False
    return block.kind != "text" or not _LEGAL.search(block.text)


def asserted(blocks: Sequence[Block]) -> list[Block]:
    """Without what sets work, and what is only quoted to be judged or denied."""
    doubted: set[int] = set()
    for index, block in enumerate(blocks):
        text = unemphasised(block.text) if block.kind == "text" else ""
        if text.endswith((":", "?")) and _DOUBTS.search(text):
            doubted.update(one.line for one in under(blocks, index) or blocks[index + 1 : index + 2])
        if denial := _DENIED.search(text):
            doubted.add(block.line)
            if index and denial.start() == 0:  # it denies the block before
                doubted.add(blocks[index - 1].line)
    return [
        block
        for block in blocks
        if block.line not in doubted and not _sets_work(block) and not any(map(is_in_doubt, block.section))
    ]


def is_in_doubt(heading: str) -> bool:
    return bool(_DOUBTS.search(heading))


def _sets_work(block: Block) -> bool:
    return bool(QUESTIONS.fullmatch(block.heading) or ANSWERS.fullmatch(block.heading)) and not block.rows
