"""Reading a course file with its points marked, and being asked on a section."""

import json

import pytest
from click.testing import CliRunner

from chat import call, follow
from course_files import notes
from support import AT, read
from weakspot import session
from weakspot.app.reading import open_file
from weakspot.cli.main import weakspot
from weakspot.home.errors import Refusal
from weakspot.points.ingest.run import ingest
from weakspot.writer import save_answer

CELLS = """# Cells

## Transport

Cells trade with their surroundings all day.

**Osmosis** is the flow of water across a membrane.

**Diffusion** is the spread of particles from crowded places to empty ones.

## Parts

| Part | Size |
|---|---|
| Nucleus | 6 |

```python
size = 2 * radius
```

## Recap

Remember the flow of water across a membrane.

Bring a coat.
"""


@pytest.fixture(autouse=True)
def cells(home):
    ingest("bio", [notes(home / "course/cells.md", CELLS)])
    assert [point.answer[:10] for point in read("bio").points.values()] == ["the flow o", "the spread"]


def printed(*arguments):
    return (
        CliRunner().invoke(weakspot, ["read", "bio", *arguments, "--at", AT], catch_exceptions=False).stdout
    )


def test_each_passage_has_its_own_points_and_how_well_they_are_known():
    save_answer("bio", "P2", "missed", at=AT)
    assert printed() == "cells.md: Cells (2 points: 1 new, 1 weak)\n"
    assert printed("cell", "--section", "1").splitlines()[2:] == [
        "§ 1. Transport (line 3; 2 points: 1 new, 1 weak)",
        "",
        "  Cells trade with their surroundings all day.",
        "",
        "┃ Osmosis is the flow of water across a membrane.",
        "┗ P1 new",
        "",
        "┃ Diffusion is the spread of particles from crowded places to empty ones.",
        "┗ P2 weak",
        "",
        "  To be asked on it: weakspot study bio --topic 'cells.md#section=1'",
    ]


def test_a_table_has_its_cells_and_code_is_as_written():
    _, table, code = open_file("bio", "cells.md").section(2).passages
    assert (table.rows, code.runs[0].markdown) == ([["Part", "Size"], ["Nucleus", "6"]], "size = 2 * radius")


def test_a_sections_points_are_all_asked_though_none_is_due():
    for point in ("P1", "P2"):
        save_answer("bio", point, "easy", at=AT)
    reply = session.start("bio", topic="cells.md#section=1", at=AT)
    assert (reply.question.point, reply.progress.length) == ("P1", 2)
    assert "2 questions on this section" in reply.say
    assert "Now in cells.md, section 1: no re-tests due" in session.end("bio", at=AT).say
    with pytest.raises(Refusal, match=r"section 3 of cells\.md has no points"):
        session.start("bio", topic="cells.md#section=3", at=AT)


def test_the_open_questions_key_is_hidden_wherever_the_file_has_it():
    session.start("bio", at=AT)
    text = printed("cells.md")
    assert ("flow of water" in text, text.count("Hidden until"), "Bring a coat." in text) == (False, 2, True)
    assert "flow of water" not in json.dumps(call("read", "bio", "--file", "cells.md", "--section", 3))
    session.end("bio", at=AT)
    assert printed("cells.md").count("flow of water") == 2


@pytest.mark.parametrize("examine", [False, True])
def test_nothing_is_read_during_a_mock(examine):
    session.start("bio", mock=2, examine=examine, at=AT)
    assert call("read", "bio", "--file", "cells.md", "--section", 2)["error"]["code"] == "in-session"
    session.end("bio", at=AT)
    assert "Nucleus | 6" in printed("cells.md")


def test_an_assistant_goes_from_the_files_to_a_session_on_a_section():
    contents = follow(call("read", "bio"), "they choose a file", "cells.md")
    assert "2. Parts (line 11; no points)" in contents["say"]
    section = follow(contents, "they choose a section", "1")
    assert "across a membrane.\n**[P1 new]**" in section["say"]
    assert [one["point"] for one in follow(section, "they want to be asked")["briefs"]][:1] == ["P1"]


def test_a_long_section_comes_whole_in_replies_of_8000_characters(home):
    lines = [f'print("line {n}")' for n in range(600)]
    ingest("bio", [notes(home / "course/long.md", "\n".join(["# Long", "```python", *lines, "```"]))])
    replies = [call("read", "bio", "--file", "long.md", "--section", 1)]
    while replies[-1]["next"]["calls"][0]["when"] == "they want the rest":
        replies.append(follow(replies[-1], "they want the rest"))
    assert max(len(json.dumps(one, ensure_ascii=False)) for one in replies) <= 8000
    assert [line for one in replies for line in one["say"].split("\n") if "print" in line] == lines
