import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_files import notes
from support import (
    AT,
    HEADER,
    due_row,
    entry,
    failing_at,
    new_rows,
    read,
    row,
    run,
    text_of,
    trackers,
    turn,
    write,
)
from weakspot.app.cards import add_card
from weakspot.app.delete import last_deletion
from weakspot.app.demo import copy_example
from weakspot.home.errors import Refusal
from weakspot.home.places import find_subject
from weakspot.points.cards.deleting import delete
from weakspot.points.cards.restoring import undo_deletion
from weakspot.points.check import check
from weakspot.points.ingest.run import ingest
from weakspot.points.proposing.rows import ProposedRow, add_rows
from weakspot.writer import save_answer

FIFO, LEASE = "**FIFO**: the oldest stock is sold first\n\n", "**Lease**: a contract to use an asset\n\n"


def undo(*words):
    return undo_deletion(*last_deletion([*map(str, words)]))


@pytest.mark.parametrize("reply", ["", "\n", "n\n", "yesterday\n"])
def test_nothing_is_deleted_without_a_yes(reply):
    path = write(text := text_of(*new_rows(2)))
    done = run("weakspot", "delete", path, "P1", stdin=reply)
    assert (done.returncode, path.read_text()) == (1, text)
    assert "P1  Question 1?\nDelete 1 point from t? [y/N]" in done.stdout


def test_a_card_its_row_and_its_weak_spot_go_and_come_back():
    subject = find_subject("s")
    point, file, _ = add_card(subject, "Ledger", "A book")
    file.write_bytes(card := b"\xef\xbb\xbfLedger\r\n---\r\nA book")
    save_answer("s", point.id, "missed", at=AT)
    before = subject.file.read_bytes()
    assert str(file) in run("weakspot", "delete", point.id, stdin="y\n").stdout
    assert (file.exists(), point.id in subject.file.read_text(), check(subject)[1]) == (False, False, [])
    assert run("weakspot", "delete", "--undo").stdout == f"Brought back {point.id} in s.\n"
    assert (subject.file.read_bytes(), file.read_bytes()) == (before, card)
    assert "nothing to undo" in run("weakspot", "delete", "--undo").stderr


@given(trackers(most_rows=10), st.sampled_from(["\n", "\r\n"]), st.booleans(), st.data())
def test_deletions_add_no_problem_and_their_undoing_gives_back_every_byte(text, end, has_last_end, data):
    subject = find_subject(write((text if has_last_end else text.rstrip()).replace("\n", end)))
    versions, errors = [], sum(problem.is_error for problem in check(subject)[1])
    while len(versions) < 2 and (ids := list(read(subject.path).points)):
        versions.append(subject.file.read_bytes())
        chosen = data.draw(st.lists(st.sampled_from(ids), min_size=1, max_size=4))
        delete(subject, chosen)
        tracker, problems = check(subject)
        assert {*tracker.points, *tracker.queue}.isdisjoint(chosen)
        assert sum(problem.is_error for problem in problems) <= errors
    for version in reversed(versions):
        undo(subject.path)
        assert subject.file.read_bytes() == version


def test_links_and_merged_rows_go_with_a_point():
    path = write(
        text_of(
            row(1),
            row(2, status="merged into P1"),
            row(3, needs="P1?, P2, P4"),
            row(4),
            row(5, status="merged into P4"),
            row(6, needs="P5"),
        )
    )
    assert run("weakspot", "delete", path, "P1", "P5", "--yes").stdout.startswith("Deleted P1, P2, P5.")
    assert {point.id: point.needs for point in read(path).points.values()} == {
        "P3": ("P4",),
        "P4": (),
        "P6": ("P4",),
    }


def test_an_undo_keeps_what_has_happened_since():
    path = write(text_of(row(1), due_row(2), row(3, needs="P2"), queue=[entry(2, note="Muddled")]))
    delete(find_subject(path), ["P2"])
    save_answer(path, "P3", "missed", at=AT)
    undo(path)
    tracker = read(path)
    assert list(tracker.points) == ["P1", "P2", "P3"]
    assert (tracker.points["P3"].needs, tracker.points["P3"].schedule.marks) == (("P2",), "✗")
    assert (tracker.spot("P2").note, "P3" in tracker.queue) == ("Muddled", True)


