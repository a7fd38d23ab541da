"""Multiple-choice papers: each question whole, with the right key or not at all."""

import docx
import pytest

from course_files import candidates, gaps, notes, pdf
from support import outside_data, read
from weakspot.points.ingest.run import ingest

METAL = "Which is a metal?\na. neon\nb. iron\nc. argon"
PAPER = """\
1. Which is a metal?
   a) neon
   b) iron
   c) argon
2. Which is a gas?
   a) helium
   b) zinc
3. Which is a liquid?
   a) tin
   b) lead
   c) mercury
"""
KEY = "1. B\n2. A\n3. C\n"
RIGHT = ["iron", "helium", "mercury"]


def made(*paths):
    return [(one.cue, one.answer) for one in candidates(*paths)]


def keys(files):
    return [answer for _, answer in made(*(notes(name, text) for name, text in files.items()))]


def question(*choices, after=""):
    listed = "".join(f"{letter}) {choice}\n" for letter, choice in zip("abcde", choices, strict=False))
    return notes("a.md", f"Which is a metal?\n{listed}{after}")


@pytest.mark.parametrize(
    "choices",
    [
        "a) neon\nb) **iron**\nc) argon",
        "a) neon\n**b) iron**\nc) argon",
        "a) neon\n**b)** iron\nc) argon",
        "a) neon\nb) iron ✓\nc) argon",
        "a) neon\n✓ b) iron\nc) argon",
        "a) neon\n*b) iron\nc) argon",
        "a) neon ✗\nb) iron ✓\nc) argon ✗",
        "a) neon (incorrect)\nb) iron (correct)\nc) argon (incorrect)",
        "A. neon  B. iron  C. argon\nANS: B",
        "a) neon\nb) iron\nc) argon\nANS: B",
        "a) neon\nb) iron\nc) argon\n\nANS: B PTS: 1 DIF: Easy",
        "a) neon\nb) iron\nc) argon\nAnswer: B. A metal conducts, and option C does not.",
        "a) neon\nb) iron\nc) argon\nCorrect Answer: iron",
        "A. neon\nB. iron\nC. argon\n答案：B",
    ],
)
def test_a_question_is_whole_and_shows_no_sign_of_its_key(choices):
    assert made(notes("a.md", f"1. Which is a metal?\n{choices}")) == [(METAL, "iron")]


@pytest.mark.parametrize("told", ["B, C", "b and c", "b) and c)", "(b), (c)"])
def test_a_key_may_name_several_choices(told):
    assert made(question("neon", "iron", "zinc", after=f"Answer: {told}"))[0][1] == "iron\nzinc"


def test_a_key_that_is_a_choice_s_own_words_is_not_taken_for_a_letter():
    found = made(question("E. coli", "yeast", "moss", "kelp", "fern", after="Answer: E. coli"))
    assert found[0][1] == "E. coli"


@pytest.mark.parametrize(
    ("choices", "after"),
    [
        (["neon", "iron", "zinc"], ""),
        (["neon", "**iron**", "**zinc**"], ""),
        (["**neon**", "iron", "zinc"], "ANS: B"),
        (["neon", "iron", "zinc"], "ANS: E"),
        (["neon", "iron", "zinc"], "Answer: B or C"),
        (["neon", "iron", "zinc"], "Answer: B. zinc"),
        (["neon", "iron", "zinc"], "Answer: B (also C)"),
        (["neon", "iron", "zinc"], "Answer: A - no; B - yes"),
        (["K", "O", "A"], "Answer: A"),
        (["Escherichia coli", "yeast", "moss", "kelp", "fern"], "Answer: E. coli"),
        (["int *", "int &", "int"], ""),
        (["**v** = 2", "3", "4"], ""),
    ],
)
def test_a_question_whose_key_is_missing_or_in_doubt_is_not_asked(choices, after):
    assert made(question(*choices, after=after)) == []


@pytest.mark.parametrize(
    "key",
    [
        KEY,
        "1. B\n3. C\n2. A",
        "1. B\n1. A\n1. C",
        "1-b 2-a 3-c",
        "Q1: B\nQ2: A\nQ3: C",
        "1. B) iron\n2. A - it floats\n3. C",
        "| Question | Answer |\n|-|-|\n| 1 | B |\n| 2 | A |\n| 3 | C |",
        "| Question | 1 | 2 | 3 |\n|-|-|-|-|\n| Answer | B | A | C |",
    ],
)
def test_a_key_file_gives_the_keys_and_no_point_of_its_own(key):
    assert keys({"exam.md": PAPER, "exam key.md": key}) == RIGHT


