"""A subject's files in the terminal and the chat, and renaming and deleting it from a chat."""

import pytest
from click.testing import CliRunner
from mcp_chat import talk

from chat import call, follow
from course_files import notes, picture
from support import read, row, text_of
from weakspot.app.subject_files import subject_files
from weakspot.app.upload_batches import place_in_batch
from weakspot.app.uploads import UploadWatcher, add_upload, sort_upload
from weakspot.cli.main import weakspot
from weakspot.home.errors import Refusal
from weakspot.points.ingest.run import ingest
from weakspot.skill.server import server
from weakspot.writer import save_answer

OSMOSIS = "# Cells\n\n**Osmosis** is the flow of water across a membrane.\n"
DIFFUSION = "\n**Diffusion** is the spread of particles from crowded places to empty ones.\n"


@pytest.fixture
def upload(home):
    file = notes(home / "bio-uploads/course/week 1/cells.md", OSMOSIS)
    ingest("bio", [home / "bio-uploads/course"])
    return file


def subject(*arguments):
    done = CliRunner().invoke(weakspot, ["subject", *map(str, arguments)], catch_exceptions=False)
    return done.stdout


def asked():
    return [point.id for point in read("bio").points.values() if point.askable]


def test_a_removed_file_comes_back_with_its_points(upload):
    assert subject("files", "bio") == "week 1/cells.md (uploaded course file, 1 point)\n"
    assert "and dropped 1 point" in subject("remove-file", "bio", "cells.md", "--drop")
    assert (upload.exists(), asked()) == (False, [])
    assert subject("remove-file", "bio", "--undo") == "Brought back week 1/cells.md, and 1 point.\n"
    assert (upload.read_text(), asked()) == (OSMOSIS, ["P1"])


def test_a_replaced_file_keeps_its_marks_and_both_versions(upload, home):
    save_answer("bio", "P1", "correct")
    newer = notes("newer.md", OSMOSIS + DIFFUSION)
    assert "1 new point" in subject("replace-file", "bio", "cells.md", newer)
    assert [point.schedule.marks for point in read("bio").points.values()] == ["✓", ""]
    (earlier,) = (home / "bio-uploads/set-aside").rglob("cells.md")
    assert [one.read_text() for one in (earlier, upload, newer)] == [OSMOSIS, *[OSMOSIS + DIFFUSION] * 2]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.md", b" \n", "empty"),
        ("a.txt", b"Words", "only another .md"),
        ("a.md", b"\0\1\2" * 99, "Nothing was"),
    ],
)
def test_a_file_that_cannot_be_used_replaces_nothing(upload, tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(Refusal, match=cause):
        subject("replace-file", "bio", "cells.md", tmp_path / name)
    assert (upload.read_text(), asked()) == (OSMOSIS, ["P1"])


def test_the_learners_own_file_and_a_namesakes_uploads_are_never_touched(upload, tmp_path):
    ingest(elsewhere := tmp_path / "other/bio.md", [own := notes(tmp_path / "other/own.md", OSMOSIS)])
    assert [one.name for one in subject_files(elsewhere)] == ["own.md"]
    with pytest.raises(Refusal, match="your own folder"):
        subject("remove-file", elsewhere, "own.md")
    assert own.exists()


def test_a_notes_picture_stays_with_it_when_a_deck_is_uploaded_too(home):
    notes(place_in_batch("0" * 8, "cells.md"), f"{OSMOSIS}\n![A cell](cell.png)\n")
    notes(place_in_batch("0" * 8, "words.csv"), "chat,cat\nloup,wolf\n")
    place_in_batch("0" * 8, "cell.png").write_bytes(picture().read())
    add_upload(sort_upload("bio", "0" * 8, as_cards=False), UploadWatcher())
    assert sorted(one.name for one in (home / "bio-uploads/course").iterdir()) == ["cell.png", "cells.md"]


def test_an_assistant_removes_a_file_only_after_asking(upload):
    asking = follow(call("files", "bio"), "they want an upload removed", "cells.md")
    assert ("only source of 1 point" in asking["say"], upload.exists()) == (True, True)
    removed = follow(asking, "they say yes, and to drop")
    assert (upload.exists(), asked()) == (False, [])
    follow(removed, "they want it back")
    assert (upload.exists(), asked()) == (True, ["P1"])


def test_an_assistant_deletes_a_subject_only_after_asking(upload):
    assert call("manage", "bio", "rename", "--to", "cells")["say"] == "Renamed bio to cells."
    asking = call("manage", "cells", "delete")
    assert [*read("cells").points] == ["P1"]
    deleted = follow(asking, "the learner says yes")
    assert call("status")["subjects"] == []
    assert follow(deleted, "they want it back")["say"] == "Brought back cells."


def test_a_server_follows_a_subject_that_it_renames_and_reads_no_file_out_of_its_reach(upload, tmp_path):
    outside, newer = notes(tmp_path / "other/art.md", text_of(row(1))), notes("newer.md", OSMOSIS + DIFFUSION)

    async def script(call, _):
        await call("manage", subject="art", action="rename", to="music")
        for action in ("delete", "undelete"):
            await call("manage", subject="music", action=action, yes=True)
        assert (await call("files", subject="music"))["say"] == "This subject has no files."
        refused = await call("files", subject="bio", action="replace", file="cells.md", path=str(newer))
        assert refused["error"]["code"] == "out-of-reach"

    talk(script, server([outside]))
    assert outside.with_name("music.md").exists()
