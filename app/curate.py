"""Drop, rename and link points. Each returns the IDs of the rows that it changed."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import product

from weakspot.engine.prerequisites import survivor
from weakspot.home.errors import Refusal
from weakspot.home.messages import arising_in
from weakspot.home.places import SubjectName, find_subject
from weakspot.points.coverage.block import refresh_coverage
from weakspot.points.ingest.placement import topic_name
from weakspot.points.loops import edit_without_loops
from weakspot.points.proposing.log import ProposalLog, link_key
from weakspot.points.rows import set_cells, status_and_needs, status_cell
from weakspot.points.selection import Choice, files_matching, ids_meant
from weakspot.points.undoing import ChangeKind, recording
from weakspot.trackers.markup import escape
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.read import read_tracker
from weakspot.trackers.sources import read_sources, write_sources
from weakspot.trackers.splice import Splice
from weakspot.writer import splices
from weakspot.writer.changes import find_point
from weakspot.writer.edit import edit_tracker


def drop(name: SubjectName, choice: Choice) -> list[str]:
    """The row stays, as `retired`, so that ingest does not bring the point back."""
    return _edit_status(name, choice, "drop", lambda point: status_cell(point, add=["retired"]))


def bring_back(name: SubjectName, choice: Choice) -> list[str]:
    return _edit_status(name, choice, "bring-back", lambda point: status_cell(point, remove=["retired"]))


def link(name: SubjectName, choice: Choice, needs: Sequence[str]) -> list[str]:
    def linked(tracker: Tracker, point: Point) -> dict[str, str]:
        wanted = [find_point(tracker, need).id for need in ids_meant(tracker, needs)]
        if any(survivor(need, tracker.points) is point for need in wanted):
            if point.id not in choice.ids:  # the rest of its file or topic waits on it
                return {}
            raise Refusal(
                "loop",
                arising_in(
                    tracker.path, f"{point.id} can't wait on itself; name another row", point.line.number
                ),
            )
        kept = (need for need in point.needs if need not in [f"{one}?" for one in wanted])
        return {"Needs": ", ".join(dict.fromkeys([*kept, *wanted]))}

    with recording(find_subject(name), "link", ", ".join(needs)) as changed:
        changed += _edit_rows(name, choice, linked)
    return changed


def unlink(name: SubjectName, choice: Choice, needs: Sequence[str]) -> list[str]:
    needs = ids_meant(read_tracker(find_subject(name)), needs)

    def unlinked(_: Tracker, point: Point) -> dict[str, str]:
        return {"Needs": ", ".join(need for need in point.needs if need.removesuffix("?") not in needs)}

    with recording(subject := find_subject(name), "unlink", ", ".join(needs)) as changed:
        changed += _edit_rows(name, choice, unlinked)
    log = ProposalLog(subject)
    for point_id, need in product(changed, needs):  # so that no model proposes it again
        log.add(link_key(point_id, need))
    return changed


def rename_point(name: SubjectName, point_id: str, cue: str) -> list[str]:
    with recording(subject := find_subject(name), "edit") as changed:
        one = Choice([find_point(read_tracker(subject), point_id).id])  # and never a range
        changed += _edit_rows(subject, one, lambda *_: {"Point": _not_blank(cue)})
    return changed


def rename_file(name: SubjectName, old: str, new: str) -> list[str]:
    subject = find_subject(name)
    names = sorted(files_matching(read_tracker(subject), old))
    if len(names) > 1:
        raise Refusal(
            "bad-name", arising_in(subject.path, f"{old!r} could be {' or '.join(names)}; name one")
        )

    def renamed(_: Tracker, point: Point) -> dict[str, str]:
        sources = read_sources(point.source)
        moved = (one._replace(file=_not_blank(new)) if one.file in names else one for one in sources)
        return {"Source": write_sources(moved)}

    with recording(subject, "rename-file", new.strip()) as changed:
        changed += _edit_rows(subject, Choice(file=old), renamed)
    return changed


def rename_topic(name: SubjectName, old: str, new: str) -> list[str]:
    def rename(tracker: Tracker) -> list[Splice]:
        rows, wanted = Choice(topic=old).rows(tracker), old.casefold().strip()
        above = {
            heading
            for point in rows
            for heading in point.within.table.headings
            if wanted in heading.title.casefold()
        }
        headings = {heading for heading in above if heading.title.casefold() == wanted} or above
        if len(titles := sorted({heading.title for heading in headings})) != 1:
            cause = f"{old!r} could be {' or '.join(titles)}" if titles else f"no heading is called {old!r}"
            raise Refusal("bad-name", arising_in(tracker.path, f"{cause}; give one heading's whole name"))
        changed[:] = [point.id for point in rows]
        title = escape(topic_name(_not_blank(new)))
        return [
            splices.rewrite(one.line, re.sub(r"[^#\s].*", "", one.line.text, count=1) + title)
            for one in headings
        ]

    with recording(subject := find_subject(name), "rename-topic", new.strip()) as changed:
        edit_tracker(subject, rename)
    return changed


def _not_blank(text: str) -> str:
    if not text.strip():
        raise Refusal("bad-name", "the new name is empty; give some words")
    return text.strip()


def _edit_status(
    name: SubjectName, choice: Choice, kind: ChangeKind, status_for: Callable[[Point], str]
) -> list[str]:
    with recording(find_subject(name), kind) as changed:
        changed += _edit_rows(name, choice, lambda _, point: {"Status": status_for(point)})
    refresh_coverage(find_subject(name))
    return changed


def _edit_rows(
    name: SubjectName, choice: Choice, cells_for: Callable[[Tracker, Point], Mapping[str, str]]
) -> list[str]:
    changed: list[str] = []

    def edit(tracker: Tracker) -> list[Splice]:
        changed.clear()
        edits = []
        for point in choice.rows(tracker):
            now = {"Point": point.cue, "Source": point.source, **status_and_needs(point)}
            wanted = cells_for(tracker, point)
            if cells := {column: value for column, value in wanted.items() if value != now[column]}:
                changed.append(point.id)
                edits.append(set_cells(tracker, point, cells))
        return edits

    edit_without_loops(find_subject(name), edit)
    return changed
