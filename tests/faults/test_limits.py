"""Input far past each stated limit is refused by name, by a process with little memory and time to spare."""

import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from course_files import deck, notes, pdf
from exercises import VAN, one_step
from support import SCRIPTS

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")

MIB = 2**20
CAP_MIB, CAP_SECONDS = 400, 20  # of address space, and of processor time


def capped(*arguments, stdin=subprocess.DEVNULL):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (CAP_MIB * MIB,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (CAP_SECONDS,) * 2)

    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run(
        [SCRIPTS / "weakspot", *arguments],
        preexec_fn=cap,
        stdin=stdin,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    return done.stdout + done.stderr, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def hollow(name):
    """Four GiB that take no room on the disk."""
    with notes(name, "").open("wb") as file:
        file.truncate(4096 * MIB)


def claiming(name, part, mib):
    """A zip whose directory says that it unpacks to this much."""
    with zipfile.ZipFile(name, "w") as archive:
        archive.writestr(part, "x")
        archive.filelist[0].file_size = mib * MIB


def with_slides(name, number):
    """One slide, listed many times."""
    with zipfile.ZipFile(deck("one.pptx", ["A"])) as one, zipfile.ZipFile(name, "w") as many:
        for part in one.namelist():
            before, _, after = one.read(part).partition(b"<p:sldIdLst>")
            slide = after.partition(b"</p:sldIdLst>")[0]
            many.writestr(part, before + b"<p:sldIdLst>" + slide * number + after if after else before)


def test_a_course_file_past_a_limit_is_refused_under_the_cap(figure):
    causes = {f"a.{kind}": "it is over 20 MiB" for kind in ("md", "txt", "html", "vtt", "exercise.toml")}
    causes |= {f"a.{kind}": "it is over 300 MiB" for kind in ("pdf", "pptx", "docx")}
    for name in causes:
        hollow(f"n/{name}")
    for kind in ("pptx", "docx"):
        claiming(f"n/video.{kind}", "media/a.mp4", 601)
        claiming(f"n/text.{kind}", "a.xml", 590)
        causes |= {
            f"video.{kind}": "it unpacks to over 600 MiB",
            f"text.{kind}": "its text unpacks to over 60 MiB",
        }
    pdf("n/pages.pdf", *[[]] * 3001)
    with_slides("n/slides.pptx", 100_000)
    causes |= {"pages.pdf": "it has over 3,000 pages", "slides.pptx": "it has over 3,000 slides"}
    said, seconds = capped("ingest", "s", "n")
    assert [
        name for name, cause in causes.items() if f"{name}: {cause}, which is the limit" not in said
    ] == []
    figure(
        f"Limits: {len(causes)} course files refused in {seconds:.1f} s of processor time, under {CAP_MIB} MiB"
    )


def test_an_exercise_past_a_limit_is_refused_under_the_cap(figure):
    steps = "".join(f'[[step]]\nname = "s{n}"\nask = "A"\nformula = "1"\n' for n in range(300))
    texts = {
        "over 20,000 letters": VAN + "#" * 19 * MIB,
        "give it 1 to 30": one_step("1", steps),
        "from 1 to 400": one_step("1", '[schedule]\nyear = "1 to 1e12"\nleft = "year"'),
        "over 500 letters": one_step("1+" * 9000 + "1"),
        "within ±1000": one_step("9^9^9^9"),
        "between 10^-100 and 10^100": one_step("((1e99^999)^999)^999"),
        "nested too deeply": one_step("(" * 200 + "1" + ")" * 200),
    }
    for number, text in enumerate(texts.values()):
        notes(f"n/{number}.exercise.toml", text)
    said, seconds = capped("ingest", "s", "n")
    lines = said.split("\n")[: len(texts)]
    assert [cause for cause, line in zip(texts, lines, strict=True) if cause not in line] == []
    figure(
        f"Limits: {len(texts)} exercises refused in {seconds:.1f} s of processor time, under {CAP_MIB} MiB"
    )


def test_a_tracker_too_large_for_memory_is_named():
    hollow("big.md")
    assert capped("check", "./big.md")[0].startswith(
        "big.md:1: the file is too large for this computer's memory"
    )


def test_an_answer_too_large_for_memory_is_refused():
    hollow("big.txt")
    with Path("big.txt").open("rb") as words:
        assert "memory ran out" in capped("turn", "answer", "s", "-", stdin=words)[0]
