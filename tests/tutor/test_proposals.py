import pytest

from course_files import captions, notes
from model_server import Raw
from support import AT, new_rows, read, row, run, text_of, write
from weakspot import session
from weakspot.home.places import find_subject
from weakspot.home.settings import load_settings
from weakspot.subjects.ingest import ingest
from weakspot.subjects.proposing.run import propose

pytestmark = pytest.mark.usefixtures("workers")

NOTES = """\
# Stock

## Terms

**Shrinkage** is the loss of goods through theft or damage.

A **stocktake** is a physical count of the goods in a shop.

## At the year end

Most shops shut their doors for one evening and go over every shelf in pairs, so that one can count while the other writes.

## Old goods

Think of last winter's coats, still hanging there in the spring, and of the wise owner's January sale.
"""
POINT = {"passage": "S1", "question": "How are shelves gone over at the year end?", "answer": "in pairs"}
INFERENCE = {
    "follows_from": ["P1", "P2"],
    "question": "What reveals shrinkage in a shop?",
    "answer": "A stocktake",
}
NOTHING = {
    "points": {"points": []},
    "inferences": {"inferences": []},
    "links": {"links": []},
    "sentence": {"sentence": "none"},
}


@pytest.fixture
def subject(model):
    model.replies |= NOTHING
    notes("course/stock.md", NOTES)
    ingest("stock", ["course"])
    return find_subject("stock")


def proposed(subject):
    return [point for point in read(subject.path).points.values() if "proposed" in point.status]


def links(*pairs):
    return {"links": [{"point": point, "needs": need} for point, need in pairs]}


def test_points_are_proposed_only_for_barren_sections_and_only_in_their_words(model, subject):
    invented = POINT | {"question": "Who counts the shelves?", "answer": "the auditor"}
    model.replies["points"] = {
        "points": [POINT, invented, POINT | {"passage": "S4", "question": "How do they count?"}]
    }
    assert "Proposed: 1 point." in run("weakspot", "ingest", "stock", "course").stdout
    assert [call.data["section"] for call in model.asked("points")] == ["At the year end", "Old goods"]
    (point,) = proposed(subject)
    assert (point.answer, point.source, point.topic) == ("in pairs", "stock.md#L11", "At the year end")
    assert run("weakspot", "check", "stock").returncode == 0


def test_nothing_proposed_is_asked_until_it_is_confirmed(model, subject):
    model.replies |= {
        "points": {"points": [POINT]},
        "inferences": {"inferences": [INFERENCE]},
        "links": links(("P1", "P2")),
    }
    propose(subject, load_settings())
    inferred = read(subject.path).points["P4"]
    assert (inferred.topic, set(inferred.status), list(inferred.needs)) == (
        "Inferred",
        {"inferred", "proposed"},
        ["P1", "P2"],
    )
    reply = session.start("stock", at=AT)
    assert (reply.question.point, reply.progress.length) == ("P1", 2)
    session.end("stock", at=AT)
    assert run("weakspot", "confirm", "stock", "--all").returncode == 0
    reply = session.start("stock", at=AT)
    assert (reply.question.point, reply.progress.length, proposed(subject)) == ("P2", 4, [])


def test_the_walk_shows_sources_and_what_is_turned_down_does_not_return(model, subject):
    model.replies |= {
        "points": {"points": [POINT]},
        "inferences": {"inferences": [INFERENCE]},
        "links": links(("P1", "P2")),
    }
    propose(subject, load_settings())
    shown = run("weakspot", "confirm", "stock", stdin="y\nn\nn\n").stdout
    assert "Most shops shut their doors" in shown
    assert "from P2" in shown
    decided = subject.path.read_bytes()
    points = read(subject.path).points
    assert [point.id for point in points.values() if point.askable] == ["P1", "P2", "P3"]
    assert not points["P1"].needs
    propose(subject, load_settings())
    assert subject.path.read_bytes() == decided


def test_a_proposal_outlives_the_next_ingest_which_asks_nothing_again(model, subject):
    model.replies |= {"points": {"points": [POINT]}, "inferences": {"inferences": [INFERENCE]}}
    propose(subject, load_settings())
    before, calls = read(subject.path).points, len(model.calls)
    ingest("stock", ["course"])
    propose(subject, load_settings())
    assert [(one.cue, one.status) for one in read(subject.path).points.values()] == [
        (one.cue, one.status) for one in before.values()
    ]
    assert len(model.calls) == calls


def test_links_to_unknown_rows_decided_links_and_loops_are_dropped(model):
    path = write(text_of(row(1), row(2, needs="P1"), row(3), row(4, status="retired")))
    pairs = [("P3", "P9"), ("P2", "P1"), ("P3", "P2"), ("P1", "P3"), ("P3", "P3"), ("P3", "P4")]
    model.replies |= NOTHING | {"links": links(*pairs)}
    propose(find_subject(path), load_settings())
    assert {one.id: list(one.needs) for one in read(path).points.values()} == {
        "P1": [],
        "P2": ["P1"],
        "P3": ["P2?"],
        "P4": [],
    }


@pytest.mark.parametrize(
    "change",
    [
        {"follows_from": ["P1", "P7"]},
        {"follows_from": []},
        {"question": "Who won at Hastings in 1066?", "answer": "William of Normandy"},
    ],
)
def test_an_inference_that_follows_from_nothing_given_is_dropped(model, subject, change):
    model.replies["inferences"] = {"inferences": [INFERENCE | change]}
    assert propose(subject, load_settings()).made == {}


def test_an_interrupted_ingest_goes_on_where_it_stopped(model, subject):
    model.replies["points"] = lambda call: (
        Raw(429) if call.data["section"] == "Old goods" else {"points": [POINT]}
    )
    assert propose(subject, load_settings()) == ({"point": 1}, 3, "its rate limit was reached")
    model.replies |= NOTHING
    model.calls.clear()
    assert propose(subject, load_settings()).left == 0
    assert [call.data.get("section", call.job) for call in model.calls] == [
        "Old goods",
        "inferences",
        "links",
    ]


def test_a_dry_run_asks_the_model_nothing(model, subject):
    run("weakspot", "ingest", "stock", "course", "--dry-run")
    assert not model.calls


def test_a_match_teaches_the_written_words_once_it_is_confirmed(model):
    notes(
        "course/1-stock.md",
        "# Stock\n\nThink of most shops, where the cash register keeps a running total of the goods that remain.\n",
    )
    captions(
        "course/1-stock.vtt", "A perpetual inventory is a running total of goods that the register keeps."
    )
    ingest("stock", ["course"])
    subject = find_subject("stock")
    (claim,) = [point for point in read(subject.path).points.values() if point.is_waiting]
    model.replies |= NOTHING | {"sentence": {"sentence": "S1"}}
    assert propose(subject, load_settings()).made == {"match": 1}
    (match,) = proposed(subject)
    assert read(subject.path).points[claim.id].is_waiting
    assert match.source == "1-stock.md#L3; 1-stock.vtt#t=0"

    run("weakspot", "confirm", "stock", stdin="y\n")
    ingest("stock", ["course"])
    points = read(subject.path).points
    assert (points[match.id].askable, points[claim.id].askable, points[claim.id].is_waiting) == (
        True,
        False,
        False,
    )
    assert "perpetual" not in points[match.id].cue + points[match.id].answer
    assert run("weakspot", "check", "stock").returncode == 0


def test_confirm_with_nothing_proposed_says_so():
    assert run("weakspot", "confirm", write(text_of(*new_rows(1)))).stdout == "Nothing is proposed.\n"
