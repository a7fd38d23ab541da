"""What each step of a session looks like, as lines of a given width."""

from collections.abc import Sequence

from weakspot.app.cards import as_stored
from weakspot.app.words.marks import OWN_WORDS, key_title, sign_of
from weakspot.cli.layout import (
    DIM,
    Text,
    from_markdown,
    highlighted,
    one_line,
    side_by_side,
    styled,
    width_of,
    wrap,
)
from weakspot.cli.study.screen import status
from weakspot.cli.study.ticks import BOXES
from weakspot.session.examining import Taught
from weakspot.session.reply import Key, Marked, Progress, Question
from weakspot.trackers.model import Result

_GREEN, _YELLOW, _RED = "fg:ansigreen", "fg:ansiyellow", "fg:ansired"
_RESULT_STYLES = {"correct": _GREEN, "easy": _GREEN, "weak": _YELLOW, "missed": _RED}
_REMARK_STYLES = {"met": _GREEN, "missing": _YELLOW, "contradicted": _RED, "quote": DIM, "other": ""}
_BOX_STYLES = {"met": f"{_GREEN} bold", "missing": "", "contradicted": f"{_RED} bold"}
_FEWEST_LINES_OF_WORDS = 3
_BAR_CELLS, _SHORT_QUESTION_LINES = 10, 2
_NARROWEST_FOR_COLUMNS = 50


def header(question: Question, width: int) -> Text:
    point = styled(f" {question.point} ──", DIM)
    room = max(width - width_of(point), 1)
    name = one_line(styled(f"── {question.title} ", "bold") + styled(f"· {question.label} ", DIM), room)
    return name + styled("─" * (room - width_of(name)), DIM) + point


def question_lines(question: Question, width: int, _height: int) -> list[Text]:
    text = question.exercise.step_lines[-1] if question.exercise else question.text
    lines = wrap(from_markdown(text), width)
    if question.hint:
        lines += wrap(from_markdown(f"Hint: {question.hint}", _YELLOW), width)
    return lines


def comparison(question: Question, key: Key, width: int, height: int) -> list[Text]:
    """The learner's answer beside the key, under as much of the question as there is room for."""
    if question.exercise:
        return [*step_marks(key, width), [], *wrap(from_markdown(key.answer), width)]
    words, answer = styled(question.words or ""), from_markdown(key.answer)
    theirs = styled("You\n", DIM) + highlighted(words, answer)
    ours = styled(f"{_key_title(key)}\n", DIM)
    ours += highlighted(answer, words) or styled("The tracker has no answer for this point.", DIM)
    if not words:
        lines = wrap(ours, width)
    elif width < _NARROWEST_FOR_COLUMNS:
        lines = wrap(theirs, width) + wrap(ours, width)
    else:
        # The longer text gets the wider column.
        left = round((width - 3) * min(max(len(words) / (len(words) + len(answer)), 0.3), 0.5))
        lines = side_by_side(wrap(theirs, left), wrap(ours, width - 3 - left), left)
    why = _remarks(key, width)
    lines += _note(key, width)
    asked = wrap(from_markdown(question.text), width)
    is_short = bool(why) and len(asked) <= _SHORT_QUESTION_LINES
    if not is_short and len(asked + lines + why) > height:
        asked = [one_line(from_markdown(question.text), width)]
    spare = height - len(asked) - len(lines) - len(why)
    if why and spare > 0:
        why, spare = [[], *why], spare - 1
    if spare > 0:
        asked.append([])
    return asked + lines + why


def lesson_lines(taught: Taught, added: str, width: int, _height: int) -> list[Text]:
    """What went wrong, any words that a model has just added, and the course's section."""
    lesson = taught.lesson
    parts = {
        "What went wrong": lesson.mistake,
        OWN_WORDS: added,
        f"Your course says · {lesson.source}": lesson.section,
    }
    blocks = (styled(f"\n{title}\n", "bold") + from_markdown(text) for title, text in parts.items() if text)
    return [line for block in blocks for line in wrap(block, width)]


def preview_lines(title: str, text: str, width: int) -> list[Text]:
    """The title of what is being written, and how that will look if it has any markup."""
    shown = from_markdown(as_stored(text))
    is_plain = "".join(part[1] for part in shown).split() == text.split()
    return wrap(styled(title, "bold") + ([] if is_plain else styled("\nPreview: ", DIM) + shown), width)


