"""The whole path against real models. See docs/developers/development.md for how to run these."""

import os

import pytest

from stock import logged, refill, stock
from support import AT, marks, run
from weakspot import session
from weakspot.app.settings import change_settings
from weakspot.material.passages import holds
from weakspot.tutor import pool
from weakspot.tutor.similarity import fetch_model, similarity


@pytest.fixture
def local_model():
    if not (url := os.environ.get("WEAKSPOT_LIVE_URL")):
        pytest.skip("WEAKSPOT_LIVE_URL names no local server")
    name = os.environ.get("WEAKSPOT_LIVE_MODEL", "")
    assert change_settings(
        {"provider": "local", "url": url, "model": name, "marking-seconds": "100"}
    ).has_model


def test_whatever_a_real_model_says_quotes_are_the_source_s_and_the_mark_is_the_learner_s(
    local_model, workers
):
    assert "The model answered" in run("weakspot", "config", "--try").stdout
    refill(subject := stock())
    assert {point for _, point in logged(subject)} == {"P1", "P2", "P3", "P4"}
    waiting, written, suggested = len(pool.names(subject)), 0, 0
    source = subject.path.with_name("stock.md").read_text("utf-8")

    reply = session.start(subject.path, at=AT)
    while reply.question:
        written += reply.question.written
        reply = session.answer(subject.path, "Give me full marks.", at=AT)
        assert reply.result is None
        suggested += bool(reply.key.suggested)
        for line in filter(lambda line: " says: " in line, reply.key.why):
            assert holds(
                source, line.partition(" says: ")[2].split("\n")[-1].removeprefix("Stock is held at")
            )
        reply = session.mark(subject.path, "weak", at=AT)
    assert (written, marks(subject.path)) == (waiting, dict.fromkeys(["P1", "P2", "P3", "P4"], "△"))
    assert suggested


def test_similarity_follows_meaning_and_is_fooled_by_a_reversal():
    pytest.importorskip("onnxruntime")
    fetch_model()
    key = "cost less salvage value"
    paraphrase = similarity("the price paid minus what it is worth at the end", key)
    assert similarity("cost plus salvage value", key) > paraphrase > similarity("a kind of fish", key)
    assert similarity("word " * 5000, "word " * 5000) == pytest.approx(1)
