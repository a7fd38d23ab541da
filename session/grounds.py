"""What a session takes from the course: a point's grounds and brief, and the lesson after a miss.

It reads the course's files, so it is imported only where one of these is wanted.
"""

from collections.abc import Callable, Iterator
from itertools import islice

from weakspot.engine.order import Pick
from weakspot.engine.questions import pose
from weakspot.engine.recall import lines_to_tick
from weakspot.material.passages import holds
from weakspot.points.papers.paper import sample_questions
from weakspot.session.reply import Lesson, PointBrief
from weakspot.session.state import OpenQuestion, SessionStep
from weakspot.session.turn import Turn
from weakspot.session.tutoring import picks_to_come
from weakspot.trackers.markup import escape, plain
from weakspot.trackers.model import RIGHT, Point, Tracker
from weakspot.tutor import pool
from weakspot.tutor.drills import gives_away
from weakspot.tutor.live import Grounds
from weakspot.tutor.sections import RowSection, section_for
from weakspot.tutor.written import WrittenQuestion

_BRIEF_LETTERS, _EARLIER_IN_A_BRIEF, _PAPER_QUESTIONS = 800, 2, 3


def grounds_of(turn: Turn, tracker: Tracker, point: Point) -> Grounds:
    written = (event for event in pool.events(turn.subject) if event.what == "written")
    earlier = [event.text for event in written if event.point == point.id]
    own_steps = (step for step in turn.session.steps if step.question.pick.point == point.id)
    notes = [tracker.note(point.id), *(step.record.note for step in own_steps if step.record)]
    mistake = next(filter(None, reversed(notes)), "")  # a comeback's note is not in the tracker
    style = sample_questions(turn.subject, _PAPER_QUESTIONS) if turn.session.plan.is_mock else []
    section = section_for(turn.subject, tracker, point)
    if section and mistake:  # which may be about something else that the learner said
        section = section.best_on(plain(mistake))
    return Grounds(point, section, earlier, plain(mistake), style)


def remember(turn: Turn, point: str, written: WrittenQuestion, *, is_a_probe: bool = False) -> None:
    """Log a question that was written in the session, so that later ones must differ from it."""
    pool.log(turn.subject, pool.PoolEvent("written", point, written.text, is_of_a_probe=is_a_probe))


def brief_of(turn: Turn, tracker: Tracker, pick: Pick) -> PointBrief | None:
    """Less whatever would answer the open question, or None if its very question or key would."""
    point, spoils = tracker.points[pick.point], _spoiler_of(_unanswered(turn, tracker))
    grounds, lines = grounds_of(turn, tracker, point), lines_to_tick(point)
    if spoils(f"{point.cue}\n{grounds.key}"):
        return None

    def is_left_out(sentence: str) -> bool:
        return spoils(sentence) or (bool(lines) and holds(plain(point.answer), sentence))

    about = grounds.mistake or f"{point.cue} {point.answer}"
    passage = grounds.section.excerpt(about, _BRIEF_LETTERS, is_left_out) if grounds.section else ""
    earlier = [text for text in grounds.earlier[-_EARLIER_IN_A_BRIEF:] if not spoils(text)]
    mistake = "" if spoils(grounds.mistake) else grounds.mistake
    question = pose(point.cue, point.answer).text
    style = [] if turn.session.open else [*grounds.style]  # which is the same for every point
    return PointBrief(point.id, pick.kind, question, lines or [grounds.key], passage, earlier, mistake, style)


def spoils_a_retest(turn: Turn, tracker: Tracker, point: str, text: str) -> bool:
    """Whether this text, on this point, would answer another that the session is still to re-test cold."""
    return _spoiler_of([row for row in _retests(turn, tracker) if row.id != point])(text)


def lesson_of(turn: Turn, tracker: Tracker, step: SessionStep, letters: int) -> Lesson:
    """The step's section, less what would answer the open question, the next, or a re-test to come."""
    asked, record = step.question, step.record
    mistake = record.note or "" if record and step.result not in RIGHT else ""
    point = tracker.points.get(asked.pick.point)
    if not point or not (section := _section_taught(turn, tracker, point, asked)):
        return Lesson(mistake, "", "")
    following = [tracker.points[pick.point] for pick in islice(_to_come(turn, tracker), 1)]
    others = [row for row in (*following, *_retests(turn, tracker)) if row.id != point.id]
    is_own_comeback = turn.session.open and turn.session.open.pick[:2] == (point.id, "comeback")
    spoils = _spoiler_of(others if is_own_comeback else others + _unanswered(turn, tracker))
    about = " ".join(one.quote for one in asked.criteria) or point.answer

    def is_left_out(sentence: str) -> bool:
        return spoils(sentence) and (step.result in RIGHT or not holds(plain(sentence), about))

    section = section.best_on(plain(mistake)) if asked.verdict and asked.verdict.is_explained else section
    return Lesson(mistake, section.excerpt(f"{about} {mistake}", letters, is_left_out), section.source)


def _section_taught(turn: Turn, tracker: Tracker, point: Point, asked: OpenQuestion) -> RowSection | None:
    """A model's question may rest on another section than its row does."""
    quoted = [point._replace(source=one.source, answer=escape(one.quote)) for one in asked.criteria[:1]]
    sections = (section_for(turn.subject, tracker, row) for row in (*quoted, point))
    return next(filter(None, sections), None)


def _to_come(turn: Turn, tracker: Tracker) -> Iterator[Pick]:
    return picks_to_come(turn.session, tracker, turn.now(tracker), turn.session.set_aside)


def _retests(turn: Turn, tracker: Tracker) -> Iterator[Point]:
    return (
        tracker.points[pick.point] for pick in _to_come(turn, tracker) if pick.kind in ("cold", "weak-spot")
    )


def _unanswered(turn: Turn, tracker: Tracker) -> list[Point]:
    """The open question as a row, unless it has its answer."""
    asked: OpenQuestion | None = turn.session.open
    if not asked or asked.words is not None or not (row := tracker.points.get(asked.pick.point)):
        return []
    return [row._replace(cue=asked.posed.text, answer=asked.posed.expected)]


def _spoiler_of(rows: list[Point]) -> Callable[[str], bool]:
    return lambda text: any(gives_away(text, row) for row in rows if row.answer)
