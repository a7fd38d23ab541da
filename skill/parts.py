"""A text that may be too long for one reply, a part at a time."""

from collections.abc import Iterable, Sequence

from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.home.words import cut, letters_in
from weakspot.skill.beside import Beside
from weakspot.skill.calls import Call, Said

# A reply stays within 8,000 letters, with its calls and with any open question and that one's calls.
_LETTERS, _LETTERS_BESIDE_A_QUESTION = 5000, 2500


def in_parts(
    subject: Subject, pieces: Iterable[str], part: int, this: Call, calls: Sequence[Call], at: At
) -> Said:
    """The reply with one part of the text. `this` is the call that was made, which also gets the rest."""
    beside = Beside.of(subject, at)
    parts = _parts(pieces, _LETTERS_BESIDE_A_QUESTION if beside.session else _LETTERS)
    if not 1 <= part <= len(parts):
        raise Refusal("bad-number", f"there is no part {part}; give 1 to {len(parts)}")
    say = parts[part - 1].rstrip()
    if len(parts) > 1:
        say += f"\n\n(Part {part} of {len(parts)}.)"
    rest = Call("they want the rest", this.tool, this.arguments | {"part": part + 1})
    return beside.reply(say, [rest, *calls] if part < len(parts) else calls)


def _parts(pieces: Iterable[str], letters: int) -> list[str]:
    """Cut between the pieces, and within one only if it is longer than a part."""
    parts = [""]
    for piece in pieces:
        is_too_long = letters_in(piece) > letters
        if not is_too_long and letters_in(parts[-1] + piece) > letters:
            parts.append("")
        while is_too_long and (fits := cut(parts[-1] + piece, letters)) != parts[-1] + piece:
            end = fits.rfind("\n", letters // 2) + 1 or fits.rfind(" ", letters // 2) + 1 or len(fits) - 1
            whole = parts[-1] + piece
            parts[-1:], piece = [whole[:end], ""], whole[end:]
        parts[-1] += piece
    return parts
