"""The ways in which real servers differ, each played by the stand-in."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate
from enum import Enum

import pytest
from pydantic import BaseModel, Field

from model_server import TOKENS_A_CALL, Raw, changed, error, said
from weakspot.app.settings import change_settings
from weakspot.home.settings import load_settings
from weakspot.tutor import usage
from weakspot.tutor.failures import ModelFailure
from weakspot.tutor.model import ask, tokens_to_send
from weakspot.tutor.tasks import Task

YES = '{"word": "yes"}'


class Word(BaseModel):
    word: str


def task(text="", shape=Word, **options):
    return Task("marking", "Say a word.", {"text": text}, shape, lambda reply: reply.word, **options)


def word(*text, **options):
    return ask(load_settings(), task(*text, **options))


def failure(*text):
    with pytest.raises(ModelFailure) as raised:
        word(*text)
    return raised.value


def use(provider, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-test")
    change_settings({"provider": provider, "url": load_settings().url, "agreed": ["127.0.0.1"]})


@pytest.fixture(params=["anthropic", "local"])
def either(request, model, monkeypatch):
    use(request.param, monkeypatch)
    model.replies["word"] = {"word": "yes"}
    return model


def sent(model, name):
    return [call.body.get(name) for call in model.calls]


def reasoning_model(call):
    """Like OpenAI's, it objects to one field at a time."""
    if "max_tokens" in call.body:
        return error(400, "Send 'max_completion_tokens' in place of 'max_tokens'.", param="max_tokens")
    if call.body.get("reasoning_effort") == "none":
        return error(400, "This model has no value 'none'.", param="reasoning_effort")
    if "temperature" in call.body:
        return error(400, "A reasoning model takes only the default.", param="temperature")
    return {"word": call.data["text"]}


def thinker(tokens, field):
    """It thinks for so many tokens whatever it is asked, and shows that in this field of its message."""

    def reply(call):
        has_room = call.body["max_tokens"] > tokens
        message = {"content": YES if has_room else ""}
        if field == "content":
            message["content"] = f"<think>Well</think>{YES}" if has_room else "<think>Well"
        elif field:
            message[field] = "Well"
        choice = {"message": message, "finish_reason": "stop" if has_room else "length"}
        return changed(said(call, ""), choices=[choice])

    return reply


def test_a_local_model_is_asked_not_to_think_and_to_keep_to_the_schema(model):
    model.replies["word"] = {"word": "yes"}
    word()
    assert (sent(model, "reasoning_effort"), sent(model, "temperature")) == (["none"], [0])
    assert model.calls[0].body["response_format"]["json_schema"]["strict"] is True


@pytest.mark.parametrize(
    "objection",
    [
        error(400, "Unknown argument: reasoning_effort"),
        error(400, "invalid think value"),
        error(200, "Unknown argument: reasoning_effort", code=400),
        Raw(400, b'{"error": "this model does not support thinking"}'),
        Raw(422, b'{"detail": [{"loc": ["body", "reasoning_effort"]}]}'),
    ],
)
def test_a_rejected_effort_is_lowered_then_left_out_and_that_is_remembered(model, objection):
    model.replies["word"] = lambda call: objection if "reasoning_effort" in call.body else {"word": "yes"}
    assert [word(), word()] == ["yes", "yes"]
    assert sent(model, "reasoning_effort") == ["none", "low", None, None]
    assert usage.tokens_today() == 2 * TOKENS_A_CALL


def test_what_one_anthropic_model_rejects_is_still_sent_to_another(model, monkeypatch):
    def reply(call):
        is_rejected = call.body["model"] == "old" and "effort" in call.body["output_config"]
        return error(400, "This model takes no effort parameter.") if is_rejected else {"word": "yes"}

    use("anthropic", monkeypatch)
    model.replies["word"] = reply
    for name in ("old", "old", "new"):
        assert ask(load_settings()._replace(model=name), task()) == "yes"
    assert [output.get("effort") for output in sent(model, "output_config")] == ["low", None, None, "low"]


def test_a_reasoning_model_gets_its_own_fields_and_room_to_think(model):
    model.replies["word"] = reasoning_model
    assert [word("one"), word("two")] == ["one", "two"]
    assert sent(model, "max_completion_tokens") == [None, 3400, 3400, 3400, 3400]
    assert sent(model, "reasoning_effort")[-1] == "low"


def test_strict_is_left_out_for_a_server_that_rejects_it(model):
    model.replies["word"] = lambda call: (
        error(400, "Unknown field: strict")
        if "strict" in call.body["response_format"]["json_schema"]
        else {"word": "yes"}
    )
    assert (word(), len(model.calls)) == ("yes", 2)


def test_an_objection_that_no_change_meets_is_reported(either):
    either.replies["word"] = error(400, "No effort will do")
    assert str(failure()) == "its server answered 400 (No effort will do)"
    assert len(either.calls) <= 3


