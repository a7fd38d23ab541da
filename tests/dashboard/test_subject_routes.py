from urllib.parse import quote

import pytest

from model_server import Raw
from support import AT, HEADER, day, due_row, entry, marks, new_rows, read, row
from weakspot.app.settings import change_settings
from weakspot.home.settings import load_settings
from weakspot.writer import save_answer, undo_last
from web import beside, refusal, subject, text


def mixed():
    return subject(
        row(1, cue="What is osmosis?"),
        row(2, marks="✓✓", last=day(-1), due=day(3)),
        due_row(3, marks="✗"),
        row(4, needs="P1"),
        row(5, status="retired"),
        row(6, marks="✓", last=day(-1), due=day(30)),
        queue=[entry(3, 4, "Mixed up")],
    )


def listed(get, **query):
    return [point["id"] for point in get("/subjects/s/points", **query)["points"]]


def test_today_counts_what_is_due_coming_and_blocked_and_a_damaged_subject_stops_no_other(get):
    mixed()
    subject(row(1), row(1), name="damaged")
    today = get("/today")
    sound, damaged = today["subjects"]
    assert [sound[name] for name in ("due", "coming", "new", "blocked", "offer")] == [1, 1, 1, 1, "study"]
    assert ("In damaged.md, line 4" in damaged["problem"], today["streak_days"]) == (True, 2)


def test_a_name_in_any_script_works_and_one_that_no_request_could_give_is_reported(get):
    for name in ("زیست\u200cشناسی 100%", "bell\a"):
        subject(row(1), name=name)
    usable, other = get("/today")["subjects"]
    assert get(f"/subjects/{quote(usable['name'])}")["points"] == 1
    assert other["problem"].endswith("can't use this file's name; rename it")


def test_a_backlog_offers_a_review_and_an_exam_its_plan_and_readiness(api, get):
    subject(*(due_row(n) for n in range(1, 30)), *new_rows(9, 30))
    assert get("/today")["subjects"][0]["offer"] == "review"
    assert refusal(api.get("/subjects/s/readiness")) == (400, "no-exam")
    api.patch("/subjects/s/settings", params={"at": AT}, json={"exam": day(21)})
    (shown,), ready = get("/today")["subjects"], get("/subjects/s/readiness")
    assert (shown["offer"], shown["plan"]["days_left"]) == ("plan", 21)
    assert 0 < ready["recall_now"] < ready["recall_planned"] < 1


def test_points_have_a_state_a_mastery_and_a_next_date(get):
    mixed()
    assert [
        (one["state"], one["mastery"], one["next"]) for one in get("/subjects/s/points")["points"][:5]
    ] == [
        ("new", "new", None),
        ("scheduled", "almost there", day(3)),
        ("due", "tricky", day(0)),
        ("blocked", "new", None),
        ("retired", "new", None),
    ]


def test_points_are_found_by_words_state_and_page(get):
    mixed()
    assert (listed(get, search="osmo"), listed(get, state="weak-spot")) == (["P1"], ["P3"])
    assert (listed(get, state="scheduled"), listed(get, state="due", search="osmosis")) == (["P2", "P6"], [])
    subject(*new_rows(120))
    assert (len(listed(get)), listed(get, offset=118)) == (50, ["P119", "P120"])


def test_a_hand_edit_of_the_same_length_shows_at_once(get):
    path = mixed()
    assert listed(get, search="osmosis") == ["P1"]
    path.write_bytes(path.read_bytes().replace(b"osmosis", b"mitosis"))
    assert (listed(get, search="mitosis"), listed(get, search="osmosis")) == (["P1"], [])


def test_a_dropped_point_comes_back_with_its_schedule(api):
    before = read(path := mixed()).points["P2"].schedule
    api.post("/subjects/s/retire", json={"point": "P2", "retired": True})
    assert read(path).points["P2"].status == ("retired",)
    api.post("/subjects/s/retire", json={"point": "P2", "retired": False})
    assert (read(path).points["P2"].status, read(path).points["P2"].schedule) == ((), before)
    assert refusal(api.get("/subjects/s/point?point=P99")) == (404, "unknown-point")


def test_proposals_are_confirmed_or_dropped_one_at_a_time_and_only_once(api, get):
    path = subject(
        row(1), row(2, status="proposed", needs="P1?"), row(3, status="inferred, proposed", needs="P1")
    )
    shown = get("/subjects/s/proposals")["proposals"]
    assert [(one["kind"], [other["id"] for other in one["beside"]]) for one in shown] == [
        ("point", []),
        ("inferred", ["P1"]),
        ("link", ["P1"]),
    ]
    for point, confirmed in (("P2", True), ("P3", False)):
        assert api.post("/subjects/s/proposals", json={"point": point, "confirmed": confirmed}).is_success
    assert refusal(api.post("/subjects/s/proposals", json={"point": "P2", "confirmed": False})) == (
        409,
        "row-changed",
    )
    assert [(one.askable, one.needs) for one in read(path).points.values()][1:] == [
        (True, ("P1?",)),
        (False, ("P1",)),
    ]


def test_an_unverified_point_takes_the_written_words_that_the_learner_accepts(api, get):
    beside("n.md", "Cost.\n\nThe **carrying amount** is the cost of an asset less its depreciation so far.\n")
    claim = row(2, answer="carrying amount is just cost less depreciation so far", status="unverified")
    path = subject(row(1, answer="Cost", source="n.md#L1"), claim)
    (offer,) = get("/subjects/s/unverified")["points"]
    assert (offer["written_at"], "cost of an asset" in text(offer["written"])) == ("n.md, line 3", True)
    api.post("/subjects/s/verify", json={"point": "P2"})
    assert (read(path).points["P2"].askable, read(path).points["P2"].source) == (True, "n.md#L3")


