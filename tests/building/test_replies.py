"""What becomes of the points that are handed in, and of the learner's word on them."""

import pytest
from seashore import BREAK, BULGE, DUNES, SPRING, hand_in, ingested, offered, rows, statuses, write_course

from chat import call, follow
from course_files import notes
from support import AT, run
from weakspot import session
from weakspot.app.subjects import subject_named
from weakspot.points.rows import with_cells
from weakspot.writer.edit import edit_tracker

NEAP = {
    "passage": "S1",
    "question": "How large is a neap tide?",
    "answer": "the smallest range of the month",
    "replaces": ["P1"],
}


def confirm(*options, stdin=""):
    return run("weakspot", "confirm", "shore", *options, stdin=stdin).stdout


def test_a_point_of_only_a_passage_a_question_and_an_answer_is_a_core_proposal():
    hand_in(ingested(), [BULGE])
    row = rows()["P2"]
    assert (row.cue, row.answer, row.source) == (BULGE["question"], BULGE["answer"], "1-tides.md#L9")
    assert (row.topic, row.status, row.tags, row.askable) == ("Causes", ("proposed",), ("core",), False)


@pytest.mark.parametrize("joint", [" … ", " ... ", " [...] "])
def test_an_answer_may_span_passages_and_sections(joint):
    spans = ["The moon pulls hardest on the nearer ocean.", "The far ocean lags", "their pulls add together"]
    hand_in(ingested(), [BULGE | {"answer": joint.join(spans), "also": ["S3"]}])
    row = rows()["P2"]
    assert (row.answer, row.status) == (" … ".join(spans), ("proposed",))
    assert row.source == "1-tides.md#L9; 1-tides.md#L15"


def test_an_answer_in_the_models_own_words_is_an_inferred_row_that_names_its_passage():
    hand_in(ingested(), [BULGE | {"answer": "Whichever ocean is nearer to the moon."}])
    assert (statuses()["P2"], rows()["P2"].source) == ("inferred proposed", "1-tides.md#L9")
    confirm("--all")
    assert (statuses()["P2"], rows()["P2"].askable) == ("inferred", True)


@pytest.mark.parametrize("by_an_assistant", [True, False])
def test_what_only_captions_say_is_not_asked_until_they_are_trusted(by_an_assistant):
    hand_in(ingested(), [], [], [DUNES])
    confirmed = call("confirm", "shore", "--yes", "all")
    assert (statuses()["P2"], rows()["P2"].askable) == ("unverified", False)
    if by_an_assistant:
        follow(confirmed, "they say that they trust")
    else:
        confirm("--all", "--trust-captions")
    assert (statuses()["P2"], rows()["P2"].askable) == ("", True)


def test_weight_exam_hints_and_prerequisites_are_kept_and_a_need_follows_a_replacement():
    first = BULGE | {"name": "pull", "exam_hint": True, "needs": ["later", "P9"]}
    last = SPRING | {"name": "later", "weight": "Detail", "needs": ["pull", "P1"]}
    hand_in(ingested(), [NEAP, first, last])
    assert {row.id: (row.tags, row.needs) for row in rows().values()} == {
        "P1": ((), ()),
        "P2": (("core",), ()),
        "P3": (("core", "exam-hint"), ()),
        "P4": (("detail",), ("P3", "P2")),
    }


@pytest.mark.parametrize(("points", "more"), [([NEAP], {}), ([BULGE], {"drop": ["P1"]})])
def test_a_row_that_is_replaced_or_dropped_retires_on_confirming_and_returns_on_undoing(points, more):
    hand_in(ingested(), points, **more)
    assert statuses() == {"P1": "", "P2": "proposed"}
    confirmed = call("confirm", "shore", "--yes", "all")
    assert confirmed["say"].startswith(
        "Confirmed 1 point. Retired 1 code-made point that the model replaced or found poor."
    )
    assert statuses() == {"P1": "retired", "P2": ""}
    follow(confirmed, "they regret")
    assert statuses() == {"P1": "", "P2": "proposed"}


