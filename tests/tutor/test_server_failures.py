"""A cut prompt, a busy server and an error are each told for what they are."""

import json
import time
from email.utils import formatdate

import pytest

from model_server import Raw, changed, error, said
from small_tasks import YES, failure, word


def counting(read, server="", cached=0):
    counts = {"prompt_tokens": read, "prompt_tokens_details": {"cached_tokens": cached}}
    return lambda call: changed(said(call, YES), usage=counts, system_fingerprint=server)


@pytest.mark.parametrize(
    ("text", "read", "server"),
    [
        pytest.param("cell " * 6000, 4096, "", id="to the context"),
        pytest.param("cell " * 3500, 2050, "", id="to half of it"),
        pytest.param("细胞膜" * 2000, 2050, "", id="text without spaces"),
        pytest.param("cell " * 3500, 4095, "fp_ollama", id="by a little"),
        pytest.param("cell " * 6000, 2502, "fp_ollama", id="an unusual context"),
    ],
)
def test_a_reply_to_a_truncated_prompt_is_a_failure_that_names_the_fix(model, text, read, server):
    model.replies["word"] = counting(read, server)
    failed = failure(text)
    assert f"context is too small, so it read only {read:,} tokens" in str(failed)
    assert "OLLAMA_CONTEXT_LENGTH" in str(failed)
    assert (failed.is_too_large, failed.is_about_the_reply, len(model.calls)) == (True, True, 1)


@pytest.mark.parametrize(
    ("words", "reply"),
    [
        pytest.param(6000, {"word": "yes"}, id="the stand-in's fixed figure"),
        pytest.param(6000, lambda call: changed(said(call, YES), usage=None), id="no usage"),
        pytest.param(6000, counting(None), id="no count"),
        pytest.param(6000, counting(1, "fp_ollama"), id="all cached"),
        pytest.param(6000, counting(2500), id="partly cached, and it does not say"),
        pytest.param(6000, counting(2048, cached=4000), id="partly cached, and it says"),
        pytest.param(2000, counting(2050, "fp_ollama"), id="as long as a cut one, by chance"),
        pytest.param(6000, counting(6100, "fp_ollama", cached=6000), id="read in full"),
    ],
)
def test_a_count_that_shows_no_cut_raises_no_alarm(model, words, reply):
    model.replies["word"] = reply
    assert word("cell " * words) == "yes"


@pytest.mark.parametrize(
    "reply",
    [
        lambda call: said(call, '{"wo', "max_tokens" if "output_config" in call.body else "length"),
        lambda call: said(call, '{"wo', "model_context_window_exceeded"),
        error(400, "prompt is too long: 9 tokens > 8"),
        error(400, "Too much.", code="context_length_exceeded"),
        error(400, "Too much.", type="exceed_context_size_error"),
        error(400, "max_completion_tokens is more than the context length leaves"),
        error(429, "Request too large for your tokens a minute"),
        Raw(200, b'{"error": "It is loaded with a context length of 4096."}'),
        Raw(413, b"<html>"),
    ],
)
def test_what_does_not_fit_is_too_large_and_not_worth_a_wait(either, reply):
    either.replies["word"] = reply
    failed = failure()
    assert (failed.is_too_large, failed.is_about_the_reply, failed.retry_seconds) == (True, True, None)
    assert len(either.calls) == 1


def busy(status, retry_after):
    return Raw(status, b"{}", (("Retry-After", retry_after),))


@pytest.mark.parametrize(
    ("reply", "seconds"),
    [
        (busy(429, "17"), 17),
        (busy(503, "0.5"), 0.5),
        (lambda _: busy(429, formatdate(time.time() + 600, usegmt=True)), pytest.approx(600, abs=20)),
        *((busy(429, odd), 5) for odd in ("soon", "-1", "nan", "inf")),
        (Raw(529), 5),
        (error(200, "Busy", code=429), 5),
        (error(200, "Busy", type="overloaded_error"), 5),
        (busy(500, "17"), None),
        (error(400, "No"), None),
    ],
)
def test_only_a_busy_server_gives_a_time_to_wait_and_nothing_waits_for_it(either, reply, seconds):
    either.replies["word"] = reply
    failed = failure()
    assert (failed.retry_seconds, failed.is_too_large, len(either.calls)) == (seconds, False, 1)


@pytest.mark.parametrize("field", ["type", "code"])
def test_a_spent_quota_is_no_rate_limit(either, field):
    either.replies["word"] = error(429, "Pay up.", **{field: "insufficient_quota"})
    failed = failure()
    assert (str(failed), failed.retry_seconds) == ("the account has no credit left", None)


@pytest.mark.parametrize(
    "body",
    [
        {"error": "No model"},
        {"error": {"message": "No model"}},
        {"choices": [{"error": {"message": "No model"}}]},
    ],
)
def test_an_error_under_status_200_is_given_in_the_server_s_words(either, body):
    either.replies["word"] = Raw(200, json.dumps(body).encode())
    failed = failure()
    assert (str(failed), failed.is_about_the_reply) == ("its server reported an error (No model)", False)


def test_an_empty_error_field_is_no_error(either):
    either.replies["word"] = lambda call: changed(said(call, YES), error=None)
    assert word() == "yes"
