"""Add what the captions say: to the written point that agrees, or as a few unverified points."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from weakspot.material.course import Course
from weakspot.material.english import content_words, word_set
from weakspot.material.text import UNREAD, markdown
from weakspot.points.candidates import Candidate
from weakspot.points.speech.agreement import Written, written_sentences
from weakspot.points.speech.claims import Claim, find_claims
from weakspot.points.speech.wording import wording
from weakspot.trackers.markup import plain

MOST_CLAIMS_A_LECTURE = 10

_ALIKE = 0.6


def with_spoken(course: Course, written: Sequence[Candidate]) -> list[Candidate]:
    """The written points and then the new ones, which are still to be put in order."""
    files = [file for lecture in course.lectures for file in lecture]
    points = list(written)
    if all(file.is_written for file in files):
        return points
    in_print: dict[tuple[str, ...], Written] = {}
    for sentence in written_sentences(files):
        if UNREAD not in markdown(sentence.sentence):
            in_print.setdefault(wording(sentence.sentence), sentence)
    in_print.pop((), None)
    in_file, taught = defaultdict[str, list[int]](list), defaultdict[int, set[str]](set)
    for index, point in enumerate(points):
        taught[point.lecture].update(content_words(f"{point.cue} {point.answer}"))
        for wording_of_it in (point, *point.repeats):
            in_file[wording_of_it.sources[0].file].append(index)

    heard: set[tuple[str, ...]] = set()  # in earlier lectures
    for number, lecture in enumerate(course.lectures):
        waiting = []
        for file in (file for file in lecture if not file.is_written):
            for claim in find_claims(file.reading):
                agrees = in_print.get(words := wording(claim.sentence))
                if UNREAD in claim.sentence or (not agrees and (claim.worth is None or words in heard)):
                    continue
                source, title = file.source(claim.place), course.titles[file.name]
                answer = markdown(claim.sentence)
                said = Candidate(claim.cue, answer, (source,), title, lecture=number, unverified=True)
                if agrees:
                    _vouch(points, in_file[agrees.file.name], agrees, said)
                else:
                    waiting.append((_worth(claim, taught[number]), said))
        best = set(_most_worth_learning(waiting))
        points += [said for _, said in waiting if said in best]
        heard.update(filter(None, (wording(plain(said.answer)) for said in best)))
    return points


def _vouch(points: list[Candidate], in_its_file: list[int], agrees: Written, said: Candidate) -> None:
    """Add what was said to the point that the written sentence gave, which is made now if it gave none."""
    index = next((n for n in in_its_file if _comes_from(points[n], agrees)), len(points))
    if index == len(points):
        points.append(Candidate(*agrees.question(), (agrees.source,), said.title, lecture=said.lecture))
        in_its_file.append(index)
    point = points[index].also_in(said.sources[0])
    points[index] = point._replace(repeats=(*point.repeats, said), sentence=markdown(agrees.sentence))


def _comes_from(point: Candidate, written: Written) -> bool:
    return any(map(written.may_be_at, point.sources)) and written.gave(point.cue, point.answer)


def _worth(claim: Claim, taught: set[str]) -> float:
    """More if it is in the course's own terms, rather than those of an anecdote."""
    words = content_words(claim.sentence)
    return (claim.worth or 0) + 2 * sum(word in taught for word in words) / len(words)


def _most_worth_learning(waiting: Sequence[tuple[float, Candidate]]) -> Iterator[Candidate]:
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