@pytest.mark.parametrize(
    ("paper", "key", "expected"),
    [
        ("exam1.test.md", "exam1.key.md", RIGHT),
        ("papers/exam1.md", "keys/exam1 answers.md", RIGHT),
        ("metals.md", "answers.md", RIGHT),
        ("exam1.md", "exam2 key.md", []),
        ("test1.md", "exam1 key.md", []),
        ("lecture3.md", "exam key.md", []),
        ("2022/exam.md", "2023/exam key.md", []),
    ],
)
def test_a_key_file_serves_only_the_paper_that_it_is_named_for(paper, key, expected):
    assert keys({paper: PAPER, key: KEY}) == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"exam.md": f"{PAPER}\n## Answers\n{KEY}"}, RIGHT),
        ({"exam.md": PAPER.replace("3.", "5."), "exam key.md": "1. B\n2. A\n3. A\n4. A\n5. C"}, RIGHT),
        ({"exam.md": PAPER, "exam key.md": "1. B\n2. A"}, []),
        ({"exam.md": PAPER, "exam key.md": f"{KEY}1. A\n2. B\n3. A"}, []),
        ({"metals.md": PAPER, "answers.md": f"{KEY}4. A\n5. B"}, []),
        ({"quiz1.md": PAPER, "quiz2.md": PAPER, "answers.md": KEY}, []),
        ({"exam.md": PAPER.replace("neon", "neon ✓"), "exam key.md": KEY}, RIGHT[1:]),
        ({"exam.md": PAPER, "exam key.md": KEY.replace("B", "B) neon")}, RIGHT[1:]),
        (
            {"exam.md": PAPER.replace("neon", "neon ✓"), "exam key.md": PAPER.replace("iron", "**iron**")},
            ["iron"],
        ),
    ],
)
def test_a_key_is_used_only_as_far_as_it_fits_its_paper(files, expected):
    assert keys(files) == expected


@pytest.mark.parametrize("suffix", [".md", ".txt"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_paper_and_its_key_are_read_as_windows_saves_them(suffix, encoding):
    files = {"exam": PAPER, "exam key": KEY}.items()
    saved = [notes(name + suffix, text.replace("\n", "\r\n"), encoding) for name, text in files]
    assert [answer for _, answer in made(*saved)] == RIGHT


def word_file(name, text, bold=()):
    document = docx.Document()
    for line in text.splitlines():
        document.add_paragraph().add_run(line.strip()).bold = line.endswith(tuple(bold))
    document.save(name)
    return name


def test_a_paper_in_word_has_its_key_in_bold_or_in_another_document():
    in_bold = made(word_file("marked.docx", PAPER, bold=RIGHT))
    assert (in_bold[0][0], [answer for _, answer in in_bold]) == (METAL, RIGHT)
    assert made(word_file("exam.docx", PAPER), word_file("exam key.docx", KEY)) == in_bold


def test_two_bold_choices_in_word_are_no_key_and_no_headings():
    assert made(word_file("exam.docx", PAPER, bold=["iron", "argon"])) == []


def test_a_paper_in_a_pdf_has_its_key_in_bold():
    page = [
        (
            90 if line[0] == " " else 70,
            200 + 20 * n,
            line.strip(),
            "Helvetica-Bold" if is_right else "Helvetica",
        )
        for n, line in enumerate(PAPER.splitlines())
        for is_right in [line.endswith(tuple(RIGHT))]
    ]
    assert [answer for _, answer in made(pdf("exam.pdf", page))] == RIGHT


def test_a_paper_with_no_key_teaches_none_of_its_options_and_coverage_says_so():
    claims = ["A **whale** is a fish that lives in the sea", "Whale: a mammal that lives in the sea"]
    paper = notes("exam.md", f"{PAPER}4. Which of these is true?\n   a) {claims[0]}\n   b) {claims[1]}\n")
    ingest("s", [paper])
    assert read("s").points == {}
    assert gaps() == ["Questions with no key, which are not asked: exam.md, lines 1, 5, 8, 12"]


def test_a_real_midterm_is_asked_with_the_keys_that_its_key_file_has_in_bold():
    ingest("s", [outside_data("courses/pop-ecology")])
    asked = [
        point for point in read("s").points.values() if "midterm" in point.source and not point.is_recall
    ]
    assert asked[0].cue.endswith("approximately\na. 0.17 yr\nb. 0.36 yr\nc. 1 yr\nd. 2.8 yr\ne. 5.8 yr")
    letters = [
        line[0] for point in asked for line in point.cue.split("\n") if line[1:] == f". {point.answer}"
    ]
    assert (len(asked), "".join(letters)) == (12, "ddcadcdcddba")


def test_a_real_midterm_without_its_key_file_is_not_asked():
    ingest("s", [outside_data("courses/pop-ecology/midterm1.1.test.pdf")])
    assert all(point.cue.startswith("Formulas: ") for point in read("s").points.values())  # on its cover
    assert gaps()[0].startswith("Questions with no key, which are not asked: midterm1.1.test.pdf, pages 1")


def test_bullets_above_a_paper_do_not_take_its_first_question():
    page = ["Data:", "• iron melts at 1538", "• tin melts at 232", "1. Three samples are cooled."]
    page += ["Which is a metal?", "A. neon", "B. iron", "C. argon", "ANS: B"]
    path = pdf("a.pdf", [(70, 100 + 30 * n, text) for n, text in enumerate(page)])
    assert (f"Three samples are cooled.\n{METAL}", "iron") in made(path)
