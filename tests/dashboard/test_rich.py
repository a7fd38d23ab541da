import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_files import notes
from weakspot.dashboard.rich import inline, rich, with_answer, with_overlap
from weakspot.material.reading import Treatment, read
from weakspot.trackers.markup import code_lines, escape
from web import elements, text, texts

PIECES = st.sampled_from(
    [
        *(
            "<script>",
            "<img src=x onerror=y>",
            "[a](javascript:b)",
            "![a](http://b/c.png)",
            "![a](b.png)",
            "&lt;",
        ),
        *(
            "$",
            "$$",
            "`",
            "```",
            "\n",
            "\n\n",
            "- ",
            "1. ",
            " | ",
            "|---|",
            "*",
            "_____",
            "a",
            "{",
            "}",
            "^",
            "\\\\",
        ),
        *(
            r"\href{javascript:a}{b}",
            r"\style{color:red}{a}",
            r"\class{a}{b}",
            r"\text{<b>}",
            r"\begin{cases}",
        ),
    ]
)


@given(st.lists(PIECES, max_size=12).map("".join))
def test_no_text_becomes_a_script_a_link_a_style_or_an_address(markdown):
    for written in (markdown, f"$${markdown}$$"):
        found = elements(rich(written))
        assert not {tag for tag, _, _ in found} & {"script", "a", "b", "style", "iframe", "svg"}
        names = {name for _, attributes, _ in found for name in attributes}
        assert not {name for name in names if name in ("href", "src", "style") or name.startswith("on")}


@pytest.mark.parametrize(
    "written",
    [
        "<b>bold</b> & <script>x</script>",
        ">>> x",
        "# a comment",
        "+",
        "-",
        "1412.",
        "+ 5",
        "__init__",
        "table[i](x)",
        "[1](f(x))",
        "2*3*4",
        "US$5 or A$ 6",
        "---",
    ],
)
def test_what_only_looks_like_markup_is_shown_to_the_letter(written):
    assert text(rich(written)) == written
    assert text(rich(f"Which?\n{written}")) == f"Which?{written}"


@given(
    st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1).filter(lambda one: "___" not in one)
)
def test_escaped_text_reads_back_the_same(written):
    assert text(rich(escape(written))) == written


def test_lines_of_code_make_one_block_with_their_spaces_and_blank_lines():
    code = "for x in xs:\n    print(x | 1,  `y`)\n\n~~~ = 2"
    assert texts(rich(f"What does this show?\n{code_lines(code)}\nThink."), "pre") == [code]


def test_a_list_that_is_nested_too_deeply_loses_no_text():
    assert text(rich("\n".join(f"{'  ' * n}- item {n}" for n in range(30)))).endswith("item 29")


def test_a_fence_from_a_model_is_code_and_nothing_in_it_is_maths():
    assert texts(rich("Run:\n```sh\n$$ | $a$\n-\n```"), "pre") == ["$$ | $a$\n-"]


def test_rows_without_a_rule_make_a_table_and_a_pipe_in_maths_stays_in_its_cell():
    nodes = rich("Fill it in:\n\nEvent | Chance\n$A | B$ | _____")
    assert (texts(nodes, "th"), texts(nodes, "td")) == (["Event", "Chance"], ["A|B", ""])


def test_in_a_list_a_tables_rows_become_lines_without_pipes():
    nodes = inline("Fill it in:\n\n| Account | Debit |\n| --- | --: |\n| **Bank** | 5 |")
    assert (text(nodes), texts(nodes, "strong")) == ("Fill it in:\nAccount · Debit\nBank · 5", ["Bank"])


def test_a_ruled_table_keeps_its_figures_to_the_right():
    cells = elements(rich("| Account | Debit |\n| --- | --: |\n| Bank | 5 |"), "td")
    assert [attributes for _, attributes, _ in cells] == [{}, {"class": "right"}]


def test_only_a_formula_with_a_line_to_itself_is_displayed():
    nodes = rich("Let $$X$$ be\n$$\n\\frac{1}{2}\n$$\nor \\(y\\)")
    assert [one[1]["class"] for one in elements(nodes, "span")] == ["formula", "formula displayed", "formula"]
    assert texts(nodes, "mfrac") == ["12"]