def test_a_row_that_has_been_studied_is_never_replaced():
    hand_in(ingested(), [NEAP], drop=["P1"])
    session.start("shore", at=AT)
    session.answer("shore", words="a small one", result="correct", at=AT)
    session.end("shore", at=AT)
    confirm("--all")
    assert statuses() == {"P1": "", "P2": ""}


def test_a_recall_row_is_offered_by_its_id_and_can_be_replaced():
    write_course()
    made = call("ingest", "shore")
    (recall,) = (row.id for row in rows().values() if row.is_recall and row.topic == "Spring tides")
    assert made["jobs"][0]["data"]["rows"]["S3"] == f"recall {recall}"
    hand_in(made, [SPRING | {"replaces": [recall]}])
    confirm("--all")
    assert statuses()[recall] == "recall retired"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"passage": "S9"}, "it cites S9, which is not among the passages"),
        ({"question": "Where?"}, "its question is not clear without the page"),
        (
            {"question": "Why is the pull on the nearer ocean strongest?"},
            "its question gives its answer away",
        ),
        ({"answer": ""}, "its question or its answer is empty"),
        ({"answer": "ocean " * 300}, "it is too long for one idea; split it"),
        (
            {"answer": "Volcanic islands sink while coral reefs keep growing upward"},
            "it shares too few words with the passages that it cites; keep closer to them",
        ),
        (
            {"answer": "The moon pulls 7 times harder on the nearer ocean"},
            "the figure 7 is neither in its question nor in the passages that it cites",
        ),
        ({"question": SPRING["question"]}, "an earlier point in the reply has this question"),
        (
            {"question": "What is meant by “neap tide”?"},
            "P1 has this question and another answer; ask it otherwise, or leave it out",
        ),
    ],
)
def test_a_refused_point_has_its_reason_leaves_its_section_open_and_can_be_mended(change, reason):
    made = ingested()
    done, job = hand_in(made, [SPRING, BULGE | change], [], [], skip=["S1"]), made["jobs"][0]["id"]
    assert (done["results"][0]["kept"], done["results"][0]["dropped"][0]) == (1, f"point 2: {reason}")
    assert list(offered()) == ["Tides"]
    mended = follow(done, "first, if you can mend", text={job: {"points": [BULGE]}})
    assert (mended["results"], offered()) == ([{"id": job, "kept": 1, "dropped": []}], {})


def test_a_section_that_a_reply_is_silent_on_stays_open_until_it_is_skipped():
    made = ingested()
    done, job = hand_in(made, [BULGE], [], []), made["jobs"][0]["id"]
    assert done["results"][0]["dropped"] == [
        "S1, S3: no point was given; write its points, or list it in skip"
    ]
    assert offered() == {"Tides": ["S1", "S3"]}
    follow(done, "first, if you can mend", text={job: {"points": [SPRING], "skip": ["S1"]}})
    assert offered() == {}


def test_a_reply_in_the_wrong_shape_is_refused_alone_and_its_job_stays_open():
    done = hand_in(ingested(), [{"passage": "S2", "question": "Where is the pull?"}], [BREAK], [])
    assert [one["dropped"] for one in done["results"]] == [
        ["the reply does not fit its schema (points.0.answer: Field required)"],
        [],
        [],
    ]
    assert offered() == {"Tides": ["S1", "S2", "S3"]}


def test_handing_in_twice_adds_nothing_and_a_dropped_point_does_not_return():
    made = ingested()
    hand_in(made, [BULGE])
    assert hand_in(made, [BULGE])["results"][0]["kept"] == 0
    call("confirm", "shore", "--no", "P2")
    (result,) = hand_in(made, [BULGE], skip=["S1", "S3"])["results"]
    assert result["dropped"] == ["point 1: it is P2, which was dropped; ask something else"]


@pytest.fixture
def waiting():
    """P2 to P6 are the first lecture's, and P7 the second's."""
    many = [BULGE | {"question": f"Where is lunar gravity strongest in week {n}?"} for n in range(5)]
    return follow(hand_in(ingested(), many, [BREAK], []), "now")


def proposed():
    return [one for one, status in statuses().items() if status == "proposed"]


