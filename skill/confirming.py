"""Proposals put to the learner: a line for each lecture, or a few in full."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from weakspot.app.confirm import ALL, Decisions, decide_by_name, undo_confirmation
from weakspot.app.proposals import WaitingProposals
from weakspot.app.words.proposals import (
    confirmation_in_words,
    kind_in_words,
    lecture_in_words,
    proposal_in_lines,
    undoing_in_words,
)
from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.home.words import count, cut, letters_in, shorten
from weakspot.points.proposing.proposals import Lecture, Proposal
from weakspot.skill.calls import START, Call, Next, Said
from weakspot.skill.exercises import MORE_EXERCISES
from weakspot.trackers.markup import in_brief

_CUE_LETTERS, _PASSAGE_LETTERS, _ENTRY_LETTERS, _LIST_LETTERS = 110, 2500, 6000, 20_000
_DO = "Show `say`, and wait. The learner decides, never you; what they do not name goes on waiting."
_CAPTIONS = "Captions can mishear, so points from them alone are asked only if you say that you trust them."
_EXERCISES = "Your course seems to have worked calculations. If you like, I can make exercises from them."
_BUILD_ON = Call("they want the rest built", "jobs", {"kind": "points"})


@dataclass
class ProposalsShown(Said):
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
) -> ProposalsShown:
    """Save the learner's decisions, and show the proposals that still wait."""
    if undo:
        restored, waiting = undo_confirmation(subject, at=at)
        return _reply(waiting, show, [undoing_in_words(restored)], [])
    decisions = decide_by_name(subject, yes, no, trusts_captions=trust_captions, at=at)
    return _reply(decisions.waiting, show, *_news_of(decisions))


def _news_of(decisions: Decisions) -> tuple[list[str], list[Call]]:
    """What to tell the learner, and what they may then want."""
    done, points, links, _ = decisions
    if not done:
        return [], []
    news = [f"Judged {count(links, 'link')}."] if links else []
    news += [confirmation_in_words(done)] if points or not links else []
    calls = [Call("they regret that", "confirm", {"undo": True})] if done.has_changed else []
    if done.unverified:
        calls.append(Call("they say that they trust the captions", "confirm", {"trust_captions": True}))
    return news, calls


def _reply(waiting: WaitingProposals, show: str, news: list[str], calls: list[Call]) -> ProposalsShown:
    total, unbuilt = len(waiting.proposals), waiting.sections_unbuilt()
    calls = [*calls, _BUILD_ON] if unbuilt else calls
    has_examples = not total and waiting.has_worked_examples()
    calls = [*calls, MORE_EXERCISES] if has_examples else calls
    offer = [_EXERCISES] if has_examples and not unbuilt else []
    if not total or waiting.are_secret:
        do = "Show `say`. If they came to be quizzed, start at once."
        rest = "The rest waits until the session has ended." if total else "No proposal is waiting."
        return ProposalsShown(" ".join([*news, rest, *offer]), Next(do, [START, *calls]), [], total)
    names, shown = _shown(waiting, show)
    said = [*news, f"{count(total, 'proposal')} to judge.", *shown]
    offers = [
        Call("they take them all", "confirm", {"yes": [ALL]}),
        Call("they choose", "confirm", {"yes": ["<names, or all>"], "no": ["<names>"]}),
        Call("they want to see a lecture's points", "confirm", {"show": "<its name>"}),
    ]
    if any(lecture.from_captions for lecture in waiting.lectures):
        said.append(_CAPTIONS)
        offers.append(Call("they also trust the captions", "confirm", {"yes": [ALL], "trust_captions": True}))
    other = "confirm only these" if show else "see a lecture's points first"
    rest = f" Or shall I first build the other {count(unbuilt, 'section')}?" if unbuilt else ""
    said.append(f"Shall I confirm all {total}? You can leave some out, or {other}.{rest}")
    return ProposalsShown("\n\n".join(said), Next(_DO, [*offers, *calls, START]), names, total)


def _shown(waiting: WaitingProposals, show: str) -> tuple[list[str], list[str]]:
    """The names of the proposals or the lectures that are shown, and the paragraphs that show them."""
    if show:
        return _as_far_as_fits({one.name: _listed(one) for one in _from(waiting, show)}, "\n")
    if waiting.are_few or all(one.kind == "exercise" for one in waiting.proposals):
        return _as_far_as_fits({one.name: _in_full(waiting, one) for one in waiting.proposals}, "\n\n")
    return _as_far_as_fits({one.name: _in_a_line(one) for one in waiting.lectures}, "\n")


def _in_a_line(lecture: Lecture) -> str:
    example = shorten(in_brief(lecture.proposals[0].point.cue), _CUE_LETTERS)
    return (
        f"- **{lecture.name}**, {shorten(lecture.title)}: {lecture_in_words(lecture)}. The first: {example}"
    )


def _as_far_as_fits(entries: Mapping[str, str], joint: str) -> tuple[list[str], list[str]]:
    """The names of the entries that a reply holds, and the paragraphs that show them."""
    names, texts = list(entries), [cut(text, _ENTRY_LETTERS) for text in entries.values()]
    sizes = accumulate(map(letters_in, zip(names, texts, strict=True)))
    fit = sum(size <= _LIST_LETTERS for size in sizes)
    more = [f"There are more, from {name} on." for name in names[fit : fit + 1]]
    return names[:fit], [joint.join(texts[:fit]), *more]


def _from(waiting: WaitingProposals, start: str) -> list[Proposal]:
    """A lecture's proposals from this name on."""
    for lecture in waiting.lectures:
        for number, one in enumerate(lecture.proposals):
            if start in (one.name, lecture.name, ALL):
                return lecture.proposals[number:]
    raise Refusal(
        "unknown-proposal",
        f"{waiting.subject.path}: {start} is no waiting lecture; `confirm` alone lists them",
    )


def _listed(proposal: Proposal) -> str:
    point, need = proposal.point, proposal.need
    if proposal.kind == "exercise":
        (name, title), *lines = proposal_in_lines(proposal)
        return "\n".join([f"- **{name}** {title}", *(f"  - {label}: {text}" for label, text in lines)])
    label = "".join(f" ({status})" for status in point.status if status != "proposed")
    told = f"would wait on {need}" if need else f"→ {in_brief(point.answer)}{label}"
    return f"- **{proposal.name}** {in_brief(point.cue)} {told}"


def _in_full(waiting: WaitingProposals, proposal: Proposal) -> str:
    said = [f"**{proposal.name}** ({kind_in_words(proposal)})"]
    said += [f"- {label}: {text}" for label, text in proposal_in_lines(proposal)]
    sources = waiting.passages_behind(proposal)
    for source, passages in sources:
        quoted = shorten("\n".join(passages), _PASSAGE_LETTERS // len(sources))
        said += [f"- {source}:", *(f"  > {line}" for line in quoted.split("\n"))]
    return "\n".join(said)
