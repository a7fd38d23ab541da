import os
import random
import sqlite3
import subprocess
import sys
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta, timezone

import pytest

from support import AT, due_row, new_rows, text_of, turn, write
from weakspot.app.progress import progress_report
from weakspot.home.places import find_subject
from weakspot.trackers.model import RIGHT, SIGNS
from weakspot.writer import history, history_cache, history_database
from weakspot.writer.changes import state_in
from weakspot.writer.records import EVERY_POINT, MOVED, RESET, Change, Record, Snapshot, encode

SEEDS = 300 if os.environ.get("HYPOTHESIS_PROFILE") == "long" else 6
POINTS = ["P1", "P2", "P3", "P4"]
NAMES = ["history.jsonl", "history-a.jsonl", "history-b.jsonl", "history-b (conflicted copy).jsonl"]
START, SINCE = datetime(2027, 3, 8, tzinfo=UTC), date(2027, 3, 9)


def new_subject():
    subject = find_subject(write(text_of(*map(due_row, range(1, 5)))))
    subject.make_state()
    return subject


def change_from(marks):
    return Change(Snapshot("", None, {"Marks": marks}), Snapshot("", None, {"Marks": marks + "✓"}))


def answer(n, at=f"{AT}:00+00:00", result="correct"):
    return Record(f"{n:04}", "P1", at, result, 0, change=change_from("✓"), saved="written", seconds=7)


def cache_of(subject):
    return subject.local / history_cache.FILE_NAME


def from_the_cache(subject):
    return {
        "hours": history_cache.by_hour(subject, SINCE),
        "answers": [history_cache.answers_to(subject, points) for points in (["P1"], POINTS[1:])],
        "named": history_cache.points_named(subject),
    }


def from_reading_everything(subject):
    def hour(record):
        return record.time.replace(minute=0, second=0, tzinfo=None)

    def totals(when):
        own = [one for one in answers if hour(one) == when]
        right, seconds = sum(one.result in RIGHT for one in own), sum(one.seconds for one in own)
        return when, len(own), right, seconds, [(one.point, one.result) for one in retests if one in own]

    answers = history.marked_answers(subject)
    counted = [one for one in answers if one.change and not one.probe and one.time.date() >= SINCE]
    retests = [
        one for one in sorted(counted, key=lambda one: one.id) if state_in(one.change.before).schedule.marks
    ]
    return {
        "hours": [*map(totals, sorted(set(map(hour, answers))))],
        "answers": [[one for one in answers if one.point in points] for points in (["P1"], POINTS[1:])],
        "named": {record.point for record in history.read(subject)},
    }


def any_record(chance, earlier):
    """At any time within three days, in any of three zones. Some are an earlier one, saved again."""
    zone = timezone(timedelta(hours=chance.choice([0, -8, 5.5])))
    at = (START + timedelta(minutes=30 * chance.randrange(144))).astimezone(zone).isoformat()
    plain = Record(f"{chance.getrandbits(48):x}", chance.choice(POINTS), at, None, 0, saved="practice")
    outcome = {
        "change": chance.choice([None, change_from(""), change_from("✗")]),
        "saved": chance.choice(["written", "written", "practice", "refused"]),
    }
    marked = replace(plain, result=chance.choice([*SIGNS]), seconds=chance.randrange(60), **outcome)
    some = chance.choices(earlier or [marked], k=3)
    return chance.choice(
        [
            *[marked] * 4,
            plain,
            replace(marked, probe=True),
            replace(plain, kind=RESET, point=chance.choice([EVERY_POINT, "P9"])),
            replace(plain, undoes=some[0].id, **outcome),
            replace(plain, kind=MOVED, words=" ".join(one.id for one in some)),
            some[0],
            replace(some[0], **outcome),
        ]
    )


