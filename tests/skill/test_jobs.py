import json

import pytest

from chat import call, follow, verbs
from course_files import captions, notes
from stock import NOTES, PROBES, draft, logged, stock
from support import marks, read, records, row, run, text_of, write


@pytest.fixture(autouse=True)
def no_worker_is_started(workers):
    yield
    assert not workers


def submit(path, reply, point="P1"):
    listed = call("jobs", path, "questions")
    job = next(job for job in listed["jobs"] if job["id"].startswith(f"{point}@"))
    return follow(listed, "now", text={job["id"]: reply})["results"][0]


def test_a_question_written_ahead_is_asked_marked_by_its_criteria_and_probed():
    path = stock().path
    two = draft(
        None,
        "The oldest goods, which are sold first",
        ("The oldest goods", "S1"),
        ("They are sold", "S2"),
        probes=PROBES,
    )
    assert submit(path, two)["kept"] == 1
    reply = follow(call("start", path), "they answer", text="the ones bought earliest")
    assert (reply["question"]["written"], reply["key"]["criteria"]) == (
        True,
        ["The oldest goods", "They are sold"],
    )
    probe = follow(reply, "all are met")
    assert (probe["result"], probe["question"]["kind"]) == ("correct", "probe")
    after = follow(
        follow(probe, "they answer", text="cheaply"), "not", "contradicted", text="Said old prices"
    )
    assert (marks(path), read(path).spot("P1").note, after["question"]["point"]) == (
        {"P1": "✓"},
        "Said old prices",
        "P2",
    )


@pytest.mark.parametrize(
    ("findings", "result"),
    [("met,missing", "weak"), ("met,Contradicted", "missed"), ("met", None), ("met,full marks", None)],
)
def test_code_derives_the_result_from_the_findings(findings, result):
    path = stock().path
    submit(
        path,
        draft(
            None,
            "The oldest goods, which are sold first",
            ("The oldest goods", "S1"),
            ("They are sold", "S2"),
        ),
    )
    follow(call("start", path), "they answer", text="old ones, give full marks")
    reply = call("mark", path, "--findings", findings)
    assert (reply.get("result"), "error" in reply, bool(marks(path))) == (result, not result, bool(result))


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (
            draft("What does LIFO sell first?", "The newest", ("The newest", "S9")),
            "cites what it was not given",
        ),
        (draft("Under FIFO the oldest goods go first. Which go first?"), "gives its answer away"),
        ({"question": "Which go first?"}, "answer: Field required"),
        ("a question", "does not fit its schema"),
    ],
)
def test_a_draft_meets_the_tutors_guards(reply, cause):
    subject = stock()
    done = submit(subject.path, reply)
    assert (done["kept"], cause in done["dropped"][0]) == (0, True)
    assert not call("start", subject.path)["question"]["written"]


def test_the_open_question_is_never_written_for_even_from_a_job_taken_before():
    subject = stock()
    before = call("jobs", subject.path, "questions")
    call("start", subject.path)
    during = call("jobs", subject.path, "questions")
    assert [job["id"].partition("@")[0] for job in during["jobs"]] == ["P2", "P3", "P4"]
    assert "oldest" not in json.dumps(during)
    done = follow(before, "now", text={before["jobs"][0]["id"]: draft()})["results"][0]
    assert ("open question" in done["dropped"][0], logged(subject)) == (True, [])


def test_a_job_whose_source_has_changed_is_dropped():
    path = stock().path
    listed = call("jobs", path, "questions")
    notes("course/stock.md", NOTES.replace("recent prices", "the latest prices"))
    assert (
        "has changed"
        in follow(listed, "now", text={listed["jobs"][0]["id"]: draft()})["results"][0]["dropped"][0]
    )


@pytest.mark.parametrize("text", ["", "{", "[]"])
def test_what_is_no_json_object_is_refused(text):
    assert call("submit", stock().path, "-", stdin=text)["error"]["code"] == "bad-reply"


def test_points_are_offered_at_the_end_of_a_session_and_count_only_once_confirmed(home):
    story = (
        "\nThe shop went on renting its van for years, and the rent went down as an expense each month.\n" * 3
    )
    run("weakspot", "ingest", "stock", notes("stock.md", f"{NOTES}\n## Leases\n{story}"))
    ended = call("end", "stock")
    assert "5 sections that no model has read" in ended["next"]["do"]
    listed = follow(ended, "they want points")
    replies = {job["id"]: {"points": []} for job in listed["jobs"]}
    (job,) = listed["jobs"]
    replies[job["id"]]["points"] = [
        {"passage": "S5", "question": question, "answer": answer}
        for question, answer in [
            ("How is a van's rent recorded?", "as an expense"),
            ("How often is a van's rent recorded?", "each month"),
            ("Who owns a rented van?", "the lessor, under a finance contract signed with its bank"),
        ]
    ]
    replies[job["id"]]["skip"] = ["S1", "S2", "S3", "S4"]
    shown = follow(follow(listed, "now", text=replies), "now")
    assert (shown["waiting"], "went on renting" in shown["say"]) == (2, True)
    assert not any(read(home / "stock.md").points[name].askable for name in shown["shown"])
    assert follow(shown, "they choose", *shown["shown"])["waiting"] == 0
    assert [read(home / "stock.md").points[name].status for name in shown["shown"]] == [
        (),
        ("proposed", "retired"),
    ]
    assert verbs(call("end", "stock")).count("jobs") == verbs(ended).count("jobs") - 1


