import io

import pytest
import xlsxwriter
from lectures import SPEECH

from course_files import captions, picture
from stock import until
from support import read
from weakspot.app import upload_batches as uploads
from weakspot.app.upload_names import free_names
from weakspot.home.errors import Refusal
from weakspot.home.settings import settings_file
from web import beside, refusal

BATCH = "0123abcd"
NOTES = "# Cells\n\nOsmosis - movement of water across a membrane\n\nMitosis - division into two identical cells\n"


@pytest.fixture
def add(api):
    def add(files, **options):
        for name, data in files.items():
            assert api.put(f"/uploads/{BATCH}", params={"file": name}, content=data).is_success
        assert api.post("/subjects/s/adding", json={"batch": BATCH, **options}).json()["running"]
        until(lambda: not api.get("/subjects/s/adding").json()["running"])
        return api.get("/subjects/s/adding").json()

    return add


def kept(home):
    return [name.as_posix() for name in uploads.files_in(home / "s-uploads")]


def test_notes_and_decks_go_in_together_and_a_courses_data_is_not_taken_for_cards(add, home):
    job = add(
        {
            "bio/cells.md": NOTES,
            "bio/data.csv": "a,b\n1,2\n",
            "bio/bad.pdf": "no PDF",
            "words.csv": "chat,cat\nchien,dog\n",
        }
    )
    assert (job["added"], job["errors"]) == (4, [])
    assert [("bio/bad.pdf" in line, "bio/data.csv" in line) for line in job["lines"] if "bio/" in line] == [
        (True, False),
        (False, True),
    ]
    assert "use “First row” (under Import options)." in " ".join(job["lines"])
    assert read(home / "s.md").points["P1"].source == "bio/cells.md#L3"
    assert kept(home) == ["course/bio/bad.pdf", "course/bio/cells.md", "decks/words.csv"]
    assert not uploads.batch_folder(BATCH).exists()


def test_latex_comes_with_its_packages_and_a_row_shows_its_passage(add, api):
    job = add(
        {
            "bio/cells.tex": r"\usepackage{own} A \textbf{cell} is the smallest unit of \what.",
            "bio/own.sty": r"\newcommand{\what}{a living thing}",
        }
    )
    assert "own.sty" not in str(job["lines"])
    (source,) = api.get("/subjects/s/sources", params={"point": "P1"}).json()["sources"]
    assert source["place"] == "line 1" and "unit of a living thing" in str(source["passage"])
    assert "LaTeX, Jupyter, Quarto" in api.get("/formats").json()["words"]


def test_markdown_cards_come_with_their_pictures(add, api, home):
    add(
        {"art.md": "Q: Which colour is this?\n![](red.png)\nA: Red\n", "red.png": picture().read()},
        as_cards=True,
    )
    (shown,) = (home / "s-pictures").iterdir()
    assert (
        api.get("/subjects/s/picture", params={"file": f"s-pictures/{shown.name}"}).content
        == picture().read()
    )


def test_files_that_make_no_subject_are_explained_and_leave_nothing_behind(add, home):
    (error,) = add({"empty.md": " "})["errors"]
    assert (error.startswith("empty.md: it is empty"), [one.name for one in home.iterdir()]) == (
        True,
        [".weakspot"],
    )


def test_files_in_which_code_finds_no_point_are_kept_and_a_build_is_offered(add, home, model):
    job = add({"week1.vtt": captions("week1.vtt", SPEECH).read_text()})
    assert (job["added"], job["errors"], job["next"]["actions"]) == (0, [], ["build"])
    assert kept(home) == ["course/week1.vtt"]


def test_a_failure_puts_back_the_file_that_an_upload_replaced(home):
    old, batch = beside("s-uploads/a.md", "old"), beside("batch/a.md", "new").parent
    with pytest.raises(Refusal), uploads.moved_in(batch, uploads.files_in(batch), old.parent):
        assert old.read_text() == "new"
        raise Refusal("no-points", "")
    assert old.read_text() == "old"


def test_an_upload_is_not_moved_through_a_link(home, tmp_path):
    folder, batch = beside("s-uploads/a.md", "").parent, beside("batch/link/b.md", "new").parents[1]
    (folder / "link").symlink_to(tmp_path)
    with pytest.raises(Refusal, match="leads out"), uploads.moved_in(batch, uploads.files_in(batch), folder):
        pass
    assert not (tmp_path / "b.md").exists()


@pytest.mark.parametrize(
    "name", ["../a.md", "/a.md", "a/../../b.md", "..\\a.md", ".a.md", "a//b.md", "a\0.md", "", "a" * 300]
)
def test_an_uploads_name_cannot_leave_its_batch(api, home, name):
    assert refusal(api.put(f"/uploads/{BATCH}", params={"file": name}, content="x")) == (400, "bad-name")
    assert not home.exists()


@pytest.mark.parametrize(("batch", "code"), [("..", "bad-name"), (BATCH, "no-material")])
def test_a_batch_must_be_one_that_holds_uploads(api, batch, code):
    assert refusal(api.post("/subjects/s/adding", json={"batch": batch})) == (400, code)


