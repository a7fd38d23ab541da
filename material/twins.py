"""A PDF that was exported from a deck or a document which is in the course too."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from weakspot.material.reading import File

_OPENING_LETTERS = 24
_MOST_CANDIDATES = 20


class Twin(NamedTuple):
    original: File
    pdf: File
    pages: dict[int, list[int]]  # for each place in the original, the pages that show it, likeliest first
    repeated: set[int]  # the pages that have nothing of their own


def find_twins(files: Sequence[File]) -> Iterator[Twin]:
    """Most of the paragraphs of one begin as those of the other do, whatever the two are called."""
    pdfs = [file for file in files if file.is_written and file.reading.unit == "page"]
    originals = [file for file in files if pdfs and file.is_written and file.reading.unit != "page"]
    openings = [_openings(file) for file in originals]
    holders = defaultdict[str, list[int]](list)
    for number, own in enumerate(openings):
        for opening in own:
            holders[opening].append(number)
    namesakes = {file.path.stem: number for number, file in enumerate(originals)}
    for pdf in pdfs:
        own = _openings(pdf)
        votes = Counter(number for opening in own for number in holders[opening][:_MOST_CANDIDATES])
        likely = [number for number, _ in votes.most_common(3)]
        likely.sort(key=lambda number: originals[number].reading.kind != pdf.reading.kind)
        if pdf.path.stem in namesakes:
            likely.insert(0, namesakes[pdf.path.stem])
        for number in likely:
            if len(own.keys() & openings[number].keys()) * 2 > len(own):
                yield _paired(originals[number], openings[number], pdf, own)
                break


def _openings(file: File) -> dict[str, list[int]]:
    places = defaultdict[str, list[int]](list)
    for passage in file.reading.passages:
        letters = filter(str.isalnum, passage.shown[:100].casefold())
        if len(opening := "".join(islice(letters, _OPENING_LETTERS))) > 3:
            places[opening].append(passage.place)
    return places


def _paired(original: File, places: dict[str, list[int]], pdf: File, pages: dict[str, list[int]]) -> Twin:
    shared = defaultdict[int, Counter[int]](Counter)
    balance = Counter[int]()
    for opening, on_pages in pages.items():
        for page in on_pages:
            balance[page] += 2 if opening in places else -1  # a third in common is enough
        for place in places.get(opening, ()):
            shared[place].update(on_pages[:_MOST_CANDIDATES])
    likeliest = {
        place: sorted(counts, key=lambda page: (-counts[page], abs(page - place)))[:3]
        for place, counts in shared.items()
    }
    return Twin(original, pdf, likeliest, {page for page, count in balance.items() if count >= 0})
