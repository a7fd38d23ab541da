"""What a model adds to a session, or a pool that a chat assistant filled. Only `judge` waits."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from weakspot.engine.ahead import next_points
from weakspot.engine.days import Now
from weakspot.engine.order import Asked, Pick, comebacks
from weakspot.engine.recall import lines_to_tick
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.home.settings import Settings
from weakspot.session import questions
from weakspot.session.state import DrillCard, OpenQuestion, Session
from weakspot.trackers.markup import plain
from weakspot.trackers.model import RIGHT, Point, Tracker
from weakspot.trackers.read import read_tracker
from weakspot.tutor import orders, pool
from weakspot.tutor.written import PooledQuestion, WrittenQuestion

_AHEAD = 2
_MOST_DRILLS_IN_A_ROW = _MOST_WAITS_IN_VAIN = 2


@dataclass
class Tutor:
    subject: Subject
    session: Session
    settings: Settings

    def probe(self, tracker: Tracker) -> OpenQuestion | None:
        """After a right first try, and after each probe that held."""
        steps = self.session.steps
        if self.session.plan.is_mock:
            return None
        if not steps or steps[-1].result not in RIGHT or steps[-1].question.pick.kind == "comeback":
            return None
        answered = steps[-1].question
        probed = {step.question.pick.point for step in steps if step.question.pick.kind == "probe"}
        may_probe = answered.pick.kind == "probe" or self.settings.probes_another(len(probed))
        if not answered.probes or not may_probe:
            return None
        harmless = [probe for probe in answered.probes if not self._spoils(tracker, probe)]
        return questions.probe_after(answered, harmless) if harmless else None

    def question(self, tracker: Tracker, now: Now, pick: Pick) -> OpenQuestion | None:
        """From the pool, or a drill card while one is being written. None leaves it to the row's own."""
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

    def trouble(self) -> str:
        """Said once a session."""
        is_news = self.settings.has_model and not self.session.knows_of_trouble
        if not is_news or not (cause := orders.trouble(self.subject)):
            return ""
        self.session.knows_of_trouble = True
        return f"The model is writing no questions: {cause}."

    def account(self) -> str:
        from weakspot.tutor.usage import tokens_today

        tried = [
            step.question for step in self.session.steps if step.record and not step.question.pick.is_aside
        ]
        wrote = f"The model wrote {sum(bool(asked.pooled) for asked in tried)} of {len(tried)} questions"
        return f"{wrote}, and has used {tokens_today():,} of today's {self.settings.daily_tokens:,} tokens."

    def use_up(self, asked: OpenQuestion, how: str = "asked") -> None:
        if asked.pooled and (pool.remove(self.subject, asked.pooled) or how == "voided"):
            pool.log(self.subject, pool.PoolEvent(how, asked.pick.point, asked.posed.text))

    def judge(self, asked: OpenQuestion) -> str:
        """Give the stored answer the model's verdict. Returns why not, if it could not."""
        from weakspot.tutor.clients import ModelFailure  # here, for pydantic is slow to import
        from weakspot.tutor.marking import mark_answer

        try:
            asked.verdict = mark_answer(self.settings, asked.posed.text, asked.marked_by, asked.words or "")
        except ModelFailure as failure:
            return f"The model did not mark this: {failure}. Your answer is saved; mark it yourself."
        return ""

    def _spoils(self, tracker: Tracker, probe: WrittenQuestion) -> bool:
        """Whether it would answer a point still to come, as one from the same paragraph often does."""
        from weakspot.tutor.drills import gives_away

        asked, focus = self.session.asked, self.session.focus
        done = {pick.point for pick, _ in asked}.difference(comebacks(asked))
        coming = (tracker.points.get(one) for one in (focus.reach if focus else ()) if one not in done)
        text = "\n".join([probe.text, probe.answer, *(one.quote for one in probe.criteria)])
        return any(gives_away(text, point) for point in coming if point and point.answer)

    def _is_worth_a_wait(self) -> bool:
        """A model that has twice been slower than the cards would only fill the session with them."""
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

    def _ready(self, tracker: Tracker, point: Point) -> PooledQuestion | None:
        return pool.ready_for(self.subject, point, _note(tracker, point))

    def _can_be_written(self, point: Point) -> bool:
        is_asked_as_it_stands = point.is_exercise or lines_to_tick(point)
        return bool(point.answer) and not is_asked_as_it_stands and not pool.is_given_up(self.subject, point)

    def _lacks(self, tracker: Tracker, point: Point) -> bool:
        written = self._ready(tracker, point)
        return not (written and written.note == _note(tracker, point)) and self._can_be_written(point)

    def _cards(self, tracker: Tracker, now: Now) -> list[DrillCard]:
        """Prepared when the first is wanted, from the rows that this session can't come to ask."""
        from weakspot.tutor.drills import drill_bank

        focus = self.session.focus
        if focus and focus.cards is None:
            try:
                whole = tracker if tracker.is_whole else read_tracker(self.subject)
            except Refusal:
                return []
            bank = drill_bank(whole, now, self.session.plan.topics, focus.reach)
            focus.cards = [
                DrillCard(row.id, row.cue, row.answer, row.source, lines_to_tick(row)) for row in bank
            ]
        return (focus and focus.cards) or []


def points_ahead(
    session: Session, tracker: Tracker, now: Now, without: Collection[str], most: int
) -> list[str]:
    """Those likely to follow the open question, and then the waiting comebacks."""
    asked = session.asked
    if session.open and not session.open.pick.is_aside:
        asked.append(Asked(session.open.pick, "correct"))
    following = next_points(tracker, now, session.plan, asked, without, most)
    return list(dict.fromkeys([*following, *comebacks(asked)]))


def _note(tracker: Tracker, point: Point) -> str:
    return plain(spot.note) if (spot := tracker.spot(point.id)) else ""
