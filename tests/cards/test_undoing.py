"""Changing many points at once, and undoing any change to points."""

import pytest
from click.testing import CliRunner

from chat import call, follow
from course_files import notes
from support import AT, HEADER, day, marks, new_rows, read, records, row, text_of, write
from weakspot import session
from weakspot.app import curate
from weakspot.app.arranging import move_points, tag_points
from weakspot.app.cards import add_card
from weakspot.app.corrections import WhichQuestion, correct_point, drop_points
from weakspot.app.demo import copy_example
from weakspot.app.editing import editable_point
from weakspot.app.merge import merge_into
from weakspot.app.passage_points import add_from_passage, selection_as_markdown
from weakspot.app.undoing import change_made_by, last_change, undo_change
from weakspot.cli.main import weakspot
from weakspot.home import Refusal
from weakspot.home.places import find_subject
from weakspot.points.check import check
from weakspot.points.ingest.run import ingest
from weakspot.points.selection import Choice
from weakspot.writer import save_answer

TWO_TOPICS = (
    f"## Points\n\n### Tides\n\n{text_of(*new_rows(4))}\n### Waves\n\n{text_of(*new_rows(2, first=5))}"
)


def said(*arguments, stdin=""):
    done = CliRunner().invoke(
        weakspot, [*map(str, arguments)], stdin, standalone_mode=False, catch_exceptions=False
    )
    return done.stdout


def topics(path):
    return " ".join(f"{point.id}:{point.topic}" for point in read(path).points.values())


def edit(path, point, **sides):
    correct_point(find_subject(path), point, WhichQuestion(), at=AT, **sides)


@pytest.mark.parametrize("typed", ["P9-P11", "P9–P11", "P9-11", "P9..P11"])
def test_a_range_goes_by_number_and_passes_over_gaps(typed):
    path = write(text_of(row(11), row(1), row(9), row(100), row(12)))
    assert said("drop", path, typed) == "Dropped 2 points: P9, P11.\n"


@pytest.mark.parametrize(("typed", "cause"), [("P3-P1", "write P1-P3"), ("P1-P30", "no row has the ID P30")])
def test_a_range_that_is_a_slip_changes_nothing(typed, cause):
    path = write(text := text_of(*new_rows(3)))
    with pytest.raises(Refusal, match=cause):
        said("drop", path, typed)
    assert path.read_text() == text


def test_link_and_delete_take_ranges_too():
    path = write(text_of(*new_rows(5)))
    said("link", path, "P4-P5", "--needs", "P1-P2")
    assert read(path).points["P5"].needs == ("P1", "P2")
    said("delete", path, "P1-P3", "--yes")
    assert [*read(path).points] == ["P4", "P5"]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_each_change_is_undone_in_turn_down_to_the_bytes(end):
    path = write(TWO_TOPICS.replace("\n", end))
    for point, result in (("P1", "missed"), ("P2", "correct")):
        save_answer(path, point, result, at=AT)
    states = []
    for command in [
        ("drop", "P3-P4"),
        ("move", "P2-P3", "--to", "waves"),
        ("move", "P1", "P6", "--to", "Currents"),
        ("merge", "P1", "P2"),
        ("rename", "P5", "Why?"),
        ("link", "P5-P6", "--needs", "P2"),
        ("link", "P5", "--needs", "P2", "--remove"),
        ("rename", "--topic", "waves", "Swell"),
    ]:
        states.append(path.read_bytes())
        said(command[0], path, *command[1:])
    assert topics(path) == "P4:Tides P5:Swell P2:Swell P3:Swell P1:Currents P6:Currents"
    assert [*read(path).queue] == ["P2"]
    told = []
    for state in reversed(states):
        told.append(said("undo", path))
        assert path.read_bytes() == state
    assert told[:2] == ["Undid renaming a topic to Swell.\n", "Undid unlinking P5 from P2.\n"]
    assert told[4:6] == ["Undid merging P1 into P2.\n", "Undid moving 2 points (P1, P6) to Currents.\n"]
    with pytest.raises(Refusal, match="nothing to undo"):
        undo_change(path)


