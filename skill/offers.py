"""The offer to go on building, at the end of a session."""

from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.home.words import count
from weakspot.skill.guidance import Call


def building_offer(subject: Subject) -> tuple[str, list[Call]]:
    """Nothing once a model has been through every section."""
    if not subject.ledger.exists():  # which spares a large imported deck a whole parse
        return "", []
    from weakspot.app.coverage import coverage

    try:
        unbuilt = coverage(subject).unbuilt
    except (Refusal, OSError):
        return "", []
    if not unbuilt:
        return "", []
    offer = (
        f"Add one line that offers to write better points for the {count(unbuilt, 'section')} not yet built."
    )
    return offer, [Call("they want points proposed", "jobs", {"kind": "points"})]
