"""What to do next, for a learner who has buttons and no command line."""

from typing import Literal, NamedTuple

from weakspot.app.coverage import CoverageReport
from weakspot.home.settings import Settings
from weakspot.points.coverage.gaps import Gap
from weakspot.points.coverage.words import REMEDIES

Button = Literal["files", "build", "model", "proposals"]


class ButtonStep(NamedTuple):
    words: str
    actions: tuple[Button, ...] = ()


def step_for_gap(report: CoverageReport, gap: Gap) -> ButtonStep:
    # A section that is built has no point until its proposals are confirmed.
    if gap.kind == "sections" and report.has_proposed_points:
        if report.settings.has_model and report.coverage.unbuilt_for(
            sends_pictures=report.settings.sends_pictures
        ):
            return ButtonStep(
                "Confirm the points that are proposed, and build the rest.", ("proposals", "build")
            )
        return ButtonStep("Confirm the points that are proposed.", ("proposals",))
    remedy = REMEDIES[gap.kind]
    advice = remedy.advice.format(add="add", add_again="add it again").capitalize() + "."
    if remedy.needs == "a build":
        return step_to_build(advice, report.settings)
    return ButtonStep(advice, ("files",) if remedy.needs == "files" else ())


def step_to_build(reason: str, settings: Settings) -> ButtonStep:
    """The reason with a button that builds or, if there is no model to build with, the way to get one."""
    if settings.has_model:
        return ButtonStep(reason, ("build",))
    way = "You can connect an AI model in Settings."
    if settings.needs_agreement:
        way = f"Nothing is sent to {settings.host} until you agree to it in Settings."
    return ButtonStep(f"{reason} {way}", ("model",))