def test_an_undo_keeps_the_answers_and_changes_that_came_after():
    path = write(TWO_TOPICS)
    tag_points(path, Choice(["P1-P2"]), ["mid term"])
    tagging = last_change(path).id
    tag_points(path, Choice(["P1"]), ["hard", "Mid-Term"])
    move_points(path, Choice(["P1"]), "Waves")
    save_answer(path, "P1", "correct", at=AT)
    assert read(path).points["P1"].tags == ("mid-term", "hard")
    undo_change(path, tagging)
    undo_change(path)
    points = read(path).points
    assert (points["P1"].tags, points["P2"].tags, marks(path)) == (("hard",), (), {"P1": "✓"})
    assert topics(path).startswith("P1:Tides P2:Tides")


def test_a_sources_new_name_is_undone_and_no_link_comes_back_to_a_deleted_point():
    path = write(text_of(row(1, source="old.md#L2", needs="P2"), row(2)))
    said("link", path, "P1", "--needs", "P2", "--remove")
    said("delete", path, "P2", "--yes")
    said("rename", path, "--file", "old.md", "new.md")
    assert said("undo", path) == "Undid renaming a source to new.md.\n"
    assert said("undo", path) == "P1 has changed since, so unlinking P1 from P2 can't be undone.\n"
    assert (read(path).points["P1"].source, read(path).points["P1"].needs) == ("old.md#L2", ())


def test_a_screen_offers_to_undo_its_own_change_though_another_has_followed():
    path = write(TWO_TOPICS)
    both = lambda: (curate.drop(path, Choice(["P1"])), tag_points(path, Choice(["P2"]), ["hard"]))  # noqa: E731
    assert change_made_by(path, both).kind == "drop"


def test_an_undone_merge_keeps_an_answer_given_since():
    path = write(TWO_TOPICS)
    save_answer(path, "P1", "missed", at=AT)
    merge_into(path, Choice(["P1"]), "P2")
    save_answer(path, "P2", "correct", at=day(1))
    undo_change(path)
    assert (marks(path), "P1" in read(path).queue) == ({"P1": "✗", "P2": "✗✓"}, True)


def test_a_moved_row_takes_the_learners_own_column_along():
    own = HEADER.replace("|\n", "| Mine |\n", 1).replace("-|\n", "-|---|\n")
    path = write(f"### A\n\n{own}{row(1).rstrip()} a \\| b |\n\n### B\n\n{text_of(row(2))}".rstrip())
    move_points(path, Choice(["P1"]), "B")
    assert path.read_text().endswith("| a \\| b |")
    assert (topics(path), path.read_text().count("Mine"), read(path).problems) == ("P2:B P1:B", 2, [])


def test_a_topic_that_could_be_either_of_two_is_refused():
    path = write("".join(f"### Week {n}\n\n#### Summary\n\n{text_of(row(n))}\n" for n in (1, 2)))
    with pytest.raises(Refusal, match="could be Week 1 › Summary or Week 2 › Summary"):
        move_points(path, Choice(["P1"]), "Summary")
    assert move_points(path, Choice(["P1"]), "Week 2::Summary") == ["P1"]


def test_neither_an_edit_nor_an_undo_overwrites_newer_words():
    path = write(text_of(row(1)))
    version = editable_point(find_subject(path), "P1").version
    edit(path, "P1", wording="Newer?", version=version)
    with pytest.raises(Refusal, match="P1 was changed elsewhere"):
        edit(path, "P1", wording="Older?", version=version)
    path.write_text(path.read_text().replace("Newer?", "By hand?"))
    assert said("undo", path) == "P1 has changed since, so the edit of P1 can't be undone.\n"
    assert read(path).points["P1"].cue == "By hand?"


