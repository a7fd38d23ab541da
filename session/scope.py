"""Which points a session keeps to, when the learner names a tag or a topic."""

import re
from typing import NamedTuple

from weakspot.engine.waiting import is_within, topics_matching
from weakspot.engine.words import find_phrase
from weakspot.home.errors import Refusal
from weakspot.home.messages import arising_in
from weakspot.home.places import Subject
from weakspot.home.words import first_few
from weakspot.trackers.model import Tracker
from weakspot.trackers.sections import coverage_items

_NAMES_SHOWN = 12
_SECTION = re.compile(r"(.+)#section=([0-9]{1,9})")


class TopicScope(NamedTuple):
    topics: list[str]  # headings of the tracker, or else the IDs of rows
    name: str = ""  # what to call the topic, if it is given as IDs
    is_a_section: bool = False  # of a file, which has just been read


def known_tag(tracker: Tracker, tag: str) -> str:
    """The tag, which is refused if no point has it."""
    if any(point.has_tag(tag) for point in tracker.points.values()):
        return tag
    known = sorted({one for point in tracker.points.values() for one in point.tags})
    fix = f"its tags are {first_few(known, _NAMES_SHOWN)}" if known else "give its tables a Tags column"
    raise Refusal("unknown-tag", arising_in(tracker.path, f"no point has the tag {tag!r}; {fix}"))


def topic_scope(subject: Subject, tracker: Tracker, topic: str) -> TopicScope:
    """The topic is looked for in the tracker's headings, the material's, the questions, then the material."""
    if section := _SECTION.fullmatch(topic):
        return _section_scope(subject, tracker, section[1], int(section[2]))
    askable = [point for point in tracker.points.values() if point.askable]
    headings = topics_matching(tracker, topic)
    if headings and any(is_within(point, headings, "") for point in askable):
        return TopicScope(headings)
    from weakspot.points.topics import askable_rows_on  # here, so that other sessions skip the course's files

    if rows := askable_rows_on(subject, tracker, topic, by_heading=True):
        return TopicScope([row.id for row in rows], topic)
    if headings:
        return TopicScope(headings)
    if asking := [point.topic for point in askable if point.topic and find_phrase(topic, point.cue)]:
        return TopicScope(list(dict.fromkeys(asking)))
    gaps = [text for text, _ in coverage_items(tracker) if find_phrase(topic, text)]
    if not gaps and (rows := askable_rows_on(subject, tracker, topic, by_heading=False)):
        return TopicScope([row.id for row in rows], topic)
    raise _unknown_topic(tracker, topic, gaps)


def _section_scope(subject: Subject, tracker: Tracker, file: str, number: int) -> TopicScope:
    from weakspot.points.topics import askable_rows_in  # here, so that other sessions skip the course's files

    ids = [row.id for row in askable_rows_in(subject, tracker, file, number)]
    return TopicScope(ids, f"{file.rpartition('/')[2]}, section {number}", is_a_section=True)


def _unknown_topic(tracker: Tracker, topic: str, gaps: list[str]) -> Refusal:
    known = list(dict.fromkeys(table.topics[-1] for table in tracker.tables if table.topics))
    fix = f"its topics are {first_few(known, _NAMES_SHOWN)}" if known else "it has no headings to choose from"
    coverage = "".join(f"\nCoverage says: {gap}" for gap in gaps)
    return Refusal(
        "unknown-topic", arising_in(tracker.path, f"{topic!r} is not in the material; {fix}{coverage}")
    )
