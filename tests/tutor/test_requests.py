"""What a task sends to any server, and how its tokens are counted."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from enum import Enum

import pytest
from pydantic import BaseModel, Field

from model_server import TOKENS_A_CALL, error
from small_tasks import Word, reasoning_model, sent, task, use, word
from weakspot.tutor import usage
from weakspot.tutor.model import tokens_to_send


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
    parts: list[Part] = Field(default_factory=list)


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
