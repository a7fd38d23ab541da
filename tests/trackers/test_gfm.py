import json
import re
from html import unescape

import pytest

from support import HEADER, outside_data, parse, row
from weakspot.trackers.cells import split_cells
from weakspot.trackers.markup import from_cell, plain
from weakspot.trackers.scan import lines, scan


def letters(text):
    """Inline styling aside, which is not the scanner's to judge."""
    return re.sub(r"<[^>]+>|[\s*_\[\]]", "", text)


def tables_in_markdown(markdown):
    found = []
    for table in scan(lines(markdown.encode())).tables:
        width = len(split_cells(table.header.text))
        rows = [(split_cells(line.text) + [""] * width)[:width] for line in [table.header, *table.rows]]
        found.append([[letters(plain(from_cell(cell))) for cell in cells] for cells in rows])
    return found


def tables_in_html(html):
    return [
        [
            [unescape(letters(cell)) for cell in re.findall(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", line)]
            for line in re.findall(r"<tr>(.*?)</tr>", table, re.S)
        ]
        for table in re.findall(r"<table>(.*?)</table>", html, re.S)
    ]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", ["spec-tables.json", "cmark-gfm-extension-tables.json"])
def test_tables_rows_and_cells_agree_with_gfm(name, end):
    examples = json.loads(outside_data(f"gfm/{name}").read_bytes())
    assert examples
    for example in examples:
        assert tables_in_markdown(example["markdown"].replace("\n", end)) == tables_in_html(example["html"])


@pytest.mark.parametrize(
    "hidden",
    [
        "```\n{}```",
        "~~~~ md\n~~~\n{}~~~~",
        "<!--\n\n{}\n-->",
        "%%\n{}%%",
        "<pre>\n\n{}</pre>",
        "<div>\n{}</div>",
    ],
)
def test_a_table_in_a_fence_or_a_comment_is_not_read(hidden):
    tracker = parse(hidden.format(HEADER + row(1) + row(2)) + "\n\n" + HEADER + row(2))
    assert list(tracker.points) == ["P2"]
    assert tracker.problems == []


@pytest.mark.parametrize(
    "block", ["", "# Next", "> quote", "- item", "***", "```\n```", "<!-- c -->", "    code"]
)
def test_another_block_ends_a_table(block):
    assert list(parse(f"{HEADER}{row(1)}{block}\n{row(2)}").points) == ["P1"]


def test_a_table_in_a_callout_is_read():
    quoted = "".join(f"> {line}\n" for line in ["[!note]", "", *(HEADER + row(1)).splitlines()])
    assert parse(quoted).points["P1"].answer == "Key number 1"


def test_only_line_feeds_and_returns_end_a_line():
    assert parse(HEADER + row(1, answer="a\u2028b\x0cc\x85d")).points["P1"].answer == "a\u2028b\x0cc\x85d"


def test_positions_are_in_bytes():
    data = ("\ufeff# Café ✓\r\n\r\n" + HEADER + row(1, cue="é?") + row(2)).encode()
    line = parse(data).points["P2"].line
    assert (line.number, data[line.start : line.stop]) == (6, row(2).encode())
