import pytest

from course_files import notes
from support import AT, read, row, text_of, write
from weakspot.app.cards import add_card
from weakspot.app.editing import BrokenCard, EditResult, open_draft, reset_schedule, save_draft
from weakspot.home.errors import Refusal
from weakspot.home.places import find_subject
from weakspot.points.check import check
from weakspot.points.ingest.run import ingest
from weakspot.trackers.model import Schedule
from weakspot.writer import save_answer


def edited(point_id, old, new):
    draft = open_draft(find_subject("s"), point_id)
    assert old in draft.file.read_text()
    draft.file.write_text(draft.file.read_text().replace(old, new))
    return draft


def replace_in(file, old, new):
    file.write_text(file.read_text().replace(old, new))


@pytest.fixture
def card():
    added = add_card(find_subject("s"), "Ledger", "A book")
    save_answer("s", added.point.id, "missed", at=AT)
    return added


def test_an_edit_reaches_the_card_and_the_row_and_keeps_the_id_and_schedule(card):
    assert save_draft(edited(card.point.id, "A book", "Accounts")) == EditResult(True, True, True)
    point = read("s").points[card.point.id]
    assert (point.answer, point.status, point.schedule.marks) == ("Accounts", (), "✗")
    assert card.file.read_text() == "Ledger\n---\nAccounts\n"
    replace_in(card.file, "Accounts", "Pages")
    assert [change.now for change in ingest("s", [card.file]).changes] == ["Pages"]


def test_a_reset_clears_the_schedule_and_the_weak_spot(card):
    reset_schedule(find_subject("s"), card.point.id)
    assert (read("s").points[card.point.id].schedule, read("s").queue) == (Schedule(), {})


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [("oldest", "first", ("corrected",)), ("FIFO", "F.I.F.O.", ()), (" is ", "\n  is ", ())],
)
def test_an_ingested_row_is_corrected_only_by_other_words_in_its_answer(old, new, status):
    file = notes("n/a.md", text := "**FIFO**: the oldest stock is sold first\n")
    ingest("s", [file])
    assert save_draft(edited("P1", old, new)).has_new_words == (old != " is ")
    ingest("s", [file])
    [point] = read("s").points.values()
    assert (point.status, new in point.cue + point.answer, file.read_text()) == (status, True, text)
    assert check(find_subject("s"))[1] == []


@pytest.mark.parametrize(
    ("old", "cause"),
    [
        ("---", "no --- line"),
        ("Ledger", "no question"),
        ("A book", "no answer"),
        ("Ledger\n---\nA book", "no --- line"),
    ],
)
def test_a_broken_draft_changes_nothing(card, old, cause):
    before = (read("s").data, card.file.read_bytes())
    with pytest.raises(BrokenCard, match=cause):
        save_draft(draft := edited(card.point.id, old, ""))
    assert (read("s").data, card.file.read_bytes(), draft.file.exists()) == (*before, True)


@pytest.mark.parametrize("other", ["row", "card"])
def test_an_edit_made_meanwhile_is_not_overwritten(card, other):
    draft = edited(card.point.id, "A book", "Mine")
    replace_in(file := card.file if other == "card" else find_subject("s").file, "A book", "Theirs")
    with pytest.raises(Refusal, match="changed while it was in the editor"):
        save_draft(draft)
    assert ("Theirs" in file.read_text(), "Mine" in draft.file.read_text()) == (True, True)


@pytest.mark.parametrize(
    ("in_row", "in_card", "card_after"),
    [("Newer", "A book", "Last"), ("A book", "Newer", "Last"), ("Newer", "Other", "Other")],
)
def test_the_draft_is_of_whichever_was_edited(card, in_row, in_card, card_after):
    replace_in(find_subject("s").file, "A book", in_row)
    replace_in(card.file, "A book", in_card)
    save_draft(edited(card.point.id, "Newer", "Last"))
    assert (read("s").points[card.point.id].answer, card.file.read_text()) == (
        "Last",
        f"Ledger\n---\n{card_after}\n",
    )


def test_a_cell_that_was_not_edited_keeps_its_bytes():
    text = text_of(row(1, cue="Up<br>---<br>down?", answer="```<br>x\u00a0y<br>```", source="a.md#L1"))
    draft = open_draft(find_subject(path := write(text)), "P1")
    draft.file.write_bytes(draft.opened.replace(b"Up", b"Over"))
    save_draft(draft)
    assert path.read_text("utf-8") == text.replace("Up<br>", "Over<br>\\")
