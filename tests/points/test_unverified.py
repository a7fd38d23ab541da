from pathlib import Path

import pytest

from course_files import captions, deck, gaps, notes, rows, statuses
from support import AT, read
from weakspot import session
from weakspot.app import curate
from weakspot.app.confirm import confirm
from weakspot.app.verify import accept_written_words
from weakspot.home import Refusal
from weakspot.home.places import find_subject
from weakspot.points.check import check
from weakspot.points.ingest.run import ingest
from weakspot.points.proposing.confirmation import Judgement
from weakspot.points.selection import Choice
from weakspot.points.verify import spoken_claims

WRITTEN = "Small accruals reduce profit by 25% in the first year"
CLAIMS = [
    f"The {name} account records {name} costs of the shop."
    for name in [
        "rent",
        "wage",
        "fuel",
        "tax",
        "tool",
        "van",
        "bank",
        "stock",
        "loan",
        "phone",
        "power",
        "water",
    ]
]


def offered():
    return spoken_claims(find_subject("s"), read("s"))


def test_adding_the_missing_slide_verifies_its_claim():
    ingest(
        "s",
        [
            captions(
                "n/week1.vtt",
                "Hello.",
                "So, um, small accruals reduce the profit by twenty five percent in the first year, okay?",
            ).parent
        ],
    )
    assert (statuses(), gaps()) == ({"P1": "unverified"}, ["Captions and no slides: week1.vtt"])
    opening = session.start("s", at=AT)
    assert (opening.question, "1 unverified point waiting" in opening.say) == (None, True)

    done = ingest("s", [deck("n/week1.pptx", ["Accruals"], ["Small accruals", WRITTEN])])
    assert [change.kind for change in done.changes] == ["verified"]
    assert (rows(), statuses(), gaps()) == (
        {"P1": (WRITTEN, "week1.pptx#slide=2; week1.vtt#t=10")},
        {"P1": "recall"},
        [],
    )
    assert (ingest("s", ["n"]).changes, check(find_subject("s"))[1]) == ([], [])


def test_captions_that_come_later_are_added_to_the_written_points_sources():
    ingest("s", [deck("n/1.pptx", ["Accruals", WRITTEN])])
    ingest("s", [captions("n/1.vtt", f"{WRITTEN}.")])
    assert rows() == {"P1": (WRITTEN, "1.pptx#slide=1; 1.vtt#t=0")}


@pytest.mark.parametrize(
    ("said", "conflict"),
    [
        ("Small accruals reduce profit by 52% in the first year.", "their figures differ"),
        ("Small accruals reduce profit by 2.5% in the first year.", "their figures differ"),
        ("Small accruals reduce profit by -25% in the first year.", "their figures differ"),
        ("Small accruals don't reduce profit by 25% in the first year.", "only one of the two is negative"),
        ("Small accruals never reduce profit by 25% in the first year.", "only one of the two is negative"),
        ("Small profit reduces accruals by 25% in the first year.", "the same words come in another order"),
        ("Small accruals raise profit by 25% in the first year.", ""),
        ("Small accruals reduce profit to 25% in the first year.", ""),
        ("Small accruals reduce profit by 25%.", ""),
        ("Small accruals reduce profit by 25% in the first year, but rarely.", ""),
    ],
)
def test_a_looser_match_is_offered_and_never_verifies(said, conflict):
    ingest("s", [deck("1.pptx", ["Accruals", WRITTEN]), captions("1.vtt", said)])
    assert statuses() == {"P1": "recall", "P2": "unverified"}
    assert [(offer.said, offer.written.sentence, offer.conflict) for offer in offered()] == [
        (said, WRITTEN, conflict)
    ]


@pytest.mark.parametrize(
    "page",
    [
        f"# A\n## Myths\n{WRITTEN}.",
        f"Q: Which is false?\na. {WRITTEN}\nb. Rent is a cost\nAnswer: a",
        f"{WRITTEN}?",
    ],
)
def test_words_that_a_page_does_not_assert_verify_nothing(page):
    ingest("s", [notes("1.md", page), captions("1.vtt", f"{WRITTEN}.")])
    assert list(statuses().values())[-1] == "unverified"


def test_one_transcript_does_not_verify_another():
    ingest("s", [captions("1.vtt", f"{WRITTEN}."), notes("1 transcript.txt", f"{WRITTEN}.")])
    assert statuses() == {"P1": "unverified"}


def test_a_match_that_the_learner_accepts_takes_the_written_words_and_stays(home):
    ingest(
        "s",
        [
            notes("1.md", "```\nx\n```\nMost shops count stock at the year's end."),
            captions("1.vtt", "Shops count their stock at the end of the year."),
        ],
    )
    with pytest.raises(Refusal, match="only written material"):
        confirm(find_subject("s"), Judgement(Choice(["P1"])))
    accept_written_words(find_subject("s"), ["P1"])
    assert (rows(), statuses()) == (
        {"P1": ("Most shops count stock at the year's end.", "1.md#L4; 1.vtt#t=0")},
        {"P1": ""},
    )
    before = (home / "s.md").read_bytes()
    ingest("s", ["1.md", "1.vtt"])
    assert (home / "s.md").read_bytes() == before


