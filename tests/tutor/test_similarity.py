import sys

from click.testing import CliRunner

from stock import stock
from support import AT, marks
from weakspot.app.settings import change_settings
from weakspot.cli.main import weakspot
from weakspot.home.settings import load_settings


def study(path):
    return (
        CliRunner()
        .invoke(weakspot, ["study", str(path), "--at", AT], input="the newest are sold first\n")
        .output
    )


def test_it_is_shown_only_when_turned_on_and_is_never_a_mark(monkeypatch):
    monkeypatch.setattr("weakspot.app.comparison.similarity", lambda *_: 0.99)
    path = stock().path
    assert "imilarity" not in study(path).replace(str(path), "")
    change_settings({"similarity": "on"})
    assert "Similarity 0.99, only a hint" in study(path)
    assert not marks(path)


def test_without_the_extra_it_stays_off_and_study_goes_on(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert "[similarity]" in CliRunner().invoke(weakspot, ["config", "similarity", "on"]).exception.message
    assert load_settings().similarity == "off"
    change_settings({"similarity": "on"})
    assert "No similarity: see" in study(stock().path)
