import os
from pathlib import Path

import pytest

from support import AT, due_row, new_rows, parse, row, text_of, write
from weakspot.app.progress import stats_report
from weakspot.home.places import find_subject
from weakspot.trackers.cache import TrackerCache, current_tracker
from weakspot.trackers.problems import Unreadable
from weakspot.trackers.read import parse_tracker


def test_a_tracker_is_parsed_again_only_when_its_bytes_change():
    subject = find_subject(path := write(text_of(*new_rows(2))))
    first, status = current_tracker(subject), path.stat()
    assert current_tracker(subject) is first
    path.write_bytes(path.read_bytes().replace(b"P2", b"P7"))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert list(current_tracker(subject).points) == ["P1", "P7"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("| P2 |", "| P9 |"),
        ("| P1 |", "| P3 |"),
        ("| Point | Answer |", "| Answer | Point |"),
        ("| ID | Point", "### Moved down\n\n| ID | Point"),
        ("\n", "\r\n"),
        (row(2), ""),
        (row(2), row(2) + row(2)),
    ],
)
def test_an_earlier_reading_changes_nothing_in_the_next(old, new):
    def reading(earlier):
        try:
            tracker = parse_tracker(text.replace(old, new, 1).encode(), Path("t.md"), earlier)
        except Unreadable as error:
            return error.problems
        return vars(tracker)

    text = text_of(*new_rows(3), due_row(4))
    assert old in text
    assert reading(parse(text).points.values()) == reading(())


def test_a_result_is_made_again_for_another_key_or_another_tracker():
    cache, made = TrackerCache(), iter(range(9)).__next__
    one = current_tracker(find_subject(write(text_of(*new_rows(1)))))
    other = current_tracker(find_subject(write(text_of(*new_rows(2)))))
    asked = [(one, "a"), (one, "a"), (other, "a"), (one, "a"), (one, "b")]
    assert [cache.get(tracker, made, key) for tracker, key in asked] == [0, 0, 1, 0, 2]


@pytest.mark.skipif(os.name == "nt", reason="a link needs a privilege there")
def test_a_tracker_with_two_names_is_counted_once(home):
    path = write(text_of(due_row(1)))
    home.mkdir(exist_ok=True)
    for name in ("one.md", "other.md"):
        (home / name).symlink_to(path)
    assert stats_report(at=AT).stats.points == 1
