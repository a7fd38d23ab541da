"""Add what the captions say: to the written point that agrees, or as a few unverified points."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from weakspot.material.claims import Claim
from weakspot.material.course.agreement import Written, written_sentences
from weakspot.material.course.model import CoursePoint, File
from weakspot.material.course.wording import wording
from weakspot.material.english import content_words, word_set
from weakspot.material.text import markdown
from weakspot.trackers.markup import plain
from weakspot.trackers.sources import Source

MOST_CLAIMS_A_LECTURE = 10

_ALIKE = 0.6


def with_spoken(lectures: Sequence[Sequence[File]], written: Sequence[CoursePoint]) -> list[CoursePoint]:
    """The written points and then the new ones, which are still to be put in order."""
    files = [file for lecture in lectures for file in lecture]
    points = list(written)
    if not any(file.reading.claims for file in files):
        return points
    in_print: dict[tuple[str, ...], Written] = {}
    for sentence in written_sentences(files):
        in_print.setdefault(wording(sentence.sentence), sentence)
    in_print.pop((), None)
    at_place, taught = defaultdict[Source, list[int]](list), defaultdict[int, set[str]](set)
    for index, point in enumerate(points):
        taught[point.lecture].update(content_words(f"{point.cue} {point.answer}"))
        for wording_of_it in (point, *point.repeats):
            at_place[wording_of_it.sources[0]].append(index)

    heard: set[tuple[str, ...]] = set()  # in earlier lectures
    for number, lecture in enumerate(lectures):
        title, waiting = _title(lecture), []
        for file in lecture:
            for claim in file.reading.claims:
                source, words = file.source(claim.place), wording(claim.sentence)
                answer = markdown(claim.sentence)
                said = CoursePoint(claim.cue, answer, (source,), title, lecture=number, unverified=True)
                if agrees := in_print.get(words):
                    _vouch(points, at_place[agrees.source], agrees, said)
                elif words not in heard:
                    waiting.append((_worth(claim, taught[number]), said))
        best = set(_most_worth_learning(waiting))
        points += [said for _, said in waiting if said in best]
        heard.update(filter(None, (wording(plain(said.answer)) for said in best)))
    return points


def _vouch(points: list[CoursePoint], at_its_place: list[int], agrees: Written, said: CoursePoint) -> None:
    """Add what was said to the point that the written sentence gave, which is made now if it gave none."""
    index = next((n for n in at_its_place if _comes_from(points[n], agrees)), len(points))
    if index == len(points):
        points.append(CoursePoint(*agrees.question(), (agrees.source,), said.title, lecture=said.lecture))
        at_its_place.append(index)
    point = points[index].also_in(said.sources[0])
    points[index] = point._replace(repeats=(*point.repeats, said), sentence=markdown(agrees.sentence))


def _title(lecture: Sequence[File]) -> str:
    return f"{lecture[0].reading.title} (captions)"


def _comes_from(point: CoursePoint, written: Written) -> bool:
    return written.source in point.sources and written.gave(point.cue, point.answer)


def _worth(claim: Claim, taught: set[str]) -> float:
    """More if it is in the course's own terms, rather than those of an anecdote."""
    words = content_words(claim.sentence)
    return claim.worth + 2 * sum(word in taught for word in words) / len(words)


def _most_worth_learning(waiting: Sequence[tuple[float, CoursePoint]]) -> Iterator[CoursePoint]:
    """Two transcripts of one lecture say much the same, and one of each pair is enough."""
    chosen: list[tuple[set[str], str]] = []
    for _, point in sorted(waiting, key=lambda entry: -entry[0]):
        words, file = word_set(point.answer), point.sources[0].file
        if len(chosen) == MOST_CLAIMS_A_LECTURE:
            return
        if all(
            len(words & other) < (_ALIKE if file != its_file else 1) * len(words | other)
            and not (words > other)
            for other, its_file in chosen
        ):
            chosen.append((words, file))
            yield point
