"""Messages in two forms: one with paths and commands, and one that makes sense on a page of the dashboard."""

from collections.abc import Iterable
from pathlib import Path
from typing import Self


class Message(str):
    """As a string, it is what the terminal and the chat are told.

    Formatting keeps only that form, so a message is put inside another with `filled_in` or `strung`.
    """

    on_page: str

    def __new__(cls, text: str, on_page: str = "") -> Self:
        message = super().__new__(cls, text)
        message.on_page = on_page
        return message


def for_page(text: str) -> str:
    """The page's form of a message. Plain text is the same everywhere."""
    return text.on_page if isinstance(text, Message) else text


def filled_in(form: str, *parts: str) -> Message:
    """The form with a part in place of each `{}`."""
    return Message(form.format(*parts), form.format(*map(for_page, parts)))


def strung(between: str, parts: Iterable[str]) -> Message:
    """The parts in a row, less any that is empty in that form."""
    parts = list(parts)
    return Message(between.join(filter(None, parts)), between.join(filter(None, map(for_page, parts))))


def advising(cause: str, command: str, on_page: str = "") -> Message:
    """The cause, and then a fix that is typed. A page gives its own fix, or none."""
    return strung("; ", [cause, Message(command, on_page)])


def arising_in(file: Path, text: str, line: int | None = None) -> Message:
    """The text after the place where it arose, which is no help on a page and is left out there."""
    return Message(f"{file}{f':{line}' if line else ''}: {text}", for_page(text))


def about_file(file: Path, text: str, line: int | None = None) -> Message:
    """The text after the file that is at fault. A page gives its name, and any line that is to be mended."""
    name = Path(file).name
    place = f"In {name}, line {line}" if line and line > 1 else name
    return Message(arising_in(file, text, line), f"{place}: {for_page(text)}")