def upset(chance, subject, file):
    """One thing that a sync tool, a crash or a learner may do."""
    data, cache = file.read_bytes(), cache_of(subject)
    kept = cache.read_bytes() if cache.exists() else b""
    lines = data.splitlines(keepends=True)
    chance.choice(
        [
            lambda: file.write_bytes(b"".join(chance.sample(lines, len(lines)))),
            lambda: file.write_bytes(data.replace(b'"weak"', b'"easy"').replace(b'"P2"', b'"P3"', 1)),
            lambda: file.write_bytes(b"".join(lines[: len(lines) // 2])),
            lambda: file.write_bytes(data[: -chance.choice([1, 20])]),
            lambda: file.write_bytes(data.replace(b"\n", b"\r\n")),
            lambda: file.replace(subject.state / chance.choice(NAMES)),
            lambda: (subject.state / chance.choice(NAMES)).write_bytes(data),
            file.unlink,
            lambda: cache.unlink(missing_ok=True),
            lambda: cache.write_bytes(kept[: len(kept) // 2]),
            lambda: cache.write_bytes(kept[:4096] + chance.randbytes(len(kept))),
            lambda: cache.write_bytes(b"no database " * 100),
        ]
    )()


@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_cache_always_gives_what_reading_everything_would(seed, monkeypatch):
    monkeypatch.setattr(history_database, "_LINES_AT_ONCE", 4)
    chance, subject, made = random.Random(seed), new_subject(), []
    for _ in range(16):
        file = subject.state / chance.choice(NAMES)
        made += (new := [any_record(chance, made) for _ in range(chance.randint(1, 6))])
        data = b"".join(encode(record) + b"\n" for record in new)
        cut = chance.choice([len(data)] * 4 + [len(data) - 1, chance.randrange(len(data))])
        for part in filter(None, (data[:cut], data[cut:])):  # a file may arrive in two pieces
            with file.open("ab") as stream:
                stream.write(part)
            assert from_the_cache(subject) == from_reading_everything(subject)
        if chance.random() < 0.4:
            upset(chance, subject, file)
            assert from_the_cache(subject) == from_reading_everything(subject)


def test_only_new_lines_are_decoded_even_if_a_sync_tool_puts_a_longer_file_in_place(monkeypatch):
    subject, decoded, real = new_subject(), [], history.decode
    history.append(subject, *map(answer, range(50)))
    history_cache.by_hour(subject)
    monkeypatch.setattr(history, "decode", lambda line, *how: decoded.append(line) or real(line, *how))
    (longer := subject.state / "arriving").write_bytes(
        subject.history.read_bytes() + encode(answer(50)) + b"\n"
    )
    longer.replace(subject.history)
    for _ in range(2):
        assert history_cache.by_hour(subject) == [(datetime(2027, 3, 10, 12), 51, 51, 357, [])]
    assert len(decoded) == 1


def test_a_history_that_arrives_empty_is_not_mistaken_for_another():
    subject = new_subject()
    (late := subject.state / "history-a.jsonl").touch()
    (subject.state / "history-b.jsonl").write_bytes(encode(answer(1)) + b"\n")
    history_cache.points_named(subject)
    late.write_bytes(encode(answer(2)) + b"\n")
    assert history_cache.answers_to(subject, ["P1"]) == [answer(1), answer(2)]


def test_a_damaged_cache_is_made_again():
    history.append(subject := new_subject(), answer(1))
    cache_of(subject).write_bytes(b"no database " * 100)
    assert [history_cache.points_named(subject) for _ in range(2)] == [{"P1"}] * 2
    assert cache_of(subject).read_bytes().startswith(b"SQLite")


def test_a_dry_run_neither_makes_the_cache_nor_changes_it():
    history.append(subject := new_subject(), answer(1))
    assert (history_cache.points_named(subject, dry_run=True), cache_of(subject).exists()) == ({"P1"}, False)
    history_cache.points_named(subject)
    history.append(subject, replace(answer(2), point="P2"))
    before = cache_of(subject).read_bytes()
    assert history_cache.points_named(subject, dry_run=True) == {"P1", "P2"}
    assert cache_of(subject).read_bytes() == before


def test_a_change_of_day_starts_moves_the_answers_that_the_cache_holds():
    def days():
        _, stats, trends = progress_report(subject, at=AT)
        return [day.answers for day in stats.days[-2:]], [day.right for day in trends.activity[-2:]]

    history.append(subject := new_subject(), answer(1, "2027-03-10T03:59:00+05:30"))
    assert days() == ([1, 0], [1, 0])
    subject.file.write_bytes(b"---\nday-starts: 3\n---\n" + subject.file.read_bytes())
    assert days() == ([0, 1], [0, 1])


@pytest.mark.parametrize("has_a_cache", [False, True])
def test_a_state_folder_that_can_not_be_written_gives_the_same_figures(has_a_cache, monkeypatch):
    def read_only(place, *arguments, **options):  # a folder's mode would not stop root
        return real(
            place if place == ":memory:" else f"{place.as_uri()}?mode=ro", *arguments, uri=True, **options
        )

    def refuse(_):
        raise PermissionError

    real, subject = sqlite3.connect, new_subject()
    history.append(subject, answer(1))
    if has_a_cache:
        history_cache.points_named(subject)
    history.append(subject, answer(2, result="missed"))
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", read_only)
        patch.setattr("pathlib.Path.unlink", refuse)
        assert history_cache.by_hour(subject) == [(datetime(2027, 3, 10, 12), 2, 1, 14, [])]


def test_two_processes_at_once_take_in_each_answer_once():
    history.append(subject := new_subject(), *map(answer, range(1500)))
    script = (
        "import sys; from weakspot.home.places import find_subject; from weakspot.writer import history_cache;"
        "print(flush=True); input(); print(history_cache.by_hour(find_subject(sys.argv[1]))[0].answers)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    both = [subprocess.Popen([sys.executable, "-c", script, subject.path], **pipes) for _ in range(2)]
    for process in both:
        process.stdout.readline()
    for process in both:
        process.stdin.write(b"\n")
        process.stdin.flush()
    assert [int(process.communicate()[0]) for process in both] == [1500, 1500]
    assert cache_of(subject).exists()
    assert from_the_cache(subject) == from_reading_everything(subject)


def test_a_scripted_turn_makes_no_cache():
    subject = find_subject(path := write(text_of(*new_rows(3))))
    turn("start", path)
    turn("answer", path, "words", "--result", "correct")
    turn("start", path)
    assert history.files(subject)
    assert not cache_of(subject).exists()
