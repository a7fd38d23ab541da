"""What a configured model writes while the learner waits. If it fails, the session goes on without it."""

from collections.abc import Iterator
from contextlib import contextmanager

from weakspot.engine.order import Pick
from weakspot.engine.recall import lines_to_tick
from weakspot.home.errors import Refusal
from weakspot.session import questions
from weakspot.session.grounds import grounds_of, remember, spoils_a_retest
from weakspot.session.probing import run_up_to
from weakspot.session.state import OpenQuestion
from weakspot.session.turn import Turn
from weakspot.trackers.markup import plain
from weakspot.trackers.model import Tracker
from weakspot.tutor.failures import ModelFailure
from weakspot.tutor.live_tasks import Exchange, probe_task, teaching_task, wording_task
from weakspot.tutor.model import ask
from weakspot.tutor.written import Teaching, WrittenQuestion


def worded_now(turn: Turn, tracker: Tracker, pick: Pick) -> OpenQuestion:
    """The point's question in new words. Raises Refusal if the model gives none that passes the checks."""
    point, level = tracker.points[pick.point], turn.session.level
    grounds = grounds_of(turn, tracker, point)
    # A shorter question marks a whole passage by a part of it, so it needs a reason.
    keeps_key = bool(lines_to_tick(point)) and not (grounds.mistake or level)
    with _as_a_refusal(turn):
        asking = ask(turn.settings, wording_task(grounds, level, keeps_key=keeps_key))
    remember(turn, point.id, asking)
    return questions.written_question(tracker, pick, questions.as_pooled(point, asking))


def probe_now(turn: Turn, tracker: Tracker, answered: OpenQuestion) -> WrittenQuestion | None:
    """A deeper question on this answer, or None if the material has none. Raises Refusal."""
    if not (point := tracker.points.get(answered.pick.point)):
        return None
    so_far = [*map(_exchange, run_up_to(turn.session, answered))]
    with _as_a_refusal(turn):
        probe = ask(turn.settings, probe_task(grounds_of(turn, tracker, point), turn.session.level, so_far))
    if not probe or spoils_a_retest(turn, tracker, point.id, f"{probe.text}\n{probe.answer}"):
        return None
    remember(turn, point.id, probe, is_a_probe=True)
    return probe


def taught_now(turn: Turn, tracker: Tracker, marked: OpenQuestion, how: Teaching) -> str:
    """The model's own explanation or example, in Markdown. Raises Refusal."""
    grounds = grounds_of(turn, tracker, tracker.points[marked.pick.point])
    with _as_a_refusal(turn):
        return ask(turn.settings, teaching_task(grounds, how, _exchange(marked), marked.explanations))


def _exchange(asked: OpenQuestion) -> Exchange:
    return Exchange(plain(asked.posed.text), plain(asked.answer), asked.words or "")


@contextmanager
def _as_a_refusal(turn: Turn) -> Iterator[None]:
    try:
        yield
    except ModelFailure as failure:
        turn.session.is_model_slow |= not failure.is_about_the_reply
        raise Refusal("model", f"The model wrote nothing: {failure}.") from None
    except Refusal as refusal:
        cause = refusal.message.partition("; ")[0]
        raise Refusal("model", f"What the model wrote was not used: {cause}. You can ask again.") from None
