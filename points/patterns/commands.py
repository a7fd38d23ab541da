"""Shell commands, asked by the job that the comment above says that they do."""

import re
from collections.abc import Iterator, Sequence

from weakspot.material import context, english
from weakspot.material.blocks import Block
from weakspot.points.candidates import Found
from weakspot.trackers.markup import code_lines, escape

_SHELLS = ("bash", "sh", "shell", "zsh", "console", "powershell")
_COMMENTED = re.compile(r"^# ([A-Z][^\n]{10,90})\n(?:\$ )?([a-z][^\n#]{3,70})(?=\n\n|\n# [A-Z]|\Z)", re.M)


def find_commands(blocks: Sequence[Block]) -> Iterator[Found]:
    for block in blocks:
        if block.kind != "code" or not (block.language in _SHELLS or block.text.startswith("$ ")):
            continue
        for found in _COMMENTED.finditer(block.text):
            comment, command = found.groups()
            job = comment[0].lower() + comment[1:].rstrip(".:")
            if english.is_command(job.split()[0]) and context.stands_alone(comment):
                name, *options = command.split()
                tool = f"{code_lines(name)} " if options else ""
                cue = f"Write the {tool}command to {escape(job)}."
                line = block.line + block.text.count("\n", 0, found.start(2))
                yield Found(cue, code_lines(command), line, example=block.line)
