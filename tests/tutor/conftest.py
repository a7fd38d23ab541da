import pytest

from small_tasks import use


@pytest.fixture(params=["anthropic", "local"])
def either(request, model, monkeypatch):
    use(request.param, monkeypatch)
    model.replies["word"] = {"word": "yes"}
    return model
