"""Which points of the material a tracker has already, so that their IDs, marks and edits stay."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import product
from pathlib import Path

from weakspot.material.cards import id_in_name
from weakspot.material.english import word_set
from weakspot.material.files import is_exercise
from weakspot.points.candidates import Candidate
from weakspot.points.diagrams.rows import labels_in, shows_a_figure
from weakspot.points.ingest.whereabouts import Whereabouts
from weakspot.points.keys import text_key
from weakspot.points.patterns.cues import in_context
from weakspot.points.recall.signs import without_connective
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import read_sources

Keys = Iterable[Hashable]
# For the index of each point that has a row: the row, and the wording of the point that it has.
Known = dict[int, tuple[Point, Candidate]]

_TELLING_ANSWER_WORDS = 4
_ALIKE, _VERY_ALIKE = 0.5, 0.75
_COMMON_WORD_USES = 40
_OWN_QUESTION = re.compile(r"(?:.*: )?([^:“\n]{20,}\?)(?: \(\d+ points\))?")
_GONE = ""  # stands for the name of any file that is no longer on disk


def match(tracker: Tracker, points: Sequence[Candidate], where: Whereabouts) -> Known:
    """The row of each point that has one. The surest signs go first."""
    pairs = _Pairs(tracker, points, where)
    # A card is its file, whatever it says by now, and its ID is in its name wherever it has moved to.
    if any(point.is_card for point in points):
        pairs.join(pairs.read_from, lambda point: [point.sources[0].file] if point.is_card else [])
        pairs.join(
            lambda row: [row.id], lambda point: [id_in_name(point.sources[0].file)] if point.is_card else []
        )
    # Nothing has changed.
    pairs.join(
        pairs.texts, lambda point: product(cue_keys(point), [text_key(point.answer)]), of_any_kind=True
    )
    pairs.join_diagrams()
    # The answer has changed.
    pairs.join(
        lambda row: product(pairs.cues(row), pairs.files(row)),
        lambda point: product(cue_keys(point), _files(point)),
    )
    # The source's own question is asked under another heading, or as a recall point.
    pairs.join(
        lambda row: product(_own_question(row.cue), read_sources(row.source)),
        lambda point: product(_own_question(point.cue), point.sources),
        of_any_kind=True,
    )
    # An exercise is its file, whatever has become of its title and its steps.
    pairs.join(lambda row: pairs.files(row) if row.is_exercise else (), lambda point: [point.sources[0].file])
    # The cue has changed. A short answer such as `True` says too little without its place.
    pairs.join(
        lambda row: product(pairs.answers(row), read_sources(row.source)),
        lambda point: product([text_key(point.answer)], point.sources),
    )
    pairs.join(
        lambda row: product(pairs.answers(row), pairs.files(row)),
        lambda point: product([text_key(point.answer)], _files(point)) if _is_telling(point.answer) else (),
    )
    pairs.join_claims()
    if len(pairs.known) == len(points):
        return pairs.known
    pairs.rows = {row.id: row for row in pairs.rows.values() if where.is_lost(row)}
    # It has moved to another file, and its answer has changed on the way.
    pairs.join(pairs.cues, cue_keys)
    pairs.join_reworded()
    return pairs.known


class _Pairs:
    """The points that have been given a row so far, and the rows that are left."""

    def __init__(self, tracker: Tracker, points: Sequence[Candidate], where: Whereabouts) -> None:
        self.points, self.where, self.known = points, where, Known()
        self.diagrams: set[int] = set()
        # A model's row is no point of code's, however alike they are.
        own = (row for row in tracker.points.values() if not row.has_weight or row.id in where.ledger.points)
        self.rows = {row.id: row for row in own}

    def waiting(self) -> dict[int, Candidate]:
        return {
            number: point
            for number, point in enumerate(self.points)
            if number not in self.known and number not in self.diagrams
        }

    def join(
        self,
        row_keys: Callable[[Point], Keys],
        keys: Callable[[Candidate], Keys],
        *,
        of_any_kind: bool = False,
    ) -> None:
        """Give each waiting point the first row that shares a key with one of its wordings."""
        waiting, index = self.waiting(), defaultdict[Hashable, list[Point]](list)
        for row in self.rows.values() if waiting else ():
            for key in row_keys(row):
                index[key].append(row)
        for number, point in waiting.items() if index else ():
            wordings = (point, *point.repeats)
            found = ((row, one) for one in wordings for key in keys(one) for row in index.get(key, ()))
            for row, wording in found:
                if row.id in self.rows and (of_any_kind or _may_replace(wording, row)):
                    self._take(number, row, point if wording.unverified else wording)
                    break

    def join_diagrams(self) -> None:
        """A diagram is known by its labels, the likest first. It takes no part in any later matching."""
        rows = [row for row in self.rows.values() if shows_a_figure(row.cue)]
        self.diagrams = {n for n, point in self.waiting().items() if shows_a_figure(point.cue)}
        labels = {row.id: [labels_in(answer) for _, answer in self.where.wordings(row)] for row in rows}
        likely = []
        for number in self.diagrams:
            point = self.points[number]
            own = labels_in(point.answer)
            for row in rows:
                share = max(2 * len(own & one) / (len(own) + len(one)) for one in labels[row.id])
                is_near = not self.files(row).isdisjoint(_files(point))
                if share > (_ALIKE if is_near else _VERY_ALIKE):
                    likely.append((-share, number, row))
        for _, number, row in sorted(likely, key=lambda pair: pair[:2]):
            if number not in self.known and row.id in self.rows:
                self._take(number, row, self.points[number])
        self.rows = {row.id: row for row in self.rows.values() if row.id not in labels}

    def join_claims(self) -> None:
        """Match a row whose written source has gone, or is speech after all, to the claim that is left."""
        cited = {source: row for row in self.rows.values() for source in read_sources(row.source)}
        for number, point in self.waiting().items():
            row = cited.get(point.sources[0]) if point.unverified else None
            if row and row.id in self.rows and _dice(f"{row.cue} {row.answer}", point.answer) >= _ALIKE:
                self._take(number, row, point)

    def join_reworded(self) -> None:
        """Match the rows whose source now says much the same in other words, the likest first."""
        waiting, holders = self.waiting(), defaultdict[str, list[int]](list)
        for number, point in waiting.items() if self.rows else ():
            for word in word_set(f"{point.cue} {point.answer}"):
                holders[word].append(number)
        likely = []
        for row in self.rows.values() if waiting else ():
            cue, answer = self.where.wordings(row)[-1]
            rare = (
                word
                for word in sorted(word_set(f"{cue} {answer}"))
                if len(holders[word]) <= _COMMON_WORD_USES
            )
            for number, _ in Counter(number for word in rare for number in holders[word]).most_common(5):
                if _may_replace(waiting[number], row) and (score := _likeness(cue, answer, waiting[number])):
                    likely.append((-score, number, row))
        for _, number, row in sorted(likely, key=lambda pair: pair[:2]):
            if number not in self.known and row.id in self.rows:
                self._take(number, row, waiting[number])

    def _take(self, number: int, row: Point, wording: Candidate) -> None:
        self.known[number] = (self.rows.pop(row.id), wording)

    def texts(self, row: Point) -> list[tuple[str, str]]:
        return [(text_key(cue), text_key(answer)) for cue, answer in self.where.wordings(row)]

    def cues(self, row: Point) -> list[str]:
        return [cue for cue, _ in self.texts(row)]

    def answers(self, row: Point) -> list[str]:
        return [answer for _, answer in self.texts(row)]

    def files(self, row: Point) -> set[str]:
        return {one.file if self.where.exists(one.file) else _GONE for one in read_sources(row.source)}

    def read_from(self, row: Point) -> list[str]:
        first = [] if "inferred" in row.status else read_sources(row.source)[:1]
        return [file.name for source in first if (file := self.where.file(source.file))]


def _files(point: Candidate) -> list[str]:
    return [*(source.file for source in point.sources), _GONE]


def cue_keys(point: Candidate) -> list[str]:
    return [text_key(in_context(point.cue, point.title)), text_key(point.cue)]


def _own_question(cue: str) -> list[str]:
    """The question that ends a cue, without the heading before it or the marks after it, if it has one."""
    found = _OWN_QUESTION.fullmatch(cue)
    return [text_key(without_connective(found[1]))] if found else []


def _may_replace(point: Candidate, row: Point) -> bool:
    """What is only said never takes over a row that is asked.

    An exercise and a recall point keep their kind.
    """
    is_an_exercise = is_exercise(Path(point.sources[0].file))
    is_alike = row.is_exercise == is_an_exercise and row.is_recall == point.is_recall
    return is_alike and (not point.unverified or "unverified" in row.status)


def _is_telling(answer: str) -> bool:
    return len(answer.split()) >= _TELLING_ANSWER_WORDS


def _likeness(cue: str, answer: str, point: Candidate) -> float:
    """From 0 to 1. It is 0 if the two are about different things, as definitions of FIFO and LIFO are."""
    terms = [word_set(" ".join(re.findall("“(.*?)”", text))) for text in (cue, point.cue)]
    if not (terms[0] <= terms[1] or terms[1] <= terms[0]):
        return _likeness_of_passages(terms[0], answer, point) if point.is_recall else 0
    cues, answers = _dice(cue, point.cue), _dice(answer, point.answer)
    whole = _dice(f"{cue} {answer}", f"{point.cue} {point.answer}")
    is_reworded = (
        min(cues, answers) >= _ALIKE
        or (answers == 1 and whole >= _ALIKE)
        or (whole >= _VERY_ALIKE and answers > 0)
    )
    return whole if is_reworded else 0


def _likeness_of_passages(quoted: set[str], answer: str, point: Candidate) -> float:
    """A small edit can change which of a passage's words its cue quotes, and where its answer stops."""
    before, now = word_set(answer), word_set(point.answer)
    is_same_passage = len(before & now) >= _VERY_ALIKE * min(len(before), len(now)) > 0
    is_same_subject = len(quoted & (now | word_set(point.cue))) >= _VERY_ALIKE * len(quoted)
    return _dice(answer, point.answer) if is_same_passage and is_same_subject else 0


def _dice(one: str, other: str) -> float:
    ours, theirs = word_set(one), word_set(other)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs)) if ours or theirs else float(one == other)
