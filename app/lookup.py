"""Looking a topic up in the material, short of answering the question that is open."""

from typing import NamedTuple

from weakspot.engine.waiting import topics_matching
from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.places import SubjectName, find_subject
from weakspot.reports.lookup import Quote, look_up
from weakspot.session import Reply
from weakspot.session.spoilers import open_session
from weakspot.trackers.read import read_tracker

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
    found = look_up(subject, tracker, topic)
    safe = [one for one in found.quotes if not (session and session.is_spoilt_by(one.text, one.source))]
    return TopicInMaterial(
        topic,
        quotes=safe[:_MOST_SHOWN],
        withheld=sum(quote not in safe for quote in found.quotes[:_MOST_SHOWN]),
        captions=found.captions[:_MOST_SHOWN],
        gaps=found.gaps,
        is_a_heading=bool(topics_matching(tracker, topic)),
        open_turn=session.reply if session else None,
    )
