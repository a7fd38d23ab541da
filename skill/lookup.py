"""The call by which an assistant learns what the material says on a topic."""

from dataclasses import dataclass

from weakspot.app.lookup import TopicInMaterial, look_up_topic
from weakspot.home.clock import At
from weakspot.home.places import Subject
from weakspot.home.words import shorten, some_of
from weakspot.reports.lookup import Quote
from weakspot.skill.agreement import naming_unread
from weakspot.skill.calls import LOOKUP, Call, Next, Said, starting
from weakspot.skill.examining import way_back
from weakspot.skill.guidance import next_step

_EXPLAIN = (
    "Show `say`, or the quotes that answer them, with their sources and cautions, and maths and code as "
    'written. You may then explain from the quotes, after "In my own words, not the course\'s:". Add no fact '
    "that they lack, even if you know it."
)
_IF_NEAR = "If they do not answer it, look up the course's likely term once, or say that none was found."
_NOTHING = "Show `say`, and do not fill the gap, even if you can. You may look up its technical term once."
_KEEP_SECRET = "Do not answer or hint at the open question, and end with it."
_WAIT = "Then wait for the learner."
_CAUTIONS = {
    "heard": "as heard{when}, unverified",
    "asked": "from a question, so not stated as fact",
    "scanned": "read by OCR, so check it against the picture there",
}
_MOST_NAMED, _GAP_LETTERS = 3, 200


@dataclass
class Lookup(Said):
    quotes: list[Quote]
    withheld: int  # sentences that would answer the open question
    near: bool = False  # the quotes have only part of what was asked, and may not answer it


def lookup(subject: Subject, topic: str, *, at: At = None) -> Lookup:
    """It marks nothing, and leaves an open question open."""
    found = look_up_topic(subject, topic, at=at)
    said, turn, is_near = _say(found), found.open_turn, found.is_near and bool(found.quotes)
    do = [_EXPLAIN if found.quotes else "Show `say`." if found.withheld else _NOTHING]
    if is_near:
        do.append(_IF_NEAR)
    if turn and turn.key:
        calls = [Call("now, for a stored answer waits for its mark", "start")]
    elif turn:
        said, calls = f"{said}\n\nStill open:\n{turn.say}", next_step(subject, turn).calls
        do.append(_KEEP_SECRET)
    elif found.is_a_heading:
        calls = [
            starting("they want to be quizzed on it", topic=found.topic),
            way_back(subject),
            LOOKUP,
        ]
    else:
        calls = [way_back(subject), LOOKUP]
    step = Next(" ".join([*do, _WAIT]), calls)
    return naming_unread(subject, Lookup(said, step, found.quotes, found.withheld, is_near))


def _say(found: TopicInMaterial) -> str:
    topic, said = shorten(found.topic), list(map(_quoted, found.quotes))
    if found.withheld:
        said.append(
            f"{'More of what' if said else 'What'} the material says on “{topic}” would answer the open "
            "question, so it waits until you have. You can ask for a hint."
        )
    elif found.too_long:
        said.append(f"What the material says on “{topic}” is too long to quote. It is at {found.too_long}.")
    elif not said:
        outcome = ", so it is not taught here." if found.is_a_name else " in those words."
        said.append(f"The material says nothing on “{topic}”{outcome}{_never_said(found)}")
    if found.quotes and found.is_near:
        near = "No passage matches all of that, so these are only near, and may not answer it."
        if all(quote.standing == "asked" for quote in found.quotes):
            near = "The material states nothing on that. The nearest is a question that it sets."
        said.insert(0, near + _never_said(found))
    gaps = found.gaps[:_MOST_NAMED] if not found.withheld and (found.is_near or not found.quotes) else []
    return "\n\n".join([*said, *(f"Coverage says: {shorten(gap, _GAP_LETTERS)}" for gap in gaps)])


def _never_said(found: TopicInMaterial) -> str:
    unknown = [f"“{shorten(word)}”" for word in found.unknown]
    is_news = unknown and found.unknown[0] != found.topic.casefold()
    return f" Words that the course never uses: {some_of(unknown, _MOST_NAMED)}." if is_news else ""


def _quoted(quote: Quote) -> str:
    caution = _CAUTIONS.get(quote.standing, "").format(when=_time_of(quote.source))
    about = "; ".join(filter(None, [quote.source, quote.heading, caution]))
    return "> " + quote.text.replace("\n", "\n> ") + f"\n\n({about})"


def _time_of(source: str) -> str:
    """Such as ` at 12:05`, or nothing for a transcript that has no times."""
    _, is_timed, seconds = source.rpartition("#t=")
    return " at {}:{:02}".format(*divmod(int(seconds), 60)) if is_timed and seconds.isdecimal() else ""
