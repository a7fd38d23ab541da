"""What to do next, for a learner who has buttons and no command line."""

from typing import Literal, NamedTuple

from weakspot.home.settings import Settings
from weakspot.home.words import count
from weakspot.points.coverage.gaps import Coverage, Gap, Kind
from weakspot.points.ingest.run import Ingested

Action = Literal["files", "build", "model", "proposals"]

STOPPED = "Stopped. What was built is kept, and the next build goes on from there."


class Step(NamedTuple):
    words: str
    actions: tuple[Action, ...] = ()


_STEPS: dict[Kind, Step] = {
    "topic": Step("Add notes on it.", ("files",)),
    "spoken topic": Step("Add its slides or notes.", ("files",)),
    "slides": Step("Add that lecture's slides.", ("files",)),
    "key": Step("Add the paper together with its key.", ("files",)),
    "solution": Step("Add the solutions, or a card for each.", ("files",)),
    "file": Step("Mend it or save it afresh, and add it again.", ("files",)),
    "syllabus": Step("List its topics one to a line, and add it again.", ("files",)),
    "pictures": Step("Look at them, and add cards for what matters.", ("files",)),
    "figure": Step("Work these from the paper itself."),
}


def step_for(gap: Gap, found: Coverage, settings: Settings, *, has_proposals: bool) -> Step:
    """A section that is built has no point until its proposals are confirmed."""
    if gap.kind in _STEPS:
        return _STEPS[gap.kind]
    building = _by_a_model("A model can write points for these.", settings)
    if gap.kind == "speech" or not has_proposals:
        return building
    if found.unbuilt and settings.has_model:
        return Step("Confirm the points that are proposed, and build the rest.", ("proposals", "build"))
    return Step("Confirm the points that are proposed.", ("proposals",))


def step_to_a_model(settings: Settings) -> Step | None:
    """None if there is one."""
    if settings.needs_agreement:
        return Step(f"Nothing is sent to {settings.host} until you agree to it in Settings.", ("model",))
    if settings.has_model:
        return None
    return Step("Set one in Settings, or ask an assistant that has the Weakspot skill.", ("model",))


def step_before_building(settings: Settings) -> Step | None:
    """None if a build can start."""
    step = step_to_a_model(settings)
    return step and step._replace(words=f"Building needs a model. {step.words}")


def step_after_adding(done: Ingested, settings: Settings) -> Step | None:
    if not (done.added or done.known):
        if not done.coverage.unbuilt:
            return Step("Code found nothing to ask here. Add notes or slides that explain the subject.")
        return _by_a_model("Code found nothing to ask here, but a model can write the points.", settings)
    if done.coverage.unbuilt:
        return _by_a_model("A model can write the points that a lecturer would ask.", settings)
    return None


def left_out_in_words(files: int) -> str:
    return f"Left out, as outside the subject's folders: {count(files, 'file')}." if files else ""


def _by_a_model(words: str, settings: Settings) -> Step:
    if first := step_to_a_model(settings):
        return first._replace(words=f"{words} {first.words}")
    return Step(words, ("build",))
