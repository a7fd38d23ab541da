import pytest

from course_files import deck, notes, points, read_file


@pytest.mark.parametrize(
    ("bullet", "cue", "answer"),
    [
        ("Mitochondria produce most of a cell's ATP", "Mitochondria produce _____", "most of a cell's ATP"),
        (
            "Ice floats on water because it is less dense",
            "Ice floats on water because _____",
            "it is less dense",
        ),
        (
            "If demand rises, the price moves to a higher level",
            "If demand rises, the price moves to _____",
            "a higher level",
        ),
        ("The cell wall is made of cellulose, which is rigid", "The cell wall is made of _____", "cellulose"),
        (
            "The skull protects the brain and supports the face",
            "The skull protects _____",
            "the brain",
        ),
        (
            "Catalase catalyses the breakdown of peroxide",
            "Catalase catalyses _____",
            "the breakdown of peroxide",
        ),
        ("The Black Death arrived in 1348", "The Black Death arrived in _____", "1348"),
        ("Stomata are small pores in leaves", "_____ are small pores in leaves", "Stomata"),
        ("光合作用是植物制造养分的过程", "光合作用是_____", "植物制造养分的过程"),
    ],
)
def test_a_plain_statement_is_asked_at_its_joint(bullet, cue, answer):
    assert points(notes("notes.md", f"- {bullet}")) == [(cue, answer, 1)]


@pytest.mark.parametrize(
    "bullet",
    [
        "This makes the cell much larger",
        "Enzymes are very important things",
        "Homework 2 is due on Friday",
        "Calculate the mean of each sample",
        "Does the wall protect the cell?",
        "We will study the cell wall next",
        "Large central vacuole",
    ],
)
def test_what_states_no_fact_gives_no_point(bullet):
    assert points(notes("notes.md", f"- {bullet}")) == []


def test_a_myth_is_not_taught():
    assert points(notes("a.md", "# Brain\n## Common myths\n- Humans use ten percent of the brain")) == []


def test_a_name_is_asked_with_the_sentence_that_describes_it():
    text = "Water crosses a membrane toward the saltier side. This movement is called osmosis."
    assert points(notes("a.md", text)) == [(text.replace("osmosis", "_____"), "osmosis", 1)]


def test_a_command_is_asked_by_its_comment():
    text = "```bash\n# List the newest files first\nls -t\n```"
    assert points(notes("a.md", text)) == [
        ("Write the `ls` command to list the newest files first.", "`ls -t`", 3)
    ]


def test_an_example_never_rests_on_a_line_that_could_not_be_read():
    assert points(notes("a.md", "```\n>>> x = 1 + 1\n>>> x = x ÷ 2\n>>> print(x)\n1.0\n```")) == []


def test_an_answer_does_not_swallow_the_table_after_it():
    text = "Q: True or false: pure water is neutral.\nA: True\n\n| Term | Meaning |\n|-|-|\n| Ion | A charged atom |"
    assert [answer for _, answer, _ in points(notes("a.md", text))] == ["True", "A charged atom"]


def test_a_timeline_is_asked_by_its_events():
    text = "May 1789 Estates General meets\n\n14 July Bastille falls\n\n1793 King is executed"
    assert points(notes("a.md", text))[1] == ("Bastille falls: when?", "14 July", 3)


@pytest.mark.parametrize("heading", ["# Homework 2", "# A\n## Problem set", "# Exercises"])
def test_a_sheet_of_questions_is_known_as_exercises_with_no_solution(heading):
    assert (
        len(read_file(notes("a.md", f"{heading}\n1. Find the mass.\n2. Why does ice float?")).unsolved) == 2
    )


@pytest.mark.parametrize("label", ["11", "M", "+"])
def test_a_diagram_s_label_is_no_heading_for_the_bullets_after_it(label):
    def add_label(slides):
        box = slides[0].shapes.add_textbox(0, 1_300_000, 300_000, 200_000)
        box.text = label

    slide = ("Cell energy", "Mitochondria produce most of a cell's ATP")
    assert points(deck("a.pptx", slide, finish=add_label)) == points(deck("b.pptx", slide)) != []
