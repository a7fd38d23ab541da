"""What a build would cost, and what came of it."""

from weakspot.app.building import BuildPlan, BuildReport
from weakspot.home.messages import Message, filled_in
from weakspot.home.words import count, cut
from weakspot.points.building.replies import OVERLOOKED, CheckedReply

_NUMBERS_LETTERS = 1000

TO_SEND_ONLY_TEXT = filled_in(
    "To send only text, {}.", Message("run `weakspot config pictures off`", "change “Pictures” in Settings")
)


def plan_in_words(plan: BuildPlan) -> str:
    if not plan.state.sections:
        return "There are no course files to build from."
    if not plan.parts:
        return "A model has been through every section already."
    said: str = (
        f"{count(plan.sections, 'section')} to build, in {count(len(plan.parts), 'request')}: "
        f"at most about {round(plan.tokens, -2):,} tokens."
    )
    if plan.pictures:
        where = plan.settings.host if plan.settings.leaves_machine else "your model"
        form = "{} Besides the text, up to {} from the course will go to {}, if it takes pictures. {}"
        said = filled_in(form, said, count(plan.pictures, "picture"), where, TO_SEND_ONLY_TEXT)
    if plan.tokens > plan.tokens_left:
        form = "{} Today's cap leaves {}, so it may stop early. It can go on tomorrow, or once you raise {}."
        said = filled_in(form, said, f"{plan.tokens_left:,}", Message("`daily-tokens`", "it in Settings"))
    return said


def built_in_words(built: BuildReport) -> list[str]:
    said = []
    if built.sections:
        said.append(f"Proposed {count(built.points, 'point')} from {count(built.sections, 'section')}.")
    if built.refused:
        refused = count(built.refused, "point")
        said.append(f"Refused by the checks: {refused}. A section that is left with none stays open.")
    if built.is_blind and (built.sections or not built.failed):
        left = f" Left for a model or an assistant that can see: {count(built.unseen, 'section')}."
        left = left if built.unseen else ""
        said.append(f"The model could not read a test picture, so it was sent only text.{left}")
    return said


def failure_in_words(built: BuildReport) -> list[str]:
    """A sentence on the sections that were not built, if there are any."""
    failed = count(built.failed, "section")
    said = f"Not built: {failed}, because {built.cause}. Build again to go on from there."
    return [said] if built.failed else []


def faults_in_words(checked: CheckedReply) -> list[str]:
    """For an assistant: the numbers of its points under each reason for refusal, and what it overlooked."""
    numbers: dict[str, list[str]] = {}
    for refused in checked.refused:
        numbers.setdefault(refused.reason, []).append(str(refused.number))
    said = [f"point {cut(', '.join(own), _NUMBERS_LETTERS)}: {reason}" for reason, own in numbers.items()]
    if checked.overlooked:
        said.append(f"{cut(', '.join(checked.overlooked), _NUMBERS_LETTERS)}: {OVERLOOKED}")
    return said
