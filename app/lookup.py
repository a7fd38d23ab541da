"""Looking a topic up in the material, short of answering the question that is open."""

from typing import NamedTuple

from weakspot.engine.waiting import topics_matching
from weakspot.engine.words import find_phrase
from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.places import SubjectName, find_subject
from weakspot.points.courses import course_of
from weakspot.reports.lookup import Quote, captions_on, quotes_on
from weakspot.session import Reply
from weakspot.session.spoilers import open_session
from weakspot.trackers.read import read_tracker
from weakspot.trackers.sections import coverage_items

_MOST_SHOWN = 3


class TopicInMaterial(NamedTuple):
    topic: str
    quotes: list[Quote]  # the best first
    withheld: int  # of the best quotes, because they would answer the open question
    captions: list[str]  # files that mention it. Their words are unverified, so none is quoted
    gaps: list[str]  # the lines under Coverage that name it
    is_a_heading: bool  # in the tracker, so that a session can keep to it
    open_turn: Reply | None  # if a question is open


def look_up_topic(name: SubjectName, topic: str, *, at: At = None) -> TopicInMaterial:
    """What the material says on the topic. Nothing is marked, and an open question stays open."""
    if not (topic := " ".join(topic.split())):
        raise Refusal("usage", "the topic is empty; give its key words")
    subject = find_subject(name)
    tracker = read_tracker(subject)
    session = open_session(subject, at, tracker)
    course = course_of(subject, tracker)
    quotes = quotes_on(topic, course, tracker)
    safe = [one for one in quotes if not (session and session.is_spoilt_by(one.text, one.source))]
    return TopicInMaterial(
        topic,
        quotes=safe[:_MOST_SHOWN],
        withheld=sum(quote not in safe for quote in quotes[:_MOST_SHOWN]),
        captions=captions_on(topic, course)[:_MOST_SHOWN],
        gaps=[text for text, _ in coverage_items(tracker) if find_phrase(topic, text)],
        is_a_heading=bool(topics_matching(tracker, topic)),
        open_turn=session.reply if session else None,
    )
