"""The ways in which real servers differ, each played by the stand-in."""

import pytest

from model_server import TOKENS_A_CALL, Raw, changed, error, said
from small_tasks import YES, failure, reasoning_model, sent, task, use, word
from weakspot.app.settings import change_settings
from weakspot.home.settings import load_settings
from weakspot.tutor import usage
from weakspot.tutor.model import ask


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
