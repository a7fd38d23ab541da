"""The real SDK and the real local client, against a server that misbehaves."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from model_server import TOKENS_A_CALL, Raw, model_server, said
from stock import findings, stock
from support import AT, marks, records, run
from weakspot import session
from weakspot.app.settings import change_settings
from weakspot.home.settings import load_settings
from weakspot.session import storage
from weakspot.tutor import usage

KEY = "sk-ant-test-0123456789"
pytestmark = pytest.mark.usefixtures("workers")


@pytest.fixture(params=["anthropic", "local"])
def either(request, model, monkeypatch):
    monkeypatch.setenv("STUDY_KEY", KEY)
    change_settings(
        {"provider": request.param, "url": model.url, "key-variable": "STUDY_KEY", "agreed": ["127.0.0.1"]}
    )
    model.replies["findings"] = findings("met")
    return model


def answered(words="the first in go first"):
    subject = stock()
    session.start(subject.path, at=AT)
    return subject, session.answer(subject.path, words, at=AT)


def test_a_mark_takes_one_call_and_its_tokens_are_counted(either):
    subject, reply = answered()
    assert (reply.result, reply.saved, marks(subject.path)) == ("correct", "written", {"P1": "✓"})
    assert [call.job for call in either.calls] == ["findings", "probe"]  # the second fails, and costs nothing
    assert usage.tokens_today() == TOKENS_A_CALL
    assert f"has used {TOKENS_A_CALL} of today's 300,000 tokens" in session.end(subject.path, at=AT).say


def test_anthropic_is_sent_only_what_its_models_accept(model, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    monkeypatch.setenv("ANTHROPIC_BASE_URL", f"{model.url}/elsewhere")
    change_settings({"provider": "anthropic", "url": model.url, "agreed": ["127.0.0.1"]})
    answered()
    (call,) = model.calls
    assert (call.path, call.headers["authorization"]) == ("/v1/messages", f"Bearer {KEY}")
    assert call.body.keys() == {"model", "max_tokens", "system", "messages", "output_config"}
    assert call.body["messages"][-1]["role"] == "user"
    assert call.schema["additionalProperties"] is False


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/"])
def test_a_local_address_works_with_or_without_v1(model, path):
    change_settings({"url": model.url + path})
    answered()
    assert [(call.path, call.headers.get("authorization")) for call in model.calls] == [
        ("/v1/chat/completions", None)
    ]


def stopped(anthropic, local):
    return lambda call: said(
        call, json.dumps(findings("met")), anthropic if "output_config" in call.body else local
    )


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Raw(429, b"{}", (("Retry-After", "3600"),)), "its rate limit was reached"),
        (Raw(401, b"{}"), "the key was not accepted"),
        (Raw(529, b'{"error": {"message": "Over\\nloaded"}}'), "its server answered 529 (Over loaded)"),
        (
            Raw(400, b'{"error": {"message": "bad key %s"}}' % KEY.encode()),
            "its server answered 400 (bad key [the key])",
        ),
        (Raw(502, b"<html>"), "its server answered 502"),
        (
            Raw(200, b"<html>Log in to the wifi</html>", (("Content-Type", "text/html"),)),
            "its reply was malformed",
        ),
        (Raw(200, b"{}"), "its reply was malformed"),
        (Raw(200, b"[1]"), "its reply was malformed"),
        (Raw(200, b""), "its reply was malformed"),
        (Raw(200, b"[" * 10_000), "its reply was malformed"),
        (Raw(500, b"[" * 10_000), "its server answered 500"),
        (Raw(200, b'{"choices": [{}], "usage": {"total_tokens": 1e999}}'), "its reply was malformed"),
        (stopped("refusal", "content_filter"), "it refused"),
        (stopped("max_tokens", "length"), "its reply was cut off"),
        (stopped("schema_enforcement_failed", "tool_calls"), "its reply was malformed"),
        (lambda call: said(call, "That is correct!"), "its reply was malformed"),
        ({"result": "correct"}, "its reply was malformed"),
        (findings(), "its reply was malformed"),
        (findings("met", "met"), "its reply was malformed"),
        (findings("full marks"), "its reply was malformed"),
    ],
)
def test_a_failure_leaves_the_mark_to_the_learner_after_one_call(either, home, reply, cause):
    either.replies["findings"] = reply
    subject, reply = answered()
    assert reply.notes == [f"The model did not mark this: {cause}. Your answer is saved; mark it yourself."]
    assert (reply.key.answer, reply.result, len(either.calls)) == ("the oldest goods are sold first", None, 1)
    assert session.mark(subject.path, "weak", at=AT).saved == "written"
    assert records(subject.path)[0].words == "the first in go first"
    assert not [
        file for file in home.parent.rglob("*") if file.is_file() and KEY.encode() in file.read_bytes()
    ]


@pytest.mark.parametrize("how", ["silent", "trickling"])
def test_a_slow_model_is_given_up_on(either, how):
    change_settings({"marking-seconds": "1"})
    either.seconds["findings"] = 600 * (how == "silent")
    either.replies["findings"] = lambda call: said(call, json.dumps(findings("met")))._replace(
        seconds_a_byte=0.5
    )
    assert "it took over 1 second." in answered()[1].notes[0]


def test_a_server_that_is_down_is_named(either):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}"
        change_settings({"url": url})
        assert f"nothing answered at {url}" in answered()[1].notes[0]


def test_an_address_that_the_client_cannot_parse_is_named(either):
    change_settings({"url": "http://127.0.0.999"})
    change_settings({"agreed": ["127.0.0.999"]})
    assert "http://127.0.0.999 is not an address" in answered()[1].notes[0]


@pytest.mark.parametrize(
    ("name", "value"), [("ALL_PROXY", "gopher://me:SECRET@127.0.0.1"), ("SSL_CERT_FILE", "gone.pem")]
)
def test_a_proxy_or_certificates_that_cannot_be_used_are_named(either, monkeypatch, name, value):
    monkeypatch.setattr("weakspot.home.settings.Settings.is_on_this_machine", False)
    for variable in ("no_proxy", "NO_PROXY", "all_proxy"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv(name, value)
    note = answered()[1].notes[0]
    assert ("named in the environment can't be used" in note, "SECRET" in note, either.calls) == (
        True,
        False,
        [],
    )


def test_a_negative_count_gives_back_none_of_the_cap(either):
    def reply(call):
        raw = said(call, json.dumps(findings("met")))
        return raw._replace(body=raw.body.replace(b'_tokens": ', b'_tokens": -'))

    either.replies["findings"] = reply
    assert (answered()[1].result, usage.tokens_today() > 0) == ("correct", True)


def test_a_redirect_is_not_followed(either):
    with model_server() as other:
        either.replies["findings"] = lambda call: Raw(307, b"", (("Location", other.url + call.path),))
        assert "its server answered 307" in answered()[1].notes[0]
        assert not other.calls


def test_a_missing_key_is_named_and_nothing_is_sent(either, monkeypatch):
    monkeypatch.delenv("STUDY_KEY")
    assert "there is no key in STUDY_KEY" in answered()[1].notes[0]
    assert (either.calls, usage.tokens_today()) == ([], 0)


def test_the_case_of_a_finding_may_drift(either):
    either.replies["findings"] = {"findings": [{"criterion": "c1", "finding": "Met"}], "mistake": ""}
    assert answered()[1].result == "correct"


def test_the_answer_is_on_disk_before_the_model_is_called(model):
    subject, seen = stock(), []
    model.replies["findings"] = lambda _: seen.append(storage.load(subject).open.words) or findings("met")
    answered()
    assert seen == ["the first in go first"]


def test_no_call_is_made_past_the_day_s_cap(model):
    model.replies["findings"] = findings("met")
    change_settings({"daily-tokens": "5000"})
    assert usage.reserve(4900, 5000)
    assert "pass today's cap of 5,000" in answered()[1].notes[0]
    assert not model.calls


def test_calls_at_one_moment_keep_to_the_cap():
    with ThreadPoolExecutor(8) as threads:
        assert sum(threads.map(lambda _: usage.reserve(100, 1000), range(40))) == 10


def test_a_key_in_the_environment_turns_no_model_on(monkeypatch):
    with model_server() as model:
        monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
        monkeypatch.setenv("ANTHROPIC_BASE_URL", model.url)
        assert answered()[1].key
        assert not model.calls


def test_nothing_is_sent_until_the_learner_agrees(model, monkeypatch, workers):
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    model.replies["ready"] = {"ready": True}
    subject = stock()
    assert "until you agree" in run("weakspot", "config", "provider", "anthropic", "url", model.url).stdout
    assert "until you agree to send material to 127.0.0.1" in session.start(subject.path, at=AT).say
    assert session.answer(subject.path, "the first in", at=AT).key
    assert "not agreed" in run("weakspot", "config", "--try").stderr
    assert run("weakspot", "pool", "refill", subject.path).returncode == 1
    assert run("weakspot", "ingest", "other", "course/stock.md").returncode == 0
    run("weakspot", "teach", subject.path, "P1", stdin="old ones\n\nnone\n")
    assert (model.calls, workers) == ([], [])

    assert "The model answered" in run("weakspot", "config", "--agree", "--try").stdout
    assert [call.data for call in model.calls] == [{}]
    run("weakspot", "config", "--withdraw")
    assert not load_settings().has_model
