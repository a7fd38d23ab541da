"""Proposals put to the learner: a line for each lecture, or a few in full."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from weakspot.app import courses, proposals
from weakspot.app.building import cut, letters_in
from weakspot.app.proposals import Choice, Lecture, Proposal
from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.home.words import count, shorten
from weakspot.session.spoilers import require_no_question
from weakspot.skill.guidance import START, Call, Next, Said
from weakspot.trackers.markup import in_brief
from weakspot.trackers.model import Tracker
from weakspot.trackers.read import read_tracker

_ALL = "all"
_IN_FULL = 5
_CUE_LETTERS, _PASSAGE_LETTERS, _ENTRY_LETTERS, _LIST_LETTERS = 110, 2500, 6000, 20_000
_DO = "Show `say`, and wait. The learner decides, never you; what they do not name goes on waiting."
_CAPTIONS = "Captions can mishear, so points from them alone are asked only if you say that you trust them."
_BUILD_ON = Call("they want the rest built", "jobs", {"kind": "points"})


@dataclass
class Confirming(Said):
    shown: list[str]  # the names of the proposals or the lectures in `say`
    waiting: int


def confirm(
    subject: Subject,
    yes: Sequence[str] = (),
    no: Sequence[str] = (),
    *,
    show: str = "",
    trust_captions: bool = False,
    undo: bool = False,
    at: At = None,
) -> Confirming:
    """Save the learner's decisions, and show the proposals that still wait."""
    if undo:
        restored = proposals.undo_confirmation(subject)
        news, calls = [proposals.undoing_in_words(restored)], list[Call]()
    else:
        require_no_question(subject, at)
        news, calls = _decide(subject, yes, no, trust_captions=trust_captions)
    lectures, unbuilt = proposals.waiting_by_lecture(subject), courses.coverage(subject).unbuilt
    waiting = [one for lecture in lectures for one in lecture.proposals]
    calls += [_BUILD_ON] if unbuilt else []
    if not waiting:
        do = "Show `say`. If they came to be quizzed, start at once."
        return Confirming(" ".join([*news, "No proposal is waiting."]), Next(do, [START, *calls]), [], 0)
    if show:
        entries, joint = {one.name: _listed(one) for one in _from(subject, lectures, show)}, "\n"
    elif len(waiting) <= _IN_FULL:
        tracker = read_tracker(subject)
        entries, joint = {one.name: _in_full(subject, tracker, one) for one in waiting}, "\n\n"
    else:
        entries, joint = {_name_of(one): _in_a_line(one) for one in lectures}, "\n"
    names, said = _as_far_as_fits(entries, joint)
    rest = f" Or shall I first build the other {count(unbuilt, 'section')}?" if unbuilt else ""
    said = [*news, f"{count(len(waiting), 'proposal')} to judge.", *said]
    is_spoken = any("unverified" in one.point.status for one in waiting)
    said += [_CAPTIONS] if is_spoken else []
    other = "confirm only these" if show else "see a lecture's points first"
    said.append(f"Shall I confirm all {len(waiting)}? You can leave some out, or {other}.{rest}")
    offers = [
        Call("they take them all", "confirm", {"yes": [_ALL]}),
        Call("they choose", "confirm", {"yes": ["<names, or all>"], "no": ["<names>"]}),
        Call("they want to see a lecture's points", "confirm", {"show": "<its name>"}),
    ]
    if is_spoken:
        offers.append(
            Call("they also trust the captions", "confirm", {"yes": [_ALL], "trust_captions": True})
        )
    return Confirming("\n\n".join(said), Next(_DO, [*offers, *calls, START]), names, len(waiting))