def test_changed_requests_share_one_time_limit(model):
    change_settings({"marking-seconds": "1"})
    model.replies["word"], model.seconds["word"] = reasoning_model, 0.4
    assert str(failure()) == "it took over 1 second"


@pytest.mark.parametrize("field", ["reasoning", "reasoning_content", "content", None])
def test_a_model_that_thinks_anyway_is_given_room_from_then_on(model, field):
    model.replies["word"] = thinker(1000, field)
    assert [word(), word()] == ["yes", "yes"]
    assert sent(model, "max_tokens") == [400, 3400, 3400]
    assert usage.tokens_today() == 3 * TOKENS_A_CALL


@pytest.mark.parametrize("field", ["reasoning", "content"])
def test_endless_thinking_is_named_with_its_fix(model, field):
    model.replies["word"] = thinker(10**6, field)
    failed = failure()
    assert "its thinking left no room for the reply; turn thinking off" in str(failed)
    assert (failed.is_too_large, len(model.calls)) == (True, 2)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f'\n<think>\n{{"word": "no"}}\n</think>\n\n{YES}', "yes"),
        (f"<think></think>```json\n{YES}\n```", "yes"),
        (f"The template opened this.</think>{YES}", "yes"),
        ('{"word": "<think>a</think>"}', "<think>a</think>"),
        ('<think>a</think>{"word": "</think>"}', "</think>"),
    ],
)
def test_only_a_leading_think_block_is_ignored(either, text, expected):
    either.replies["word"] = lambda call: said(call, text)
    assert word() == expected


def test_a_draft_inside_an_unclosed_think_block_is_no_reply(either):
    either.replies["word"] = lambda call: said(call, f"<think>Perhaps {YES}")
    assert str(failure()) == "its reply was malformed"


def test_a_whole_reply_that_is_filed_as_thinking_is_used(model):
    choice = {"message": {"content": "", "reasoning_content": YES}, "finish_reason": "stop"}
    model.replies["word"] = lambda call: changed(said(call, ""), choices=[choice])
    assert word() == "yes"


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


@pytest.mark.parametrize(("provider", "limit"), [("local", 30_000), ("anthropic", 33_000)])
def test_a_task_may_set_the_room_for_its_reply(model, monkeypatch, provider, limit):
    use(provider, monkeypatch)
    model.replies["word"] = {"word": "yes"}
    assert (word(reply_tokens=30_000), sent(model, "max_tokens")) == ("yes", [limit])


class Size(Enum):
    SMALL = "small"


class Part(BaseModel):
    default: str = ""
    passage: str | None = None
    size: Size = Field(Size.SMALL, description="How big it is")


class Loose(Word):
    parts: list[Part] = []


def test_a_field_with_a_default_is_optional_for_an_assistant_and_required_of_a_server(either):
    assert task(shape=Loose).schema()["required"] == ["word"]
    assert word(shape=Loose) == "yes"
    schema = either.calls[0].schema
    part = schema["$defs"]["Part"]
    assert (schema["required"], part["required"]) == (["word", "parts"], ["default", "passage", "size"])
    assert "default" not in json.dumps([*schema["properties"].values(), *part["properties"].values()])
    assert part["properties"]["size"] == {"$ref": "#/$defs/Size"}


def test_an_optional_label_can_still_be_left_empty_under_a_strict_schema():
    schema = task(shape=Loose, labels={"default": ["S1"], "passage": ["S1"]}).strict_schema()
    fields = schema["$defs"]["Part"]["properties"]
    assert fields["default"]["enum"] == ["S1", ""]
    assert fields["passage"]["anyOf"] == [{"type": "string", "enum": ["S1"]}, {"type": "null"}]
    assert "enum" not in fields["passage"]


def test_the_tokens_to_send_are_guessed_with_no_call(model):
    assert 1000 < tokens_to_send(task("cell " * 1000)) - tokens_to_send(task()) < 2000
    assert (model.calls, usage.tokens_today()) == ([], 0)


def test_threads_that_ask_at_once_each_get_their_own_reply_and_are_all_counted(either):
    together = threading.Barrier(6, timeout=15)

    def reply(call):
        if "effort" in call.body.get("output_config", ()):
            answer = error(400, "No effort, please.")
        else:
            answer = {"word": call.data["text"]} if "output_config" in call.body else reasoning_model(call)
        if len(either.calls) <= together.parties:
            together.wait()  # so that every thread meets the first objection
        return answer

    either.replies["word"] = reply
    with ThreadPoolExecutor(together.parties) as threads:
        assert "".join(threads.map(word, "abcdefghijkl")) == "abcdefghijkl"
    assert usage.tokens_today() == 12 * TOKENS_A_CALL
