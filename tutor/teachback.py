"""A model's questions about a learner's own explanation, each tied to a sentence of the source."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel

from weakspot.material.english import content_words, word_set
from weakspot.tutor.guards import needs_its_page
from weakspot.tutor.tasks import AnyCase, Label, Task, Text

Kind = Literal["contradiction", "gap", "unclear"]

_INSTRUCTIONS = """A student explains a topic without notes. Compare all that they have said with the \
sentences of their course, and ask up to three short questions, or none if nothing is amiss. Tie each to \
the label of one sentence.
- contradiction: they said something that can't be true together with the sentence. Only recall what \
they said, for they will be shown the sentence and asked who is right.
- gap: they left out what the sentence says. Do not give it away in the question.
- unclear: they used a word so vaguely that you can't tell whether they know what the sentence says.
Do not ask again what has been asked, and use nothing beyond the sentences."""
_MOST_QUESTIONS = 3


class Query(NamedTuple):
    kind: Kind
    label: str
    text: str


class _Query(BaseModel):
    sentence: Label
    kind: Annotated[Kind, AnyCase]
    question: Text


class Queries(BaseModel):
    questions: list[_Query]


def queries_task(
    sentences: Mapping[str, str], explanation: str, dialogue: Sequence[tuple[str, str]]
) -> Task[list[Query]]:
    """A question that is tied to no sentence, or recites its own, is dropped."""
    data = {
        "sentences": sentences,
        "student_explanation": explanation,
        "asked_so_far": [{"question": question, "student_answer": answer} for question, answer in dialogue],
    }
    sizes, labels = {"questions": (0, _MOST_QUESTIONS)}, {"sentence": list(sentences)}
    asked = {question for question, _ in dialogue}

    def is_fair(query: _Query) -> bool:
        text = query.question
        if query.sentence not in sentences or not text or text in asked or needs_its_page(text):
            return False
        return query.kind == "contradiction" or not _recites(text, sentences[query.sentence])

    def accept(reply: Queries) -> list[Query]:
        by_sentence = {one.sentence: one for one in reply.questions[:_MOST_QUESTIONS] if is_fair(one)}
        return [Query(one.kind, one.sentence, one.question) for one in by_sentence.values()]

    return Task("marking", _INSTRUCTIONS, data, Queries, accept, sizes=sizes, labels=labels)


def _recites(question: str, sentence: str) -> bool:
    words = word_set(sentence)
    return len(words.intersection(content_words(question))) > 0.7 * len(words)
