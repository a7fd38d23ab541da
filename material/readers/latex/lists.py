"""LaTeX's lists, with the questions, parts and choices of the exam class."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase, ascii_uppercase

from weakspot.material.blocks import Block, Zone
from weakspot.material.readers.latex.environments import role_of
from weakspot.material.readers.latex.prose import Prose, bold
from weakspot.material.readers.latex.tokens import Token, TokenStream, written
from weakspot.material.text import bare

_ITEMS = {
    r"\item",
    r"\task",
    r"\question",
    r"\part",
    r"\subpart",
    r"\subsubpart",
    r"\choice",
    r"\CorrectChoice",
}
_NESTED_LABELS = ["1", "a", "i", "A"]
_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"]


def split(tokens: Sequence[Token], signs: set[str]) -> Iterator[list[Token]]:
    """Before each of these signs that is in no inner group or environment."""
    part, depth = list[Token](), 0
    for token in tokens:
        if token.text in signs and not depth:
            yield part
            part = []
        depth += token.text.startswith(("{", r"\begin{")) - token.text.startswith(("}", r"\end{"))
        part.append(token)
    yield part


def read_list(reader: Prose, name: str, options: str, tokens: Sequence[Token]) -> None:
    page, (before, *items) = reader.page, split(tokens, _ITEMS)
    page.end_paragraph(goes_on=True)
    if page.label and items:  # of an item that holds only this list
        page.write(page.label, items[0][0], is_ready=True)
        page.label = ""
    reader.read(before)
    page.end_paragraph()
    has_own_answers = "parts" in name and any(map(_is_an_answer, tokens))
    if name == "questions" or has_own_answers:
        _read_questions(reader, items, has_stem=has_own_answers)
        return
    first = re.search(r"start *= *(\d{1,3})", options)
    number = page.last_number + 1 if "resume" in options else int(first[1]) if first else 1
    number = _number_after(before, number)
    outer_counts, right = page.open_counts, list[str]()
    if not re.search(r"label|^\W*[1aAiI]\W*$", options):
        options = _NESTED_LABELS[min(outer_counts, len(_NESTED_LABELS) - 1)]
    page.level, page.open_counts = page.level + 1, outer_counts + ("enum" in name)
    for item in items:
        stream = TokenStream(item[1:])
        label = stream.optional()
        page.marker = "-"
        if label is not None and item[0].text == r"\item":
            page.label = _typed_label(reader.text_of(label))
        else:
            page.marker, page.label = _counted_label(name, options, number)
            right += [page.label[0]] if item[0].text == r"\CorrectChoice" else []
            page.label = f"{page.label} {_worth(label)}".strip() if "parts" in name else page.label
            number += 1
        reader.read(stream)
        page.end_paragraph()
        number = _number_after(item, number)
    page.level, page.open_counts = page.level - 1, outer_counts
    page.marker, page.label, page.last_number = "", "", number - 1
    if right:
        page.zone = Zone("solution", len(page.printed))
        page.add(Block("text", 0, " and ".join(right)), items[-1][0])


def _number_after(tokens: Sequence[Token], number: int) -> int:
    """The number of the next item, which a `\\setcounter` outside any inner list may have set."""
    *_, last = split(tokens, {r"\setcounter"})
    counted = re.match(r"\\setcounter\{enum\w+\}\{(\d{1,3})\}", written(last[:8]))
    return int(counted[1]) + 1 if counted else number


def _worth(option: Sequence[Token] | None) -> str:
    """The marks of `\\question[4]` or `\\part[4]`, as the exam class prints them."""
    figure = written(option or ()).strip()
    return f"({figure} {'point' if figure == '1' else 'points'})" if figure.isdecimal() else ""


def _is_an_answer(token: Token) -> bool:
    name = token.text.removeprefix(r"\begin{")[:-1] if token.text.startswith(r"\begin{") else ""
    return role_of(name) == "solution" or token.text in (r"\choice", r"\fillin")


def _typed_label(label: str) -> str:
    """A term is set in bold, and a letter or a sign stays as it is."""
    is_a_term = re.search(r"[^\W\d]{2}|\$", bare(label)) and not re.fullmatch(r"\(?[ivx]+[.)]", bare(label))
    return bold(f"{label.rstrip(':. ')}:") if is_a_term else label if re.search(r"[^-–•]", label) else ""


def _counted_label(name: str, options: str, number: int) -> tuple[str, str]:
    """An item's marker, and the letter that its text begins with."""
    if "choices" in name or "checkboxes" in name:
        return "-", f"{ascii_uppercase[(number - 1) % 26]}."
    if "enum" not in name and "parts" not in name and name != "tasks":
        return "-", ""
    if (roman := re.search(r"\\[rR]oman|^\W*[iI]\W*$", options)) and number <= len(_ROMAN):
        return "-", f"({_ROMAN[number - 1] if roman[0].islower() else _ROMAN[number - 1].upper()})"
    if re.search(r"\\[aA]lph|^\W*[aA]\W*$", options) or "enum" not in name:
        letters = ascii_uppercase if re.search(r"Alph|^\W*A", options) else ascii_lowercase
        return "-", f"({letters[(number - 1) % 26]})"
    return str(number), ""


def _read_questions(reader: Prose, items: Sequence[list[Token]], *, has_stem: bool) -> None:
    """Each is a problem. So is a part with an answer of its own, after its question's stem."""
    page, outer = reader.page, reader.page.zone
    stem = [one for one in page.printed[-30:] if one.block.zone == outer] if has_stem and outer.role else []
    for index, item in enumerate(items):
        if index or not stem:
            page.zone = Zone("problem", len(page.printed))
            page.printed += [one._replace(block=one.block._replace(zone=page.zone)) for one in stem]
        stream = TokenStream(item[1:])
        page.label = _worth(stream.optional())
        reader.read(stream)
        page.end_paragraph()
        blanks, page.blanks = page.blanks, []
        if blanks and all(blanks):
            page.zone = Zone("solution", len(page.printed))
            page.add(Block("text", 0, "; ".join(blanks)), item[0])
    page.zone = outer