def test_a_workbook_is_a_deck_unless_it_lies_in_a_courses_folder(add, home):
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        book.add_worksheet().write_row(0, 0, ["Bastille", 1789])
    assert add({"years.xlsx": data.getvalue(), "bio/data.xlsx": data.getvalue()})["added"] == 1
    (point,) = read(home / "s.md").points.values()
    assert (point.cue, point.answer, point.source[:11]) == ("Bastille", "1789", "years.xlsx#")


def test_a_refusal_names_a_file_as_it_was_uploaded(add):
    (error,) = add({"words.csv": 'chat,"cat\nchien,dog\n'})["errors"]
    assert error.startswith("words.csv, line 1: a quote opens a cell")


def test_a_column_whose_name_looks_like_an_option_brings_no_advice_about_options(add):
    job = add({"words.csv": "Question,Answer,see --also\nchat,cat,x\n"})
    assert "“see --also”" in " ".join(job["lines"])
    assert "Import options" not in " ".join(job["lines"])


def test_damaged_settings_are_reported_and_the_files_still_go_in(add, home):
    settings_file().parent.mkdir(parents=True, exist_ok=True)
    settings_file().write_text("provider = [")
    job = add({"cells.md": NOTES})
    assert (job["added"], len(job["errors"]), job["next"]["actions"]) == (2, 1, ["model"])
    assert kept(home) == ["course/cells.md"]


WEEK_2 = "# Genes\n\nAllele - one form of a gene\n\nLocus - the place of a gene on a chromosome\n"


def test_a_file_is_kept_beside_another_of_its_name_and_an_empty_one_replaces_nothing(add, home):
    add({"notes.md": NOTES})
    first, *_, last = add({"notes.md": WEEK_2, "bad.pdf": "no PDF"})["lines"]
    assert (first, "notes.md is kept as notes (2).md" in last) == ("2 new points from 1 file.", True)
    assert add({"notes.md": "\n"}, replace=True)["errors"] == ["notes.md: it is empty, so it was not added"]
    assert kept(home) == ["course/bad.pdf", "course/notes (2).md", "course/notes.md"]
    assert [(row.source, row.status) for row in read("s").points.values()] == [
        (f"{name}.md#L{line}", ()) for name in ("notes", "notes (2)") for line in (3, 5)
    ]


def test_a_file_that_the_learner_replaces_is_set_aside(add, home):
    beside("s-uploads/course/notes.md", NOTES)
    assert add({"notes.md": WEEK_2}, replace=True)["added"] == 2
    assert [(home / "s-uploads" / name).read_text() for name in kept(home)] == [WEEK_2, NOTES]


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ({"a.md": "first", "b.md": "new"}, ["a.md", "b.md"]),
        ({"a.md": "second"}, ["a (2).md"]),
        ({"a.md": "third", "a (3).md": "new"}, ["a (3).md", "a (4).md"]),
        ({"b.md": "![](a.png)", "a.png": "second"}, ["upload (2)/a.png", "upload (2)/b.md"]),
    ],
)
def test_the_same_file_is_kept_once_and_a_picture_stays_with_the_notes_that_show_it(home, files, names):
    for name, text in {"a.md": "first", "a (2).md": "second", "a.png": "first"}.items():
        beside(f"kept/{name}", text)
    for name, text in files.items():
        beside(f"batch/{name}", text)
    free = free_names(home / "batch", uploads.files_in(home / "batch"), home / "kept")
    assert sorted(name.as_posix() for name in free.values()) == names


def test_a_deck_that_cannot_be_read_cancels_no_other(add, home):
    job = add({"a.apkg": "no deck", "b.csv": "chat,cat\nchien,dog\n", "c.csv": "", "d.csv": 'a,"b\nc,d\n'})
    assert (job["added"], [error[:5] for error in job["errors"]]) == (2, ["c.csv", "a.apk", "d.csv"])
    assert kept(home) == ["decks/b.csv"]
    assert add({"b.csv": "chat,cat\nchien,dog\nloup,wolf\n"})["added"] == 1


def test_only_a_file_of_the_same_format_replaces_an_upload_and_it_takes_that_name(add, home):
    add({"bio/cells.md": NOTES})
    newer = NOTES + "\nDiffusion - spreading from high to low concentration\n"
    refused = add({"later.txt": newer}, replacing="course/bio/cells.md")
    assert refused["errors"] == ["only another .md file can replace bio/cells.md"]
    assert add({"later.MD": newer}, replacing="course/bio/cells.md")["added"] == 1
    assert (home / "s-uploads/course/bio/cells.md").read_text() == newer


def test_a_file_that_is_uploaded_again_is_not_credited_with_the_points_of_the_others(add):
    beside("s-uploads/course/week2.md", WEEK_2)
    add({"week1.md": NOTES})
    assert add({"week1.md": NOTES})["lines"] == ["0 new points from 1 file."]
