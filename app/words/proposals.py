"""Proposals as they are put to the learner, and what came of judging them."""

from collections.abc import Collection

from weakspot.app.proposals import exercise_preview
from weakspot.home.words import count
from weakspot.points.exercises.preview import ExercisePreview, StepPreview
from weakspot.points.proposing.confirmation import Confirmation
from weakspot.points.proposing.proposals import Lecture, Proposal
from weakspot.trackers.markup import plain
from weakspot.trackers.model import CORE, Point
from weakspot.tutor.briefs import statement

_KINDS = {
    "inferred": "inferred point, in the model's words",
    "deduced": "inferred point, not read in the material",
    "exercise": "exercise, to be asked with fresh figures",
}


def kind_in_words(proposal: Proposal) -> str:
    if proposal.kind == "match":
        return f"written words that say what {proposal.beside[0].id} does"
    return _KINDS.get(proposal.kind, proposal.kind)


def proposal_in_lines(proposal: Proposal) -> list[tuple[str, str]]:
    """The proposal and the rows that it is judged against, as lines that each have a label."""
    kind, point, beside, _ = proposal
    if preview := exercise_preview(proposal):
        return _exercise_in_lines(point, preview)
    if kind == "link":
        return [(point.id, _with_source(point)), (f"needs {proposal.need}", _with_source(beside[0]))]
    if kind == "match":
        written = point._replace(source=point.source.partition("; ")[0])
        return [("Said", f"{proposal.said} ({beside[0].source})"), ("Written", _with_source(written))]
    premises = [(f"from {one.id}", _with_source(one)) for one in beside]
    return [(point.id, plain(point.cue)), ("Answer", plain(point.answer)), *premises]


def _exercise_in_lines(point: Point, preview: ExercisePreview) -> list[tuple[str, str]]:
    lines = [(point.id, preview.title), ("Question", plain(preview.question))]
    for number, step in enumerate(preview.steps, 1):
        lines.append((f"Step {number}", plain(step.ask)))
        lines.append(("Working", f"{plain(step.working)}. {printed_in_words(step)}"))
    return [*lines, ("Next time", plain(preview.fresh)), ("Source", point.source.partition("; ")[2])]


def printed_in_words(step: StepPreview) -> str:
    return f"Your course prints {step.printed}." if step.printed else "Your course does not print this step."


def lecture_in_words(lecture: Lecture) -> str:
    """As in "12 points (8 core, 2 in the model's own words), 1 link"."""
    points = [point for point in lecture.points if not point.is_exercise]
    kinds = {
        "core": sum(CORE in point.tags for point in points),
        "in the model's own words": sum("inferred" in point.status for point in points),
        "from captions alone": sum("unverified" in point.status for point in points),
    }
    detail = ", ".join(f"{number} {kind}" for kind, number in kinds.items() if number)
    said = [count(len(points), "point") + (f" ({detail})" if detail else "")] if points else []
    if exercises := len(lecture.points) - len(points):
        said.append(count(exercises, "exercise"))
    if links := len(lecture.proposals) - len(lecture.points):
        said.append(count(links, "link"))
    return ", ".join(said)


def confirmation_in_words(done: Confirmation) -> str:
    said = [f"Confirmed {count(len(done.confirmed), 'point')}."] if done.confirmed else []
    if done.dropped:
        said.append(f"Dropped {len(done.dropped)}.")
    if done.replaced:
        replaced = count(len(done.replaced), "code-made point")
        said.append(f"Retired {replaced} that the model replaced or found poor.")
    if done.unverified:
        said.append(f"From captions alone, and not asked unless you trust those: {len(done.unverified)}.")
    return " ".join(said) or "Nothing needed to change."


def undoing_in_words(restored: Collection[str]) -> str:
    return f"Took back the last confirmation, for {count(len(restored), 'point')}."


def _with_source(point: Point) -> str:
    return f"{statement(point)} ({point.source})" if point.source else statement(point)
