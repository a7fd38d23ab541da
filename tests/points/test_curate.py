import re
import subprocess

import pytest

from support import HEADER, SCRIPTS, new_rows, read, row, run, text_of, write
from weakspot.home.places import find_subject
from weakspot.writer.lock import locked

TEXT = (
    f"### Stock\n\n{HEADER}{row(1, source='w1/a.pdf#page=1')}{row(2, source='w1/a.pdf#page=2; b.md#L1', status='inferred, proposed', needs='P1?')}"
    f"\n### Stock leases\n\n{HEADER}{row(3, source='b.md#L4')}{row(4, source='c.vtt#t=5', status='unverified')}"
)


def text_in(path):
    """An emptied cell keeps its padding."""
    return re.sub(" +", " ", path.read_bytes().decode())


@pytest.mark.parametrize(
    ("command", "edits"),
    [
        (["confirm", "P2"], {"inferred, proposed | P1?": "inferred | P1"}),
        (["confirm", "--topic", "leases"], {}),
        (["drop", "P3"], {"L4 | |": "L4 | retired |"}),
        (["drop", "--file", "a.pdf"], {"page=1 | |": "page=1 | retired |", "proposed": "proposed, retired"}),
        (["drop", "--file", "*.md", "--topic", "Stock"], {"proposed": "proposed, retired"}),
        (["rename", "P1", "A|B?"], {"Question 1?": "A\\|B?"}),
        (["rename", "--topic", "stock", "Goods"], {"### Stock\n": "### Goods\n"}),
        (["rename", "--file", "b.md", "d.md"], {"b.md": "d.md"}),
        (["link", "P3", "P1"], {"L4 | | |": "L4 | | P1 |"}),
        (["link", "--topic", "leases", "--needs", "P3"], {"unverified | |": "unverified | P3 |"}),
        (["link", "P2", "--needs", "P1"], {"P1?": "P1"}),
        (["link", "P2", "--needs", "P1", "--remove"], {" P1? |": " |"}),
        (
            ["merge", "P3", "P4", "P1"],
            {"L4 | |": "L4 | merged into P1 |", "unverified": "unverified, merged into P1"},
        ),
    ],
)
def test_curating_changes_the_cells_that_it_names_and_no_other_byte(command, edits):
    path, expected = write(TEXT), TEXT
    for old, new in edits.items():
        expected = expected.replace(old, new)
    assert run("weakspot", command[0], path, *command[1:]).returncode == 0
    assert text_in(path) == expected


def test_a_drop_can_be_undone():
    path = write(TEXT)
    run("weakspot", "drop", path, "--topic", "leases")
    run("weakspot", "drop", path, "--topic", "leases", "--undo")
    assert text_in(path) == TEXT


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["drop", "P1", "P9"], "no row has the ID P9"),
        (["drop", "--file", "z.md"], "no row has the file 'z.md'"),
        (["drop"], "name some IDs"),
        (["link", "P1", "P1"], "can't wait on itself"),
        (["link", "P1", "P3"], "loop (P1 needs P3 needs P2 needs P1)"),
        (["confirm", "P4"], "loop"),
        (["rename", "P1", " "], "empty"),
    ],
)
def test_a_refused_edit_names_its_cause_and_changes_nothing(command, cause):
    text = text_of(row(1), row(2, needs="P1", status="retired"), row(3, needs="P2, P4"), row(4, needs="P3?"))
    path = write(text)
    done = run("weakspot", command[0], path, *command[1:])
    assert (bool(done.returncode), cause in done.stderr, path.read_bytes()) == (True, True, text.encode())


def test_two_links_at_one_moment_cannot_make_a_loop_between_them():
    path = write(text_of(*new_rows(2)))
    with locked(find_subject(path).lock, 1):
        both = [
            subprocess.Popen([SCRIPTS / "weakspot", "link", path, *ids])
            for ids in (("P1", "P2"), ("P2", "P1"))
        ]
        with pytest.raises(subprocess.TimeoutExpired):  # long enough for both to be waiting at the lock
            both[0].wait(1.5)
    assert sorted(process.wait() for process in both) == [0, 1]
    assert sum(len(point.needs) for point in read(path).points.values()) == 1