def test_a_row_comes_back_though_its_table_and_its_prerequisite_have_gone():
    path = write(
        f"### A\n\n{HEADER}{row(1)}{row(2)}\n### B\n\n" + text_of(row(3, needs="P1"), queue=[entry(3)])
    )
    delete(find_subject(path), ["P3"])
    delete(find_subject(path), ["P1"])
    path.write_text(path.read_text().partition("### B")[0])
    assert undo(path, "P3") == ["P3"]
    tracker, problems = check(find_subject(path))
    assert (tracker.points["P3"].topic, list(tracker.queue), problems) == ("B", ["P3"], [])


def test_ingest_does_not_bring_a_deleted_point_back_or_give_its_id_away():
    file = notes("n/a.md", FIFO + LEASE)
    ingest("s", [file])
    delete(find_subject("s"), ["P2"])
    assert ingest("s", [file]).changes == []
    notes("n/a.md", "**Debtor**: a customer who owes money\n\n" + FIFO + LEASE.replace("an asset", "a thing"))
    ingest("s", [file])
    assert list(read("s").points) == ["P3", "P1"]
    undo("s")
    ingest("s", [file])
    assert (len(read("s").points), read("s").points["P2"].answer) == (3, "a contract to use a thing")


def test_a_subject_started_afresh_has_no_deletions():
    ingest("s", [file := notes("n/a.md", FIFO + LEASE)])
    delete(find_subject("s"), ["P2"])
    find_subject("s").file.unlink()
    assert ingest("s", [file]).added == 2
    with pytest.raises(Refusal, match="nothing to undo"):
        undo("s")


def test_a_deleted_card_can_be_written_again_and_undo_never_overwrites_it():
    ingest("s", [file := notes("n/dog.md", "What is a Hund?\n---\nA dog\n")])
    delete(find_subject("s"), ["P1"])
    assert ingest("s", [notes("n/dog.md", "What is a Hund?\n---\nA hound\n")]).added == 1
    with pytest.raises(Refusal, match="taken the card's name"):
        undo("s")
    assert "hound" in file.read_text()


@pytest.mark.parametrize("step", range(1, 18))
def test_a_kill_at_any_instant_of_a_deletion_loses_nothing(step):
    subject = find_subject("s")
    point, file, _ = add_card(subject, "Ledger", "A book")
    before = (subject.file.read_bytes(), file.read_bytes())
    with failing_at(step):
        delete(subject, [point.id])
    if point.id not in read("s").points:
        undo("s")
    assert (subject.file.read_bytes(), file.read_bytes()) == before


def test_an_id_that_is_unknown_or_in_two_subjects_is_refused(home):
    home.mkdir()
    for name in "ab":
        (home / f"{name}.md").write_text(text_of(*new_rows(2)))
    for words, cause in (
        ("P1", "is in a and b"),
        ("P9", "neither a subject"),
        ("a P1 P9", "no row has the ID P9"),
        ("a", "name the IDs"),
    ):
        assert cause in run("weakspot", "delete", "--yes", *words.split()).stderr
    assert len(read("a").points) == 2


def test_a_session_goes_on_when_its_open_question_is_deleted():
    path = write(text_of(*new_rows(3)))
    assert turn("start", path)["question"]["point"] == "P1"
    delete(find_subject(path), ["P1"])
    assert turn("start", path)["question"]["point"] == "P2"


def test_no_kind_of_point_comes_back_at_the_next_ingest(home):
    subject, folder = copy_example(home)[0], home / "bookkeeping-notes"
    ingest(subject.path, [folder])
    kept, *others = read(subject.path).points
    delete(subject, others)
    assert ingest(subject.path, [folder]).added == 0
    assert list(read(subject.path).points) == [kept]


def test_a_deleted_proposal_is_not_made_again():
    subject, proposal = find_subject(write(text_of(row(1)))), ProposedRow("Why?", "Because", "a.md#L1")
    assert add_rows(subject, [proposal], None) == 1
    delete(subject, ["P2"])
    assert add_rows(subject, [proposal], None) == 0


def test_a_card_belongs_to_its_own_row_and_not_to_one_inferred_from_it():
    point, file, _ = add_card(subject := find_subject("s"), "Ledger", "A book")
    add_rows(
        subject,
        [ProposedRow("Why?", "Because", point.source), ProposedRow("How?", "Thus", point.source)],
        None,
    )
    delete(subject, ["P1"])
    assert file.exists()
    delete(subject, [point.id])
    assert not file.exists()
