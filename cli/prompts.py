"""Plain questions on the terminal or through a pipe. The end of input is None."""

import sys

from weakspot.cli.shared import say


def read_line(prompt: str) -> str | None:
    print(prompt, end="", flush=True)
    line = sys.stdin.readline()
    if not (line and sys.stdin.isatty()):
        say(line.rstrip("\r\n"))  # as a terminal would have echoed it
    return line.removeprefix("\ufeff").rstrip("\r\n") if line else None


def read_paragraph() -> str | None:
    """Up to an empty line."""
    lines = []
    while line := read_line("> "):
        lines.append(line)
    return "\n".join(lines) if lines or line is not None else None


def read_choice(prompt: str, letters: str) -> str | None:
    """The first letter of the reply, which must be one of these."""
    while (line := read_line(prompt)) is not None:
        if (letter := line.strip().lower()[:1]) and letter in letters:
            return letter
        say(f"Type {' or '.join(letters)}.")
    return None


def read_yes(question: str, *, default: bool = False) -> bool:
    """Enter alone gives the default, and the end of input is no."""
    while (line := read_line(f"{question} [{'Y/n' if default else 'y/N'}] ")) is not None:
        if (reply := line.strip().lower()) in ("", "y", "yes", "n", "no"):
            return reply.startswith("y") if reply else default
        say("Type y or n.")
    return False
