"""`weakspot verify`."""

import click

from weakspot.app.curating import accept_written_words
from weakspot.cli.columns import labelled, side_by_side
from weakspot.cli.shared import json_option, print_json, say, subject_argument
from weakspot.home.places import find_subject
from weakspot.home.words import count
from weakspot.material.text import bare
from weakspot.points.verify import SpokenClaim, spoken_claims
from weakspot.trackers.markup import plain
from weakspot.trackers.read import read_tracker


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
    place = find_subject(subject)
    if ids and as_json:
        raise click.UsageError("--json is for the list, and takes no IDs")
    if ids:
        for point in accept_written_words(place, ids):
            merged = f", and merged into {point.merged_into}" if point.merged_into else ""
            say(f"{point.id} is verified{merged} ({point.source}):")
            say(f"  {plain(point.cue)}\n  {plain(point.answer)}")
        return
    found = sorted(spoken_claims(place, read_tracker(place)), key=lambda offer: not offer.written)
    if as_json:
        print_json([_fields(offer) for offer in found])
        return
    close = sum(bool(offer.written) for offer in found)
    if not found:
        say("No point is unverified.")
        return
    say(f"{count(len(found), 'unverified point')}, {close} with written words that come close.")
    for offer in found[:close]:
        say_offer(offer)
    if found[close:]:
        say("\nNothing written comes close to these:")
    for offer in found[close:]:
        say(labelled(f"  {offer.point.id}  ", offer.said))
    agree = f"If a pair agrees: weakspot verify {place.argument} ID\n" if close else ""
    say(f"\n{agree}If a claim is wrong or not worth learning: weakspot drop {place.argument} ID")


def say_offer(offer: SpokenClaim) -> None:
    if offer.written:
        places = (place.rpartition("/")[2] for place in (offer.point.source, str(offer.written.source)))
        say("\n" + labelled(f"{offer.point.id}  ", " and ".join(places)))
        say(side_by_side(f"Said: {offer.said}", f"Written: {bare(offer.written.sentence)}"))
    if offer.conflict:
        say(f"  Take care: {offer.conflict}.")


def _fields(offer: SpokenClaim) -> dict[str, str | None]:
    return {
        "id": offer.point.id,
        "said": offer.said,
        "said_at": offer.point.source,
        "written": offer.written and bare(offer.written.sentence),
        "written_at": offer.written and str(offer.written.source),
        "conflict": offer.conflict or None,
    }
