"""Looking a topic up in the material, short of answering the question that is open."""

from collections.abc import Sequence
from typing import NamedTuple

from weakspot.engine.waiting import topics_matching
from weakspot.engine.words import find_phrase
from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.places import SubjectName, find_subject
from weakspot.home.words import letters_in
from weakspot.points.courses import course_of
from weakspot.reports.lookup import Quote, quotes_on
from weakspot.session import Reply
from weakspot.session.papers.sitting import require_no_sitting
from weakspot.session.spoilers import open_session
from weakspot.trackers.read import read_tracker
from weakspot.trackers.sections import coverage_items

_LONGEST_TOPIC = 5000
# A chat's reply has each quote twice, and stays within 8,000 letters with the open question and its calls.
_MOST_LETTERS, _FEWEST_LETTERS, _LETTERS_OF_CALLS = 2900, 700, 1200


class TopicInMaterial(NamedTuple):
    topic: str
    quotes: list[Quote]  # the best first
    withheld: int  # sentences left out of the quotes, because they would answer the open question
    is_near: bool  # the quotes have only part of what was asked
    is_a_name: bool  # and not a whole question, which the course may answer in quite other words
    unknown: Sequence[str]  # the topic's words that the material never uses
    too_long: str  # the source of a match, if none was short enough to quote
    gaps: list[str]  # the lines under Coverage that name it
    is_a_heading: bool  # in the tracker, so that a session can keep to it
    open_turn: Reply | None  # if a question is open


def look_up_topic(name: SubjectName, topic: str, *, at: At = None) -> TopicInMaterial:
    """What the material says on a term or a question. Nothing is marked, and an open question stays open."""
    if not (topic := " ".join(topic.split())):
        raise Refusal("usage", "the topic is empty; give a term or a question")
    if len(topic) > _LONGEST_TOPIC:
        raise Refusal("usage", f"the topic is over {_LONGEST_TOPIC:,} characters; give one question or term")
    subject = find_subject(name)
    require_no_sitting(subject)
    tracker = read_tracker(subject)
    session = open_session(subject, at, tracker)
    taken = letters_in(session.reply.say) + _LETTERS_OF_CALLS if session else 0
    letters = max(_MOST_LETTERS - taken // 2, _FEWEST_LETTERS)
    spoils = session.is_answered_by if session else None
    return TopicInMaterial(
        topic,
        *quotes_on(topic, course_of(subject, tracker), tracker, letters, spoils),
        gaps=[text for text, _ in coverage_items(tracker) if find_phrase(topic, text)],
        is_a_heading=bool(topics_matching(tracker, topic)),
        open_turn=session.reply if session else None,
    )
