"""A wording or a probe that is written during a session, by an assistant or a model, and its checks."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel

from weakspot.engine.questions import choices
from weakspot.home.errors import Refusal
from weakspot.material.english import word_set
from weakspot.material.passages import holds
from weakspot.material.text import word_count
from weakspot.trackers.markup import plain
from weakspot.trackers.model import Point
from weakspot.tutor.briefs import statement
from weakspot.tutor.guards import is_repeat, needs_its_page, tells
from weakspot.tutor.markup import as_cell
from weakspot.tutor.sections import RowSection
from weakspot.tutor.tasks import Text
from weakspot.tutor.working import FIGURE, evaluated, ignores_its_sums, unexplained, with_working
from weakspot.tutor.written import Criterion, WrittenQuestion

MOST_CRITERIA = 4

_LONGEST_QUESTION, _LONGEST_CRITERION, _LONGEST_QUOTE, _FEWEST_WORDS_QUOTED = 700, 300, 600, 3
_GROUNDED = 0.25  # the share of a key's words that its material must have


class LiveDraft(BaseModel):
    question: Text
    criteria: list[Text] = []
    quote: Text = ""
    working: list[Text] = []


class Grounds(NamedTuple):
    """All that a question on one row may rest on, and what it must differ from."""

    point: Point
    section: RowSection | None
    earlier: list[str]  # wordings and probes, the latest last
    mistake: str
    style: Sequence[str] = ()  # questions from the subject's past papers, for a mock to be like

    @property
    def key(self) -> str:
        """The row's answer, with a choice's text in place of its letter."""
        return choices(self.point.cue).get(self.point.answer.strip("().").lower(), self.point.answer)

    @property
    def text(self) -> str:
        return "\n".join([statement(self.point), plain(self.key), self.section.text if self.section else ""])


def checked_wording(draft: LiveDraft, grounds: Grounds) -> WrittenQuestion:
    """The row's question in new words. Without criteria, the row's key stands. Raises Refusal."""
    if any(draft.criteria):
        return _with_its_own_key(draft, grounds)
    _check_question(draft.question, plain(grounds.key), grounds)
    if word_set(draft.question).isdisjoint(word_set(grounds.text)):
        raise _refusal("it shares no word with its point; keep to the course's terms and language")
    return WrittenQuestion(as_cell(draft.question), grounds.key, [])


def checked_probe(draft: LiveDraft, grounds: Grounds, answered: Sequence[str]) -> WrittenQuestion:
    """A deeper question, after those whose keys are `answered`. Raises Refusal."""
    if not any(draft.criteria):
        raise _refusal("it has no `criteria`; give what a right answer must say")
    asked_for = word_set(" ".join(draft.criteria))
    if not draft.working and any(asked_for <= word_set(plain(key)) for key in answered):
        raise _refusal("they have just given its answer; go deeper")
    return _with_its_own_key(draft, grounds)


def _with_its_own_key(draft: LiveDraft, grounds: Grounds) -> WrittenQuestion:
    criteria = [says for says in draft.criteria if says]
    if len(criteria) > MOST_CRITERIA or max(map(len, criteria)) > _LONGEST_CRITERION:
        raise _refusal(f"its key is too long; give at most {MOST_CRITERIA} short criteria")
    key = criteria[0] if len(criteria) == 1 else "; ".join(says.removesuffix(".") for says in criteria)
    _check_question(draft.question, key, grounds)
    source, given = _source_of(draft.quote, grounds), f"{grounds.text}\n{draft.quote}"
    sums = evaluated(draft.working, f"{given}\n{draft.question}")
    if figures := unexplained(key, f"{given}\n{draft.question}", sums):
        found = f" (they give {'; '.join(map(str, sums))})" if sums else ""
        fix = 'put the sum behind it in `working`, as in ["2 - 0.1 * 4"]'
        raise _refusal(f"{figures[0]} is in neither the material, the question nor its sums{found}; {fix}")
    if ignores_its_sums(key, sums):
        raise _refusal(f"its criteria lack what its sums give ({'; '.join(map(str, sums))})")
    taught = word_set(FIGURE.sub(" ", key))
    if not sums and len(taught & word_set(f"{given} {draft.question}")) < _GROUNDED * len(taught):
        raise _refusal("its criteria stray from the material; keep to what the passage says")
    quoted = [Criterion(says, plain(draft.quote), source) for says in criteria]
    return WrittenQuestion(as_cell(draft.question), with_working(as_cell(key), sums), quoted)


def _check_question(question: str, key: str, grounds: Grounds) -> None:
    if word_count(question) < 2 or len(question) > _LONGEST_QUESTION:
        raise _refusal(f"it is no whole question of at most {_LONGEST_QUESTION} characters")
    if re.search(r"\ufffd|\t[a-z]", question + key):  # which JSON makes of \frac, \beta and \times
        raise _refusal("its maths is mangled; double each backslash in JSON")
    if needs_its_page(question):
        raise _refusal("it points at a passage or code that the learner can't see")
    if tells(question, key) and not choices(question):
        raise _refusal("it gives its answer away")
    own = [plain(grounds.point.cue)] if grounds.point.schedule.marks else []
    if any(is_repeat(question, other) for other in [*own, *grounds.earlier]):
        raise _refusal("it is too like an earlier question; ask from another side")


def _source_of(quote: str, grounds: Grounds) -> str:
    """Where the quote stands in the course, or nothing if it is the row's. Refuses if it is in neither."""
    is_a_quote = word_count(quote) >= _FEWEST_WORDS_QUOTED or (quote and holds(quote, grounds.key))
    if is_a_quote and len(quote) <= _LONGEST_QUOTE:
        if source := grounds.section and grounds.section.source_of(quote):
            return source
        if holds(grounds.text, quote):
            return ""
    raise _refusal("its `quote` is not the material's; copy the sentence that the criteria rest on")


def _refusal(cause: str) -> Refusal:
    return Refusal("bad-reply", cause)
