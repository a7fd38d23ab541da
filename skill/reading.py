"""The call by which a learner reads a course file in a chat, a section at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from weakspot.app.reading import ReadSection, open_file, readable_files
from weakspot.app.words import reading as words
from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.skill.agreement import naming_unread
from weakspot.skill.calls import Call, Said, starting
from weakspot.skill.parts import in_parts

_AS_WRITTEN = "Keep its words, maths, code and marks as they are."


def read(subject: Subject, file: str = "", section: int = 0, part: int = 1, *, at: At = None) -> Said:
    """The files, a file's sections, or one section. Whichever is too long for a reply comes in parts."""
    here: dict[str, Any] = {}
    if not file:
        if section:
            raise Refusal("usage", "name the `file` that has this section")
        lines = [f"- {words.file_line(one)}\n" for one in readable_files(subject, at=at)]
        calls = [Call("they choose a file", "read", {"file": "<its name>"})] if lines else []
        return _in_parts(subject, lines or [words.NOTHING_TO_READ], part, here, calls, at)
    opened = open_file(subject, file, at=at)
    here["file"] = opened.file.name
    if not section:
        lines = [f"{opened.file.name}:\n", *(f"{words.contents_line(head)}\n" for head in opened.contents)]
        calls = [Call("they choose a section", "read", here | {"section": "<its number, or 1>"})]
        return _in_parts(subject, lines, part, here, calls, at)
    shown, calls = opened.section(section), []
    if shown.head.topic and not opened.session:
        calls.append(starting("they want to be asked on this section", topic=shown.head.topic))
    if section < len(opened.contents):
        calls.append(Call("they want the next section", "read", here | {"section": section + 1}))
    elif opened.after:
        calls.append(Call("they want the next file", "read", {"file": opened.after, "section": 1}))
    lines = [f"{words.WHILE_A_QUESTION_IS_OPEN}\n\n"] if opened.withholds else []
    return _in_parts(subject, [*lines, *_markdown(shown)], part, here | {"section": section}, calls, at)


def _markdown(section: ReadSection) -> Iterator[str]:
    yield f"Section {words.contents_line(section.head)}\n\n"
    for one in words.plain_passages(section):
        text = f"````\n{one.markdown}\n````" if one.is_code else one.lead + one.markdown
        yield f"{text}\n**[{one.marks}]**\n\n" if one.marks else f"{text}\n\n"


def _in_parts(
    subject: Subject, pieces: Iterable[str], part: int, here: dict[str, Any], calls: list[Call], at: At
) -> Said:
    said = in_parts(subject, pieces, part, Call("", "read", here), calls, at)
    return naming_unread(subject, replace(said, next=replace(said.next, do=f"{said.next.do} {_AS_WRITTEN}")))
