"""A question, its key and its mark in words."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from weakspot.engine.order import Pick
from weakspot.engine.questions import Posed, choices, mentions
from weakspot.engine.topics import gives_key_away
from weakspot.engine.words import words
from weakspot.home.words import count, shorten
from weakspot.session.reply import Key, Lesson, Marked, Question, Remark, RemarkKind, question_title
from weakspot.session.state import ExerciseWork, OpenQuestion
from weakspot.trackers.markup import as_prose, code_lines, escape, in_brief, plain
from weakspot.trackers.model import RIGHT, SIGNS, Point, Result
from weakspot.trackers.sections import INFERRED, POINTS

READY = "Ask for another explanation or an example, or say when you are ready to go on."

_KINDS = {"cold": "re-test", "weak-spot": "weak spot", "new": "new", "comeback": "comeback"}
_FINDINGS = {"met": "Met", "missing": "Missing", "contradicted": "Contradicted", "": "Must say"}
_OF_THE_KEY = {"met": "agrees with", "missing": "does not say all that is in", "contradicted": "goes against"}


def held_mark(asked: OpenQuestion, result: Result) -> list[str]:
    """A mock's answer that needed no look from the learner."""
    title = asked.work.title if asked.work else in_brief(asked.posed.text)
    lines = [f"{SIGNS[result]} {asked.pick.number}. {shorten(title)}"]
    if result in RIGHT:
        return lines
    theirs = [f"You: {escape(asked.words or '') or 'no answer'}"]
    said = [remark.text for remark in _step_marks(asked.work)] if asked.work else theirs
    by_line = _lines_found(asked.lines, asked.verdict.findings) if asked.lines and asked.verdict else ""
    said.append(f"Key:\n{by_line}" if by_line else f"Key: {asked.answer}")
    said += [remark.text for remark in _reasons(asked)]
    return lines + [f"  {line}" for text in said for line in plain(text).split("\n")]


def label(pick: Pick, point: Point, question: Posed) -> str:
    parts = ["recap" if pick.recap else _KINDS[pick.kind]]
    if "inferred" in point.status or INFERRED in point.within.topics:
        parts.append(
            "inferred, " + ("in a model's words" if point.has_weight else "not read in the material")
        )
    headings = [heading.title for heading in point.within.table.headings if heading.level > 1]
    named = (name for name in headings if name not in (POINTS, INFERRED))
    topics = [name for name in named if not gives_key_away(name, question)]
    return " · ".join(filter(None, [*parts, " › ".join(topics[-2:])]))


def name_of(pick: Pick) -> str:
    if pick.kind == "comeback":
        return "the comeback"
    name = question_title(pick.kind, pick.number).lower()
    return f"the {name}" if pick.is_aside else name


def weak_spot_note(question: OpenQuestion) -> str:
    """What went wrong, for a learner who gives no note of their own. It may be empty."""
    if question.work:
        slips = [f"step {one.number} ({one.name})" for one in question.work.marks if one.finding == "wrong"]
        return f"Slipped at {', '.join(slips)}" if slips else ""
    if question.verdict:
        return as_prose(question.verdict.reason)
    picked = choices(question.posed.text).get((question.words or "").strip(" ().").lower())
    return f"Chose: {picked}" if picked and question.pooled and picked != question.answer else ""


def remarks(asked: OpenQuestion) -> list[Remark]:
    """The lines under a key: how the answer was judged, and what an imported card or a scan showed there."""
    judged = _step_marks(asked.work) if asked.work else _reasons(asked)
    return judged + [Remark(line) for line in asked.extra.split("\n") if line]


def _reasons(asked: OpenQuestion) -> list[Remark]:
    """Each criterion with its finding, the marker's reason, and then the source's own words."""
    verdict = asked.verdict
    reason = [Remark(as_prose(verdict.reason))] if verdict and verdict.reason else []
    if asked.lines:  # a recall point's findings stand beside its lines
        return reason if verdict and verdict.is_explained else []
    findings = verdict.findings if verdict else [""] * len(asked.criteria)
    if len(asked.criteria) < 2:  # one would only say the key again
        found = [(one, f"your answer {_OF_THE_KEY[one]} the key.") for one in findings if one]
    else:
        found = [
            (finding, as_prose(one.says)) for one, finding in zip(asked.criteria, findings, strict=False)
        ]
    quotes = dict.fromkeys((one.source.rpartition("/")[2], one.quote) for one in asked.criteria)
    return [
        *(Remark(f"{_FINDINGS[kind]}: {text}", cast(RemarkKind, kind or "other")) for kind, text in found),
        *reason,
        *(Remark(f"{escape(file or 'Your row')} says:{_quoted(quote)}", "quote") for file, quote in quotes),
    ]


