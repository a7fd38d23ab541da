import os
from pathlib import Path

import pytest

from course_files import gaps, notes, passages, points, read_file, rows
from support import run
from weakspot.material.text import sentences
from weakspot.points.ingest.run import ingest

ENZYME = r"An \textbf{enzyme} is a protein that speeds up a reaction."


def tex(body, preamble="", kind="article", name="notes.tex"):
    """The body begins on line 3."""
    return notes(
        name, f"\\documentclass{{{kind}}}{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
    )


def said(body, preamble=""):
    return [text for _, text in passages(tex(body, preamble))]


@pytest.mark.parametrize(
    ("preamble", "body", "text"),
    [
        ("", r"Stra\ss e, na\"{\i}ve, 5\,\textmu g, 3--4\% ``so''", "Straße, naïve, 5 µg, 3–4% “so”"),
        (r"\usepackage[ngerman]{babel}", 'Gr"o"se', "Größe"),
        ("", "one % two\nthree", "one three"),
        ("", r"Wait \sout{6}8 or \cancel{7}9 hours.", "Wait 8 or 9 hours."),
        ("", r"A \iffalse wrong \fi\phantom{x}word.", "A word."),
        (r"\newif\ifkey\keytrue", r"\ifkey yes\else no\fi", "yes"),
        ("", r"\SI{9.8}{\metre\per\second\squared} in 2 cm$^3$", "9.8 m s⁻² in 2 cm³"),
        ("", r"\ce{2H2 + O2 -> 2H2O}", "2H₂ + O₂ → 2H₂O"),
        (
            r"\newcommand{\R}{\mathbb{R}}\newcommand{\v}[2][n]{#2_{#1}}",
            r"$\v{x} \in \R$",
            r"$x_{n} \in \mathbb{R}$",
        ),
        (r"\def\pair#1,#2.{#2 and #1}", r"\pair salt,pepper.", "pepper and salt"),
        (r"\DeclareMathOperator{\tr}{tr}", r"So $\tr A$", r"So $\operatorname{tr} A$"),
        (r"\newcommand{\n}{one}", r"{\renewcommand{\n}{two}\n} \n", "two one"),
        (r"\newenvironment{said}[1]{#1 says }{}", r"\begin{said}{Ada}hello\end{said}", "Ada says hello"),
        ("", r"Type \verb|a%\b| now.", r"Type a%\b now."),
    ],
)
def test_text_is_what_latex_prints(preamble, body, text):
    assert said(body, preamble) == [text]


def test_a_footnote_leaves_no_mark_on_a_figure():
    assert said(r"The note is 440\footnote{By custom.} Hz.") == ["The note is 440 Hz.", "By custom."]


def test_a_sentence_has_its_own_line():
    assert points(tex(f"\\section{{Cells}}\nCells are small.\n% a remark\n{ENZYME}")) == [
        ("What is meant by “enzyme”?", "a protein that speeds up a reaction.", 6)
    ]


def test_the_declared_encoding_is_believed():
    source = "\\usepackage[latin2]{inputenc}\\begin{document}Kőr\\end{document}"
    assert passages(notes("notes.tex", source, "latin2")) == [(1, "Kőr")]


@pytest.mark.parametrize(
    ("part", "what"),
    [
        (r"\mystery{not}", "unknown LaTeX commands"),
        (r"\pluto{not}", "unknown LaTeX commands"),
        (r"\textcolor{white}{not}", "text in white"),
        (r"\ifodd\x not\fi", "text that depends on a condition"),
        (r"\input{notes}", "files that include themselves"),
        (r"\chemfig{C-H}", "drawings"),
        (r"\Sexpr{1+1}", "what its code would print"),
    ],
)
def test_what_is_not_read_is_named_and_its_sentence_makes_no_point(part, what):
    file = tex(ENZYME.replace("a protein", f"{part} a protein"))
    assert (read_file(file).unread, points(file)) == ([(what, 3)], [])


def test_a_formula_keeps_a_command_that_is_not_defined_and_names_it():
    file = tex("So $\\frac{\\alpha}{2} \\leq \\sin x$,\nand $\\Ev{x}$.")
    assert read_file(file).unread == [("commands in formulas that are not defined", 4)]


def test_a_formula_with_a_hole_makes_no_point():
    assert (
        points(
            tex(
                r"\section{Power} \[ P = \chemfig{a} + 1 \] An \textbf{ion} is an atom with $1 + \chemfig{a}$ charges."
            )
        )
        == []
    )


def test_a_named_statement_is_asked_whole():
    body = r"""\begin{thm}[Rolle] Let $f$ be smooth. If $f(a) = f(b)$, then \[ f'(c) = 0 \] for some $c$. \end{thm}
\begin{defn} A \emph{prime} has these divisors: \begin{itemize} \item one \item itself \end{itemize} \end{defn}
\begin{thm}[Drawn] The angles in \includegraphics{a} are equal. \end{thm}"""
    assert points(tex(body, r"\newtheorem{thm}{Theorem}\newtheorem{defn}[thm]{Definition}")) == [
        (
            "What does the theorem “Rolle” state?",
            "Let $f$ be smooth. If $f(a) = f(b)$, then\n$$f'(c) = 0$$\nfor some $c$.",
            3,
        ),
        ("What is meant by “prime”?", "A prime has these divisors:\n- one\n- itself", 4),
    ]


