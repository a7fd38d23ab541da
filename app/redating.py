"""Mending the dates that a wrong clock has left in the future."""

from contextlib import suppress
from dataclasses import replace

from weakspot.app.subjects import load_subject
from weakspot.engine.future_dates import FutureDates, future_dates
from weakspot.home.clock import At, local_time
from weakspot.home.errors import Refusal
from weakspot.home.places import SubjectName
from weakspot.session import storage
from weakspot.session.turn import guarded
from weakspot.writer import redating
from weakspot.writer.redating import Redated


def dates_to_mend(name: SubjectName, *, at: At = None) -> FutureDates | None:
    loaded = load_subject(name)
    return future_dates(loaded.tracker, loaded.now(at).day)


def redate(name: SubjectName, *, at: At = None) -> Redated:
    """Move the answers that are dated in the future to today. The session can still undo its own."""
    with guarded(name) as subject:
        done = redating.redate(subject, local_time(at))
        with suppress(Refusal):  # a damaged session is explained by the next start
            if done.answers and (session := storage.load(subject)):
                for step in session.steps:
                    if step.record and step.record.id in done.answers:
                        step.record = replace(done.answers[step.record.id], change=None)
                storage.store(subject, session)
    return done
