"""A task that asks a model for one word, and ways to see what came of it."""

import pytest
from pydantic import BaseModel

from model_server import error
from weakspot.app.settings import change_settings
from weakspot.home.settings import load_settings
from weakspot.tutor.failures import ModelFailure
from weakspot.tutor.model import ask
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
