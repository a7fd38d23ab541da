import pytest

from course_files import pdf_deck
from stock import findings
from support import AT, due_row, marks, new_rows, records, row
from weakspot import session
from weakspot.app.turns import draft_for
from weakspot.home.places import find_subject
from weakspot.writer.lock import locked
from web import beside, refusal, subject, text, texts


def test_no_reply_has_the_key_before_the_answer_is_stored(turn):
    subject(row(1, cue="Where is the Calvin cycle?", answer="stroma"))
    assert "stroma" not in turn("start").text + turn("hint").text
    assert refusal(turn("mark", result="correct")) == (400, "no-answer")
    assert text(turn("answer", words="the leaf").json()["view"]["comparison"]["key"]) == "stroma"
    comeback = turn("mark", result="missed")
    assert (comeback.json()["question"]["kind"], "stroma" in comeback.text) == ("comeback", False)


def test_an_answer_that_code_marks_as_missed_comes_with_its_key(turn):
    subject(row(1, cue="Which?<br>a. ledger<br>b. journal", answer="journal"), *new_rows(1, 2))
    shown = turn("start").json()["view"]["question"]
    assert (text(shown["text"]), [text(one["text"]) for one in shown["choices"]]) == (
        "Which?",
        ["ledger", "journal"],
    )
    marked = turn("answer", words="A").json()["view"]["marked"]
    compared = [text(marked["comparison"][side]) for side in ("words", "key")]
    assert (marked["needs_a_look"], compared) == (True, ["A. ledger", "journal"])


def test_the_open_question_comes_back_with_its_choices_in_the_same_order(turn):
    subject(row(1, cue="Which?<br>a. one<br>b. two<br>c. three", answer="two"))
    first, second = (turn("start").json() for _ in range(2))
    assert (first["question"], first["view"]["question"]) == (second["question"], second["view"]["question"])


def test_a_slip_that_is_undone_leaves_the_row_as_it_was(turn):
    before = (path := subject(due_row(1, marks="✓✓✓✓"), *new_rows(1, 2))).read_bytes()
    turn("start")
    following = turn("answer", words="mine", result="missed").json()["question"]["token"]
    assert path.read_bytes() != before
    assert turn("undo", question=following).json()["question"]["words"] == "mine"
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("verb", "body"),
    [
        ("answer", {"words": "again"}),
        ("mark", {"result": "easy"}),
        ("hint", {}),
        ("skip", {}),
        ("undo", {}),
        ("void", {}),
    ],
)
def test_a_stale_tab_changes_nothing(turn, verb, body):
    path = subject(*new_rows(4))
    stale = turn("start").json()["question"]["token"]
    for _ in range(2):
        now_open = session.answer(path, "mine", result="correct", at=AT).question
    before = path.read_bytes()
    assert refusal(turn(verb, question=stale, **body)) == (409, "stale-question")
    assert (path.read_bytes(), session.start(path, at=AT).question) == (before, now_open)


def test_an_answer_sent_twice_counts_once(turn):
    path = subject(*new_rows(3))
    token = turn("start").json()["question"]["token"]
    first, second = (turn("answer", words="Key number 1", question=token).json() for _ in range(2))
    assert (first["question"], marks(path), len(records(path))) == (second["question"], {"P1": "✓"}, 1)


def test_a_draft_is_the_terminals_too_and_a_stale_tabs_does_not_replace_it(api, turn):
    path = subject(*new_rows(2))
    token = turn("start").json()["question"]["token"]
    kept = [
        api.put("/subjects/s/turn/draft", json={"question": one, "words": words}).json()["kept"]
        for one, words in ((token, "half\ntyped"), ("stale", "other"))
    ]
    assert kept == [True, False]
    assert turn("start").json()["draft"] == draft_for(find_subject(path), token) == "half\ntyped"


def test_a_queued_answer_is_reported_and_can_be_saved_later(api, turn, get, impatient):
    path = subject(*new_rows(2))
    turn("start")
    with locked(find_subject(path).lock, 1):
        assert turn("answer", words="Key number 1").json()["saved"] == "queued"
    assert (get("/today")["subjects"][0]["queued"], marks(path)) == (1, {})
    assert [one["saved"] for one in api.post("/subjects/s/replay").json()["answers"]] == ["written"]
    assert marks(path) == {"P1": "✓"}


