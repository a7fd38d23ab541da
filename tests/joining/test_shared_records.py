"""What a subject's sources gave is known on every device, and its files never conflict."""

import shutil

import pytest
from devices import devices, joined

from course_files import notes
from faults.carriers import Git, git
from weakspot.app.imports import import_decks
from weakspot.points.building.record import BuildRecord, add_to_record, load_record
from weakspot.points.importing.identity import load_seen
from weakspot.points.ingest.run import ingest
from weakspot.points.proposing.log import ProposalLog
from weakspot.writer.edit import create_tracker
from weakspot.writer.shared_records import latest_records, store_record


def teach(device, term, meaning):
    text = f"A **{term} tide** is a tide with {meaning}.\n"
    return ingest(device.path, [notes(device.path.with_name(f"{term}.md"), text)])


def share_state(one, other):
    for here, there in ((one, other), (other, one)):
        for file in there.subject.state.glob(there.subject.own_file("*", ".json").name):
            shutil.copy(file, here.subject.state)


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_rows_that_two_clones_ingested_at_once_follow_their_sources_on_either():
    both = laptop, desktop = devices()
    carrier = Git(both)
    teach(laptop, "neap", "the smallest range")
    teach(desktop, "spring", "the largest range")
    for device in (laptop, desktop, laptop):
        carrier.exchange(device)
    assert len(git(laptop.path.parent, "ls-files", "*/ingested-*").stdout.split()) == 2
    changes = [*teach(laptop, "spring", "the widest range").changes]
    changes += teach(desktop, "neap", "the least range").changes
    assert [(one.kind, one.now) for one in changes] == [
        ("changed", "a tide with the widest range."),
        ("changed", "a tide with the least range."),
    ]


def test_an_edit_back_to_what_an_outdated_ledger_has_is_the_learners():
    laptop, desktop = devices()
    teach(laptop, "neap", "the smallest range")
    shutil.copy(laptop.path, desktop.path)
    desktop.take_state(laptop)
    teach(desktop, "neap", "the least range")
    desktop.edit("the least range", "the smallest range")
    teach(desktop, "neap", "the least range")
    assert "the smallest range" in desktop.text


def test_a_record_is_outdated_by_one_that_was_made_from_it_and_by_no_other():
    laptop, desktop = devices()
    desktop.subject.make_state()
    (laptop.subject.state / "imported.json").write_text('{"a": "P1"}')
    store_record(laptop.subject, "imported", {"b": "P2"})
    store_record(desktop.subject, "imported", {"c": "P3"})
    share_state(laptop, desktop)
    assert load_seen(laptop.subject) == load_seen(desktop.subject) == {"b": "P2", "c": "P3"}
    store_record(desktop.subject, "imported", {"d": "P4"})
    share_state(laptop, desktop)
    assert latest_records(laptop.subject, "imported") == [{"d": "P4"}]


def test_what_two_devices_built_and_imported_is_known_to_both_until_the_subject_begins_afresh():
    laptop, desktop = devices()
    for device, point in ((laptop, "P1"), (desktop, "P2")):
        add_to_record(device.subject, BuildRecord({device.name: [point]}))
        ProposalLog(device.subject).add(point)
        import_decks(
            device.path, [notes(f"{device.name}.csv", f"Front,Back\nA {device.name}?,For {point}\n")]
        )
    joined(laptop, desktop)
    assert load_record(laptop.subject).sections == {"laptop": ["P1"], "desktop": ["P2"]}
    assert ("P2" in ProposalLog(laptop.subject), len(load_seen(laptop.subject))) == (True, 2)
    assert import_decks(laptop.path, ["laptop.csv", "desktop.csv"]).added == 0
    text = laptop.text
    laptop.path.unlink()
    create_tracker(laptop.subject, text)
    assert load_record(laptop.subject) == BuildRecord()