def _quoted(text: str) -> str:
    return f"\n{code_lines(text)}" if "\n" in text else f" {as_prose(text)}"


def _step_marks(work: ExerciseWork) -> list[Remark]:
    lines = []
    for mark in work.marks:
        text = f"Step {mark.number}, {mark.name}: {mark.feedback}"
        lines.append(
            Remark(f"✓ {text}", "met") if mark.earns_its_mark else Remark(f"✗ {text}", "contradicted")
        )
    earned = sum(mark.earns_its_mark for mark in work.marks)
    return [*lines, Remark(f"{earned} of {count(len(work.asks), 'mark')}.")] if lines else []


def say_result(marked: Marked) -> str:
    return f"{marked.result.capitalize()}. {marked.outcome}"


def say_lesson(marked: Marked, lesson: Lesson) -> str:
    """The mark, what was wrong, the key, and the section that explains it."""
    mistake = f"What went wrong: {lesson.mistake}" if lesson.mistake else ""
    said = [
        say_result(marked),
        mistake,
        _say_key(replace(marked.key, note="", source="")),
        say_section(lesson),
    ]
    return "\n\n".join(filter(None, said))


def say_section(lesson: Lesson) -> str:
    quoted = "> " + lesson.section.replace("\n", "\n> ")
    return f"Your course says ({lesson.source}):\n{quoted}" if lesson.section else ""


def say_marked(marked: Marked, note: str, open_answer: str, *, is_mock: bool) -> str:
    """The mark and its key, without whatever would answer the question that is open now."""
    said, key = [say_result(marked)], marked.key
    if is_mock:  # whose questions were asked long before
        said.insert(0, f"{marked.question.title}: {marked.question.text}")
    if marked.question.exercise:
        return "\n".join([*said, *key.why, "", "The worked answer:", key.answer])
    if marked.result not in RIGHT and not _spoils(key.answer, open_answer):
        said.append(_say_key(replace(key, note="") if _spoils(key.note, open_answer) else key))
    if note and not key.findings and not _spoils(note, open_answer):
        said.append(f"Noted: {note}")
    is_overruled_as_right = marked.result in RIGHT and key.suggested not in RIGHT
    if not is_overruled_as_right:
        said += [line for line in key.why if not _spoils(line, open_answer)]
    return "\n".join(said)


def _spoils(text: str, answer: str) -> bool:
    """Whether the text gives the answer away, even one such as `%` that has no words."""
    signs = plain(answer).strip()
    return mentions(text, answer) or (bool(signs) and not words(signs) and signs in plain(text))


def say_question(question: Question, key: Key | None) -> str:
    asked = f"{question.title} ({question.label}):\n{question.text}"
    if not key:
        return f"Hint: {question.hint}\n\n{asked}" if question.hint else asked
    wrote = f"You wrote: {question.words}\n" if question.words and not question.exercise else ""
    suggestion = f"The model suggests {key.suggested}. " if key.suggested else ""
    if key.matched:
        suggestion += f"Your words match at {', '.join(map(str, key.matched))}. "
    shown = "\n".join([_say_key(key), *key.why])
    opening = "Which lines did you have? Or was" if key.by_line else "Was"
    return f"{asked}\n\n{wrote}{shown}\n\n{suggestion}{opening} that correct, easy, weak or missed?"


def _say_key(key: Key) -> str:
    source = f" ({key.source})" if key.source else ""
    note = f"\nYour note: {key.note}" if key.note else ""
    answer = _lines_found(key.criteria, key.findings) if key.by_line else key.answer
    whose = ", in the model's words" if key.is_a_models else ""
    return f"Answer{whose}{source}:\n{answer or 'The tracker has none for this point.'}{note}"


def _lines_found(lines: Sequence[str], findings: Sequence[str]) -> str:
    found = [f"{_FINDINGS[finding]}: " for finding in findings] or [""] * len(lines)
    return "\n".join(f"{n}. {found[n - 1]}{line}" for n, line in enumerate(lines, 1))
