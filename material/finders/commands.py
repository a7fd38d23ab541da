"""Shell commands, asked by the job that a comment or the sentence above says that they do."""

import re
from collections.abc import Iterator, Sequence

from weakspot.material import english
from weakspot.material.blocks import Block, Document, Found
from weakspot.material.finders import cues
from weakspot.material.text import CODE, HOLE, markdown, sentences, word_count
from weakspot.trackers.markup import code_lines, escape

_SHELLS = ("bash", "sh", "shell", "zsh", "console", "powershell")
_COMMENTED = re.compile(r"^# ([A-Z][^\n]{10,90})\n(?:\$ )?([a-z][^\n#]{3,70})(?=\n\n|\n# [A-Z]|\Z)", re.M)
_PURPOSE = re.compile(r"To \w+ .*,|If (?:we|you) want to .*,|(?:We|You) can (?!also|now|see)")


def find_commands(_document: Document, blocks: Sequence[Block]) -> Iterator[Found]:
    for index, block in enumerate(blocks):
        if block.kind != "code" or not (block.language in _SHELLS or block.text.startswith("$ ")):
            continue
        for found in _COMMENTED.finditer(block.text):
            job = found[1][0].lower() + found[1][1:].rstrip(".:")
            if english.is_command(job.split()[0]) and cues.stands_alone(found[1]):
                name, *options = found[2].split()
                tool = f"{code_lines(name)} " if options else ""
                line = block.line + block.text.count("\n", 0, found.start(2))
                yield Found(
                    f"Write the {tool}command to {escape(job)}.",
                    code_lines(found[2]),
                    line,
                    example=block.line,
                )
        above = blocks[index - 1]
        if index and above.kind == "text" and above.text.endswith(":") and "\n" not in block.text:
            lead = list(sentences(above.text, 0))[-1][0]
            says_job = _PURPOSE.match(lead) and 8 <= word_count(lead) <= 30 and not re.search(CODE, lead)
            if says_job and cues.stands_alone(lead, loosely=True):
                yield Found(markdown(f"{lead} {HOLE}"), code_lines(block.text.removeprefix("$ ")), block.line)
