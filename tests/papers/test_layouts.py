"""Papers and mark schemes in the layouts that are common. Each test's input is its example."""

from pathlib import Path

import docx
import pytest

from course_files import PICTURE, notes, pdf, picture
from support import outside_data
from weakspot.home.errors import Refusal
from weakspot.home.places import find_subject
from weakspot.material.reading import File, Treatment, read
from weakspot.points.papers.reading import read_paper


def taken(paper, key=None):
    def file(given, name):
        path = given if isinstance(given, Path) else notes(name, given)
        return File(path, path.name, read(path, Treatment()))

    return read_paper(find_subject("s"), file(paper, "paper.md"), key and file(key, "key.md"))


def keys(paper):
    return {one.label: one.key and one.key.answer.text for one in paper.questions}


def marks(paper):
    return {one.label: one.marks for one in paper.questions}


WITH_PARTS = """# Biology, paper 1

Time allowed: 1 hour 15 minutes

## Instructions

1. Answer all questions.
2. Write in black ink.

## Questions

1. A leaf is kept in the dark.
   (a) Name the gas that it gives off. [1 mark]
   (b) Explain why it loses mass. [3 marks]
2. Enzymes speed up reactions.
   (a) (i) Define an enzyme. [2]
   (ii) Give two things that denature one. [2]
   (b) State where pepsin works. [1]

   [Total: 5]
3. Describe osmosis. (4 marks)
"""
KEYS = {
    "1(a)": "Carbon dioxide",
    "1(b)": "It respires (1) glucose is used up (1) carbon dioxide leaves (1)",
    "2(a)(i)": "A protein catalyst",
    "2(a)(ii)": "Heat and acid",
    "2(b)": "The stomach",
    "3": "Water crosses a membrane",
}


@pytest.mark.parametrize(
    "scheme",
    [
        "\n\n".join(f"{label} {key}" if "(" in label else f"{label}. {key}" for label, key in KEYS.items()),
        "\n".join(f"**Q{label}** {key}\n" for label, key in KEYS.items()),
        "| Question | Answer |\n|---|---|\n"
        + "\n".join(f"| {label} | {key} |" for label, key in KEYS.items()),
        "## Question 1\n\na) {}\n\nb) {}\n\n## Question 2\n\n(a)\n\n(i) {}\n\n(ii) {}\n\n(b) {}\n\n## Question 3\n\n{}".format(
            *KEYS.values()
        ),
    ],
    ids=["lines", "bold labels", "table", "headings"],
)
@pytest.mark.parametrize("is_apart", [True, False])
def test_parts_get_their_marks_and_their_answers(scheme, is_apart):
    paper = taken(WITH_PARTS, scheme) if is_apart else taken(f"{WITH_PARTS}\n# Mark scheme\n\n{scheme}")
    assert keys(paper) == KEYS
    assert (list(marks(paper).values()), paper.minutes) == ([1, 3, 2, 2, 1, 4], 75)
    assert paper.questions[1].alone == "A leaf is kept in the dark.\nExplain why it loses mass."
    assert [one.marks for one in paper.questions[1].key.criteria] == [1, 1, 1]


CHOICES = """1. Which gas do plants take in?
   A. Oxygen
   B. Carbon dioxide
   C. Argon
2. The unit of force is the
   a) joule
   b) watt
   c) newton
3. Name the largest planet.
"""


@pytest.mark.parametrize(
    "scheme",
    [
        "1. B\n2. C\n3. Jupiter",
        "1. B 2. C 3. Jupiter",
        "1. Carbon dioxide\n2. (c)\n3. Jupiter",
        "Answer 1: B\n\nAnswer 2: C\n\nAnswer 3: Jupiter",
        CHOICES.replace("B. Carbon dioxide", "**B. Carbon dioxide**").replace("newton", "newton ✓")
        + "   Jupiter",
    ],
)
def test_a_choice_is_found_by_its_letter_its_words_or_its_mark(scheme):
    assert keys(taken(CHOICES, scheme)) == {"1": "B. Carbon dioxide", "2": "C. newton", "3": "Jupiter"}


def test_a_grid_of_letters_is_a_key():
    found = keys(taken(CHOICES, "| Question | 1 | 2 |\n|---|---|---|\n| Answer | B | C |"))
    assert found == {"1": "B. Carbon dioxide", "2": "C. newton", "3": None}