def test_a_models_mark_comes_with_its_reason_and_can_be_overruled(turn, model, workers):
    model.replies["findings"] = findings("contradicted", mistake="You have it <b>backwards</b>.")
    path = subject(*new_rows(2))
    turn("start")
    marked = turn("answer", words="the reverse").json()["view"]["marked"]
    assert [(one["finding"], text(one["text"])) for one in marked["comparison"]["why"][:2]] == [
        ("wrong", "Contradicted: your answer goes against the key."),
        (None, "You have it <b>backwards</b>."),
    ]
    turn("overrule", result="correct", question=marked["token"])
    assert marks(path) == {"P1": "✓"}


def test_a_source_is_its_passage_with_the_answer_marked_or_says_why_not(get):
    beside("n.md", "# Stock\n\nFIFO sells the oldest goods first.\n")
    subject(row(1, answer="the oldest goods", source="n.md#L3; gone.vtt#t=754"))
    found, gone = get("/subjects/s/sources", point="P1")["sources"]
    assert (found["place"], texts(found["passage"], "mark")) == ("line 3", ["the oldest goods"])
    assert (gone["place"], gone["trouble"]) == ("12:34", "it is not on disk")


def test_a_pdfs_picture_is_of_the_page_that_has_the_answer_now(api, get, home):
    subject(row(1, answer="loss through theft or damage", source="w.pdf#page=1"))
    pdf_deck(
        home / "w.pdf",
        ["Counting", "A stocktake is a count"],
        ["Shrinkage", "It is loss through theft or damage"],
    )
    assert get("/subjects/s/sources", point="P1")["sources"][0]["page"] == 2
    first, second, third = (
        api.get("/subjects/s/page", params={"file": "w.pdf", "page": n}) for n in (1, 2, 3)
    )
    assert (second.content[:4], first.content != second.content) == (b"\x89PNG", True)
    assert third.json()["error"]["message"].endswith("w.pdf: it has no page 3")
    beside("w.pdf", "not a PDF")
    assert refusal(api.get("/subjects/s/page", params={"file": "w.pdf", "page": 1})) == (404, "no-file")


def test_a_key_that_is_only_a_letter_is_shown_with_its_choice(turn):
    subject(row(1, cue="Which?<br>a. ledger<br>b. journal", answer="b"))
    turn("start")
    compared = turn("answer", words="a").json()["view"]["marked"]["comparison"]
    assert (text(compared["words"]), text(compared["key"])) == ("a. ledger", "b. journal")


def test_a_long_paragraph_before_the_cited_line_is_left_out_of_the_passage(get):
    beside("n.md", "Some history. " * 30 + "\n\nShrinkage is loss through theft.\n")
    subject(row(1, answer="loss through theft", source="n.md#L3"))
    (source,) = get("/subjects/s/sources", point="P1")["sources"]
    assert text(source["passage"]) == "Shrinkage is loss through theft."


@pytest.mark.parametrize(
    ("words", "matched"),
    [
        ("1 lens 2 cornea 3 iris", ["iris"]),
        ("3. iris, 2) lens", ["iris", "lens"]),
        ("lens, cornea, iris", ["iris"]),
        ("cornea\nlens, I think\nretina", ["cornea", "lens"]),
        ("iris and cornea", []),
    ],
)
def test_a_pictures_label_is_shown_as_shared_only_at_its_own_number(turn, words, matched):
    subject(row(1, answer="1. Cornea<br>2. Lens<br>3. Iris ![Uncovered picture](eye.jpg)", status="recall"))
    turn("start")
    shown = turn("answer", words=words).json()["view"]["comparison"]
    in_key = [word.lower() for line in shown["ticks"]["lines"] for word in texts(line, "mark")]
    assert (text(shown["words"]), texts(shown["words"], "mark"), in_key) == (
        words,
        matched,
        sorted(matched, key=["cornea", "lens", "iris"].index),
    )


def test_an_editor_hides_the_key_of_the_question_on_the_screen_until_it_is_answered(turn, api):
    def hides(**query):
        return api.get("/subjects/s/edit", params={"point": "P1", **query}).json()["hides_key"]

    subject(row(1))
    first = turn("start").json()["question"]["token"]
    assert (hides(asked=first), hides(asked="stale"), hides()) == (True, True, False)
    turn("answer", words="no idea")
    assert not hides(asked=first)
    comeback = turn("mark", result="missed").json()["question"]["token"]
    assert (hides(asked=first), hides(asked=comeback)) == (False, True)


def test_the_last_mark_is_shown_again_unless_its_point_was_dropped(turn, api):
    subject(*new_rows(3))
    turn("start")
    turn("answer", words="no idea", result="missed")
    assert turn("refresh", last_mark=True).json()["view"]["marked"]["point"] == "P1"
    api.post("/subjects/s/change", json={"action": "drop", "points": ["P1"]})
    assert turn("refresh", last_mark=True).json()["view"]["marked"] is None
