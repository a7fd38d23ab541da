"""Past papers. The open one is the same on disk that a chat or the terminal works on."""

from collections.abc import Sequence
from string import ascii_uppercase

from fastapi import APIRouter
from starlette.responses import FileResponse, Response

from weakspot.app import papers
from weakspot.app.paper_files import begin_own_paper, paper_files
from weakspot.app.paper_marking import AnswerToMark, PaperMarks, mark_paper
from weakspot.app.papers import QuestionPaper
from weakspot.app.words import papers as words
from weakspot.dashboard.api.shared import Body, Json, Place, Short, Time, Words
from weakspot.dashboard.rich import inline, rich
from weakspot.home.messages import for_page
from weakspot.points.papers.paper import PaperQuestion, Printed
from weakspot.session.papers.report import MarkedQuestion

router = APIRouter(prefix="/subjects/{name}/papers")


class BeginPaper(Body):
    file: Short
    key: Short = ""
    batch: Short = ""
    minutes: int | None = None


class OfSitting(Body):
    sitting: Short


class PaperAnswers(OfSitting):
    answers: dict[Short, Words]


class MarkPaper(OfSitting):
    hand_in: bool = False
    marks: dict[Short, float] | None = None


@router.get("")
def overview(place: Place, at: Time) -> Json:
    sat, reports = papers.papers_so_far(place, at=at)
    return {
        "open": sat and {"name": sat.name, "sitting": sat.token, "is_handed_in": sat.is_handed_in},
        "files": [
            {"name": it.name, "is_paper": it.may_be_a_paper, "key": it.key} for it in paper_files(place)
        ],
        "reports": [
            {"number": number, "title": inline(words.report_title(one)), "score": words.report_score(one)}
            for number, one in enumerate(reports, 1)
        ],
    }


@router.post("")
def begin(place: Place, at: Time, body: BeginPaper) -> Json:
    return _paper(begin_own_paper(place, body.file, body.key, batch=body.batch, minutes=body.minutes, at=at))


@router.get("/open")
def resume(place: Place, at: Time) -> Json:
    return _paper(papers.open_paper(place, at=at))


@router.post("/answers")
def answer(place: Place, at: Time, body: PaperAnswers) -> Json:
    sat = papers.save_paper_answers(place, body.answers, token=body.sitting, at=at)
    return {"seconds_left": sat.seconds_left, "unanswered": words.unanswered_in_words(sat)}


@router.post("/marking")
def mark(place: Place, at: Time, body: MarkPaper) -> Json:
    given = PaperMarks(marks=body.marks) if body.marks else None
    step = mark_paper(place, given, hand_in=body.hand_in, token=body.sitting, at=at)
    return {
        "stage": step.stage,
        "left": step.left,
        "to_mark": _to_mark(step.to_mark[0]) if step.to_mark else None,
        "model_failure": step.model_failure,
        "report": step.number or None,
    }


@router.post("/abandon")
def abandon(place: Place, body: OfSitting) -> Json:
    papers.abandon_paper(place, token=body.sitting)
    return {}


@router.get("/picture", response_class=Response)
def picture(place: Place, file: str) -> Response:
    return FileResponse(papers.paper_picture(place, file))


@router.get("/reports/{number}")
def report(place: Place, at: Time, number: int) -> Json:
    found = papers.paper_report(place, number, at=at)
    scenes = [scene for _, scene in words.in_turn([one.question for one in found.questions])]
    return {
        "title": inline(words.report_title(found)),
        "score": words.report_score(found),
        "facts": [*map(inline, words.report_facts(found))],
        "topics": [
            {
                "name": inline(words.topic_name(one)),
                "words": words.score_in_words(one.score),
                **one.score._asdict(),
            }
            for one in found.topics
        ],
        "revise": [*map(inline, words.what_to_revise(found))],
        "questions": [*map(_marked, found.questions, scenes)],
    }


def _paper(sat: QuestionPaper) -> Json:
    questions = [
        _question(one, scene)
        | {"words": sat.answers.get(one.label, ""), "takes_several": one.label in sat.take_several}
        for one, scene in words.in_turn(sat.questions)
    ]
    return {
        "sitting": sat.token,
        "name": sat.name,
        "facts": [inline(for_page(one)) for one in words.paper_facts(sat)],
        "seconds_left": sat.seconds_left,
        "is_handed_in": sat.is_handed_in,
        "longest_answer": papers.LONGEST_ANSWER_LETTERS,
        "questions": [] if sat.is_handed_in else questions,
    }


def _question(question: PaperQuestion, scene: Sequence[Printed]) -> Json:
    in_scene = [name for one in question.scene for name in one.figures]
    return {
        "label": question.label,
        "worth": words.worth(question),
        "scene": [*map(_printed, scene)],
        "asked": _printed(question.asked, in_scene),
        "choices": [
            {"letter": it, "text": inline(text)}
            for it, text in zip(ascii_uppercase, question.choices, strict=False)
        ],
    }


def _printed(printed: Printed, shown: Sequence[str] = ()) -> Json:
    figures = [name for name in printed.figures if name not in shown]
    return {
        "text": rich(printed.text),
        "figures": figures,
        "pages": printed.pages,
        "lacks_figure": printed.lacks_figure,
    }


def _with_key(question: PaperQuestion, scene: Sequence[Printed], typed: str) -> Json:
    key = question.key and {"origin": inline(words.key_origin(question.key)), **_printed(question.key.answer)}
    return _question(question, scene) | {"words": words.answer_shown(question, typed), "key": key}


def _to_mark(answer: AnswerToMark) -> Json:
    question, typed, suggestion = answer
    criteria = question.key.criteria if question.key else ()
    return _with_key(question, [one for one in question.scene if not one.is_general], typed) | {
        "marks": round(question.marks, 2),
        "criteria": [
            inline(f"{words.marks_in_words(one.marks)}: {one.says}") for one in criteria if criteria[1:]
        ],
        "suggestion": suggestion and {"marks": round(suggestion.marks, 2), "note": suggestion.note},
    }


def _marked(one: MarkedQuestion, scene: Sequence[Printed]) -> Json:
    return _with_key(one.question, [it for it in scene if not it.is_general], one.words) | {
        "outcome": words.outcome(one),
        "result": one.result,
        "note": one.award.note if one.award else "",
        "tie": inline(words.tie_in_words(one)),
    }