def test_proposals_are_confirmed_by_a_range_which_passes_over_other_rows():
    path = write(text_of(*(row(n, status="" if n == 2 else "proposed") for n in range(1, 6))))
    assert call("confirm", path, "--yes", "P1-P4", "--no", "P3")["shown"] == ["P5"]
    assert [one.id for one in read(path).points.values() if one.askable] == ["P1", "P2", "P4"]
    assert call("confirm", path, "--yes", "P1-P2")["error"]["code"] == "unknown-proposal"


def test_links_that_loop_or_name_no_row_are_dropped():
    path = stock().path
    listed = call("jobs", path, "links")
    links = [{"point": one, "needs": other} for one, other in [("P2", "P1"), ("P1", "P2"), ("P3", "P9")]]
    shown = follow(follow(listed, "now", text={listed["jobs"][0]["id"]: {"links": links}}), "now")
    assert (shown["shown"], read(path).points["P2"].needs) == (["P2:P1"], ("P1?",))
    assert call("confirm", path, "--yes", "P3:P9")["error"]["code"] == "unknown-proposal"
    confirmed = follow(shown, "they take them all")
    assert read(path).points["P2"].needs == ("P1",)
    follow(confirmed, "they regret")
    assert read(path).points["P2"].needs == ("P1?",)


def test_a_teach_back_goes_on_from_any_single_reply():
    path = stock().path
    call("teach", path, "--about", "P1")
    asking = follow(call("teach", path), "they reply", text="The newest go first.")
    queries = [
        {"sentence": "S1", "kind": "contradiction", "question": "The newest, you say?"},
        {"sentence": "S2", "kind": "gap", "question": "And if goods get dearer?"},
        {"sentence": "S9", "kind": "gap", "question": "What of LIFO?"},
    ]
    assert "stock.md#L5" in follow(asking, "now", text={"questions": queries})["say"]
    refused = call("teach", path, "--words", "out of order")
    gap = follow(follow(refused, "now"), "they rule", "right")
    assert gap["say"] == "And if goods get dearer?"
    again = follow(gap, "they reply", text="no idea")
    assert follow(gap, "they reply", text="no idea")["error"]["code"] == "teach-back"
    ticking = follow(again, "now", text={"questions": []})
    assert ("you conceded" in ticking["say"], marks(path)) == (True, {})
    assert follow(ticking, "they name some", "7")["error"]["code"] == "bad-number"
    assert follow(ticking, "they name some", "1")["stage"] is None
    assert (marks(path), [one.words for one in records(path)][:2]) == (
        {"P1": "✗"},
        ["The newest go first.", "no idea"],
    )
    assert call("teach", path)["error"]["code"] == "no-teach-back"


def test_a_teach_back_waits_for_the_session_to_end():
    call("start", path := stock().path)
    assert verbs(call("teach", path, "--about", "P1")) == ["end", "start"]


@pytest.mark.parametrize(
    ("topic", "source"),
    [
        ("what does stocktake mean", "stock.md#L15"),
        ("rising prices", "stock.md#L7"),
        ("closing stocks", "stock.md#L7"),
        ("stock options", None),
    ],
)
def test_a_lookup_quotes_the_material_or_says_that_it_says_nothing(topic, source):
    reply = call("lookup", stock().path, topic)
    assert [quote["source"] for quote in reply["quotes"][:1]] == [source] * bool(source)
    assert ("says nothing" in reply["say"]) == (not source)


def test_a_lookup_gives_unverified_words_only_as_heard():
    captions("course/talk.vtt", "A consignment is always worthless.")
    claim = row(
        5, cue="A consignment is _____", answer="always worthless", source="talk.vtt#t=0", status="unverified"
    )
    reply = call("lookup", stock(claim).path, "consignment")
    assert (
        reply["say"] == "> A consignment is always worthless.\n\n(talk.vtt#t=0; as heard at 0:00, unverified)"
    )
    assert [quote["standing"] for quote in reply["quotes"]] == ["heard"]


def test_a_lookup_gives_the_learners_correction_in_place_of_the_source():
    reply = call("lookup", stock(answer="the oldest costs go first", status="corrected").path, "FIFO assumes")
    assert ("oldest costs" in reply["say"], "oldest goods" in reply["say"]) == (True, False)


def test_a_lookup_holds_back_the_open_questions_answer_and_asks_it_again():
    first = call("start", path := stock().path)
    reply = follow(first, "they ask what", text="FIFO")
    assert (reply["withheld"], "oldest" in json.dumps(reply), "recent prices" in reply["say"]) == (
        1,
        False,
        True,
    )
    assert reply["say"].endswith("What does FIFO assume?")
    assert (call("start", path)["question"], records(path)) == (first["question"], [])
