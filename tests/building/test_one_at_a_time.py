"""A subject has one build at a time, whichever front ends begin them."""

import pytest
from lectures import a_point_each, course

from support import run_apart
from weakspot.app.building import build, plan_build
from weakspot.home.errors import Refusal
from weakspot.points.building.parts import Scope

pytestmark = pytest.mark.usefixtures("workers")


def test_a_second_build_sends_nothing_during_the_first_or_on_an_estimate_from_before_it(model):
    model.replies["points"] = a_point_each
    path, others = course(), []
    first, stale = plan_build(path, Scope()), plan_build(path, Scope())
    build(first, lambda *_: others or others.append(run_apart("weakspot", "build", "s")))
    assert (others[0].returncode, "a model is still building s" in others[0].stderr) == (1, True)
    with pytest.raises(Refusal, match="built since the estimate"):
        build(stale, lambda *_: None)
    assert len(model.calls) == len(first.parts)