def test_another_versions_order_of_choices_is_followed_by_their_words():
    other = CHOICES.replace("A. Oxygen", "A. **Carbon dioxide**").replace("B. Carbon dioxide", "B. Oxygen")
    assert keys(taken(CHOICES, other)) == {"1": "B. Carbon dioxide", "2": None, "3": None}


@pytest.mark.parametrize(
    "scheme",
    [
        "1. A\n2. B\n3. C\n4. D",
        "1. What is the capital of Peru?\n   Lima\n2. Who wrote Emma?\n   Austen\n3. What is 2 + 2?\n   4",
        "1. E\n2. A or B",
        "1. (a) Osmosis\n   (b) Diffusion\n2. (a) Heat\n   (b) Acid",
        "## Version A\n\n1. B\n2. C\n\n## Version B\n\n1. A\n2. B",
        CHOICES,
    ],
    ids=["longer", "other questions", "unclear", "parts", "two versions", "the bare paper"],
)
def test_a_scheme_that_does_not_fit_gives_no_key_and_says_why(scheme):
    assert all(one.no_key and not one.key for one in taken(CHOICES, scheme).questions)


def test_an_answer_to_the_same_question_with_other_figures_is_no_key():
    paper = "1. A car goes 100 km in 2 hours. Find its speed.\n2. Define mass, and give its unit."
    scheme = paper.replace("100", "300").replace("speed.", "speed.\n\n   150 km/h") + " Amount of matter, kg"
    assert keys(taken(paper, scheme)) == {"1": None, "2": "Amount of matter, kg"}


def test_answers_under_their_questions_are_keys_and_are_not_shown():
    paper = taken(
        "## Question 1 (4 marks)\n\nList the steps:\n\n1. for mitosis\n2. for meiosis\n\n### Solution\n\n"
        "- Prophase comes first\n- Then metaphase\n\n"
        "## Question 2\n\nWhich are metals?\n\n- [x] Iron\n- [ ] Neon\n- [x] Tin\n\n"
        "## Question 3\n\nA ball falls.\n\n(a) Find its speed.\n\n(b) Find its energy.\n\n**Answer:** (a) 3 m/s\n(b) 9 J\n\n"
        "## Question 4\n\nWho wrote Emma?\n\nAnswer: ________"
    )
    assert list(keys(paper).values()) == [
        "- Prophase comes first\n- Then metaphase",
        "A. Iron\nC. Tin",
        "3 m/s",
        "9 J",
        None,
    ]
    assert [one.in_full for one in paper.questions[:2]] == [
        "List the steps:\n1. for mitosis\n2. for meiosis",
        "Which are metals?\nA. Iron\nB. Neon\nC. Tin",
    ]
    assert [one.marks for one in paper.questions[0].key.criteria] == [2, 2]


def test_numbers_that_begin_again_are_told_apart_by_their_section():
    paper = taken(
        "## Section A (2 marks each)\n\n1. What is pH?\n2. What is a mole?\n\n## Section B\n\n1. Discuss rust. [10]",
        "## Section A\n\n1. Acidity\n2. An amount\n\n## Section B\n\n1. Any two from:\n   - iron\n   - water\n   - air",
    )
    assert (marks(paper), keys(paper)["A2"]) == ({"A1": 2, "A2": 2, "B1": 10}, "An amount")
    assert [one.marks for one in paper.questions[2].key.criteria] == [5, 5, 5]


def test_a_question_that_its_scheme_answers_whole_is_asked_whole():
    (only,) = taken("1. Define:\n   (a) mass [1]\n   (b) weight [2]", "1. Matter, and its pull.").questions
    assert (only.text, only.marks) == ("Define:\n(a) mass\n(b) weight", 3)


def test_plain_text_in_another_language_has_its_parts_and_keys():
    text = "1) Was ist ein Mol?\n\nAufgabe 2 (4 Punkte). Es sei x = 3.\na) Berechnen Sie 2x.\nb) Berechnen Sie 3x.\n"
    paper = taken(notes("paper.txt", f"{text}\nLösungen\n\n1) Eine Menge\n2a) 6\n2b) 9"))
    assert (keys(paper), marks(paper)["2(b)"]) == ({"1": "Eine Menge", "2(a)": "6", "2(b)": "9"}, 2)


def test_numbered_choices_are_not_taken_for_questions():
    text = "Which of these is a gas?\n\n1. Iron\n2. Neon\n3. Tin\n\nAnswer: B\n\n"
    assert keys(taken(text + text.replace("gas", "noble gas"))) == {"1": "B. Neon", "2": "B. Neon"}