def _key_title(key: Key) -> str:
    place = key.source.partition("; ")[0].rpartition("/")[2]
    return " · ".join(filter(None, [key_title(key), place]))


def line_by_line(
    question: Question, key: Key, ticks: Sequence[str] | None, width: int, height: int
) -> list[Text]:
    """A recall point's lines under the learner's answer: with `ticks` to change, or else as they were marked.

    The end of an answer that would push a box out of sight follows the boxes.
    """
    words = styled(" ".join((question.words or "").split()))
    boxes = [
        one_line(styled(_key_title(key) + (" · tick the lines that you had" if ticks else ""), DIM), width)
    ]
    for number, (line, finding) in enumerate(zip(key.criteria, ticks or key.findings, strict=True), 1):
        box = styled(f"{BOXES[finding]} ", _BOX_STYLES[finding])
        label = styled(f"{number} ", "bold") + box if ticks else box
        boxes += _hanging(label, highlighted(from_markdown(line), words), width)
    theirs = (
        wrap(styled("You: ", DIM) + highlighted(words, from_markdown(key.answer)), width) if words else []
    )
    below = _remarks(key, width) + _note(key, width)
    asked = wrap(from_markdown(question.text), width)
    if len(asked + theirs + boxes) > height:
        asked = [one_line(from_markdown(question.text), width)]
    room = max(height - len(asked + boxes), _FEWEST_LINES_OF_WORDS)
    if len(theirs) > room:
        theirs, below = theirs[:room], [styled("You, continued", DIM), *theirs[room:], *below]
    gap = [Text()] if len(asked + theirs + boxes + below) + 2 <= height else []
    return asked + (gap + theirs if theirs else []) + gap + boxes + below


def would_save(result: Result) -> Text:
    return styled(" · saves as ", DIM) + styled(
        f"{sign_of(result)} {result}", f"{_RESULT_STYLES[result]} bold"
    )


def _remarks(key: Key, width: int) -> list[Text]:
    texts = (from_markdown(line, _REMARK_STYLES[kind]) for line, kind in key.remarks)
    return [line for text in texts for line in _hanging(styled("  "), text, width)]


def _note(key: Key, width: int) -> list[Text]:
    return wrap(styled("Your note: ", DIM) + from_markdown(key.note), width) if key.note else []


def _hanging(label: Text, text: Text, width: int) -> list[Text]:
    """The text after its label, with the later lines indented as far."""
    first, *rest = wrap(text, max(width - len(label), 1))
    return [label + first, *(styled(" " * len(label)) + line for line in rest)]


def step_marks(key: Key, width: int) -> list[Text]:
    lines: list[Text] = []
    for line, kind in key.remarks:
        sign, text = ("  ", line) if kind == "other" else (line[:2], line[2:])
        lines += _hanging(styled(sign, f"{_REMARK_STYLES[kind]} bold"), from_markdown(text), width)
    return lines


def progress_line(progress: Progress | None) -> Text:
    if not progress:
        return []
    filled = round(_BAR_CELLS * progress.done / max(progress.length, progress.done, 1))
    bar = styled("━" * filled, f"{_GREEN} bold") + styled("┄" * (_BAR_CELLS - filled), DIM)
    return bar + styled(f" {status(progress)}", DIM)


def key_lines(keys: Sequence[tuple[str, str]], width: int) -> list[Text]:
    lines: list[Text] = [[]]
    for key, label in keys:
        item = styled(key, "bold") + styled(f" {label}", DIM)
        if lines[-1] and width_of(lines[-1] + item) + 2 > width:
            lines.append([])
        lines[-1] += styled("  ") + item if lines[-1] else item
    return lines


def result_lines(marked: Marked, width: int) -> list[Text]:
    """What stays on the screen. It leaves the key out, since a miss is about to come back."""
    style = _RESULT_STYLES[marked.result]
    is_numbered = marked.question.number and marked.question.kind != "comeback"
    number = marked.question.number if is_numbered else marked.question.title
    asked = styled(f"{sign_of(marked.result)} ", f"{style} bold") + styled(f"{number}. ", DIM)
    outcome = styled(f"{marked.result.capitalize()}. ", style) + styled(marked.outcome, DIM)
    text = marked.question.exercise.title if marked.question.exercise else marked.question.text
    return [one_line(asked + from_markdown(text), width), *_hanging(styled("  "), outcome, width)]
