"""What an assistant that examines is to do next, and its call for teaching."""

from dataclasses import dataclass
from typing import Any

from weakspot.app.examining import lesson, say_section
from weakspot.app.turns import awaited_between, open_turn, rubric
from weakspot.home.clock import At
from weakspot.home.places import Subject
from weakspot.session.reply import Key, Question, Reply, Wanted
from weakspot.skill.calls import LOOKUP, START, WORDS, Call, Next, Said

TAKE_OVER = "Do not show `say`. Call `examine` now, and show `next.show` just before the first question."
EXPLAIN = Call("they want more on the last question than you were given", "explain")

_TEACH = (
    "another explanation or an example, give a new one from the course's words alone, aimed at their "
    "mistake, and begin it with “In my own words, not the course's:”."
)
_OWN_KEY = "add `criteria` for a right answer and a `quote` that bears them out"
_PROBES = {
    "yes": "If they are right, add a `probe` that digs into their words: why, what if, where it fails.",
    "if in doubt": "Add a `probe` only if they are right and yet their words hint at a misunderstanding.",
    "no": "",
}
_WORDING = {"question": "<…>"}
_PROBE = _WORDING | {"criteria": ["<what it must say>"], "quote": "<from the passage>"}


@dataclass
class Explained(Said):
    question: str
    key: str
    words: str  # the learner's
    mistake: str


def next_step(reply: Reply, wanted: Wanted) -> Next | None:
    """None where the plain session's step is right: at the end, in an exercise, and after an undo."""
    question = reply.question
    if reply.awaits:
        return _after_a_miss(reply, wanted) if reply.awaits == "learner" else _for_a_wording(reply, wanted)
    if not question or question.exercise or (reply.key and question.undone):
        return None
    return _to_mark(reply, question, reply.key, wanted) if reply.key else _to_ask(reply, question, wanted)


def way_back(subject: Subject) -> Call:
    """The call that goes on studying, when no question is open."""
    wanted = awaited_between(subject)
    return Call("they are ready for the next question", "examine", _drafts(wanted)) if wanted else START


def explain(subject: Subject, *, at: At = None) -> Explained:
    """All that the assistant needs to teach the last answer's point. It changes nothing."""
    asked, taught, _ = lesson(subject, at=at)
    say = say_section(taught) or "The course has no passage for this point, beyond its answer."
    do = f"Show `say` only if they have not seen it. For {_TEACH} Then wait."
    turn = open_turn(subject, at=at)
    step = Next(do, [Call("you need the open question again", "examine") if turn else way_back(subject)])
    return Explained(say, step, asked.posed.text, asked.answer, asked.words or "", taught.mistake)


def _to_ask(reply: Reply, question: Question, wanted: Wanted) -> Next:
    token = {"question": question.token}
    do = (
        "Show `say` as it is, and wait. Mark their answer by the key that you hold, or send only `words` if "
        "you have lost it. Leave `note` out if they are right."
    )
    others = [name for name in (*question.actions, "undo") if name != "skip"]
    swap = {"probe": _PROBE} if question.kind == "probe" else {"wordings": {question.point: _WORDING}}
    calls = [
        Call(
            "they answer, or don't know",
            "examine",
            token | {"words": WORDS} | _mark(wanted) | _drafts(wanted),
        ),
        Call("they want it harder or easier", "examine", {"level": "<harder or easier>"} | swap),
        LOOKUP,
        Call(f"they skip or move on. Likewise: {', '.join(others)}", "skip", token),
        *_appeal(reply),
        Call("they stop", "end"),
    ]
    return Next(_joined(do, _PROBES[wanted.probe], _wording(wanted)), calls)


def _to_mark(reply: Reply, question: Question, key: Key, wanted: Wanted) -> Next:
    do = "Do not show `say`. Mark `question.words` now, by their meaning and by the key alone."
    show = "Show `next.show` before the next reply." if reply.news else ""
    call = Call("now", "examine", {"question": question.token} | _mark(wanted) | _drafts(wanted))
    return Next(_joined(do, rubric(key), _PROBES[wanted.probe], _wording(wanted), show), [call], reply.news)


def _after_a_miss(reply: Reply, wanted: Wanted) -> Next:
    do = (
        "Show `say` as it is, and wait. If its passage does not speak of their mistake, first `lookup` one "
        f"that does, and add it. If they ask for {_TEACH}"
    )
    calls = [Call("they are ready", "examine", _drafts(wanted)), EXPLAIN, LOOKUP, *_appeal(reply)]
    return Next(_joined(do, _wording(wanted)), [*calls, Call("they stop", "end")])


def _for_a_wording(reply: Reply, wanted: Wanted) -> Next:
    mend = "Mend what is `refused`, or leave it out." if reply.refused else ""
    keep = "Show this `say` just before the next one." if reply.say else ""
    do = _joined("Make the call now, without waiting for the learner.", mend, _wording(wanted), keep)
    return Next(do, [Call("now", "examine", _drafts(wanted))])


def _mark(wanted: Wanted) -> dict[str, Any]:
    note = {"note": "<only what they wrongly believe or lack, in a sentence to them>"}
    if wanted.findings:
        return {"findings": ["<met, missing or contradicted>", *["<…>"] * (wanted.findings - 1)]} | note
    return {"result": "<correct, weak or missed>"} | note


def _drafts(wanted: Wanted) -> dict[str, Any]:
    probe = {"probe": _PROBE} if wanted.probe != "no" else {}
    return probe | ({"wordings": {wanted.wording: _WORDING}} if wanted.wording else {})


def _wording(wanted: Wanted) -> str:
    if not wanted.wording:
        return ""
    level = f", and {wanted.level}" if wanted.level else ""
    how = (
        f"afresh, aimed at any `mistake`{level}"
        if wanted.is_wording_due
        else "if its question is poor, and else leave `wordings` out"
    )
    if wanted.is_mock:
        how = "as an exam would, in the `style` of any past papers that a brief has shown"
    return f"Word {wanted.wording} from its brief {how}. Ask for all of its key, or {_OWN_KEY}."


def _appeal(reply: Reply) -> list[Call]:
    if not reply.marked:
        return []
    arguments = {"result": "<their mark>", "question": reply.marked.question.token}
    return [Call("they dispute the last mark", "overrule", arguments)]


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
