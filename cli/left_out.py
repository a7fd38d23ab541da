"""What an import or an export could not carry."""

from collections import defaultdict
from collections.abc import Iterable

from weakspot.cli.columns import labelled
from weakspot.cli.shared import say
from weakspot.home.words import at_most

_PLACES_NAMED = 8


def say_left_out(losses: Iterable[tuple[str, str]]) -> None:
    """Each cause once, with its places."""
    places: dict[str, list[str]] = defaultdict(list)
    for place, cause in losses:
        places[cause].append(place)
    if places:
        say("\nNot carried:")
    for cause, own in places.items():
        times = f" ({len(own)})" if len(own) > 1 else ""
        say(labelled("  ", f"{cause[:1].upper()}{cause[1:]}{times}:"))
        say(labelled("    ", "; ".join(at_most(own, _PLACES_NAMED, ", which --json lists"))))