def test_many_proposals_are_put_in_a_line_a_lecture_and_listed_on_request(waiting):
    assert (waiting["shown"], waiting["waiting"]) == (["lecture-1", "lecture-2"], 6)
    assert "- **lecture-2**, Waves: 1 point (1 core). The first: When does a wave break?" in waiting["say"]
    listed = follow(waiting, "they want to see", "lecture-2")
    assert f"- **P7** {BREAK['question']} → {BREAK['answer']}" in listed["say"]


def test_an_assistant_confirms_by_lecture_or_all_and_each_undo_takes_back_one_step(waiting):
    follow(waiting, "they choose", "lecture-1", "P3")
    assert (proposed(), statuses()["P3"]) == (["P7"], "proposed retired")
    follow(waiting, "they take them all")
    assert proposed() == []
    assert [call("confirm", "shore", "--undo")["waiting"] for _ in range(2)] == [1, 6]
    assert call("confirm", "shore", "--undo")["error"]["code"] == "nothing-to-undo"


def test_the_command_confirms_by_lecture_or_all_and_undoes(waiting):
    assert confirm("--lecture", "2").startswith("Confirmed 1 point.")
    assert confirm("--all", "--except", "P3,P4").startswith("Confirmed 3 points. Dropped 2.")
    assert confirm("--undo") == "Took back the last confirmation, for 5 points.\n"
    assert proposed() == ["P2", "P3", "P4", "P5", "P6"]


def test_the_walk_asks_once_a_lecture_and_drops_the_ids_that_are_typed(waiting):
    assert confirm(stdin="p3\ns\n").count("Confirm these?") == 2
    assert (proposed(), statuses()["P2"], statuses()["P3"]) == (["P7"], "", "proposed retired")


BLOOD = (
    "# Blood\n\nRed cells do not have a nucleus. Each carries 4 haem groups on every globin that it holds.\n"
)
HAEM = {"passage": "S1", "question": "How much haem is on a globin?", "answer": "4 haem groups"}


def blood(text, *written):
    made = call("ingest", "shore", str(notes("shore/blood.md", text).parent))
    return hand_in(made, written)["results"][0]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("Red cells … have a nucleus", "it leaves out a negation between two pieces of one sentence"),
        ("seven haem groups", "the passages that it cites have another figure than 7 before “haem”"),
    ],
)
def test_an_answer_that_turns_its_source_round_is_refused(answer, reason):
    assert blood(BLOOD, HAEM | {"answer": answer})["dropped"] == [f"point 1: {reason}"]


@pytest.mark.parametrize("answer", ["Red cells do not have a nucleus. … 4 haem groups", "four haem groups"])
def test_a_joint_or_a_spelt_figure_that_keeps_the_sense_is_kept(answer):
    assert blood(BLOOD, HAEM | {"answer": answer})["kept"] == 1


def test_a_models_point_is_flagged_when_its_source_is_corrected_and_gives_way_to_the_new_one():
    def haem():
        return [(row.answer, row.status) for row in rows().values() if row.has_weight]

    blood(BLOOD.replace("4", "5"), HAEM | {"answer": "5 haem groups"})
    confirm("--all")
    assert blood(BLOOD, HAEM)["kept"] == 1
    assert haem() == [("5 haem groups", ("source gone",)), ("4 haem groups", ("proposed",))]
    confirm("--all")
    assert haem() == [("5 haem groups", ("source gone", "retired")), ("4 haem groups", ())]


def test_an_answer_of_short_spans_is_not_taken_for_gone_while_its_source_stands():
    listed = "# Blood\n\n- Plasma is mostly water\n- Platelets plug wounds\n- Leukocytes fight germs\n"
    answer = "Plasma … Platelets … Leukocytes"
    blood(listed, HAEM | {"question": "Which three components matter?", "answer": answer})
    confirm("--all")
    call("ingest", "shore", "shore")
    assert [row.status for row in rows().values() if row.has_weight] == [()]


def test_a_row_that_the_learner_tags_as_core_before_confirming_is_not_replaced():
    hand_in(ingested(), [NEAP])
    edit_tracker(subject_named("shore"), lambda tracker: [with_cells(tracker.points["P1"], {"Tags": "core"})])
    confirm("--all")
    assert (rows()["P1"].tags, rows()["P1"].askable, rows()["P2"].askable) == (("core",), True, True)