def test_lists_are_numbered_as_they_print():
    body = r"""\begin{enumerate}[start=3] \item a \begin{enumerate} \item b \end{enumerate}
\setcounter{enumi}{6} \item c \end{enumerate} \begin{enumerate}[resume] \item d \end{enumerate}"""
    blocks = read_file(tex(body)).blocks
    assert [(one.marker, one.text) for one in blocks] == [("3", "a"), ("-", "(a) b"), ("7", "c"), ("8", "d")]


def test_a_spanned_cell_is_in_each_of_its_rows_and_columns():
    body = r"""\begin{tabular}{lll} \multirow{2}{*}{A} & 1 & 2 \\ & \multicolumn{2}{c}{3} \\ \hline
& 4 & 5 \\ \multirow{-2}{*}{B} & 6 & 7 \end{tabular}"""
    (table,) = read_file(tex(body)).blocks
    assert ["".join(row.cells) for row in table.rows] == ["A12", "A33", "B45", "B67"]


def test_an_exam_has_its_keys():
    body = r"""\begin{questions} \question Which gas is most common in air?
\begin{choices} \choice Oxygen \CorrectChoice Nitrogen \end{choices}
\question[2] What is the boiling point of water? \begin{solution} 100 degrees \end{solution} \end{questions}"""
    assert [answer for _, answer, _ in points(tex(body, kind="exam"))] == ["Nitrogen", "100 degrees"]


def test_solutions_that_are_gathered_at_the_end_answer_no_other_exercise():
    body = r"""\begin{exercise}What is one and one?\end{exercise} \begin{exercise}What is two and two?\end{exercise}
\begin{solution}It is two.\end{solution} \begin{solution}It is four.\end{solution}"""
    assert points(tex(body)) == []


def test_a_framed_picture_makes_no_deck_of_notes():
    assert read_file(tex(r"Some words. \frame{\includegraphics{a}}")).kind == "notes"


def test_a_frame_is_one_slide_whatever_its_overlays():
    body = r"""\begin{frame}{Counts} \begin{itemize}[<+->] \item<2-> It has \only<1>{?}\only<2->{46} parts. \pause
\item It takes \alt<2>{two}{one} hours. \end{itemize} \end{frame}
\begin{frame}<0>{Hidden} Never shown. \end{frame}
\frame{\frametitle{Last} The end.}"""
    assert passages(tex(body, kind="beamer")) == [
        (1, "Counts"),
        (1, "It has 46 parts."),
        (1, "It takes two hours."),
        (2, "Last"),
        (2, "The end."),
    ]


@pytest.mark.parametrize(
    ("preamble", "body", "cause"),
    [
        (r"\def\a{\a x}", r"\a", r"the macro \a, used on line 3, expands without end or past the limit"),
        (
            r"\def\a#1{\a{#1#1}}",
            r"\a{x}",
            r"the macro \a, used on line 3, expands without end or past the limit",
        ),
        ("", r"\begin{itemize} \item a", r"the \begin{itemize} on line 3 is never closed"),
        ("", "{" * 2000 + "}" * 2000, "it is nested too deeply"),
    ],
)
def test_a_document_that_has_no_end_is_refused(preamble, body, cause):
    assert read_file(tex(body, preamble)).cause == cause


def book(meaning="protein"):
    notes("course/own.sty", rf"\newcommand{{\stuff}}{{{meaning}}}")
    notes("course/parts/one.tex", "\n" + ENZYME.replace("protein", r"\stuff{}"))
    return tex(r"\input{parts/one}", r"\usepackage{own}", name="course/main.tex")


@pytest.mark.parametrize("given", ["course", "course/main.tex"])
def test_an_included_file_has_its_own_lines_and_the_macros_of_its_document(given):
    book()
    ingest("s", [given])
    assert rows() == {"P1": ("a protein that speeds up a reaction.", "parts/one.tex#L2")}
    assert gaps() == []
    assert "An enzyme is a protein" in run("weakspot", "show", "s", "P1").stdout


def test_a_changed_macro_is_read_again():
    book()
    ingest("s", ["course"])
    notes("course/own.sty", r"\newcommand{\stuff}{catalyst}")
    ingest("s", [])
    assert rows()["P1"][0] == "a catalyst that speeds up a reaction."


@pytest.mark.parametrize("name", ["../diary", "{whole}", ".private/diary", "link"])
def test_no_input_is_read_from_outside_the_course(name):
    secret = r"A \textbf{secret} is a thing that nobody is told."
    notes("course/.private/diary.tex", secret)
    whole = notes("diary.tex", secret).resolve()
    if name == "link":
        if os.name == "nt":
            pytest.skip("links need special rights")
        Path("course/link").symlink_to(whole)
    tex(f"{ENZYME}\n\n\\input{{{name.format(whole=whole.as_posix())}}}", name="course/main.tex")
    ingest("s", ["course"])
    assert list(rows()) == ["P1"]
    assert (
        gaps()[0] == "Left unread in: main.tex (included files that are not in the course's folder: line 5)"
    )


def test_an_abbreviation_in_another_language_cuts_no_key_short():
    (block,) = read_file(tex(r"Der Winkel HCH bzw. HCC folgt aus Gl. Drei. Er ist stumpf.")).blocks
    assert [one for one, _ in sentences(block.text, 1)] == [
        "Der Winkel HCH bzw. HCC folgt aus Gl. Drei.",
        "Er ist stumpf.",
    ]


def test_an_equation_is_asked_by_the_sentence_that_names_its_symbol():
    assert points(tex(r"Die Leistung $P$ ist \[ P = U I \] Also folgt \[ I = P / U \]")) == [
        ("Complete with the equation: “Die Leistung $P$ ist …”", "$$P = U I$$", 3)
    ]
