"""The `tracker-write` command: the writer, for scripts."""

import sys
from dataclasses import asdict
from typing import Any

import click

from weakspot.app import answers
from weakspot.cli.shared import RESULT, at_option, print_json, print_json_error, run, say
from weakspot.trackers.dates import write_date
from weakspot.trackers.model import Result
from weakspot.writer import Receipt

_QUEUED = 75  # EX_TEMPFAIL


@click.command("tracker-write")
@click.argument("tracker")
@click.argument("point", metavar="[ID", required=False)
@click.argument("result", metavar="RESULT]", type=RESULT, required=False)
@at_option
@click.option("--note", metavar="TEXT", help="What went wrong, for the weak spot's entry.")
@click.option("--probe", is_flag=True, help="Change only the weak-spot queue.")
@click.option("--replay", is_flag=True, help="Retry the queued answers.")
@click.option("--undo", is_flag=True, help="Take back the last answer that changed the tracker.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def tracker_write(
    tracker: str,
    point: str | None,
    result: Result | None,
    replay: bool,
    undo: bool,
    as_json: bool,
    **how: Any,
) -> int:
    """Save one answer, as a session would. RESULT is correct, easy, weak or missed.

    Exits with 0 if it was written or was practice, 75 if it is queued, 1 if refused, 2 for wrong usage.

    \b
    tracker-write bookkeeping P3 missed --note "Confused with an asset"
    tracker-write bookkeeping --replay
    """
    if (point is not None) + replay + undo != 1 or (point is not None and not result):
        raise click.UsageError("give ID and RESULT, or --replay, or --undo")
    if replay:
        receipts = answers.replay(tracker)
    elif point is not None and result:
        receipts = [answers.save_answer(tracker, point, result, **how)]
    else:
        receipts = [answers.undo_last(tracker)]

    if as_json:
        print_json({"answers": list(map(_fields, receipts))} if replay else _fields(receipts[0]))
    else:
        for receipt in receipts:
            say(_sentence(receipt), err=receipt.saved in ("queued", "refused"))
        if not receipts:
            say("Nothing is queued.")
    outcomes = {receipt.saved for receipt in receipts}
    return _QUEUED if "queued" in outcomes else int("refused" in outcomes)


def _fields(receipt: Receipt) -> dict[str, Any]:
    return asdict(receipt) | {
        "due": write_date(receipt.due) or None,
        "retest": write_date(receipt.retest) or None,
    }


def _sentence(receipt: Receipt) -> str:
    what = f"{receipt.point} {receipt.result or 'undo'}"
    if receipt.saved == "queued":
        return f"{receipt.reason} ({what}: queued, and safe on disk; retry with --replay)"
    if receipt.saved == "refused":
        return f"{receipt.reason} ({what}: not saved, but kept in the history)"
    if receipt.saved == "practice":
        return f"{what}: practice, so the tracker is unchanged" + (
            f" ({receipt.reason})" if receipt.reason else ""
        )
    due = f", due {write_date(receipt.due)}" if receipt.due else ""
    return f"{what}: written{due}" + (f", weak spot re-test {receipt.retest}" if receipt.retest else "")


def main() -> None:
    run(tracker_write, json_errors=print_json_error if "--json" in sys.argv else None, brief=True)


if __name__ == "__main__":
    main()
