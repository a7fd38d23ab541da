"""A worked exercise in a session. Its marks are held back until the last step, as in an exam."""

import os
from collections.abc import Iterator, Sequence
from fractions import Fraction

from weakspot.engine.order import Pick
from weakspot.engine.questions import Posed
from weakspot.home.errors import Refusal
from weakspot.material.exercises import exercise_text
from weakspot.session import wording
from weakspot.session.questions import new_token
from weakspot.session.state import ExerciseWork, OpenQuestion, StepMark
from weakspot.solver import display
from weakspot.solver.checks import problems_in, reconcile
from weakspot.solver.exercise import Mistake, in_words
from weakspot.solver.exercise_file import read_exercise
from weakspot.solver.journals import totals
from weakspot.solver.line_numbers import located
from weakspot.solver.marking import Finding, mark_steps, read_answer, result_of
from weakspot.solver.sheet import Sheet, draw
from weakspot.solver.typed_figures import Unclear
from weakspot.trackers.bounds import bounds_of
from weakspot.trackers.markup import escape
from weakspot.trackers.model import Result, Tracker
from weakspot.trackers.sources import find_source, source_files
from weakspot.writer.renumbered import wording_key


def exercise_question(tracker: Tracker, pick: Pick) -> OpenQuestion:
    """The exercise with fresh figures. It keeps the file's text, so that an edit can't change it halfway."""
    point = tracker.points[pick.point]
    name = "".join(source_files(point.source)[:1])
    bounds = bounds_of(tracker)
    if not (file := name and find_source(name, bounds.folders)):
        raise Refusal("no-exercise", f"{name or 'its file'} is not on disk")
    if bar := bounds.bar_to(file):
        raise Refusal("no-exercise", f"{name} is not read, because {bar}")
    text = exercise_text(file)
    try:
        if errors := [problem for problem in problems_in(text, seeds=0) if problem.is_error]:
            raise Refusal("bad-exercise", errors[0].describe(file))
        exercise = read_exercise(text)
        reconcile(sheet := Sheet(exercise, draw(exercise, int.from_bytes(os.urandom(8)))))
        posed, answer = Posed(display.filled(exercise.question, sheet), ""), display.worked_answer(sheet)
    except Mistake as mistake:
        raise Refusal("bad-exercise", located(mistake, text).describe(file)) from None
    givens = {name: str(value) for name, value in sheet.givens.items()}
    work = ExerciseWork(
        text, exercise.title, givens, [display.prompt(step, sheet) for step in exercise.steps]
    )
    work.entry_steps = [at for at, step in enumerate(exercise.steps) if not step.formula]
    label, note = wording.label(pick, point, posed._replace(expected="")), tracker.note(point.id)
    return OpenQuestion(
        new_token(), pick, posed, label, answer, point.source, note, work=work, wording=wording_key(point)
    )


def doubt_about(work: ExerciseWork, words: str) -> str:
    """What to ask, if these words can't be taken for the next step's answer."""
    sheet = _sheet(work)
    try:
        read_answer(sheet, sheet.exercise.steps[len(work.answers)], words)
    except Unclear as doubt:
        return str(doubt)
    return ""


def hint_for_step(work: ExerciseWork) -> str:
    sheet = _sheet(work)
    return display.hint(sheet.exercise.steps[len(work.answers)], sheet)


def mark_work(work: ExerciseWork) -> Result:
    """Mark the steps that have an answer. The result means something only if that is all of them."""
    sheet = _sheet(work)
    findings = mark_steps(sheet.exercise, sheet.givens, work.answers)
    carried = {number for finding in findings if finding.kind != "wrong" for number in finding.slips}
    work.marks = [
        StepMark(
            number,
            in_words(finding.step.name),
            finding.kind,
            finding.slips,
            display.right_answer(finding.step, sheet),
            " ".join(_feedback(finding, sheet, is_carried=number in carried)),
        )
        for number, finding in enumerate(findings, 1)
    ]
    return result_of(findings)


def _feedback(finding: Finding, sheet: Sheet, *, is_carried: bool) -> Iterator[str]:
    step, given = finding.step, finding.given
    theirs, right = escape(display.shown(step, given)), escape(display.right_answer(step, sheet))
    if finding.kind == "right":
        yield theirs
    elif finding.kind == "followed":
        yield f"{theirs} follows from your {_steps(finding.slips)}, and earns its mark."
    elif finding.kind == "unbalanced":
        yield f"{theirs} follows from your {_steps(finding.slips)}, but it does not balance. It is {right}."
    else:
        yield f"you gave {theirs}, but it is {right}."
        own = finding.own
        is_possible = own is not None and (isinstance(own, Fraction) or len(set(totals(own))) == 1)
        if own is not None and is_possible and (followed := escape(display.shown(step, own))) != right:
            yield f"From your {_steps(finding.slips)} it would be {followed}."
        if not isinstance(given, Fraction) and len(set(sides := totals(given))) > 1:
            yield "Your debits come to {}, and your credits to {}.".format(*map(step.form.show, sides))
        if is_carried:
            yield "That is a second slip." if finding.slips else "The slip began here."


def _steps(numbers: Sequence[int]) -> str:
    return f"{'steps' if len(numbers) > 1 else 'step'} {' and '.join(map(str, numbers))}"


def _sheet(work: ExerciseWork) -> Sheet:
    return Sheet(read_exercise(work.text), {name: Fraction(value) for name, value in work.givens.items()})
