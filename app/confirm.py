"""Judging a model's proposals: a lecture or the whole course in one step, or one proposal at a time."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from weakspot.app import curate
from weakspot.app.proposals import WaitingProposals, proposals_to_show, waiting_proposals
from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.messages import advising, arising_in
from weakspot.home.places import Subject, SubjectName
from weakspot.points import revisions
from weakspot.points.coverage.block import refresh_coverage
from weakspot.points.proposing.confirmation import Confirmation, Judgement, save_confirmation
from weakspot.points.proposing.proposals import Proposal, by_lecture
from weakspot.points.selection import Choice, ids_meant
from weakspot.trackers.read import read_tracker

ALL = "all"  # the name for every proposal


class Decisions(NamedTuple):
    """What came of judging proposals by their names."""

    confirmation: Confirmation | None  # None if nothing was to be decided
    points: int
    links: int
    waiting: WaitingProposals  # afterwards


class UndoneConfirmation(NamedTuple):
    restored: list[str]  # the rows that are proposals again, and those that they had replaced
    waiting: WaitingProposals


def confirm(
    name: SubjectName, judgement: Judgement, lectures: Collection[int] = ()
) -> tuple[Subject, Confirmation]:
    """Save the judgement, with the proposals of these lectures among those that it accepts."""
    waiting, rows = waiting_proposals(name), judgement.accepted
    rows = rows._replace(ids=[*rows.ids, *_rows_in(waiting, lectures)])
    return waiting.subject, _save(waiting, judgement._replace(accepted=rows))


def confirm_listed(name: SubjectName, judgement: Judgement) -> Confirmation:
    """As `confirm`, for rows picked from a list. Nothing changes if one of them has been judged since."""
    waiting = waiting_proposals(name)
    undecided = {one.point.id for one in waiting.proposals}
    if judgement.trusts_captions:
        undecided |= {row.id for row in waiting.tracker.points.values() if row.can_be_trusted}
    if stale := [one for one in (*judgement.accepted.ids, *judgement.left_out) if one not in undecided]:
        cause = f"no proposal is waiting for {stale[0]}, so nothing was changed"
        raise Refusal("row-changed", arising_in(waiting.subject.path, cause))
    return _save(waiting, judgement)


def decide(name: SubjectName, point_id: str, need: str, *, is_confirmed: bool) -> None:
    """Accept or drop one proposal: the row's own or, with a `need`, its link to that row."""
    waiting, row = waiting_proposals(name), Choice([point_id])
    if not any((one.point.id, one.need) == (point_id, need) for one in waiting.proposals):
        cause = f"no such proposal is waiting for {point_id}, so nothing was changed"
        raise Refusal("row-changed", arising_in(waiting.subject.path, cause))
    if need:
        (curate.link if is_confirmed else curate.unlink)(waiting.subject, row, [need])
    else:
        judgement = Judgement(row, links=()) if is_confirmed else Judgement(left_out=[point_id])
        _save(waiting, judgement)


def decide_by_name(
    name: SubjectName, yes: Sequence[str], no: Sequence[str], *, trusts_captions: bool, at: At = None
) -> Decisions:
    """Each name is `all`, a lecture's, a proposal's, or a range of IDs such as P26-P43."""
    is_only_a_look = not (yes or no or trusts_captions)
    waiting = proposals_to_show(name, at=at) if is_only_a_look else waiting_proposals(name, at=at)
    accepted, refused = _sorted_out(waiting, yes, no)
    if not (accepted or refused or trusts_captions):
        return Decisions(None, 0, 0, waiting)
    for link in (one for one in refused if one.need):
        curate.unlink(waiting.subject, Choice([link.point.id]), [link.need])
    chosen = [one.point.id for one in accepted if not one.need]
    if trusts_captions:
        rows = waiting.tracker.points.values()
        chosen += [row.id for row in rows if row.can_be_trusted and "proposed" not in row.status]
    left_out = [one.point.id for one in refused if not one.need]
    judgement = Judgement(
        Choice(chosen), left_out, trusts_captions, [one.name for one in accepted if one.need]
    )
    done = _save(waiting, judgement)
    links = sum(one.kind == "link" for one in accepted + refused)
    return Decisions(done, len(accepted + refused) - links, links, _afterwards(waiting))


def undo_confirmation(name: SubjectName, *, at: At = None) -> UndoneConfirmation:
    waiting = waiting_proposals(name, at=at)
    restored = revisions.take_back(waiting.subject, "confirmation", waiting.keep_open_rows)
    refresh_coverage(waiting.subject, waiting.course)
    return UndoneConfirmation(restored, _afterwards(waiting))


def _save(waiting: WaitingProposals, judgement: Judgement) -> Confirmation:
    return save_confirmation(waiting.subject, waiting.course, judgement, waiting.keep_open_rows)


def _afterwards(waiting: WaitingProposals) -> WaitingProposals:
    tracker = read_tracker(waiting.subject)  # judging changes no source, so the course is not read again
    return waiting._replace(tracker=tracker, lectures=by_lecture(waiting.course, tracker))


def _rows_in(waiting: WaitingProposals, numbers: Collection[int]) -> list[str]:
    """The IDs of the rows that have a proposal in these lectures."""
    lectures = {lecture.number: lecture for lecture in waiting.lectures}
    if strays := sorted(set(numbers) - lectures.keys()):
        others = ", ".join(map(str, lectures))
        fix = f"those that have are {others}" if lectures else "no other has any either"
        cause = f"lecture {strays[0]} has no proposals waiting"
        raise Refusal("unknown-proposal", arising_in(waiting.subject.path, f"{cause}; {fix}"))
    return [one.point.id for number in numbers for one in lectures[number].proposals]


def _sorted_out(
    waiting: WaitingProposals, yes: Sequence[str], no: Sequence[str]
) -> tuple[list[Proposal], list[Proposal]]:
    """The proposals that are accepted, and those that are refused. A narrower name overrules a wider one."""
    named = {
        ALL: waiting.proposals,
        **{lecture.name: lecture.proposals for lecture in waiting.lectures},
        **{one.name: [one] for one in waiting.proposals},
    }
    for name in {*yes, *no} - named.keys():
        if within := [named[one][0] for one in ids_meant(waiting.tracker, [name]) if one in named]:
            named[name] = within
    if strays := [name for name in (*yes, *no) if name not in named or (name in yes and name in no)]:
        cause = f"{strays[0]} is no waiting proposal, or is given twice"
        raise Refusal(
            "unknown-proposal",
            arising_in(waiting.subject.path, advising(cause, "`confirm` alone lists them")),
        )
    widest_first = sorted((*yes, *no), key=lambda name: -len(named[name]))
    is_accepted = {one.name: name in yes for name in widest_first for one in named[name]}
    accepted = [one for one in waiting.proposals if is_accepted.get(one.name) is True]
    return accepted, [one for one in waiting.proposals if is_accepted.get(one.name) is False]