def test_an_accepted_match_joins_the_row_that_has_those_words_already():
    ingest(
        "s",
        [
            deck("1.pptx", ["Accruals", WRITTEN]),
            captions("1.vtt", "Small accruals raise profit by 25% in the first year."),
        ],
    )
    accept_written_words(find_subject("s"), ["P2"])
    ingest("s", ["1.pptx", "1.vtt"])
    assert statuses() == {"P1": "recall", "P2": "merged into P1"}


def test_a_claim_with_no_written_match_cannot_be_accepted():
    ingest("s", [captions("1.vtt", f"{WRITTEN}.")])
    with pytest.raises(Refusal, match="no written material comes close"):
        accept_written_words(find_subject("s"), ["P1"])


def test_a_lecture_keeps_ten_claims_however_many_files_it_comes_in():
    best = "An account is a record of the costs of one kind."
    ingest(
        "s", [captions("n/Lecture 1 part 1.vtt", "Okay, we are going to look at stuff.", *CLAIMS[:11], best)]
    )
    assert (len(rows()), best in [answer for answer, _ in rows().values()]) == (10, True)
    curate.drop(find_subject("s"), Choice(["P1"]))
    ingest(
        "s",
        [captions("n/Lecture 1 part 2.vtt", CLAIMS[11]).parent, captions("n/Lecture 2.vtt", f"{WRITTEN}.")],
    )
    assert [source for _, source in rows().values()][10:] == ["Lecture 2.vtt#t=0"]


@pytest.mark.parametrize(
    ("name", "patterns"),
    [("n/talk-1.txt", ["talk*.txt"]), ("n/week 1 transcript.txt", []), ("n/Transcripts/a.txt", [])],
)
def test_a_text_file_is_speech_by_its_name_or_by_a_pattern_that_the_tracker_remembers(name, patterns):
    notes(name, f"Hello there.\n{WRITTEN}.")
    ingest("s", ["n"], transcripts=patterns)
    assert ingest("s", ["n"]).changes == []
    assert (statuses(), rows()["P1"][1]) == (
        {"P1": "unverified"},
        f"{Path(name).relative_to('n').as_posix()}#L2",
    )


@pytest.mark.parametrize(
    ("written", "said", "agrees"),
    [
        ("Saline contains 0.9% salt", "Saline contains zero point nine percent salt.", True),
        ("A kilobyte holds 1,024 bytes", "A kilobyte holds one thousand and twenty four bytes.", True),
        ("A year has 365 days", "A year has three hundred and sixty-five days.", True),
        ("The charter dates from 1215", "The charter dates from twelve fifteen.", True),
        ("An enzyme is a protein catalyst", "AN ENZYME IS A PROTEIN CATALYST.", True),
        ("Saline contains .9% salt", "Saline contains 9 percent salt.", False),
        ("A dose contains 5 Mg of iron", "A dose contains 5 mg of iron.", False),
        ("Carrots contain vitamin A", "Carrots contain a vitamin.", False),
        ("A square plot holds 10² units", "A square plot holds 102 units.", False),
    ],
)
def test_figures_agree_however_they_are_spelt_and_only_if_equal(written, said, agrees):
    ingest("s", [notes("1.md", f"- {written}"), captions("1.vtt", said)])
    assert ("unverified" not in statuses().values(), "1.vtt" in str(rows())) == (agrees, True)


@pytest.mark.parametrize(
    "slide",
    [
        ["Which of these is false?", WRITTEN],
        ["True or false?", WRITTEN],
        ["Spot the error", WRITTEN],
        ["Accruals", f"{WRITTEN} (False)"],
        ["Accruals", f"{WRITTEN}. This is wrong."],
        ["Accruals", WRITTEN, "That is a myth"],
        ["Accruals", "The following statements are all incorrect:", WRITTEN],
    ],
)
def test_what_a_slide_calls_false_is_neither_taught_nor_verifies(slide):
    ingest("s", [deck("1.pptx", slide), captions("1.vtt", f"{WRITTEN}.")])
    assert statuses() == {"P1": "unverified"}


def test_a_file_later_named_a_transcript_is_no_longer_asked():
    ingest("s", [notes("talk.txt", f"{WRITTEN}.")])
    for _ in range(2):
        ingest("s", ["talk.txt"], transcripts=["talk.txt"])
        assert statuses() == {"P1": "recall, unverified"}


def test_a_verified_row_whose_slide_goes_is_flagged_and_not_doubled():
    ingest("s", [deck("n/1.pptx", ["Accruals", WRITTEN]), captions("n/1.vtt", f"{WRITTEN}.")])
    Path("n/1.pptx").rename("1.pptx")
    ingest("s", ["n"])
    assert statuses() == {"P1": "recall, source gone"}
    Path("1.pptx").rename("n/1.pptx")
    ingest("s", ["n"])
    assert statuses() == {"P1": "recall"}


def test_verifying_keeps_the_learners_own_question():
    ingest("s", [captions("n/1.vtt", f"So {WRITTEN.lower()}.")])
    curate.rename_point(find_subject("s"), "P1", "Mine?")
    for _ in range(2):
        ingest("s", [deck("n/1.pptx", ["Accruals", WRITTEN])])
        assert read("s").points["P1"][1:5] == ("Mine?", WRITTEN, "1.pptx#slide=1; 1.vtt#t=0", ())


def test_a_claim_that_two_lectures_make_waits_once():
    ingest("s", [captions("1.vtt", f"{WRITTEN}."), captions("2.vtt", f"{WRITTEN}.")])
    assert list(rows()) == ["P1"]
