"""A large course takes seconds to load, so no request loads it twice."""

from unittest.mock import patch

import pytest
from seashore import BREAK, hand_in, ingested

from chat import call
from weakspot.app.coverage import coverage_report
from weakspot.points import courses


@pytest.fixture
def loads():
    with patch.object(courses, "read_course", wraps=courses.read_course) as read_course:

        def loads(work):
            read_course.reset_mock()
            work()
            return read_course.call_count

        yield loads


def test_each_step_of_a_chat_loads_the_course_once(loads):
    made = ingested()
    assert loads(lambda: hand_in(made, [], [BREAK])) == 1
    assert loads(lambda: call("confirm", "shore")) == 1
    assert loads(lambda: call("confirm", "shore", "--yes", "all")) == 1
    assert loads(lambda: call("confirm", "shore", "--undo")) == 1
    call("start", "shore")
    assert loads(lambda: call("end", "shore")) == 1


def test_the_dashboards_coverage_loads_the_course_once(loads):
    ingested()
    assert loads(lambda: coverage_report("shore")) == 1
