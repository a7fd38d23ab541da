"""Small pages, as HTML or within Markdown, and what is read from them."""

import pytest

from course_files import candidates, notes, read_file

BOTH = pytest.mark.parametrize("name", ["a.html", "a.md"])


SOUND = "<p><b>Basalt</b>: a dark rock</p>\n\n"


STYLES = """<style>/* a note */ .c1{text-decoration:line-through} p .off, #x{display:none} p .off.on{display:inline}
.up{vertical-align:super} @media print{b{display:none}} b::after{display:none} b:odd(){display:none}</style>\n\n"""


def answers(name, text):
    return [one.answer for one in candidates(notes(name, text))]


def meaning(name, html, after=""):
    """The key that is made of a definition."""
    found = answers(name, f"{STYLES}<p><b>Shift</b>: {html}</p>\n\n{SOUND}{after}")
    return found[0] if found[0] != "a dark rock" else None


def unread(name):
    return [tuple(one) for one in read_file(name).unread]
