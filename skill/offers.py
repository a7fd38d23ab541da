"""The offer to propose points, where the material has sections that gave none."""

from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.session.wording import count, first_few
from weakspot.skill.guidance import Call
from weakspot.trackers.read import read_tracker

_UNDER_COVERAGE = b"No points from: "
_NAMED = 3


def barren_offer(subject: Subject) -> tuple[str, list[Call]]:
    """Nothing once every such section has been through a model."""
    try:
        if _UNDER_COVERAGE not in subject.file.read_bytes():  # which spares a large tracker a whole parse
            return "", []
        tracker = read_tracker(subject)
    except (Refusal, OSError):
        return "", []
    from weakspot.subjects.proposing.barren import barren_sections
    from weakspot.subjects.proposing.memory import Memory
    from weakspot.subjects.verify import course_of

    memory, files = Memory(subject), course_of(subject, tracker)
    titles = [*dict.fromkeys(one.title for one in barren_sections(files) if one.key not in memory)]
    if not titles:
        return "", []
    sections = f"{count(len(titles), 'section')} with none ({first_few(titles, _NAMED, '; ')})"
    offer = f"Add one line that offers to propose points for {sections}."
    return offer, [Call("they want points proposed", "jobs", {"kind": "points"})]
