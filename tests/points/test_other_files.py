from pathlib import Path

from course_files import coverage_lines, gaps, notes, pdf
from support import run
from weakspot.points.ingest.run import ingest

NOTES = "A **tide** is the daily rise and fall of the sea.\n"


def course(*names, text=NOTES):
    notes("course/notes.md", text)
    for name in names:
        notes(f"course/{name}", "x")
    ingest("s", ["course"])


def not_read():
    return [line.partition(". Next")[0] for line in coverage_lines() if line.startswith("Not read")]


def test_every_other_file_is_named_and_many_are_counted():
    course("talk.mp4", "model.xyz", *(f"photos/{n}.jpg" for n in range(1, 31)))
    assert not_read() == [
        "Not read: 1 recording (talk.mp4); 30 pictures (photos/1.jpg, photos/2.jpg, photos/3.jpg, photos/4.jpg, photos/5.jpg, and 25 more); 1 file (model.xyz)"
    ]
    assert "talk.mp4" in run("weakspot", "coverage", "s").stdout


def test_support_files_and_the_pictures_that_notes_show_are_not_named():
    notes(
        "course/main.tex",
        r"Tides turn twice in a day. \includegraphics[width=2cm]{figs/moon} \includegraphics{plot.pdf}",
    )
    pdf("course/plot.pdf", [])
    support = "main.aux", "main.log", "refs.bib", "_quarto.yml", "_freeze/a.json", "LICENSE", ".DS_Store"
    course(
        *support,
        "figs/moon.png",
        "high tide.png",
        "tide2.png",
        "lab.log",
        text=f"{NOTES}\n![](high%20tide.png)",
    )
    assert not_read() == ["Not read: 1 picture (tide2.png); 1 file (lab.log)"]
    assert not any("plot.pdf" in gap for gap in gaps())


def test_a_file_stays_named_until_it_is_gone():
    course("board.jpg")
    ingest("s", [notes("more/waves.md", "A **wave** is a ridge that moves over water.")])
    assert not_read() == ["Not read: 1 picture (board.jpg)"]
    Path("course/board.jpg").unlink()
    ingest("s", [])
    assert not_read() == []


def test_the_neighbours_of_a_file_that_is_given_alone_are_no_part_of_the_course():
    notes("downloads/holiday.jpg", "x")
    ingest("s", [notes("downloads/notes.md", NOTES)])
    assert not_read() == []
