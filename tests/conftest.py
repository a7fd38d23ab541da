import gc
import os
import time
from functools import cache

import httpcore2
import pytest
from hypothesis import HealthCheck, settings

from model_server import model_server
from weakspot.app.settings import change_settings
from weakspot.solver.checks import problems_in

# HYPOTHESIS_PROFILE=long tries many more cases, and different ones each time.
settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("long", settings.get_profile("quick"), derandomize=False, max_examples=1500)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def pytest_collection_finish():
    """The modules and the tests last for the whole run, so the collector need not go through them again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True, scope="session")
def _no_needless_work():
    """Only a power cut shows whether a sync reached the disk.

    The system's certificates, and what is wrong with an exercise's text, come out the same every time.
    """

    def fsync(_):
        pass

    load = httpcore2.default_ssl_context
    systems = cache(lambda: load(_trust_env=False))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        patch.setattr("weakspot.material.exercises.problems_in", cache(problems_in))
        patch.setattr(
            httpcore2, "default_ssl_context", lambda _trust_env: load() if _trust_env else systems()
        )
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a home folder of its own."""
    monkeypatch.setenv("WEAKSPOT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        "weakspot.material.ocr.reader.find_spec", lambda _: None
    )  # even where OCR is installed
    for name in [name for name in os.environ if name.startswith(("ANTHROPIC_", "CLAUDE_CONFIG"))]:
        monkeypatch.delenv(name)
    return tmp_path / "home"


@pytest.fixture
def model(home, monkeypatch):
    """A stand-in on loopback, set as a local model whose marks count."""
    monkeypatch.setattr("weakspot.tutor.quirks._learned", {})  # an earlier stand-in may have had this port
    with model_server() as server:
        change_settings({"provider": "local", "url": server.url, "marking": "model"})
        yield server


@pytest.fixture
def workers(monkeypatch):
    """The subjects that a worker would have been started for. A test runs it when it chooses."""
    started = []
    monkeypatch.setattr("weakspot.tutor.orders._start_worker", started.append)
    return started


@pytest.fixture
def los_angeles():
    if not hasattr(time, "tzset"):
        pytest.skip("this system can't change a process's time zone")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "PST8PDT,M3.2.0,M11.1.0")
        time.tzset()
        yield
    time.tzset()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("weakspot.writer.tracker_file.LOCK_WAIT_SECONDS", 0)
