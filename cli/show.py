"""`weakspot show`."""

from collections.abc import Iterator

import click

from weakspot.app.points import PointDetails, point_details, point_fields
from weakspot.app.sources import all_sources
from weakspot.app.words.marks import sign_of
from weakspot.cli.allow import ask_at_a_terminal
from weakspot.cli.columns import labelled
from weakspot.cli.shared import json_option, print_json, say, subject_argument
from weakspot.cli.verify import say_offer
from weakspot.points.provenance import SourceExcerpt
from weakspot.trackers.dates import write_date
from weakspot.trackers.markup import plain


@click.command("show")
@subject_argument
@click.argument("point_id", metavar="ID")
@json_option
def command(subject: str, point_id: str, as_json: bool) -> None:
    """Print a point's row, the passage that it comes from, and its history.

    \b
    weakspot show bookkeeping P23
    """
    if not as_json:
        ask_at_a_terminal(subject)
    details, sources = point_details(subject, point_id), all_sources(subject, point_id)
    point = details.summary.point
    if as_json:
        print_json(_fields(details, sources.excerpts))
        return
    topics = [heading.title for heading in point.within.table.headings if heading.level > 2]
    say(" · ".join(filter(None, [point.id, " › ".join(topics) or point.topic])) + "\n")
    for label, text in _cells(details):
        if text:
            say(labelled(f"{label:<10}", text))
    _say_excerpts(sources.excerpts)
    if sources.claim:
        say_offer(sources.claim)
    say("\nHistory")
    for line in list(_history(details)) or ["No answers are on record."]:
        say(labelled("  ", line))


def _fields(details: PointDetails, excerpts: list[SourceExcerpt]) -> dict[str, object]:
    spot = details.summary.weak_spot
    return point_fields(details.summary.point) | {
        "notes": details.notes,
        "weak_spot": spot
        and {"since": write_date(spot.since), "retest": write_date(spot.retest), "note": spot.note},
        "passages": [
            {"source": str(source), "text": "\n".join(one.shown for one in passages), "trouble": trouble}
            for source, passages, trouble in excerpts
        ],
        "history": [
            {"at": one.at, "result": one.result, "saved": one.saved, "words": one.words, "note": one.note}
            for one in details.history
        ],
    }


def _cells(details: PointDetails) -> Iterator[tuple[str, str]]:
    point = details.summary.point
    yield "Point", plain(point.cue)
    yield "Answer", plain(point.answer)
    yield "Notes", plain(details.notes)
    yield "Source", details.source
    yield "Tags", ", ".join(point.tags)
    yield "Status", ", ".join(point.status)
    yield "Needs", ", ".join(point.needs)
    yield "Marks", point.schedule.marks
    yield "Last", write_date(point.schedule.last)
    yield "Due", write_date(point.schedule.due)
    if spot := details.summary.weak_spot:
        days = f"since {write_date(spot.since)}, re-test {write_date(spot.retest)}"
        yield "Weak spot", f"{days}. {plain(spot.note)}"


def _say_excerpts(excerpts: list[SourceExcerpt]) -> None:
    """One that repeats what has been printed, as the PDF of a deck of slides does, is only named."""
    printed: set[str] = set()
    for excerpt in excerpts:
        words = {word for passage in excerpt.passages for word in passage.shown.split()}
        is_repeat = bool(words) and len(words - printed) < len(words) / 5
        note = excerpt.trouble or ("the same words" if is_repeat else "")
        say(f"\n{excerpt.source} ({note})" if note else f"\n{excerpt.source}")
        for passage in () if is_repeat else excerpt.without_labels:
            if passage.kind == "code":
                say("\n".join(f"  │   {line}" for line in passage.shown.split("\n")))
            else:
                say(labelled("  │ ", passage.shown, "  │ "))
        printed |= words


def _history(details: PointDetails) -> Iterator[str]:
    for record in details.history:
        if not record.result:
            continue
        kinds = [record.kind] if record.kind else []
        if record.probe and record.kind != "probe":
            kinds.append("probe")
        if record.saved == "practice":
            kinds.append("practice")
        if record.point != details.summary.point.id:
            kinds.append(f"as {record.point}")
        mark = f"{record.time:%Y-%m-%d %H:%M} {sign_of(record.result)} {record.result}"
        words = record.words and f"“{record.words}”"
        yield " · ".join(filter(None, [mark, ", ".join(kinds), words, record.note]))
