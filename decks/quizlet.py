"""Text as Quizlet exports it: no quotes, and separators of the learner's choice between sides and cards."""

import re
from collections.abc import Iterator, Sequence

from weakspot.decks import advice
from weakspot.decks.model import Deck, Options
from weakspot.home.messages import filled_in
from weakspot.material.blocks import Row
from weakspot.material.limits import CannotRead

_NAMES = {"tab": "\t", "comma": ",", "semicolon": ";", "newline": "\n"}
_ONE_BARE_COMMA = re.compile(r"[^,;|]++,[^\s,][^,]*+(?:, [^,]*+)*+")  # the others are an answer's own
_MOST_CELLS_IN_ONE_CARD = 4


def separators_of(text: str, options: Options) -> tuple[str, str] | None:
    """What stands between sides and between cards, if the options say or the text leaves no doubt."""
    if options.between_sides or options.between_cards:
        sides = _unescaped(options.between_sides or ("\t" if "\t" in text else ","))
        return sides, _unescaped(options.between_cards or "\n")
    if re.search(r'(?:^|[\t,;])"', text, re.M):  # a spreadsheet's quotes
        return None
    sides = "\t" if "\t" in text else ","
    lines = [line for line in text.split("\n") if line.strip()]
    is_ended_by_semicolons = text.rstrip().endswith(";") and re.search(r";\S", text)
    if all(line.count(sides) == 1 for line in lines) and not is_ended_by_semicolons:
        return None
    for cards in (";", "\n\n"):
        pieces = [piece.strip("\n") for piece in text.split(cards) if piece.strip()]
        is_regular = all(piece.count(sides) == piece.partition("\n")[0].count(sides) == 1 for piece in pieces)
        if len(pieces) > 1 and is_regular:
            return sides, cards
    if sides == "," and len(lines) > 1 and all(map(_ONE_BARE_COMMA.fullmatch, lines)):
        return sides, "\n"
    return None


def _unescaped(separator: str) -> str:
    return _NAMES.get(separator.lower()) or separator.replace(r"\n", "\n").replace(r"\t", "\t")


def split_cards(deck: Deck, text: str, sides: str, cards: str) -> Iterator[Row]:
    """A row for each card. A piece with no separator between sides goes on from the answer before it."""
    if sides not in text or sides == cards:
        raise CannotRead(
            filled_in("no card has {} between its sides; {}", repr(sides), advice.NAME_SEPARATORS)
        )
    pieces: list[tuple[int, list[str]]] = []
    line = 1
    for piece in text.split(cards):
        if sides in piece or not pieces:
            pieces.append((line, []))
        pieces[-1][1].append(piece)
        line += (piece + cards).count("\n")
    for start, parts in pieces:
        while parts and not parts[-1].strip():
            parts.pop()
        front, _, back = cards.join(parts).partition(sides)
        if "\t" in back and sides == "\t":
            raise deck.refusal(start, filled_in("a card has more than two sides; {}", advice.NAME_SEPARATORS))
        if parts:
            yield Row(start, [front.strip(), back.strip()])


def refuse_if_cut_wrongly(deck: Deck, rows: Sequence[Row], separator: str, lines: Sequence[str]) -> None:
    """Refuse rows with no header which show that a line is not a card, since their keys would be wrong."""
    inner = [cell for row in rows for cell in row.cells[1:-1]]
    ending = re.search(r"[^\w\s.?!)\]\"'’”]+$", rows[-1].cells[-1][-20:])
    cells = rows[0].cells
    has_both = ";" in "".join(cells[1:-1]) or (
        separator == ";" and all("," in cell for cell in cells if cell)
    )
    is_one_line = len(rows) == 1 and (len(cells) > _MOST_CELLS_IN_ONE_CARD or (len(cells) > 2 and has_both))
    if is_one_line or (ending and inner and all(ending[0] in cell for cell in inner)):
        raise deck.refusal(
            rows[0].line, filled_in("several cards seem to share this line; {}", advice.NAME_SEPARATORS)
        )
    if separator != "\t" and deck.file.suffix.lower() != ".txt":
        return
    for row in rows[1:]:
        follows_a_card = lines[row.line - 2].strip()
        if len(row.cells) == 1 and follows_a_card and not re.search(r"^#|\{\{c\d", row.cells[0]):
            fix = filled_in(
                "if it goes on from the answer above, {}, and if not, delete it", advice.USE_A_LINE_EACH
            )
            raise deck.refusal(row.line, filled_in("this line has no separator; {}", fix))
