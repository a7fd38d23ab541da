"""Make a paper from its file and its mark scheme's, and keep the pictures that it needs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from weakspot.home.errors import Refusal
from weakspot.home.messages import about_file
from weakspot.home.places import Subject
from weakspot.home.words import first_few, shorten
from weakspot.material.blocks import Block, words_in
from weakspot.material.exams.marks import is_extra_credit, marks_in, minutes_in, without_marks
from weakspot.material.exams.outline import PaperOutline, SetQuestion, outline_of
from weakspot.material.exams.parts import QuestionPart
from weakspot.material.exams.schemes import Answered
from weakspot.material.reading import File
from weakspot.material.text import bare, markdown, word_count
from weakspot.points.papers.criteria import marking_points, marks_given_by
from weakspot.points.papers.paper import MarkingPoint, Paper, PaperKey, PaperQuestion, Printed
from weakspot.points.papers.printing import Printer
from weakspot.trackers.markup import printable

_NO_SCHEME = "there is no mark scheme for it"
_MOST_QUESTIONS, _CLOSING_WORDS, _SCENE_WORDS = 300, 12, 10
_SETS_OUT = re.compile(
    r"\b(?:figure|diagram|table|passage|refer|consider|suppose|let)\b|\bthe following\b", re.I
)
_RUBRIC = re.compile(
    r"\b(?:answer|marks?|minutes|hours?|calculators?|instructions|name|time allowed)\b", re.I
)


def paper_id(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()[:16]


def read_paper(subject: Subject, file: File, scheme: File | None) -> Paper:
    """Refuses a file that has no questions. A mark scheme that is only a scan is kept as its pictures."""
    if cause := file.reading.cause:
        raise Refusal(
            "bad-paper", about_file(file.path, f"it can't be read ({cause}); give a paper that has text")
        )
    is_scan = bool(
        scheme and scheme.reading.cause == "pictures only" and scheme.path.suffix.lower() == ".pdf"
    )
    if scheme and scheme.reading.cause and not is_scan:
        raise Refusal(
            "bad-paper",
            about_file(scheme.path, f"it can't be read ({scheme.reading.cause}); give another key"),
        )
    outline = outline_of(file.reading, scheme.reading if scheme and not is_scan else None)
    if not 0 < (size := sum(len(one.parts) for one in outline.questions)) <= _MOST_QUESTIONS:
        cause = (
            f"it has over {_MOST_QUESTIONS} questions, which is the limit"
            if size
            else "no questions were found"
        )
        raise Refusal(
            "bad-paper", about_file(file.path, f"{cause}; give one paper, with its questions numbered")
        )
    printer = Printer(subject, file, _pages_with_answers(file, outline), crops=True)
    scheme_printer = Printer(subject, scheme or file)
    scan = scheme_printer.scan() if is_scan else None
    questions, left_out, unmarked = list[PaperQuestion](), list[PaperQuestion](), list[str]()
    for asked in outline.questions:
        for one, marks in zip(asked.parts, _marks_of(asked), strict=True):
            question = _question(asked, one, marks or 1, printer, scheme_printer, scan)
            is_unseen = file.reading.unit == "page" and any(
                it.lacks_figure for it in (*question.scene, question.asked)
            )
            (left_out if is_unseen or not (question.in_full or question.needs_figure) else questions).append(
                question
            )
            unmarked += [] if marks else [question.label]
    if not questions:
        raise Refusal(
            "bad-paper",
            about_file(file.path, "no question can be shown without its answer; give the bare paper"),
        )
    remarks = list(_remarks(outline, [one.label for one in left_out], unmarked))
    if scheme and scan:
        remarks.append(f"{scheme.name} is a scan, so you mark your answers against its pages.")
    minutes, key_name = minutes_in(outline.cover, file.reading.title), scheme.name if scheme else ""
    return Paper(
        paper_id(file.path), file.name, printable(str(file.path)), questions, minutes, key_name, remarks
    )


def _is_general(scene: Sequence[Block]) -> bool:
    """Whether it has only titles, rubric and lists such as formulas, which no one question rests on."""
    prose = [bare(one.text) for one in scene if one.kind != "heading" and not one.marker]
    others = [text for text in prose if not _RUBRIC.search(text)]
    has_data = any(one.kind in ("table", "code", "maths") for one in scene) or any(
        map(_SETS_OUT.search, prose)
    )
    is_titled = len(others) < len(scene)
    return is_titled and not has_data and all(word_count(text) < _SCENE_WORDS for text in others)


def _question(
    asked: SetQuestion,
    one: Answered,
    marks: float,
    printer: Printer,
    scheme: Printer,
    scan: PaperKey | None,
) -> PaperQuestion:
    above = [part.stem for part in one.above]
    scene = [
        replace(printer.printed(asked.scene), is_general=_is_general(asked.scene)),
        *map(printer.printed, above),
    ]
    label = asked.label + "".join(f"({part.label})" for part in (*one.above, one.part)[1:])
    key = _key(one, marks, printer, scheme) or scan
    own = printer.printed(list(_whole(one.part)), one.part.choices)
    shared = {name for it in scene if not it.is_general for name in it.figures}
    return PaperQuestion(
        label,
        [it for it in scene if it.text or it.figures or it.lacks_figure],
        replace(own, figures=[name for name in own.figures if name not in shared]),
        [markdown(without_marks(choice).text) for choice in one.part.choices],
        marks,
        any(map(is_extra_credit, (*above, one.part.stem))),
        key,
        "" if key else one.no_key or _NO_SCHEME,
    )


def _key(one: Answered, marks: float, printer: Printer, scheme: Printer) -> PaperKey | None:
    if not (one.right or one.answer):
        return None
    source = scheme.place(one.line or (one.answer or one.part.choices)[0].line)
    if one.right:
        named = [
            f"{chr(ord('A') + n)}. {printer.text([one.part.choices[n]])}".removesuffix(". ")
            for n in one.right
        ]
        says_more = words_in(one.answer) > words_in([one.part.choices[n] for n in one.right]) + 2
        reasons = [scheme.text(one.answer)] if says_more and scheme.text(one.answer) not in named else []
        criterion = MarkingPoint(f"The answer is {' and '.join(named)}, and no other choice", marks)
        return PaperKey(
            Printed("\n".join(dict.fromkeys([*named, *filter(None, reasons)]))),
            source,
            [criterion],
            one.right,
        )
    answer = scheme.printed(one.answer)
    is_read = not (answer.figures or answer.lacks_figure)
    return PaperKey(answer, source, marking_points(one.answer, marks) if is_read else ())


def _whole(part: QuestionPart) -> Iterator[Block]:
    """Its own blocks, and then those of each of its parts with its label."""
    yield from part.stem
    for inner in part.parts:
        first, *rest = _whole(inner)
        yield from (first._replace(text=f"({inner.label}) {first.text}"), *rest)


def _marks_of(asked: SetQuestion) -> list[float]:
    """Of each part, or 0 where nothing says. Parts that give none share what is left of their question's."""
    marks = [_own_marks(one.part) for one in asked.parts]
    for depth in (1, 0):
        for whole in {
            id(one.above[depth]): one.above[depth] for one in asked.parts if one.above[depth:]
        }.values():
            inside = [n for n, one in enumerate(asked.parts) if whole in one.above]
            left = (marks_in(whole.stem) or (0 if depth else asked.usual_marks)) - sum(
                marks[n] for n in inside
            )
            for n in (lacking := [n for n in inside if not marks[n]]) if left > 0 else ():
                marks[n] = left / len(lacking)
    return [
        own or (0 if one.above else asked.usual_marks) or marks_given_by(one.answer)
        for own, one in zip(marks, asked.parts, strict=True)
    ]


def _own_marks(part: QuestionPart) -> float:
    return marks_in([*part.stem, *part.choices]) or sum(map(_own_marks, part.parts))


def _pages_with_answers(file: File, outline: PaperOutline) -> list[int]:
    def shown(part: QuestionPart) -> Iterator[Block]:
        yield from (*part.answer, *(part.choices[n] for n in part.right))

    parts = (part for asked in outline.questions for one in asked.parts for part in (*one.above, one.part))
    return [
        file.reading.document.place(one.line)
        for one in (*outline.own_scheme, *(b for p in parts for b in shown(p)))
    ]


def _remarks(outline: PaperOutline, left_out: Sequence[str], unmarked: Sequence[str]) -> Iterator[str]:
    if left_out:
        yield f"Left out, as empty or needing a page that also shows answers: {first_few(left_out, 20)}."
    if outline.missing:
        yield f"No question was found with these numbers: {first_few(outline.missing, 20)}."
    if words_in(outline.ending) > _CLOSING_WORDS:
        opening = shorten(bare(outline.ending[0].text), 30)
        yield f"What follows the last question is left out, from “{opening}” on."
    if unmarked:
        yield "A question that gives no marks counts as one mark."
