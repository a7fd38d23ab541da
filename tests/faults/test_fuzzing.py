"""Whatever the parsers are given, they answer or refuse: no traceback, and no hang."""

import signal
from contextlib import contextmanager, suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exercises import VAN, shipped
from faults.sizes import sized
from support import AT, HEADER, due_row, entry, parse, row, text_of, write
from weakspot import session
from weakspot.engine.marking import mark_by_code
from weakspot.engine.questions import Posed
from weakspot.home import Refusal
from weakspot.home.places import find_subject
from weakspot.home.settings import load_settings, settings_file
from weakspot.material.limits import CannotRead
from weakspot.material.readers.captions import has_times, read_captions, read_transcript
from weakspot.material.reading import reading_of
from weakspot.material.text import clean
from weakspot.points.check import check, fix
from weakspot.points.speech.claims import find_claims
from weakspot.solver.arithmetic import FUNCTIONS
from weakspot.solver.checks import problems_in
from weakspot.solver.formulas import FormulaError
from weakspot.solver.formulas import parse as parse_formula
from weakspot.solver.journals import read_entry
from weakspot.solver.typed_figures import Unclear, read_figure, read_typed
from weakspot.trackers.markup import escape, plain, to_cell
from weakspot.writer import save_answer, undo_last

HANG_SECONDS = 20  # of processor time, which is some hundred times what any of these inputs needs
TRACKER = (
    "---\nsubject: 'A'\nmaterial: [a, b]\nexam: 2027-03-14\n---\n## Coverage\n\n- A gap\n\n### T\n\n"
    + text_of(
        row(1, cue="**Why** `x`?", answer="$a$<br>b", marks="✓", due="2027-03-01", memory="3.5/5.1"),
        due_row(2),
        row(3, needs="P1", status="inferred", source="a.md#L1"),
        queue=[entry(2, note="A slip")],
    )
)
CAPTIONS = "WEBVTT\n\n1\n00:01.000 --> 00:04.000\n<v Ana>An asset is a resource.\n\n2\n0:00:05,000 --> 0:00:09,000\n[music] so a debt is owed\n"
SETTINGS = 'provider = "local"\nurl = "http://127.0.0.1:8080/v1"\nprobes = 3\nagreed = ["a"]\n'
SIGNS = [
    *"|\\`*_$<>[](){}#-:;,.\"'=%^/+&!?~ \t\n\r\0",
    "\r\n",
    "\ufeff",
    "\u2028",
    "\x85",
    "é",
    "²",
    "٣",
    "½",
    "✓",
    "。",
]
PIECES = st.one_of(
    st.sampled_from(
        [*SIGNS, "```", "<!--", "---", "|---|", "> ", "## Weak spots\n", "<br>", "-->", " to ", "Dr ", "e99"]
    ),
    st.sampled_from(
        [
            "0",
            "1",
            "999999",
            "0.0000001",
            "9" * 40,
            "9" * 5000,
            "8999-12-31",
            "1900-01-01",
            "P1",
            "merged into P2",
        ]
    ),
    st.text(max_size=3),
)
FIGURES = st.sampled_from(["0", "1", "-1", "0.5", "1000", "1e99", "1e-99", "7%", "x"])
FORMULAS = st.recursive(
    FIGURES,
    lambda inner: (
        st.builds("({}{}{})".format, inner, st.sampled_from([*"+-*/^<="]), inner)
        | st.builds(
            lambda name, parts: f"{name}({', '.join(parts)})",
            st.sampled_from([*FUNCTIONS]),
            st.lists(inner, min_size=1, max_size=3),
        )
    ),
    max_leaves=8,
)


@st.composite
def mangled(draw, *samples):
    text = draw(st.sampled_from(samples))
    chance = draw(st.randoms(use_true_random=True))  # Hypothesis would favour the first few places
    for piece in draw(st.lists(PIECES, max_size=5)):
        at = chance.randint(0, len(text))
        text = text[:at] + piece + text[at + chance.choice([0, 0, 1, 3, 10]) :]
    return text


@contextmanager
def no_hang():
    if not hasattr(signal, "setitimer"):  # on Windows a hang shows as one
        yield
        return
    before = signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail("it hangs"))
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def tracker(text):
    """One that is read can be checked and studied, and a save to it is whole, and undone to the byte."""
    path = write(data := text.encode(errors="surrogatepass"))
    read, problems = check(find_subject(path))
    assert read or problems
    for point in [point for point in read.points.values() if point.askable] if read else ():
        with suppress(Refusal):
            if (saved := save_answer(path, point.id, "missed", at=AT).saved) == "written":
                assert parse(path.read_bytes()).points.keys() == read.points.keys()
                assert undo_last(path).saved == "written"
            assert (saved == "queued", path.read_bytes()) == (False, data)
    with suppress(Refusal):
        fix(find_subject(path))
        if session.start(path, at=AT).question:
            assert session.answer(path, "x", result="easy", at=AT).say


