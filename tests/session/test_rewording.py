"""Words are made last, and nothing reads them back: a session goes the same way whatever they say."""

import codecs

import pytest

from stock import findings, stock
from support import AT, marks, records, row
from weakspot import session
from weakspot.cli.study import views
from weakspot.dashboard.replies import reply_json
from weakspot.session import wording
from weakspot.skill.guidance import next_step
from web import elements
from web import subject as in_the_home_folder

pytestmark = pytest.mark.usefixtures("workers")


def garbled(words):
    if isinstance(words, str):
        return codecs.encode(words, "rot13")
    if hasattr(words, "text"):
        return words._replace(text=garbled(words.text))
    return [*map(garbled, words)]


def garble_every_sentence(monkeypatch):
    for name in wording.__all__:
        real = getattr(wording, name)
        monkeypatch.setattr(wording, name, lambda *args, real=real, **named: garbled(real(*args, **named)))


def play(path):
    """A model marks the first answer, and the learner undoes, overrules, voids, resumes and ends."""
    yield session.start(path, at=AT)
    yield session.answer(path, "the newest", at=AT)
    yield session.undo(path, at=AT)
    yield session.mark(path, "weak", at=AT)
    yield session.overrule(path, "correct", at=AT)
    yield session.void(path, last=True, at=AT)
    yield session.start(path, at=AT)
    yield session.start(path, review=True, at=AT)
    yield session.answer(path, "why is that?", at=AT)
    yield session.answer(path, "cost", result="missed", at=AT)
    yield session.skip(path, at=AT)
    yield session.end(path, at=AT)


def behaviour(subject, reply):
    """All that follows from a reply, but for its words."""
    question, step, page = reply.question, next_step(subject, reply), reply_json(reply)["view"]
    return {
        "question": question and (question.point, question.kind, question.number, question.undone),
        "mark": (reply.result, reply.saved, reply.progress, reply.offer, bool(reply.summary)),
        "notes": len(reply.notes),
        "assistant": (step.do, bool(step.show), [(call.when, call.tool) for call in step.calls]),
        "page": page["comparison"] and [line["finding"] for line in page["comparison"]["why"]],
        "terminal": reply.key and [{style for style, _ in line} for line in views._remarks(reply.key, 200)],
    }


def test_a_session_goes_the_same_way_with_every_sentence_garbled(model, monkeypatch, tmp_path):
    model.replies["findings"] = lambda _: findings("missing", mistake="Named the newest")

    def played(folder):
        (tmp_path / folder).mkdir()
        monkeypatch.chdir(tmp_path / folder)
        subject = stock()
        said, did = zip(
            *((reply.say, behaviour(subject, reply)) for reply in play(subject.path)), strict=True
        )
        return said, (did, marks(subject.path), [(one.point, one.result) for one in records(subject.path)])

    plain_words, as_written = played("plain")
    garble_every_sentence(monkeypatch)
    garbled_words, as_garbled = played("garbled")
    assert as_garbled == as_written
    assert not set(plain_words) & set(garbled_words)

    undone, overruled, resumed = (as_garbled[0][turn] for turn in (2, 4, 6))
    assert (undone["notes"], undone["page"], overruled["notes"]) == (1, ["missing", None], 0)
    assert resumed["assistant"][0].startswith("If the learner's last message answers this question")


def test_the_page_links_to_what_awaits_the_learner_whatever_the_sentences_say(monkeypatch):
    path = in_the_home_folder(row(1), row(2, status="unverified"), row(3, status="proposed"))
    garble_every_sentence(monkeypatch)
    notes = reply_json(session.start(path, at=AT))["view"]["notes"]
    links = [link.attributes for note in notes for link in elements(note, "a")]
    assert links == [{"data-tab": "unverified"}, {"data-tab": "proposals"}]
