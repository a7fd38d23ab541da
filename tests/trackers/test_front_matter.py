from datetime import date

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from course_files import notes, read_file
from support import HEADER, parse
from weakspot.material.cards import parse_card
from weakspot.points.ingest.settings import set_setting
from weakspot.trackers.front_matter import yaml_text


def tracker_with(front):
    return parse(f"---\nweakspot: 1\n{front}\nscheduler: sm2\n---\n{HEADER}")


@pytest.mark.parametrize(
    ("written", "name"),
    [
        (">-\n  Contract\n  law", "Contract law"),
        ("|\n  Contract law", "Contract law"),
        ("Contract\n  law  # wrapped", "Contract law"),
        # As earlier releases wrote them.
        *((name, name) for name in ("no", "null", "101", "1.10", "0x1F", "2027-13-45", ".inf", "...")),
        ("'Law: part 1'", "Law: part 1"),
        ("'It''s #1'", "It's #1"),
        # As people type them, though YAML refuses them.
        ("Law: part 1", "Law: part 1"),
        ("[draft] Law  # for now", "[draft] Law"),
        ("{{title}}", "{{title}}"),
        ("!urgent", "!urgent"),
        ("@home", "@home"),
        ("'Bob's notes'", "Bob's notes"),
        ("\tLaw", "Law"),
        ("Law\nand a stray line", "Law"),
    ],
)
def test_a_subject_s_name_is_read_as_it_was_meant(written, name):
    settings = tracker_with(f"subject: {written}").settings
    assert (settings.subject, settings.scheduler) == (name, "sm2")


@pytest.mark.parametrize("quote", ["", "'", '"'])
@pytest.mark.parametrize("path", [r"C:\Users\me", r"C:\notes\term1", r"D:\x64\a", "C:/Users/me"])
def test_a_backslash_in_a_path_is_no_escape(path, quote):
    assert tracker_with(f"material: {quote}{path}{quote}").settings.material == (path,)


@pytest.mark.parametrize(
    "written",
    ["[*.vtt, talks]", "\n  - *.vtt\n  - talks", "\n- '*.vtt'\n- talks", "[\n  '*.vtt',\n  talks\n]"],
)
def test_a_list_may_be_written_in_any_style(written):
    assert tracker_with(f"transcripts: {written}").front.values("transcripts") == ["*.vtt", "talks"]


def test_an_hour_and_a_date_are_not_retyped():
    settings = tracker_with("Day_starts:05:00\nexam: 2027-04-20").settings
    assert (settings.day_starts, settings.exam) == (5, date(2027, 4, 20))
    assert tracker_with("day-starts: 04:00").settings.day_starts == 4


@pytest.mark.parametrize(
    "old", ["material: >-\n  my\n  notes", "material:\n  - a\n  - b", "material: [\n  a\n]", "material:"]
)
def test_a_change_replaces_the_key_s_own_lines_and_no_others(old):
    tracker = tracker_with(f"{old}\n\n# mine")
    [splice] = set_setting(tracker, "material", ["new"])
    assert tracker.data[splice.start : splice.end].decode() == old


@given(
    st.sampled_from(["no", "On", "101", "1e3", "2027-13-45", "..."])
    | st.text(min_size=1).filter(str.isprintable)
)
def test_what_is_written_reads_back_the_same_here_and_in_any_yaml_reader(name):
    line = f"subject: {yaml_text(name)}"
    assert str(yaml.safe_load(line)["subject"]) == tracker_with(line).settings.subject == name


def test_notes_and_cards_have_the_same_front_matter():
    front = "---\ntitle: >-\n  Cell\n  biology\n---\n"
    reading = read_file(notes("a.md", f"{front}A cell is small.\n"))
    assert (reading.title, reading.passages[-1].place) == ("Cell biology", 6)
    assert parse_card(f"{front}Why?\n---\nBecause") == ("Why?", "Because")