def test_an_unknown_macro_is_shown_by_its_name():
    assert text(rich(r"$\E[X] = \euler$")) == "E[X]=euler"


@pytest.mark.parametrize(
    "latex", [r"\frac{", r"\left( x", r"\def\a{\a\a}\a", "{" * 140 + "}" * 140, "x" * 5000]
)
def test_maths_that_cannot_be_drawn_is_shown_as_written(latex):
    assert texts(rich(f"$${latex}$$"), "code") == [latex]


def test_aligned_maths_is_a_table_with_no_stray_ampersand():
    nodes = rich(r"$$\begin{aligned} a &= b \\ c &= d \end{aligned}$$")
    assert texts(nodes, "mtr") == ["a=b", "c=d"]


def test_a_long_formula_may_wrap_at_its_relations_but_not_inside_brackets():
    assert texts(rich(r"$P(X = x, Y = y) = P(X = x) P(Y = y) \leq 1$"), "math") == [
        "P(X=x,Y=y)",
        "=P(X=x)P(Y=y)",
        "≤1",
    ]


def test_each_block_finds_its_own_direction_and_code_stays_left_to_right():
    nodes = rich("ما هو `ATP`؟\n\n- واحد")
    assert [(tag, attributes.get("dir")) for tag, attributes, _ in elements(nodes)] == [
        ("p", "auto"),
        ("code", "ltr"),
        ("ul", "auto"),
        ("li", None),
    ]


def test_a_picture_on_the_internet_is_named_and_not_loaded():
    nodes = rich("![a](https://example.org/a.png) ![cell](my%20cell.png)")
    assert [attributes for _, attributes, _ in elements(nodes, "img")] == [
        {"alt": "cell", "data-picture": "my cell.png"}
    ]
    assert "example.org/a.png" in text(nodes)


def test_highlights_mark_shared_and_near_words_and_leave_maths_alone():
    nodes = with_overlap(rich("The **oldest** goods cost $x$"), "oldest good x")
    assert [(one[1]["class"], text([one])) for one in elements(nodes, "mark")] == [
        ("same", "oldest"),
        ("near", "goods"),
    ]


def test_a_passage_shows_where_it_has_the_answer():
    nodes = with_answer(rich("FIFO sells the oldest goods first, and the rest later."), "The oldest goods.")
    assert texts(nodes, "mark") == ["the oldest goods"]


def test_an_unknown_macros_arguments_keep_their_bounds():
    assert text(rich(r"$\norm{x + y} + \KL{p}{q} + \E[X]$")) == "norm(x+y)+KL(p)(q)+E[X]"


@pytest.mark.parametrize(
    ("latex", "drawn"),
    [(r"\mathcal N", "𝒩"), (r"\mathcal{LP}", "ℒ𝒫"), (r"\mathbb R\mathbb{1}", "ℝ𝟙"), (r"{\cal F}", "ℱ"),
     (r"\mathfrak{Cg}", "ℭ𝔤"), (r"a \not= b", "a≠b"), (r"A \not\perp B", "A⟂B"),
     (r"A \perp\!\!\!\perp B", "A⟂⟂B")],
)  # fmt: skip
def test_styled_letters_and_negations_use_only_signs_that_browsers_draw(latex, drawn):
    nodes = rich(f"${latex}$")
    struck = [text([node]) for node in elements(nodes) if node[1].get("class") == "negated"]
    assert (text(nodes), struck) == (drawn, ["⟂"] * (r"not\perp" in latex))


@pytest.mark.parametrize(
    ("written", "formulas"),
    [("Water is H$_2$O, the n$^{th}$ time.", ["2", "th"]), ("Take $ x + \\alpha $ now.", ["x+α"]),
     ("Take $x +\n\\beta$ now.", ["x+β"]), ("It is $\\sim$10 km.", ["∼"]), ("It is $5 or $6.", []),
     ("Add $HOME\\bin to $PATH.", []), ("Pay in $ under C:\\tax rules, in $ only.", [])],
)  # fmt: skip
def test_a_passages_formula_is_drawn_though_its_dollars_are_loosely_placed(written, formulas):
    [passage] = read(notes("n.md", written), Treatment()).passages
    nodes = rich(passage.markdown)
    assert (texts(nodes, "math"), "$" in text(nodes)) == (formulas, not formulas)
