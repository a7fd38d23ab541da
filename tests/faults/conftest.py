"""Fixtures of the fault tests. The figures that they measure are printed at the end of a long run."""

import pytest

from faults.sizes import IS_LONG


@pytest.fixture
def figure(request):
    return lambda text: request.node.user_properties.append(("figure", text))


@pytest.fixture
def quick_retries(monkeypatch):
    monkeypatch.setattr("weakspot.writer.disk._RETRY_SECONDS", 0)


def pytest_terminal_summary(terminalreporter):
    if IS_LONG:
        terminalreporter.section("figures")
        for report in terminalreporter.stats.get("passed", []):
            for text in (text for name, text in report.user_properties if name == "figure"):
                terminalreporter.line(text)
