import pytest

from course_files import captions, notes
from model_server import Raw
from support import AT, new_rows, read, row, run, text_of, write
from weakspot import session
from weakspot.app.building import build, plan_build
from weakspot.home.places import find_subject
from weakspot.home.settings import load_settings
from weakspot.points.building.parts import Scope
from weakspot.points.ingest.run import ingest
from weakspot.points.proposing.jobs import propose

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
POINT = {"passage": "S2", "question": "How are shelves gone over at the year end?", "answer": "in pairs"}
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


def build_and_propose(subject):
    settings = load_settings()
    build(plan_build(subject, Scope()), lambda *_: None)
    propose(subject, settings)


def test_points_are_proposed_only_where_their_passages_bear_them_out(model, subject):
    invented = POINT | {"question": "Who audits the accounts?", "answer": "a chartered firm from London"}
    model.replies["points"] = {
        "points": [POINT, invented, POINT | {"passage": "S4", "question": "How do they count?"}]
    }
    assert "Proposed 1 point from 3 sections." in run("weakspot", "build", "stock").stdout
    (point,) = proposed(subject)
    assert (point.answer, point.source, point.topic) == ("in pairs", "stock.md#L11", "At the year end")
    assert run("weakspot", "check", "stock").returncode == 0


def test_nothing_proposed_is_asked_until_it_is_confirmed(model, subject):
    model.replies |= {
        "points": {"points": [POINT]},
        "inferences": {"inferences": [INFERENCE]},
        "links": links(("P1", "P2")),
    }
    made_by_code = len(read(subject.path).points)
    build_and_propose(subject)
    _, inferred = proposed(subject)
    assert (inferred.topic, set(inferred.status), list(inferred.needs)) == (
        "Inferred",
        {"inferred", "proposed"},
        ["P1", "P2"],
    )
    reply = session.start("stock", at=AT)
    assert (reply.question.point, reply.progress.length) == ("P1", made_by_code)
    session.end("stock", at=AT)
    assert run("weakspot", "confirm", "stock", "--all").returncode == 0
    reply = session.start("stock", at=AT)
    assert (reply.question.point, reply.progress.length, proposed(subject)) == ("P2", made_by_code + 2, [])


def test_the_walk_shows_sources_and_what_is_turned_down_does_not_return(model, subject):
    model.replies |= {
        "points": {"points": [POINT]},
        "inferences": {"inferences": [INFERENCE]},
        "links": links(("P1", "P2")),
    }
    made_by_code = set(read(subject.path).points)
    build_and_propose(subject)
    shown = run("weakspot", "confirm", "stock", stdin="y\nn\nn\n").stdout
    assert "Most shops shut their doors" in shown
    assert "from P2" in shown
    decided = subject.path.read_bytes()
    points = read(subject.path).points
    assert [one.answer for one in points.values() if one.askable and one.id not in made_by_code] == [
        "in pairs"
    ]
    assert not points["P1"].needs
    build_and_propose(subject)
    assert subject.path.read_bytes() == decided


def test_a_proposal_outlives_the_next_ingest_which_asks_nothing_again(model, subject):
    model.replies |= {
        "points": {"points": [POINT], "skip": ["S1", "S3"]},
        "inferences": {"inferences": [INFERENCE]},
    }
    build_and_propose(subject)
    before, calls = read(subject.path).points, len(model.calls)
    ingest("stock", ["course"])
    build_and_propose(subject)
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
    model.replies |= {"inferences": {"inferences": [INFERENCE]}, "links": Raw(429)}
    assert propose(subject, load_settings()) == ({"inferred point": 1}, 1, "its rate limit was reached")
    model.replies |= NOTHING
    model.calls.clear()
    assert propose(subject, load_settings()).left == 0
    assert [call.job for call in model.calls] == ["links"]


def test_an_ingest_asks_for_inferences_and_links_and_says_what_came(model, subject):
    model.replies |= {"inferences": {"inferences": [INFERENCE]}, "links": links(("P1", "P2"))}
    assert "Proposed: 1 inferred point, 1 link." in run("weakspot", "ingest", "stock", "course").stdout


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
    (taught,) = [point for point in points.values() if point.askable]
    assert (taught.cue, taught.answer) == (match.cue, match.answer)
    assert (f"merged into {taught.id}" in points[claim.id].status, points[claim.id].is_waiting) == (
        True,
        False,
    )
    assert "perpetual" not in taught.cue + taught.answer
    assert run("weakspot", "check", "stock").returncode == 0


def test_confirm_with_nothing_proposed_says_so():
    assert run("weakspot", "confirm", write(text_of(*new_rows(1)))).stdout == "Nothing is proposed.\n"
