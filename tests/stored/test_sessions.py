"""Sessions that were left open in format 1, which stored small records as lists. Never change those files."""

import json
import shutil
from pathlib import Path

import pytest

from support import AT, marks
from weakspot import session
from weakspot.home import Refusal
from weakspot.home.places import find_subject
from weakspot.session import storage

FROZEN = Path(__file__).with_name("format-1-sessions")


def left_open(name):
    subject = find_subject(Path(shutil.copy(FROZEN / f"{name}.md", Path.cwd())))
    subject.state.mkdir(parents=True)
    shutil.copy(FROZEN / f"{name}.json", subject.state / "session.json")
    return find_subject(subject)


def test_an_exercise_goes_on_at_its_open_step():
    subject = left_open("exercise")
    exercise = session.start(subject.path, at=AT).question.exercise
    assert (exercise.answers, "£18,620" in exercise.wording) == (["3"], True)
    assert storage.load(subject).steps[0].question.work.marks[0].finding == "wrong"


def test_a_mock_still_holds_its_answers():
    path = left_open("mock").path
    assert session.start(path, at=AT).question.number == 3
    assert session.end(path, at=AT).question.words == "first words"


def test_a_shuffled_session_keeps_the_lines_that_were_ticked():
    reply = session.start(left_open("ticked").path, at=AT)
    assert (reply.shuffled, reply.key.findings, reply.key.why) == (True, ["met", "missing", "met"], [])


def test_a_written_question_keeps_its_verdict_and_its_probes():
    (subject := left_open("written")).pool.mkdir()
    path = subject.path
    key = session.start(path, at=AT).key
    assert (key.suggested, key.why[1]) == ("missed", "Named the newest")
    assert session.mark(path, "correct", at=AT).question.text.startswith("With rising prices")
    assert marks(path) == {"P1": "✓✓"}


@pytest.mark.parametrize("name", ["exercise", "mock", "ticked", "written"])
def test_it_is_stored_again_by_name_and_read_back_the_same_in_any_order(name):
    subject = left_open(name)
    session.start(subject.path, at=AT)
    before = storage.load(subject)
    stored = json.loads(subject.session.read_bytes())
    assert (stored["format"], stored["open"]["pick"]["point"]) == (2, before.open.pick.point)
    subject.session.write_text(json.dumps(stored, sort_keys=True), encoding="utf-8")
    assert storage.load(subject) == before


def test_a_session_of_a_later_format_is_refused_and_left_alone():
    subject = left_open("mock")
    subject.session.write_bytes(b'{"format": 3}')
    with pytest.raises(Refusal, match="a newer Weakspot"):
        session.start(subject.path, at=AT)
    assert subject.session.read_bytes() == b'{"format": 3}'
