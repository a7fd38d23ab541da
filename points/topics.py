"""A topic or a file as the learner names it, found among the course's sections."""

from collections.abc import Sequence

from weakspot.engine.words import find_phrase
from weakspot.home.errors import Refusal
from weakspot.home.messages import Message, advising, arising_in, strung
from weakspot.home.places import Subject
from weakspot.material.course import CourseSection
from weakspot.material.english import word_set
from weakspot.points.courses import course_of, rows_by_section
from weakspot.points.file_sections import file_meant, numbered, sections_in
from weakspot.points.selection import is_meant
from weakspot.trackers.model import Point, Tracker

_NAMED = 3


def _sections_under(sections: Sequence[CourseSection], topic: str) -> list[CourseSection]:
    """Under the headings or titles with this name or, failing that, with it or its words in their name."""
    wanted, words = " ".join(topic.casefold().split()), word_set(topic)
    names = {name for one in sections for name in (one.file.reading.title, *one.headings)}
    found = {name for name in names if name.casefold() == wanted}
    found = found or {
        name for name in names if wanted in name.casefold() or (words and words <= word_set(name))
    }
    return [one for one in sections if not found.isdisjoint((one.file.reading.title, *one.headings))]


def _sections_on(sections: Sequence[CourseSection], topic: str) -> list[CourseSection]:
    """By their headings or, failing that, by their text."""
    words = word_set(topic)
    mentioning = (one for one in sections if words <= word_set(one.text) and find_phrase(topic, one.text))
    return _sections_under(sections, topic) or list(mentioning)


def sections_chosen(
    every: Sequence[CourseSection], subject: Subject, topic: str | None, file: str | None
) -> list[CourseSection]:
    """All of them, if neither a topic nor a file is given."""
    sections = _sections_on(every, topic) if topic else list(every)
    if topic and not sections:
        raise Refusal(
            "unknown-topic",
            arising_in(subject.path, f"{topic!r} is not in the material; try a heading of it"),
        )
    if file:
        sections = [one for one in sections if is_meant(file, one.file.name, [one.file.path])]
        if not sections:
            cause = f"the material has no file {file!r}{f' on {topic!r}' if topic else ''}"
            raise Refusal(
                "no-material",
                arising_in(subject.path, advising(cause, "`weakspot coverage` lists its lectures")),
            )
    return sections


def askable_rows_in(subject: Subject, tracker: Tracker, file: str, number: int) -> list[Point]:
    """Those of one section of a file, as the reading view numbers them. Raises Refusal if there are none."""
    course = course_of(subject, tracker)
    found = file_meant(course, file)
    section = numbered(sections_in(course, found, tracker, rows_by_section(course, tracker)), found, number)
    if not (rows := [row for row in section.rows if row.askable]):
        raise Refusal("no-rows", f"section {number} of {found.name} has no points to ask yet")
    return rows


def askable_rows_on(subject: Subject, tracker: Tracker, topic: str, *, by_heading: bool) -> list[Point]:
    """Empty if the material lacks the topic. Raises Refusal if it has it, and no point yet."""
    course = course_of(subject, tracker)
    sections = (_sections_under if by_heading else _sections_on)(course.sections, topic)
    resting = rows_by_section(course, tracker) if sections else {}
    rows = list({row.id: row for section in sections for row in resting[section.id]}.values())
    if not sections or any(row.askable for row in rows):
        return [row for row in rows if row.askable]
    files = ", ".join(list(dict.fromkeys(one.file.name for one in sections))[:_NAMED])
    fix = Message(
        f"have a model or an assistant write some (`weakspot build {subject.argument} --topic ...`)",
        "add some, or have a model write them",
    )
    if any("proposed" in row.status for row in rows):
        fix = Message(
            f"some are proposed, and wait for `weakspot confirm {subject.argument}`",
            "some are proposed, and wait under Proposals",
        )
    cause = f"{topic!r} is in the material ({files}), and has no points yet"
    raise Refusal("no-points-yet", arising_in(tracker.path, strung("; ", [cause, fix])))
