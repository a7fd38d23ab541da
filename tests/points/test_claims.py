"""What code keeps of a lecture that has only its captions."""

import pytest

from course_files import captions, statuses
from support import read
from weakspot.points.ingest.run import ingest


@pytest.mark.parametrize(
    ("said", "cue", "answer"),
    [
        ("A glacier is a slow river of ice.", "Explain “glacier”.", "A glacier is a slow river of ice."),
        (
            "So, remember that tidal currents move sand along the coast, right?",
            "Explain “Tidal currents”.",
            "tidal currents move sand along the coast.",
        ),
    ],
)
def test_a_whole_statement_waits_as_a_claim_without_the_talk_around_it(said, cue, answer):
    ingest("s", [captions("1.vtt", said)])
    assert [(row.cue, row.answer) for row in read("s").points.values()] == [(cue, answer)]
    assert statuses() == {"P1": "unverified"}


@pytest.mark.parametrize(
    "said",
    [
        "Soggy yes, a glacier on the hill.",
        "A glacier is a slow river of",
        "A glacier is a slow river of the.",
        "Is a glacier a slow river of ice?",
        "It is a slow river of ice.",
        "The picture is a slow river of ice.",
        "A glacier is kind of a slow river of ice.",
        "My glacier is a slow river of ice.",
        "A glacier is a a slow river of ice.",
        "A glacier is made of, built made of old snow.",
        "Because a glacier is a slow river of ice.",
        "Chapter four is the hardest chapter on glaciers.",
        "Look at the slow river of ice.",
    ],
)
def test_a_fragment_a_stumble_or_mere_talk_is_no_claim(said):
    done = ingest("s", [captions("1.vtt", said)])
    assert (statuses(), done.coverage.speech_minutes) == ({}, 1)
