"""`weakspot read`."""

from collections.abc import Iterator
from datetime import datetime

import click

from weakspot.app.reading import ReadSection, open_file, readable_files
from weakspot.app.words import reading as words
from weakspot.cli.allow import ask_at_a_terminal
from weakspot.cli.columns import labelled
from weakspot.cli.shared import at_option, say, subject_argument
from weakspot.cli.terminal import can_draw
from weakspot.home.places import Subject
from weakspot.home.words import quoted
from weakspot.trackers.markup import plain, printable


@click.command("read")
@subject_argument
@click.argument("file", required=False)
@click.option("--section", type=int, metavar="N", help="Only this section.")
@click.option("--contents", is_flag=True, help="Only list the file's sections.")
@at_option
def command(subject: str, file: str | None, section: int | None, contents: bool, at: datetime | None) -> None:
    """Read a course file. A bar marks what has a point, with how well you know it.

    With no FILE, list the files. A part of a file's name is enough.

    \b
    weakspot read bookkeeping
    weakspot read bookkeeping year-end.md --section 2
    """
    ask_at_a_terminal(subject)
    if not file:
        if section is not None or contents:
            raise click.UsageError("name the file")
        files = [labelled("", words.file_line(one), "    ") for one in readable_files(subject, at=at)]
        say("\n".join(files) or words.NOTHING_TO_READ)
        return
    opened = open_file(subject, file, at=at)
    lines = [f"{opened.file.name}: {opened.file.reading.title}".removesuffix(": ")]
    if opened.withholds:
        lines.append(labelled("", words.WHILE_A_QUESTION_IS_OPEN))
    if contents:
        lines += [labelled("", words.contents_line(head), "    ") for head in opened.contents]
    else:
        for number in [head.number for head in opened.contents] if section is None else [section]:
            lines += _lines(opened.subject, opened.section(number))
    if section is None and not contents and can_draw():
        click.echo_via_pager(printable("\n".join(lines)))
    else:
        say("\n".join(lines))


def _lines(subject: Subject, section: ReadSection) -> Iterator[str]:
    yield "\n" + labelled("§ ", words.contents_line(section.head))
    before = None
    for one in words.plain_passages(section):
        bar = "┃ " if one.has_a_point else "  "
        if not (before and before.lead and one.lead):
            yield "┃" if before and before.has_a_point and not before.marks and one.has_a_point else ""
        if one.is_code:
            yield from (f"{bar}    {line}" for line in one.markdown.split("\n"))
        else:
            yield labelled(bar + one.lead, plain(one.markdown), bar + " " * len(one.lead))
        if one.marks:
            yield labelled("┗ ", one.marks)
        before = one
    if topic := section.head.topic:
        yield f"\n  To be asked on it: weakspot study {subject.argument} --topic {quoted(topic)}"
