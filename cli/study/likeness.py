"""The similarity that stands beside a comparison, if the learner has turned it on."""

from weakspot.home.errors import Refusal
from weakspot.home.settings import load_settings
from weakspot.session.reply import Key
from weakspot.trackers.markup import plain
from weakspot.tutor.similarity import similarity


def likeness(words: str | None, key: Key) -> str:
    try:
        if not words or not key.answer or load_settings().similarity != "on":
            return ""
        return f"similarity {similarity(words, plain(key.answer)):.2f}, only a hint"
    except Refusal as refusal:
        return "no similarity: see `weakspot config --try`" if refusal.code == "no-similarity" else ""
