import json
import sys

import lookup as benchmark
import pytest

from chat import call
from course_files import captions, notes
from stock import stock
from support import row, text_of
from weakspot.app.lookup import look_up_topic
from weakspot.home.errors import Refusal

CELLS = """\
# Cells

## Lysosomes

Lysosomes digest worn-out organelles. Their enzymes work best in acid.
They bud from the Golgi apparatus.

## Nucleus

The nucleus holds the chromosomes. It is wrapped in two membranes.

## Summary

Old organelles that are worn out get digested.
"""


def subject(text, *rows):
    """P1 is the question that `start` asks. The last row only names the notes."""
    notes("course/notes.md", text)
    every = [*rows, {"cue": "Unrelated?", "answer": "zzz", "source": "notes.md#L1"}]
    return notes("course/t.md", text_of(*(row(n, **cells) for n, cells in enumerate(every, 1))))


def while_open(path, topic):
    call("start", path)
    return call("lookup", path, topic)


def test_a_whole_question_gets_the_section_that_answers_it():
    reply = call("lookup", subject(CELLS), "Explain how a cell digests its organelles once they wear out.")
    assert "Their enzymes work best in acid." in reply["say"]
    assert all(quote["text"].replace("\n", "\n> ") in reply["say"] for quote in reply["quotes"])
    assert "In my own words, not the course's:" in reply["next"]["do"]


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("The nucleus holds the chromosomes of a cell.", "nuclei"),
        ("Die Häuser der Stadt sind aus Holz, und sie werden nicht alt.", "Haus"),
        ("Клетки делятся, когда они уже выросли, и это не быстро.", "клеткой"),
        ("Les élèves sont dans la salle avec leurs livres.", "eleve"),
        ("光合作用是在叶绿体中进行的。", "光合作用在哪里进行？"),
        ("水是一种溶剂。", "水"),
        ("The rate $\\lambda$ is the mean count.", "λ"),
        ("The `%` operator gives the remainder.", "what does % mean"),
    ],
)
def test_a_word_is_found_in_another_form(text, topic):
    assert call("lookup", subject(f"# T\n\n{text}\n"), topic)["quotes"][0]["text"] == text


@pytest.mark.parametrize("topic", ["Golgi tendon reflex", "What is photosynthesis?", "呼吸", "???"])
def test_a_topic_that_the_course_lacks_gets_no_quote(topic):
    reply = call("lookup", subject(CELLS), topic)
    assert (reply["quotes"], reply["near"], "says nothing" in reply["say"]) == ([], False, True)


def test_what_has_only_part_of_the_question_is_said_to_be_near():
    reply = call(
        "lookup", subject(CELLS), "How are the chromosomes in a nucleus shuffled by meiosis in yeast?"
    )
    assert (reply["near"], reply["quotes"][0]["heading"]) == (True, "Nucleus")
    assert "only near" in reply["say"]
    assert "“meiosis”" in reply["say"]


def test_a_mean_is_a_word_of_the_topic_unless_it_asks_for_a_meaning():
    path = subject(
        "# T\n\n## One\n\nA sample is a few cases.\n\n## Two\n\nThe sample mean is their total over their count.\n"
    )
    assert call("lookup", path, "What is the sample mean?")["quotes"][0]["heading"] == "Two"
    assert call("lookup", path, "What does sample mean?")["quotes"][0]["heading"] == "One"


def test_maths_and_code_are_quoted_as_written():
    formula = "$$\n\\begin{align*}\na_1 &= b_2 * c \\\\\nd &= |e|\n\\end{align*}\n$$"
    code = "```\nif a:\n    b = c * d\n```"
    text = f"The update uses $x_i^*$ and `a*b`:\n{formula}\nIn a program:\n{code}"
    path = subject("# T\n\n" + text.replace(":\n$", ":\n\n$").replace("$\nIn", "$\n\nIn") + "\n")
    assert call("lookup", path, "update")["quotes"][0]["text"] == text


def test_speech_is_left_out_where_the_notes_say_as_much():
    captions("course/talk.vtt", "So a stocktake is, like, counting things.")
    claim = row(
        5, cue="A stocktake is _____", answer="counting things", source="talk.vtt#t=0", status="unverified"
    )
    assert [one["standing"] for one in call("lookup", stock(claim).path, "stocktake")["quotes"]] == [
        "written"
    ]