def figure_or_entry(text):
    assert isinstance(read_figure(text), Fraction | None)
    for unit in ("", "%", "£", "m/s²"):
        with suppress(Unclear):
            assert isinstance(read_typed(text, unit), Fraction)
    with suppress(Unclear):
        assert all(amount > 0 for amount in read_entry(text).values())
    assert mark_by_code(Posed("How much?", text), "1,200") in ("correct", "missed", None)
    assert mark_by_code(Posed("How much?", "1,200"), text) in ("correct", "missed", None)


def formula(text):
    with suppress(FormulaError):
        assert parse_formula(text).end <= len(text)
    with suppress(Unclear):
        read_typed(text)
    exercise(
        f'title = "T"\nquestion = "Q"\n[given]\nx = 2\n[[step]]\nname = "it"\nask = "A"\nformula = "{text}"'
    )


def exercise(text):
    text = clean(text)
    assert all(1 <= problem.line <= text.count("\n") + 1 for problem in problems_in(text, seeds=2))


def captions(text):
    has_times(text := clean(text))
    for read in (read_captions, read_transcript):
        with suppress(CannotRead):
            document = read(text, "A lecture")
            assert all(document.place(block.line) >= 0 and block.text for block in document.blocks)
            list(find_claims(reading_of(document)))


def settings_text(text):
    settings_file().parent.mkdir(exist_ok=True)
    settings_file().write_bytes(text.encode(errors="surrogatepass"))
    try:
        assert load_settings().marker
    except Refusal as refusal:
        assert refusal.message.startswith(f"{settings_file()}:")


# Each with its inputs, and how many a long run tries.
PARSERS = {
    tracker: (mangled(TRACKER), 1500),
    figure_or_entry: (
        mangled("", "1,200.50", "(£1.2k)", "4800/4 = 12%", "Dr Bank 500; Cr Sales 500"),
        5000,
    ),
    formula: (FORMULAS | FORMULAS.flatmap(mangled), 5000),
    exercise: (mangled(VAN, shipped("loan")), 5000),
    captions: (mangled(CAPTIONS), 5000),
    settings_text: (mangled(SETTINGS), 5000),
}


@pytest.mark.parametrize("parser", PARSERS)
def test_mangled_input_is_read_or_refused(parser, quick_retries, figure):
    inputs, most = PARSERS[parser]
    tried = []

    @settings(max_examples=sized(most // 100, most))
    @given(inputs)
    def try_one(text):
        tried.append(None)
        with no_hang():
            parser(text)

    try_one()
    figure(f"Fuzzing, {parser.__name__.replace('_', ' ')}: {len(tried):,} inputs")


def parsed(text):
    with suppress(Refusal):
        for point in parse(text).points.values():
            assert to_cell(escape(plain(point.cue)))


# Where a long run of one piece goes, at the {}.
RUNS = [
    (parsed, "---\na{}b\n---\n" + HEADER),
    (parsed, HEADER + row(1, last="1{}z")),
    (captions, "00:00.000 --> 00:01.000\na{}z\n00:02.000 --> 00:03.000\nb"),
    (parsed, "---\nmaterial: [{}b]\n---\n" + HEADER),
    (parsed, "# a{}b\n\n" + HEADER),
    (parsed, "{}\n\n" + HEADER),
    (parsed, HEADER + row(1, cue="a{}<", status="merged{}z")),
    (figure_or_entry, "1{}z"),
    (exercise, "{}z"),
    (settings_text, "probes = {}"),
]
RUN_PIECES = [" ", "\n ", "a ", *"1a[(<$*`_#>|\\\"',.-é\n", "**a ", "$a ", "\\(", "[a](", "<a ", "0:00 "]


def test_a_long_run_of_one_piece_is_no_hang(figure):
    places, pieces = RUNS[: sized(3, None)], RUN_PIECES[: sized(2, None)]
    for parser, text in places:
        for piece in pieces:
            letters = 19_000 if parser is exercise else 150_000
            with no_hang():
                parser(text.replace("{}", piece * (letters // len(piece))))
    figure(f"Fuzzing, runs of up to 150,000 letters: {len(places) * len(pieces):,} inputs")


@pytest.mark.parametrize("memory", ["999999/1", f"0.{'0' * 320}1/10"])
@pytest.mark.parametrize("last", ["", "1900-01-01"])
@pytest.mark.parametrize("result", ["easy", "missed"])
def test_any_memory_that_can_be_typed_is_scheduled_from(memory, last, result):
    path = write(text_of(row(1, marks="✓", last=last, memory=memory)))
    assert save_answer(path, "P1", result, at=AT).saved == "written"