def test_a_word_file_gives_its_lists_and_its_pictures():
    document = docx.Document()
    document.add_paragraph("What does the chart show? [2 marks]", "List Number")
    document.add_picture(picture())
    document.add_paragraph("Define inflation. [1 mark]", "List Number")
    document.add_heading("Answers")
    for line in ("1. Prices rise", "2. A general rise in prices"):
        document.add_paragraph(line)
    document.save("paper.docx")
    paper = taken(Path("paper.docx"))
    assert keys(paper) == {"1": "Prices rise", "2": "A general rise in prices"}
    assert [len(one.asked.figures) for one in paper.questions] == [1, 0]


def test_a_linked_picture_is_kept_only_from_the_papers_own_folder():
    Path("exam").mkdir()
    for name in ("exam/near.png", "far.png"):
        Path(name).write_bytes(picture().read())
    paper = taken(notes("exam/paper.md", "1. What is this? ![](near.png)\n2. And this? ![](../far.png)"))
    assert [(len(one.asked.figures), one.asked.lacks_figure) for one in paper.questions] == [
        (1, False),
        (0, True),
    ]


def test_a_page_that_shows_an_answer_is_never_shown():
    first = [(50, 200, "1. What does the graph below show?"), (50, 240, "Answer: Growth")]
    paper = taken(
        pdf(
            "paper.pdf",
            [*first, (50, 300, "2. What is a gene?")],
            [(50, 200, "3. Label this diagram.")],
            PICTURE,
        )
    )
    assert [(one.label, len(one.asked.pages), len(one.asked.figures)) for one in paper.questions] == [
        ("2", 0, 0),
        ("3", 0, 2),
    ]
    assert paper.remarks[0].endswith("shows answers: 1.")


def test_a_scanned_scheme_is_kept_as_its_pages():
    key = taken("1. What is a gene?\n2. What is a cell?", pdf("key.pdf", PICTURE)).questions[0].key
    assert (len(key.answer.figures), list(key.criteria)) == (1, [])


@pytest.mark.parametrize(
    "text", ["Cells divide.", "\n".join(f"{n}. Why {n}?" for n in range(1, 302))], ids=["none", "301"]
)
def test_a_file_with_no_questions_or_too_many_is_refused(text):
    with pytest.raises(Refusal, match=r"paper.md: .*questions"):
        taken(text)


def test_a_real_midterm_has_every_key_and_figure():
    folder = outside_data("courses/pop-ecology")
    paper = taken(folder / "midterm1.1.test.pdf", folder / "midterm1.1.key.pdf")
    assert "".join(one.key.answer.text[0] for one in paper.questions[:17]) == "DDDBBCADCDCDDBABC"
    assert [one.label for one in paper.questions if one.needs_figure] == ["3", "4", "5", "16", "17"]
    assert [one.marks for one in paper.questions[17:]] == [1, 1, 1, 1, 2, 2, 1]
    assert "= 32.89 indiv/ml" in keys(paper)["18(d)"]


@pytest.mark.parametrize(
    ("cover", "minutes"),
    [
        ("Biology quiz (45 min)", 45),
        ("# Final (2 hours)", 120),
        ("# Quiz (2024)", 0),
        ("# Quiz\n\nRead first (5 min).", 0),
    ],
)
def test_the_time_may_stand_in_the_title(cover, minutes):
    assert taken(f"{cover}\n\n1. Define osmosis. [2]\n2. Define diffusion. [2]\n").minutes == minutes


def test_a_scheme_that_only_points_elsewhere_gives_no_key():
    paper = "1. Define osmosis. [2]\n2. Name a solute. [1]\n3. Define diffusion. [2]\n"
    scheme = "1. See lecture 3, slides 4-6.\n2. Answers will vary.\n3. See lecture 2: particles spread out.\n"
    assert keys(taken(paper, scheme)) == {"1": None, "2": None, "3": "See lecture 2: particles spread out."}


def test_a_latex_exam_keeps_its_marks():
    source = r"""\documentclass{exam}\begin{document}\begin{questions}
\question[4] Describe diffusion. \begin{solution}Particles spread out.\end{solution}
\question Salt is added. \begin{parts}\part[2] What leaves the cell? \part[1] Why?\end{parts}
\end{questions}\end{document}"""
    assert marks(taken(notes("paper.tex", source))) == {"1": 4, "2": 3}
