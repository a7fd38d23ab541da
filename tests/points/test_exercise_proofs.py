from fractions import Fraction

import pytest
from worked_examples import NOTES, TRAIN

from weakspot.material.passages import Passage
from weakspot.points.exercises.printed import figures_printed, looks_worked
from weakspot.points.exercises.proof import faults_in


def passages(text, kind="text"):
    return [Passage(number, kind, line, "fact") for number, line in enumerate(text.split("\n"))]


def faults(text, notes=NOTES):
    return "\n".join(faults_in(f"rounded_example = true\n{text}", passages(notes)))


@pytest.mark.parametrize(
    ("text", "value", "last_place"),
    [
        ("is 2.50.", "2.5", "0.01"),
        ("d = .45,", "0.45", "0.01"),
        ("z = −2.33", "-2.33", "0.01"),
        ("10-5", "5", "1"),
        ("sind 1.250,5 g", "1250.5", "0.1"),
        ("0,75 mol", "0.75", "0.01"),
        ("50 000 years", "50000", "1"),
        ("7 billion", "7e9", "1e9"),
        ("5 × 10⁻⁸m²", "5e-8", "1e-8"),
        (r"$1.5 \times 10^{3}$", "1500", "100"),
        ("12.5%", "0.125", "0.001"),
        ("p = 1/4", "0.25", "0"),
    ],
)
def test_a_printed_figure_is_read_with_its_precision(text, value, last_place):
    assert (Fraction(value), Fraction(last_place)) in figures_printed(text)


@pytest.mark.parametrize("text", ["z = -5", "0.5", "50", "1.25", "x⁵", "N₅", "5 million"])
def test_a_figure_is_not_found_inside_another(text):
    assert 5 not in [figure.value for figure in figures_printed(text)]


@pytest.mark.parametrize(
    ("text", "is_worked"),
    [
        ("F = 3 kg × 4 m/s² = 12 N", True),
        (
            "Ein Auto fährt 195 km in 2,5 Stunden.\nEs ist also 78 km/h schnell.",
            True,
        ),
        ("Sales were £4,800 and costs £1,250, which leaves £3,550.", True),
        ("The war ran from 1914 to 1918, and 9 million died.", False),
        ("Step 2 comes before steps 3 and 5.", False),
        ("Days\n0\n5\n10\n15\n20\n25", False),
    ],
)
def test_a_calculation_is_known_by_its_arithmetic(text, is_worked):
    assert looks_worked(passages(text)) == is_worked
    assert not looks_worked(passages(text, "code"))


def test_an_exercise_that_reproduces_the_notes_is_proved():
    assert faults(TRAIN) == ""


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("distance / hours", "distance / hours + 1", "has speed = 168.8, but it works out as 169.75"),
        ("distance = 1350\nhours = 8", "distance = 675\nhours = 4", "do not print distance = 675"),
        ("speed = 168.8", "speed = 168.75", "do not print speed = 168.75"),
        ("distance / hours", "168.8", "the constant 168.8, which is the example's speed"),
        ("speed * later", "844 * speed * later / (speed * 5)", "the constant 844"),
        ("distance / hours", "16875 / 100", "the constant 16,875, which its passages do not print"),
        ("distance / hours", "distance / 8", "the constant 8, which is the example's hours"),
        ("covered = 844\n", "", "no printed result depends on covered"),
        ("speed = 168.8\ncovered = 844\n", "", "no example tests the formulas"),
        ("What is its speed?", "Why is it 168.8?", "its wording prints 168.8"),
        ("{distance} km", "1,350 km", "never shows distance"),
        ("[6, 8, 9]", "[0, 8, 9]", "when distance = "),
        ("from = 600", "from = -600", "unlike the example's 168.75"),
        ('"speed * later"', '"speed * later"\nwithin = 100', "has a leeway"),
        ("[given]", "[given", "not TOML"),
        ("its speed?", "![this](../x.png)?", "a link or a picture"),
        ("[example]", '[schedule]\nn = "1 to 3"\ngone = "n * speed"\n[example]', "it has a schedule"),
    ],
)
def test_a_refusal_has_its_reason(old, new, reason):
    assert old in TRAIN
    assert reason in faults(TRAIN.replace(old, new))


def one_step(formula, given, example):
    shown = " ".join(f"{{{line.split()[0]}}}" for line in given.split("\n"))
    step = f'[[step]]\nname = "y"\nask = "What is y?"\nformula = "{formula}"'
    return f'title = "T"\nquestion = "{shown}"\n[given]\n{given}\n{step}\n[example]\n{example}'


RANGE = "x = { from = 20, to = 90 }"


@pytest.mark.parametrize(
    ("formula", "given", "example", "notes", "reason"),
    [
        ("x / 7", RANGE, "x = 45\ny = 6.4", "45 / 7 = 6.40", "not the printed figure to its last digit"),
        ("x / 7", RANGE, "x = 45\ny = 6", "45 / 7 is on page 6", "not the printed figure to its last digit"),
        ("k + x - x", f"{RANGE}\nk = 6.43", "x = 45\ny = 6.43", "45, 6.43, 6.43", "k is the example's y"),
        ("x", RANGE, "x = 45\ny = 45", "45 is 45", "y only repeats x"),
        ("x * 1", RANGE, "x = 45\ny = 45", "it is 45", "do not print y = 45 as a result"),
        ("2 + x - x", RANGE, "x = 45\ny = 2", "45 gives 2", "y never changes"),
        ("x * 2", "x = [45, 50]", "x = 45\ny = 90", "45 × 2 = 90", "fewer than 6 sets"),
        ("x * 2", f"{RANGE}\nz = [2, 3]", "x = 45\nz = 2\ny = 90", "45 × 2 = 90", "no step uses z"),
    ],
)
def test_a_match_that_proves_nothing_is_refused(formula, given, example, notes, reason):
    assert reason in faults(one_step(formula, given, example), notes)


def test_a_wrong_choice_is_no_printed_result():
    text = "rounded_example = true\n" + one_step("x * 2", RANGE, "x = 45\ny = 90")
    choices = [Passage(1, "text", "What is 45 doubled?", "question"), Passage(2, "text", "A. 90", "doubt")]
    assert faults_in(text, choices) == ["its passages do not print y = 90 as a result"]


def test_a_step_that_is_rounded_too_hard_for_the_next_is_refused():
    text = one_step("x / 40", RANGE, "x = 80\ny = 2\nz = 16").replace(
        "[example]", 'round = 0\n[[step]]\nname = "z"\nask = "And z?"\nformula = "y ^ 4"\n[example]'
    )
    assert "keep more digits in the earlier steps" in faults(text, "80 / 40 = 2, and then 16")


def test_a_journal_entry_needs_its_amounts_and_its_accounts_in_print():
    entry = 'debit = { Bank = "x * 2" }\ncredit = { Sales = "x * 2" }'
    text = one_step("x", RANGE, 'x = 45\ny = "Dr Bank 90; Cr Sales 90"').replace('formula = "x"', entry)
    assert faults(text, "Two at 45: debit Bank 90, and credit Sales 90") == ""
    assert "no account “Sales”" in faults(text, "Two at 45: debit Bank 90, and credit Stock 90")
    assert "do not print y = 90" in faults(text, "Two at 45: debit Bank, and credit Sales")