def test_a_cards_file_follows_an_undo_and_a_studied_card_is_kept():
    subject = find_subject(path := write(TWO_TOPICS))
    point, file, _ = add_card(subject, "What is printed?", "```\nprint(1)\n```", topic="Tides")
    assert editable_point(subject, point.id).answer == "```\nprint(1)\n```"
    written = file.read_text()
    edit(path, point.id, wording="What comes out?")
    undo_change(path)
    assert (file.read_text(), read(path).points[point.id].cue) == (written, "What is printed?")
    undo_change(path)
    assert (file.exists(), len(read(path).points)) == (False, 6)
    studied = add_card(subject, "Why?", "Because").point.id
    save_answer(path, studied, "correct", at=AT)
    assert (undo_change(path).left, marks(path)) == ([studied], {studied: "✓"})


def test_verify_shows_the_question_first_and_can_be_undone(home):
    path = copy_example(home)[0].file
    before, listed = read(path).points["P33"], " ".join(said("verify", path).split())
    said("verify", path, "P33")
    after = read(path).points["P33"]
    assert (f"Would ask: {after.cue}" in listed, after.askable) == (True, True)
    assert said("undo", path) == "Undid verifying P33.\n"
    assert read(path).points["P33"].line.text == before.line.text


def test_a_point_made_of_a_passage_cites_it_and_outlasts_an_ingest(tmp_path):
    text = "# Tides\n\n**Neap tide**: a tide with the least range.\n\nThe moon pulls the sea by $g = 2$ each day.\n"
    file, subject = notes(tmp_path / "course" / "tides.md", text), find_subject("s")
    ingest(subject, [file])
    answer = selection_as_markdown([("text", "pulls the "), ("text", "sea by "), ("maths", "$g = 2$")])
    quoted = add_from_passage(subject, "What does the moon do?", answer, "tides.md#L3", "Tides")
    own = add_from_passage(subject, "And the sun?", "It pulls less", "tides.md#L5")
    assert quoted[2:5] == ("pulls the sea by $g = 2$", "tides.md#L5", ())
    assert own.status == ("corrected",)
    ingest(subject, [file])
    assert [read("s").points[one.id][:5] for one in (quoted, own)] == [quoted[:5], own[:5]]
    assert "does not hold" not in str(check(subject))
    with pytest.raises(Refusal, match="no place in a course file"):
        add_from_passage(subject, "Q?", "A", "absent.md#L1")


def test_an_assistant_tidies_and_undoes():
    path = write(TWO_TOPICS)
    reply = call("tidy", path, "move", "P1-P2", "--to", "Waves")
    assert reply["say"] == "Moved 2 points (P1, P2) to Waves."
    assert follow(reply, "they want that undone")["say"] == "Undid moving 2 points (P1, P2) to Waves."
    assert path.read_text() == TWO_TOPICS
    call("start", path)
    assert "Question 2?" in call("drop", path)["say"]
    assert "Question 1?" in call("tidy", path, "undo")["say"]


@pytest.mark.parametrize("then", ["start", "mark"])
def test_a_dropped_point_asks_for_no_mark_and_its_words_are_kept(then):
    path = write(text_of(*new_rows(2)))
    session.start(path, at=AT)
    session.answer(path, "my words", at=AT)
    curate.drop(path, Choice(["P1"]))
    reply = session.start(path, at=AT) if then == "start" else session.mark(path, "correct", at=AT)
    assert (reply.question.point, reply.key, marks(path)) == ("P2", None, {})
    assert [record.words for record in records(path)] == ["my words"]


def test_a_mock_asks_for_no_mark_on_a_point_that_was_dropped_meanwhile():
    path = write(text_of(*new_rows(2)))
    first = session.start(path, mock=2, at=AT).question.point
    second = session.answer(path, "my words", at=AT).question.point
    drop_points(path, Choice([first]), at=AT)
    assert session.answer(path, "other words", at=AT).question.point == second


def test_a_mark_can_be_overruled_after_its_question_is_reworded():
    path = write(text_of(*new_rows(2)))
    session.start(path, at=AT)
    session.answer(path, "", result="missed", at=AT)
    edit(path, "P1", wording="Clearer?")
    session.overrule(path, "correct", at=AT)
    assert (marks(path), read(path).points["P1"].cue) == ({"P1": "✓"}, "Clearer?")