def test_the_charts_count_standing_answers_by_day_and_retests_by_week(get):
    path = beside("s.md", f"## Cells\n\n{HEADER}{row(1)}{row(2)}\n## Genes\n\n{HEADER}{row(3)}")
    for point, result, ago in [
        ("P1", "correct", 9),
        ("P2", "missed", 9),
        ("P1", "missed", 1),
        ("P2", "weak", 1),
        ("P3", "easy", 0),
    ]:
        save_answer(path, point, result, at=day(-ago))
    undo_last(path)
    charts = get("/progress")
    assert [tuple(one.values()) for one in charts["activity"] if one["right"] + one["not_right"]] == [
        (day(-9), 1, 1),
        (day(-1), 0, 2),
    ]
    assert [(one["retests"], one["recalled"]) for one in charts["retention"][-2:]] == [(0, 0), (2, 1)]
    assert (charts["load"][0]["day"], sum(one["due"] for one in charts["load"])) == (day(0), 2)
    assert [(one["topics"], one["levels"]) for one in charts["mastery"]] == [
        (["Cells"], [0, 2, 0, 0, 0]),
        (["Genes"], [1, 0, 0, 0, 0]),
    ]


def test_the_scheduler_and_the_exam_each_change_one_line(api):
    before = (path := subject(*new_rows(1), scheduler="fsrs")).read_text()

    def change(**body):
        return api.patch("/subjects/s/settings", params={"at": AT}, json=body)

    change(scheduler="sm2", exam=day(9))
    assert path.read_text() == before.replace("scheduler: fsrs", f"scheduler: sm2\nexam: {day(9)}")
    assert [refusal(change(exam=day(-1))), refusal(change(scheduler="leitner"))] == [
        (400, "bad-date"),
        (400, "bad-setting"),
    ]
    change(scheduler="fsrs", exam="")
    assert path.read_text() == before


def test_nothing_goes_to_a_hosted_model_until_the_box_is_ticked_for_its_host(
    api, turn, model, workers, monkeypatch
):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "a-test-key")
    subject(*new_rows(2))
    shown = api.patch("/settings/model", json={"provider": "anthropic", "url": model.url}).json()
    assert (shown["leaves_machine"], shown["in_use"]) == (True, False)
    turn("start")
    assert (turn("answer", words="mine").json()["result"], api.post("/settings/trial").status_code) == (
        None,
        400,
    )
    assert refusal(api.put("/settings/agreement", json={"host": "other.example", "agreed": True})) == (
        409,
        "row-changed",
    )
    assert (model.calls, workers) == ([], [])
    for agreed in (True, False):
        api.put("/settings/agreement", json={"host": "127.0.0.1", "agreed": agreed})
        assert load_settings().has_model == agreed


@pytest.mark.parametrize(
    "changes", [{"agreed": "other.example"}, {"url": "ftp://x"}, {"key-variable": "sk-secret"}]
)
def test_a_bad_setting_is_refused_and_never_repeated(api, home, changes):
    response = api.patch("/settings/model", json=changes)
    assert (response.is_client_error, "sk-secret" in response.text, home.exists()) == (True, False, False)


def test_a_damaged_settings_file_is_named_and_the_page_still_loads(get):
    beside("settings.toml", "\nprovider = \n")
    assert "In settings.toml, line 2: this is not TOML" in get("/settings")["problem"]


def test_a_teach_back_goes_from_a_ruling_to_a_correction_and_a_stale_step_is_refused(api, get, model):
    rounds = iter([[{"sentence": "S1", "kind": "contradiction", "question": "Are you sure?"}], []])
    model.replies["questions"] = lambda _: {"questions": next(rounds)}
    path = subject(row(1, answer="the oldest goods"))
    lesson = first = api.post("/subjects/s/lesson", json={"about": "P1"}).json()
    assert "oldest" not in str(lesson)
    for step, stage in [
        ({"words": "The newest."}, "rule"),
        ({"ruling": "wrong"}, "correct"),
        ({"words": "the newest"}, "tick"),
    ]:
        lesson = api.post("/subjects/s/lesson/step", json={"question": lesson["token"], **step}).json()
        assert lesson["stage"] == get("/subjects/s/lesson")["stage"] == stage
    assert refusal(api.post("/subjects/s/lesson/step", json={"question": first["token"], "missed": []})) == (
        409,
        "stale-question",
    )
    assert refusal(api.post("/subjects/s/lesson/step", json={"question": lesson["token"], "words": ""})) == (
        400,
        "usage",
    )
    assert (read(path).points["P1"].answer, marks(path)) == ("the newest", {})


def test_a_teach_back_with_nothing_to_tick_ends_by_itself_only_if_asked_to(api, model):
    query = {"sentence": "S1", "kind": "contradiction", "question": "Are you sure?"}
    model.replies["questions"] = lambda _: {"questions": [query]}
    subject(row(1))
    for skips, stage in ((False, "tick"), (True, None)):
        lesson = api.post("/subjects/s/lesson", json={"about": "P1"}).json()
        for step in ({"words": "No."}, {"ruling": "wrong"}, {"words": "Mine", "skip_empty_tick": skips}):
            lesson = api.post("/subjects/s/lesson/step", json={"question": lesson["token"], **step}).json()
        assert lesson["stage"] == stage


def test_a_teach_back_goes_on_when_the_model_fails(api, model):
    model.replies["questions"] = Raw(400)
    change_settings({"marking-seconds": "5"})
    subject(row(1))
    token = api.post("/subjects/s/lesson", json={"about": "P1"}).json()["token"]
    lesson = api.post("/subjects/s/lesson/step", json={"question": token, "words": "No idea."}).json()
    assert (lesson["stage"], "Your words are saved" in text(lesson["news"][0])) == ("tick", True)