def test_only_the_sentences_that_answer_the_open_question_are_withheld():
    asked = {"cue": "What do lysosomes do?", "answer": "digest worn-out organelles", "source": "notes.md#L5"}
    path = subject(CELLS, asked)
    reply = while_open(path, "lysosomes")
    assert reply["quotes"][0]["text"] == "Their enzymes work best in acid. They bud from the Golgi apparatus."
    assert (reply["withheld"], "digest" in json.dumps(reply)) == (1, False)
    reworded = call("lookup", path, "old organelles")
    assert (reworded["withheld"], "digest" in json.dumps(reworded)) == (2, False)
    assert "says nothing" not in reworded["say"]


def test_a_formula_is_withheld_only_if_it_holds_the_keys():
    text = "# T\n\nSpread is $E[(X - E[X])^2]$.\n\nSo $c = 2 E[(X - E[X])^2]$ doubles spread.\n\nSpread ignores $E[X] + X^2$.\n"
    asked = {"cue": "What is spread?", "answer": "$E[(X - E[X])^2]$", "source": "notes.md#L3"}
    assert [one["text"] for one in while_open(subject(text, asked), "spread")["quotes"]] == [
        "Spread ignores $E[X] + X^2$."
    ]


def test_a_heading_that_is_the_key_is_withheld():
    asked = {"cue": "What digests worn-out organelles?", "answer": "lysosomes", "source": "notes.md#L5"}
    reply = while_open(subject(CELLS, asked), "enzymes")
    assert ("in acid" in reply["say"], "lysosome" in json.dumps(reply).lower()) == (True, False)


def test_the_source_of_a_key_in_other_words_is_withheld():
    asked = {
        "cue": "Is its envelope single?",
        "answer": "false",
        "source": "notes.md#L10",
        "status": "inferred",
    }
    assert "two membranes" not in json.dumps(while_open(subject(CELLS, asked), "nucleus"))


def test_a_correction_replaces_a_sentence_in_the_middle_of_a_paragraph():
    fixed = {
        "cue": "Where do lysosomes bud from?",
        "answer": "endosomes",
        "source": "notes.md#L6",
        "status": "corrected",
    }
    said = call("lookup", subject(CELLS, fixed), "lysosomes bud")["say"]
    assert ("endosomes" in said, "Golgi" in said) == (True, False)


@pytest.mark.parametrize(
    "body",
    ["A widget turns. " * 400, "```\n" + 'widget\n"\n' * 900 + "```", "widget " * 2000],
    ids=["prose", "code", "no stops"],
)
@pytest.mark.parametrize("topic", ["widget", "Why might a widget or gadget rust and squeak?"])
def test_a_reply_stays_within_8000_characters(body, topic):
    text = "".join(f"## Part {n}\n\nGadget {n} is a widget.\n\n{body}\n\n" for n in range(3))
    reply = while_open(subject(text, {"cue": "Why? " * 200, "answer": "because"}), topic)
    assert reply["quotes"]
    assert len(json.dumps(reply, ensure_ascii=False)) <= 8000


def test_a_formula_too_long_to_quote_is_named_and_not_cut():
    reply = call("lookup", subject("# T\n\n$$\n" + "\\gamma + " * 300 + "1\n$$\n"), "gamma")
    assert reply["say"].endswith("too long to quote. It is at notes.md#L3.")


def test_an_overlong_topic_is_refused():
    with pytest.raises(Refusal, match="over 5,000 characters"):
        look_up_topic(stock(), "word " * 2000)


def test_the_benchmark_counts_finds_misses_and_false_finds(monkeypatch, capsys):
    cases = [
        ("nucleus", "holds the chromosomes"),
        ("nucleus", "in acid"),
        ("meiosis", None),
        ("enzymes", None),
    ]
    lines = "\n".join(json.dumps({"question": question, "quote": quote}) for question, quote in cases)
    files = notes("course/notes.md", CELLS).parent, notes("questions.jsonl", lines)
    monkeypatch.setattr(sys, "argv", ["lookup.py", *map(str, files)])
    monkeypatch.setenv("WEAKSPOT_HOME", "restored afterwards")
    assert benchmark.main() == 1
    tally = (
        "found: 1; found, as near: 0; missed: 1; said to be lacking: 1; lacking, with near: 0; false find: 1"
    )
    assert tally in capsys.readouterr().out


@pytest.mark.parametrize("topic", ["tick tick", "Why the stocktake?"])
def test_what_only_the_lecturer_said_is_found_by_a_question_with_one_telling_word(topic):
    captions("course/talk.vtt", "In a stocktake we go tick tick along the shelves.")
    heard = {"cue": "Where?", "answer": "elsewhere", "source": "talk.vtt#t=0", "status": "unverified"}
    reply = call("lookup", subject(CELLS, heard), topic)
    assert ([one["standing"] for one in reply["quotes"]], reply["near"]) == (["heard"], False)