def _decide(
    subject: Subject, yes: Sequence[str], no: Sequence[str], *, trust_captions: bool
) -> tuple[list[str], list[Call]]:
    """What to tell the learner, and what they may then want. A proposal's own name beats its lecture's."""
    lectures = proposals.waiting_by_lecture(subject)
    waiting = [one for lecture in lectures for one in lecture.proposals]
    named = {
        _ALL: waiting,
        **{_name_of(one): one.proposals for one in lectures},
        **{one.name: [one] for one in waiting},
    }
    if strays := [name for name in (*yes, *no) if name not in named or (name in yes and name in no)]:
        cause = f"{strays[0]} is no waiting proposal, or is given twice"
        raise Refusal("unknown-proposal", f"{subject.path}: {cause}; `confirm` alone lists them")
    by_size = sorted((*yes, *no), key=lambda name: -len(named[name]))
    verdicts = {one.name: (one, name in yes) for name in by_size for one in named[name]}
    if not (verdicts or trust_captions):
        return [], []
    links = [(one, is_confirmed) for one, is_confirmed in verdicts.values() if one.need]
    for link in (link for link, is_confirmed in links if not is_confirmed):
        proposals.decide(subject, link, is_confirmed=False)
    linked = [link for link, is_confirmed in links if is_confirmed]
    points = {one.point.id: is_confirmed for one, is_confirmed in verdicts.values() if not one.need}
    chosen = [one for one, is_confirmed in points.items() if is_confirmed]
    if trust_captions:
        rows = read_tracker(subject).points.values()
        chosen += [row.id for row in rows if proposals.can_be_trusted(row) and "proposed" not in row.status]
    done = proposals.confirm(
        subject,
        Choice(chosen),
        leaving_out=points.keys() - set(chosen),
        links=[link.name for link in linked],
        trusting_captions=trust_captions,
    )
    news = [f"Judged {count(len(links), 'link')}."] if links else []
    news += [proposals.confirmation_in_words(done)] if points or not links else []
    calls = [Call("they regret that", "confirm", {"undo": True})] if done.has_changed else []
    if done.unverified:
        calls.append(Call("they say that they trust the captions", "confirm", {"trust_captions": True}))
    return news, calls


def _name_of(lecture: Lecture) -> str:
    return f"lecture-{lecture.number}"


def _in_a_line(lecture: Lecture) -> str:
    example = shorten(in_brief(lecture.proposals[0].point.cue), _CUE_LETTERS)
    return (
        f"- **{_name_of(lecture)}**, {shorten(lecture.title)}: "
        f"{proposals.lecture_in_words(lecture)}. The first: {example}"
    )


def _as_far_as_fits(entries: Mapping[str, str], joint: str) -> tuple[list[str], list[str]]:
    """The names of the entries that a reply holds, and the paragraphs that show them."""
    names, texts = list(entries), [cut(text, _ENTRY_LETTERS) for text in entries.values()]
    sizes = accumulate(map(letters_in, zip(names, texts, strict=True)))
    fit = sum(size <= _LIST_LETTERS for size in sizes)
    more = [f"There are more, from {name} on." for name in names[fit : fit + 1]]
    return names[:fit], [joint.join(texts[:fit]), *more]


def _from(subject: Subject, lectures: Sequence[Lecture], start: str) -> list[Proposal]:
    """A lecture's proposals from this name on."""
    for lecture in lectures:
        for number, one in enumerate(lecture.proposals):
            if start in (one.name, _name_of(lecture), _ALL):
                return lecture.proposals[number:]
    raise Refusal(
        "unknown-proposal", f"{subject.path}: {start} is no waiting lecture; `confirm` alone lists them"
    )


def _listed(proposal: Proposal) -> str:
    point, need = proposal
    label = "".join(f" ({status})" for status in point.status if status != "proposed")
    told = f"would wait on {need}" if need else f"→ {in_brief(point.answer)}{label}"
    return f"- **{proposal.name}** {in_brief(point.cue)} {told}"


def _in_full(subject: Subject, tracker: Tracker, proposal: Proposal) -> str:
    kind, lines, sources = proposals.grounds(subject, tracker, proposal)
    said = [f"**{proposal.name}** ({kind})", *(f"- {label}: {text}" for label, text in lines)]
    for source, passages in sources:
        quoted = shorten("\n".join(passages), _PASSAGE_LETTERS // len(sources))
        said += [f"- {source}:", *(f"  > {line}" for line in quoted.split("\n"))]
    return "\n".join(said)
