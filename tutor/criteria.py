"""What a written question is marked by, each with the source's words for it."""

from collections.abc import Iterator

from weakspot.material.english import content_words
from weakspot.material.text import sentences
from weakspot.tutor.briefs import Brief
from weakspot.tutor.shapes import Drafted
from weakspot.tutor.written import Criterion

MOST_CRITERIA = 3


def criteria_for(drafted: Drafted, brief: Brief) -> list[Criterion]:
    """One that the key itself would fail is left out. If the rest miss most of the key, it serves instead."""
    asked = _words(drafted.question)
    answered = _words(drafted.answer) - asked
    fair = [
        (one.says, one.passage)
        for one in drafted.criteria[:MOST_CRITERIA]
        if one.says and _is_mostly_in(_words(one.says) - asked, answered)
    ]
    is_pruned = len(fair) < len(drafted.criteria)
    if not fair or (is_pruned and not _is_mostly_in(answered, _words(" ".join(says for says, _ in fair)))):
        fair = [(drafted.answer, drafted.criteria[0].passage)]
    return [_quoted(says, label, brief) for says, label in fair]


def _quoted(says: str, label: str, brief: Brief) -> Criterion:
    """The closest sentence of the cited passage or, if that has little to do with it, of any."""

    def candidates(*labels: str) -> Iterator[tuple[int, Criterion]]:
        for cited in map(brief.passages.__getitem__, labels):
            is_whole = cited.is_code or "\n" in cited.text
            for text in [cited.text] if is_whole else (one for one, _ in sentences(cited.text, 0)):
                yield len(_words(says) & _words(text)), Criterion(says, text, cited.source)

    shared, closest = max(candidates(label), key=lambda pair: pair[0])
    if shared * 2 < len(_words(says)):
        _, closest = max(candidates(label, *reversed(brief.passages)), key=lambda pair: pair[0])
    return closest


def _is_mostly_in(words: set[str], others: set[str]) -> bool:
    return len(words & others) * 2 >= len(words)


def _words(text: str) -> set[str]:
    return set(content_words(text))
