"""What a model adds to a session, or a pool that a chat assistant filled. Only `judge` waits."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from weakspot.engine.ahead import picks_ahead
from weakspot.engine.days import Now
from weakspot.engine.order import Asked, Pick, comebacks
from weakspot.engine.recall import lines_to_tick
from weakspot.home.places import Subject
from weakspot.home.settings import Settings
from weakspot.session import questions
from weakspot.session.events import ModelUse, Obstacle
from weakspot.session.state import DrillCard, OpenQuestion, Session
from weakspot.trackers.markup import plain
from weakspot.trackers.model import Point, Tracker
from weakspot.tutor import orders, pool
from weakspot.tutor.drills import drill_bank, gives_away
from weakspot.tutor.usage import tokens_today
from weakspot.tutor.written import PooledQuestion, WrittenQuestion

_AHEAD = 2
_MOST_DRILLS_IN_A_ROW = _MOST_WAITS_IN_VAIN = 2


@dataclass
class Tutor:
    subject: Subject
    session: Session
    settings: Settings

    def pooled_probe(self, tracker: Tracker, answered: OpenQuestion) -> OpenQuestion | None:
        """A probe that was written ahead with the question, unless it would give another point away."""
        harmless = [probe for probe in answered.probes if not self._spoils(tracker, probe)]
        return questions.probe_after(answered, harmless) if harmless else None

    def question(self, tracker: Tracker, now: Now, pick: Pick) -> OpenQuestion | None:
        """A question from the pool, or a drill card while one is being written. None means the row's own."""
        point, steps = tracker.points[pick.point], self.session.steps
        if lines_to_tick(point):  # a shorter question would mark the whole passage by a part of it
            return None
        if written := self._ready(tracker, point):
            return questions.written_question(tracker, pick, written)
        if not self._is_worth_a_wait() or not self._can_be_written(point) or orders.trouble(self.subject):
            return None
        used = {step.question.pick.point for step in steps}
        card = next((card for card in self._cards(tracker, now) if card.point not in used), None)
        return card and questions.drill(card)

    def look_ahead(self, tracker: Tracker, now: Now, at: datetime, without: Collection[str]) -> None:
        """Order what the next two questions and the waiting comebacks lack, or else the next session."""
        if not self.settings.has_model:
            return
        if not self.session.open:
            orders.order_refill(self.subject, at)
            return
        most = _AHEAD + (self.session.open.pick.kind == "drill")
        ahead = points_ahead(self.session, tracker, now, without, most)
        wanted = [tracker.points[point] for point in ahead if point in tracker.points]
        if any(self._lacks(tracker, point) for point in wanted):
            orders.order_points(self.subject, [point.id for point in wanted])

    def trouble(self) -> Obstacle | None:
        """Why the model is writing no questions, if that has not been told in this session."""
        is_news = self.settings.has_model and not self.session.knows_of_trouble
        if not is_news or not (cause := orders.trouble(self.subject)):
            return None
        self.session.knows_of_trouble = True
        return Obstacle("write questions", cause)

    def model_use(self) -> ModelUse:
        marked = (step.question for step in self.session.steps if step.record)
        is_written = [bool(question.pooled) for question in marked if not question.pick.is_aside]
        return ModelUse(sum(is_written), len(is_written), tokens_today(), self.settings.daily_tokens)

    def use_up(self, asked: OpenQuestion, how: pool.Fate = "asked") -> None:
        if asked.pooled and (pool.remove(self.subject, asked.pooled) or how == "voided"):
            pool.log(self.subject, pool.PoolEvent(how, asked.pick.point, asked.posed.text))

    def judge(self, asked: OpenQuestion) -> Obstacle | None:
        """Give the stored answer the model's verdict. Returns why not, if it could not."""
        from weakspot.tutor.failures import ModelFailure  # here, for httpx2 is slow to import
        from weakspot.tutor.marking import mark_answer

        try:
            asked.verdict = mark_answer(self.settings, asked.posed.text, asked.marked_by, asked.words or "")
        except ModelFailure as failure:
            return Obstacle("mark by model", str(failure))
        return None

    def _spoils(self, tracker: Tracker, probe: WrittenQuestion) -> bool:
        """Whether it would answer a point still to come, as one from the same paragraph often does."""
        asked, shortlist = self.session.asked, self.session.shortlist
        assert shortlist
        done = {pick.point for pick, _ in asked}.difference(comebacks(asked))
        coming = (tracker.points.get(one) for one in shortlist.index.ids if one not in done)
        text = "\n".join([probe.text, probe.answer, *(one.quote for one in probe.criteria)])
        return any(gives_away(text, point) for point in coming if point and point.answer)

    def _is_worth_a_wait(self) -> bool:
        """Whether to deal a drill card. A model that has twice been too slow would fill the session."""
        asked = [step.question for step in self.session.steps]
        is_drill = [one.pick.kind == "drill" for one in asked]
        in_vain = sum(
            after_drill and not (one.pooled or one.pick.is_aside)
            for after_drill, one in zip(is_drill, asked[1:], strict=False)
        )
        in_a_row = sum(is_drill[-_MOST_DRILLS_IN_A_ROW:])
        return (
            self.settings.has_model
            and in_a_row < _MOST_DRILLS_IN_A_ROW
            and in_vain < _MOST_WAITS_IN_VAIN
            and not self.session.plan.is_mock
        )

    def is_aimed(self, tracker: Tracker, asked: OpenQuestion) -> bool:
        """Whether a question from the pool was written knowing of the learner's last mistake, if any."""
        note = plain(tracker.note(asked.pick.point))
        written = self._ready(tracker, tracker.points[asked.pick.point])
        return bool(written and (not note or written.note == note))

    def _ready(self, tracker: Tracker, point: Point) -> PooledQuestion | None:
        return pool.ready_for(self.subject, point, plain(tracker.note(point.id)))

    def _can_be_written(self, point: Point) -> bool:
        is_asked_as_it_stands = point.is_exercise or point.shows_picture or lines_to_tick(point)
        return bool(point.answer) and not is_asked_as_it_stands and not pool.is_given_up(self.subject, point)

    def _lacks(self, tracker: Tracker, point: Point) -> bool:
        written = self._ready(tracker, point)
        is_up_to_date = written and written.note == plain(tracker.note(point.id))
        return not is_up_to_date and self._can_be_written(point)

    def _cards(self, tracker: Tracker, now: Now) -> list[DrillCard]:
        """The drill bank, made when it is first wanted from rows that this session can't come to ask."""
        shortlist = self.session.shortlist
        assert shortlist
        if shortlist.cards is None:
            bank = drill_bank(tracker, now, self.session.plan.topics, shortlist.index.ids)
            shortlist.cards = [
                DrillCard(row.id, row.cue, row.answer, row.source, lines_to_tick(row)) for row in bank
            ]
        return shortlist.cards


def picks_to_come(session: Session, tracker: Tracker, now: Now, without: Collection[str]) -> Iterator[Pick]:
    """The questions that follow the open one, if it and they are answered rightly."""
    assert session.shortlist
    rows = session.shortlist.rows(tracker)
    return picks_ahead(tracker, now, session.plan, _asked_so_far(session), without, among=rows)


def points_ahead(
    session: Session, tracker: Tracker, now: Now, without: Collection[str], most: int
) -> list[str]:
    """The points that are likely to follow the open question, and then the waiting comebacks."""
    following = [pick.point for pick in islice(picks_to_come(session, tracker, now, without), most)]
    return list(dict.fromkeys([*following, *comebacks(_asked_so_far(session))]))


def _asked_so_far(session: Session) -> list[Asked]:
    is_counted = session.open and not session.open.pick.is_aside
    return session.asked + ([Asked(session.open.pick, "correct")] if session.open and is_counted else [])
