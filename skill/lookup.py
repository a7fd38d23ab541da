"""The call by which an assistant learns what the material says on a topic."""

from dataclasses import dataclass

from weakspot.app.lookup import TopicInMaterial, look_up_topic
from weakspot.home.clock import At
from weakspot.home.places import Subject
from weakspot.reports.lookup import Quote
from weakspot.skill.guidance import LOOKUP, START, Call, Next, Said, next_step

_ONLY_THIS = (
    "Show `say`. You may put its quotes more briefly, with their sources, but add nothing that they do not "
    "say, even if you know it. Then wait for the learner."
)


@dataclass
class Lookup(Said):
    quotes: list[Quote]
    withheld: int  # passages that would answer the open question


def lookup(subject: Subject, topic: str, *, at: At = None) -> Lookup:
    """It marks nothing, and leaves an open question open."""
    found = look_up_topic(subject, topic, at=at)
    said, turn = _say(found), found.open_turn
    if turn and turn.key:
        calls = [Call("now, for a stored answer waits for its mark", "start")]
    elif turn:
        said, calls = f"{said}\n\nStill open:\n{turn.say}", next_step(subject, turn).calls
    elif found.is_a_heading:
        calls = [Call("they want to be quizzed on it", "start", {"topic": found.topic}), START, LOOKUP]
    else:
        calls = [START, LOOKUP]
    return Lookup(said, Next(_ONLY_THIS, calls), found.quotes, found.withheld)


def _say(found: TopicInMaterial) -> str:
    topic, withheld = found.topic, found.withheld
    said = ["> " + quote.text.replace("\n", "\n> ") + f"\n({quote.source})" for quote in found.quotes]
    if withheld:
        said.append(
            f"{'More of what' if said else 'What'} the material says on “{topic}” would answer the open "
            "question, so it waits until you have. You can ask for a hint."
        )
    elif not said and found.captions:
        files = ", ".join(found.captions)
        said.append(f"Only captions mention “{topic}” ({files}). They are unverified, so it is not taught.")
    elif not said:
        said.append(f"The material says nothing on “{topic}”, so it is not taught here.")
    gaps = [] if found.quotes or withheld else found.gaps
    return "\n\n".join([*said, *(f"Coverage says: {gap}" for gap in gaps)])
