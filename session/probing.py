"""When a deeper question follows an answer: until one breaks, three have held, or the learner skips."""

from weakspot.home.settings import Settings
from weakspot.session.state import OpenQuestion, Session
from weakspot.trackers.model import RIGHT

MOST_IN_A_ROW = 3


def may_be_probed(session: Session, asked: OpenQuestion) -> bool:
    """Whether a right answer to this question, which is open or was the last, may be followed by a probe."""
    is_a_first_try = asked.pick.kind not in ("comeback", "drill") and not asked.work
    return is_a_first_try and not session.plan.is_mock and len(run_up_to(session, asked)) <= MOST_IN_A_ROW


def awaiting_a_probe(session: Session) -> OpenQuestion | None:
    """The question that was just answered rightly, if a probe may follow it."""
    last = session.steps[-1] if session.steps else None
    return last.question if last and last.result in RIGHT and may_be_probed(session, last.question) else None


def is_probe_due(session: Session, asked: OpenQuestion, settings: Settings) -> bool:
    """Whether it is probed as a matter of course. The settings say how many points a session probes."""
    if session.level == "easier":
        return False
    probed = {step.question.pick.point for step in session.steps if step.question.pick.kind == "probe"}
    return asked.pick.kind == "probe" or session.level == "harder" or settings.probes_another(len(probed))


def run_up_to(session: Session, asked: OpenQuestion) -> list[OpenQuestion]:
    """A point's first try and the probes that followed it, ending with this question."""
    run = [asked]
    for step in reversed(session.steps):
        if run[0].pick.kind != "probe":
            break
        if step.question is not asked:
            run.insert(0, step.question)
    return run
