"""A past paper and its report in words. Texts are Markdown."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from weakspot.app.papers import QuestionPaper, paper_picture
from weakspot.app.words.building import TO_SEND_ONLY_TEXT
from weakspot.app.words.sources import place_in_file, place_of
from weakspot.home.errors import Refusal
from weakspot.home.messages import Message, filled_in, for_page
from weakspot.home.places import Subject
from weakspot.home.words import count, day_name, first_few
from weakspot.points.papers.paper import PaperKey, PaperQuestion, Printed
from weakspot.session.papers.report import ExamReport, MarkedQuestion, Score, TopicMarks
from weakspot.trackers.markup import escape, plain
from weakspot.trackers.sources import Source, read_sources

_MARKERS = {"code": "code", "model": "the model", "assistant": "the assistant", "learner": "you"}
_NAMED = 30


def figure_of(marks: float) -> str:
    return f"{round(marks, 2):g}"


def marks_in_words(marks: float) -> str:
    return f"{figure_of(marks)} mark{'' if marks == 1 else 's'}"


def worth(question: PaperQuestion) -> str:
    return marks_in_words(question.marks) + (", extra credit" if question.is_extra else "")


def score_in_words(score: Score) -> str:
    return f"{figure_of(score.earned)} of {figure_of(score.out_of)}"


def time_left(paper: QuestionPaper) -> str:
    if paper.seconds_left <= 0:
        return "The time is up. An answer that you give now is marked, and noted as late."
    return f"{count(-(-paper.seconds_left // 60), 'minute')} left."


def paper_facts(paper: QuestionPaper) -> list[str]:
    """What the learner should know before they begin."""
    total = sum(one.marks for one in paper.questions if not one.is_extra)
    size = count(len(paper.questions), "question")
    facts = [f"{size}, {marks_in_words(total)}, {count(paper.minutes, 'minute')}."]
    if paper.key_name:
        facts.append(f"The mark scheme is {paper.key_name}.")
    if paper.without_key:
        which = (
            "any question"
            if len(paper.without_key) == len(paper.questions)
            else f"question {first_few(paper.without_key, _NAMED)}"
        )
        facts.append(
            f"No key was found for {which}. A model or an assistant can infer one from the material. "
            "A question that still has none is not marked."
        )
    if paper.figures_go_to:
        form = "If your model is to infer one, the question's figure goes to {} with its text. {}"
        facts.append(filled_in(form, paper.figures_go_to, TO_SEND_ONLY_TEXT))
    return [Message(escape(one), escape(for_page(one))) for one in (*facts, *paper.remarks)]


def unanswered_in_words(paper: QuestionPaper) -> str:
    return (
        f"Not answered: {first_few(paper.unanswered, _NAMED)}."
        if paper.unanswered
        else "Every question has an answer."
    )


def in_turn(questions: Sequence[PaperQuestion]) -> Iterator[tuple[PaperQuestion, list[Printed]]]:
    """Each question, with as much of its scene as the one before did not have."""
    before: Sequence[Printed] = ()
    for one in questions:
        yield one, [it for it in one.scene if it not in before]
        before = one.scene


def figure_paths(subject: Subject, names: Sequence[str]) -> list[str]:
    """Of those that are still on disk."""
    paths = []
    for name in dict.fromkeys(names):
        try:
            paths.append(str(paper_picture(subject, name).absolute()))
        except Refusal:
            continue
    return paths


def figure_lines(subject: Subject, printed: Sequence[Printed], file: str) -> list[str]:
    """Where to look, for a front end that shows no picture."""
    paths = figure_paths(subject, [name for one in printed for name in one.figures])
    lacking = [lacks_figure_in_words(file)] if any(one.lacks_figure for one in printed) else []
    return [*(f"Figure: {escape(path)}" for path in paths), *lacking]


def lacks_figure_in_words(file: str) -> str:
    return f"It has a picture that can't be shown here. See it in {escape(file)}."


def key_origin(key: PaperKey) -> str:
    places = _places(key.source)
    places = places or "your tracker"
    return f"inferred by a model from {places}" if key.is_inferred else f"from {places}"


def reports_listed(reports: Sequence[ExamReport]) -> list[str]:
    return [f"{n}. {report_title(one)}: {report_score(one)}" for n, one in enumerate(reports, 1)]


def report_title(report: ExamReport) -> str:
    return f"{escape(report.title)}, {day_name(datetime.fromisoformat(report.began).date())}"


def report_score(report: ExamReport) -> str:
    earned, out_of = report.score
    return f"{score_in_words(report.score)} ({earned / out_of:.0%})" if out_of else "not marked"


def report_facts(report: ExamReport) -> list[str]:
    allowed = f" of the {report.minutes} allowed" if report.minutes else ""
    facts = [f"It took {count(max(-(-report.seconds // 60), 1), 'minute')}{allowed}."]
    if report.earned_late:
        facts.append(f"You earned {marks_in_words(report.earned_late)} after the time was up.")
    groups = {
        "Not marked, for want of a key" if report.kind == "paper" else "Left unmarked": [
            one for one in report.questions if not one.award
        ],
        "Marked by a key that a model inferred": [
            one for one in report.questions if one.question.key and one.question.key.is_inferred
        ],
        "Not answered by the material, and so listed in Coverage": [
            one for one in report.questions if one.question.tie.is_lacking
        ],
        "Lost marks, but no point fits, so no weak spot was opened": [
            one for one in report.questions if one.lost and not one.weak_spots and report.kind == "paper"
        ],
    }
    facts += [f"{words}: {_labels(own)}." for words, own in groups.items() if own]
    if spots := list(dict.fromkeys(point for one in report.questions for point in one.weak_spots)):
        facts.append(f"Weak spots opened: {first_few(spots, _NAMED)}.")
    return [*map(escape, (*facts, *report.remarks))]


def topic_name(topic: TopicMarks) -> str:
    return escape(topic.topic) or "No topic found"


def what_to_revise(report: ExamReport) -> list[str]:
    """A line for each topic that lost marks, the costliest first."""
    lines = []
    for topic in (one for one in report.topics if one.lost):
        places = _places("; ".join(one.question.tie.source for one in topic.lost))
        lost = f"{marks_in_words(sum(one.lost for one in topic.lost))} lost on {_labels(topic.lost)}"
        lines.append(f"{topic_name(topic)}: {lost}. {f'Read {places}.' if places else 'Read the key.'}")
    return lines


def outcome(one: MarkedQuestion) -> str:
    if not one.award:
        return f"not marked: {one.question.no_key}"
    marker = f", marked by {_MARKERS[one.award.by]}" if one.award.by else ""
    marked = marker if one.words else ", not answered"
    return f"{figure_of(one.award.marks)} of {worth(one.question)}{marked}{', late' if one.is_late else ''}"


def tie_in_words(one: MarkedQuestion) -> str:
    tie = one.question.tie
    parts = [
        "The material does not answer it." if tie.is_lacking else "",
        f"{': '.join(filter(None, [escape(tie.topic), _places(tie.source)]))}." if tie.source else "",
        f"It tests {', '.join(tie.points)}." if tie.points else "",
    ]
    return " ".join(filter(None, parts))


def report_lines(subject: Subject, report: ExamReport) -> Iterator[str]:
    """The whole report, for the terminal and a chat."""
    yield f"{report_title(report)}: {report_score(report)}"
    yield from report_facts(report)
    if report.topics:
        yield "\nBy topic:"
        yield from (f"- {topic_name(one)}: {score_in_words(one.score)}" for one in report.topics)
    if revise := what_to_revise(report):
        yield "\nWhat to revise:"
        yield from (f"- {line}" for line in revise)
    for one, (question, scene) in zip(
        report.questions, in_turn([it.question for it in report.questions]), strict=True
    ):
        yield from (f"\n{it.text}" for it in scene if not it.is_general)
        yield f"\nQuestion {question.label}: {outcome(one)}\n{question.asked.text}"
        if one.words:
            yield f"You: {escape(answer_shown(question, one.words))}"
        yield from key_lines(subject, question)
        yield from filter(None, [escape(one.award.note) if one.award else "", tie_in_words(one)])


def key_lines(subject: Subject, question: PaperQuestion) -> list[str]:
    if not (key := question.key):
        return []
    return [
        f"Key, {key_origin(key)}: {key.answer.text}".rstrip(),
        *figure_lines(subject, [key.answer], _places(key.source)),
    ]


def answer_shown(question: PaperQuestion, words: str) -> str:
    """A choice's letter with its words, as plain text."""
    texts = {chr(ord("A") + n): plain(text) for n, text in enumerate(question.choices)}
    return f"{words.upper()}. {text}" if (text := texts.get(words.upper())) else words


def _places(cell: str) -> str:
    """Each file once, as in `week1.pdf, page 4, page 9`."""
    by_file: dict[str, list[Source]] = {}
    for source in sorted(set(read_sources(cell)), key=lambda one: (one.file, one.number)):
        by_file.setdefault(source.file, []).append(source)
    named = (", ".join([place_of(first), *map(place_in_file, rest)]) for first, *rest in by_file.values())
    return escape("; ".join(named))


def _labels(questions: Sequence[MarkedQuestion]) -> str:
    return first_few([one.question.label for one in questions], _NAMED)
