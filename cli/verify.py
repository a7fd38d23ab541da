"""`weakspot verify`."""

import click

from weakspot.app.verify import WouldAsk, accept_written_words, unverified_claims, would_ask
from weakspot.cli.columns import labelled, side_by_side
from weakspot.cli.shared import json_option, print_json, say, subject_argument
from weakspot.home.words import count, quoted
from weakspot.points.verify import SpokenClaim
from weakspot.trackers.markup import plain


@click.command("verify")
@subject_argument
@click.argument("ids", metavar="[ID]...", nargs=-1)
@json_option
def command(subject: str, ids: tuple[str, ...], as_json: bool) -> None:
    """Set each unverified point beside the closest written words.

    Name those that agree. Each then takes the written words and both sources, and is asked like any other.

    \b
    weakspot verify bookkeeping
    weakspot verify bookkeeping P33
    """
    if ids and as_json:
        raise click.UsageError("--json is for the list, and takes no IDs")
    if ids:
        for point in accept_written_words(subject, ids):
            merged = f", and merged into {point.merged_into}" if point.merged_into else ""
            say(f"{point.id} is verified{merged} ({point.source}):")
            say(f"  {plain(point.cue)}\n  {plain(point.answer)}")
        say(f"To undo: weakspot undo {quoted(subject)}")
        return
    found = unverified_claims(subject)
    asks = would_ask(subject, found)
    if as_json:
        print_json([_fields(claim, asks.get(claim.point.id)) for claim in found])
        return
    close = sum(bool(claim.written) for claim in found)
    if not found:
        say("No point is unverified.")
        return
    say(f"{count(len(found), 'unverified point')}, {close} with written words that come close.")
    for claim in found[:close]:
        say_offer(claim)
        made = asks[claim.point.id]
        label = f"  Would join {made.merged_into}: " if made.merged_into else "  Would ask: "
        say(labelled(label, f"{plain(made.question)}\n→ {plain(made.answer)}"))
    if found[close:]:
        say("\nNothing written comes close to these:")
    for claim in found[close:]:
        say(labelled(f"  {claim.point.id}  ", claim.said))
    agree = f"If a pair agrees: weakspot verify {quoted(subject)} ID\n" if close else ""
    say(f"\n{agree}If a claim is wrong or not worth learning: weakspot drop {quoted(subject)} ID")


def say_offer(claim: SpokenClaim) -> None:
    if claim.written:
        places = (place.rpartition("/")[2] for place in (claim.point.source, str(claim.written.source)))
        say("\n" + labelled(f"{claim.point.id}  ", " and ".join(places)))
        say(side_by_side(f"Said: {claim.said}", f"Written: {claim.written_text}"))
    if claim.conflict:
        say(f"  Take care: {claim.conflict}.")


def _fields(claim: SpokenClaim, made: WouldAsk | None) -> dict[str, str | None]:
    return {
        "id": claim.point.id,
        "said": claim.said,
        "said_at": claim.point.source,
        "written": claim.written_text or None,
        "written_at": claim.written and str(claim.written.source),
        "conflict": claim.conflict or None,
        "question": made.question if made else None,
        "answer": made.answer if made else None,
    }
