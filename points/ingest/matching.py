"""Which points of the material a tracker has already, so that their IDs, marks and edits stay."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from pathlib import Path

from weakspot.material.cards import id_in_name
from weakspot.material.english import content_words
from weakspot.material.files import is_exercise
from weakspot.points.candidates import Candidate
from weakspot.points.ingest.whereabouts import Whereabouts
from weakspot.points.keys import text_key
from weakspot.points.patterns.cues import in_context
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import read_sources

Keys = Iterable[Hashable]
# For the index of each point that has a row: the row, and the wording of the point that it has.
Known = dict[int, tuple[Point, Candidate]]

_TELLING_ANSWER_WORDS = 4
_ALIKE, _VERY_ALIKE = 0.5, 0.75
_COMMON_WORD_USES = 40
_GONE = ""  # stands for the name of any file that is no longer on disk


def match(tracker: Tracker, points: Sequence[Candidate], where: Whereabouts) -> Known:
    """The surest signs go first."""
    # A model's row is no point of code's, however alike they are.
    rows = {
        row.id: row for row in tracker.points.values() if not row.has_weight or row.id in where.ledger.points
    }
    known = Known()

    def texts(row: Point) -> list[tuple[str, str]]:
        return [(text_key(cue), text_key(answer)) for cue, answer in where.wordings(row)]

    def files(row: Point) -> set[str]:
        return {source.file if where.exists(source.file) else _GONE for source in read_sources(row.source)}

    def read_from(row: Point) -> list[str]:
        first = [] if "inferred" in row.status else read_sources(row.source)[:1]
        return [file.name for source in first if (file := where.file(source.file))]

    def its_files(point: Candidate) -> list[str]:
        return [*(source.file for source in point.sources), _GONE]

    def pair(row_keys: Callable[[Point], Keys], keys: Callable[[Candidate], Keys]) -> None:
        index = defaultdict[Hashable, list[str]](list)
        for row in rows.values() if len(known) < len(points) else ():
            for key in row_keys(row):
                index[key].append(row.id)
        for number, point in enumerate(points) if index else ():
            found = (
                (row_id, wording)
                for wording in (point, *point.repeats)
                for key in keys(wording)
                for row_id in index.get(key, ())
                if row_id in rows and (keys is _same or _may_replace(wording, rows[row_id]))
            )
            if number not in known and (first := next(found, None)):
                known[number] = (rows.pop(first[0]), point if first[1].unverified else first[1])

    # A card is its file, whatever it says by now, and its ID is in its name wherever it has moved to.
    if any(point.is_card for point in points):
        pair(read_from, lambda point: [point.sources[0].file] * point.is_card)
        pair(lambda row: [row.id], lambda point: [id_in_name(point.sources[0].file)] * point.is_card)
    pair(texts, _same)
    # The answer has changed.
    pair(
        lambda row: [(cue, file) for cue, _ in texts(row) for file in files(row)],
        lambda point: [(cue, file) for cue in cue_keys(point) for file in its_files(point)],
    )
    # An exercise is its file, whatever has become of its title and its steps.
    pair(lambda row: files(row) if row.is_exercise else (), lambda point: [point.sources[0].file])
    # The cue has. A short answer such as `True` says too little without its place.
    pair(
        lambda row: [(answer, source) for _, answer in texts(row) for source in read_sources(row.source)],
        lambda point: [(text_key(point.answer), source) for source in point.sources],
    )
    pair(
        lambda row: [(answer, file) for _, answer in texts(row) for file in files(row)],
        lambda point: [
            (text_key(point.answer), file) for file in its_files(point) if _is_telling(point.answer)
        ],
    )
    # The row's written source has gone, or has turned out to be a transcript, and only the claim is left.
    cited = {source: row for row in rows.values() for source in read_sources(row.source)}
    for number, point in enumerate(points):
        row = cited.get(point.sources[0]) if point.unverified and number not in known else None
        if row and row.id in rows and _dice(f"{row.cue} {row.answer}", point.answer) >= _ALIKE:
            known[number] = (rows.pop(row.id), point)
    if len(known) < len(points):
        rows = {row.id: row for row in rows.values() if where.is_lost(row)}
    # It has moved to another file, and its answer has changed on the way.
    pair(lambda row: [cue for cue, _ in texts(row)], cue_keys)
    left = {number: point for number, point in enumerate(points) if number not in known}
    return known | dict(_reworded([(row, where.wordings(row)[-1]) for row in rows.values() if left], left))


def cue_keys(point: Candidate) -> list[str]:
    return [text_key(in_context(point.cue, point.title)), text_key(point.cue)]


def _may_replace(point: Candidate, row: Point) -> bool:
    """What is only said never takes over a row that is asked.

    An exercise and a recall point keep their kind.
    """
    is_alike = (
        row.is_exercise == is_exercise(Path(point.sources[0].file)) and row.is_recall == point.is_recall
    )
    return is_alike and (not point.unverified or "unverified" in row.status)


def _same(point: Candidate) -> list[tuple[str, str]]:
    return [(cue, text_key(point.answer)) for cue in cue_keys(point)]


def _is_telling(answer: str) -> bool:
    return len(answer.split()) >= _TELLING_ANSWER_WORDS


def _reworded(
    rows: Sequence[tuple[Point, tuple[str, str]]], points: dict[int, Candidate]
) -> Iterator[tuple[int, tuple[Point, Candidate]]]:
    """Rows whose source now says much the same in other words, the likest first."""
    holders = defaultdict[str, list[int]](list)
    for number, point in points.items() if rows else ():
        for word in _words(f"{point.cue} {point.answer}"):
            holders[word].append(number)
    pairs = []
    for row, (cue, answer) in rows:
        rare = (
            holders[word]
            for word in sorted(_words(f"{cue} {answer}"))
            if len(holders[word]) <= _COMMON_WORD_USES
        )
        for number, _ in Counter(number for numbers in rare for number in numbers).most_common(5):
            if _may_replace(points[number], row) and (score := _likeness(cue, answer, points[number])):
                pairs.append((-score, number, row))
    taken: set[int | str] = set()
    for _, number, row in sorted(pairs, key=lambda pair: pair[:2]):
        if taken.isdisjoint((number, row.id)):
            taken.update((number, row.id))
            yield number, (row, points[number])


def _likeness(cue: str, answer: str, point: Candidate) -> float:
    """Nothing if the two are about different things, as the definitions of FIFO and of LIFO are."""
    terms = [_words(" ".join(re.findall("“(.*?)”", text))) for text in (cue, point.cue)]
    if all(terms) and terms[0] != terms[1] and not (terms[0] <= terms[1] or terms[1] <= terms[0]):
        return 0
    cues, answers = _dice(cue, point.cue), _dice(answer, point.answer)
    whole = _dice(f"{cue} {answer}", f"{point.cue} {point.answer}")
    is_reworded = (
        min(cues, answers) >= _ALIKE
        or (answers == 1 and whole >= _ALIKE)
        or (whole >= _VERY_ALIKE and answers > 0)
    )
    return whole if is_reworded else 0


def _dice(one: str, other: str) -> float:
    ours, theirs = _words(one), _words(other)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs)) if ours or theirs else float(one == other)


def _words(markdown: str) -> set[str]:
    return set(content_words(markdown))
