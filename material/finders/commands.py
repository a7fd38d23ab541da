"""Shell commands, asked by the job that a comment or the sentence above says that they do."""

import re
from collections.abc import Iterator, Sequence

from weakspot.material import english
from weakspot.material.blocks import Block, Document, Found
from weakspot.material.finders import cues
from weakspot.material.text import CODE, HOLE, last_sentence, markdown, word_count
from weakspot.trackers.markup import code_lines, escape

_SHELLS = ("bash", "sh", "shell", "zsh", "console", "powershell")
_COMMENTED = re.compile(r"^# ([A-Z][^\n]{10,90})\n(?:\$ )?([a-z][^\n#]{3,70})(?=\n\n|\n# [A-Z]|\Z)", re.M)
_PURPOSE = re.compile(r"To \w+ .*,|If (?:we|you) want to .*,|(?:We|You) can (?!also|now|see)")


def find_commands(_document: Document, blocks: Sequence[Block]) -> Iterator[Found]:
    for index, block in enumerate(blocks):
        if block.kind != "code" or not (block.language in _SHELLS or block.text.startswith("$ ")):
            continue
        yield from _by_their_comments(block)
        if index and "\n" not in block.text and (job := _job_in(blocks[index - 1])):
            yield Found(markdown(f"{job} {HOLE}"), code_lines(block.text.removeprefix("$ ")), block.line)


def _by_their_comments(block: Block) -> Iterator[Found]:
    for found in _COMMENTED.finditer(block.text):
        comment, command = found.groups()
        job = comment[0].lower() + comment[1:].rstrip(".:")
        if english.is_command(job.split()[0]) and cues.stands_alone(comment):
            name, *options = command.split()
            tool = f"{code_lines(name)} " if options else ""
            cue = f"Write the {tool}command to {escape(job)}."
            line = block.line + block.text.count("\n", 0, found.start(2))
            yield Found(cue, code_lines(command), line, example=block.line)


def _job_in(above: Block) -> str | None:
    if above.kind != "text" or not above.text.endswith(":"):
        return None
    lead = last_sentence(above.text)
    says_job = _PURPOSE.match(lead) and 8 <= word_count(lead) <= 30 and not re.search(CODE, lead)
    return lead if says_job and cues.stands_alone(lead, loosely=True) else None
