"""What the commands of LaTeX and its common packages come to, in terms of the few that the reader knows."""

from weakspot.material.readers.latex.macros import Macro, parameters_of
from weakspot.material.readers.latex.tokens import tokens_of
from weakspot.material.text import REFERENCE, UNREAD

HOLE = r"\@unread"  # takes what was not read, in words
COLOUR, CANCEL = r"\@colour", r"\@cancel"

_BOLD = r"\ifmmode{#2}\else\textbf{#2}\fi"
# Each has names, their arguments (see `Parameter`), and what they stand for.
_COMMANDS = [
    (
        "relax protect noindent indent centering raggedright raggedleft hfill vfill hfil vfil maketitle "
        "titlepage tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge sffamily "
        "scshape selectfont rm sf sc frontmatter mainmatter backmatter appendix listoffigures listoftables "
        "printindex makeindex makeatletter makeatother hline qed qedhere nonumber notag allowbreak nobreak "
        "sloppy fussy leavevmode phantomsection ignorespaces unskip strut null long global expandafter "
        "noexpand protected begingroup endgroup onehalfspacing doublespacing singlespacing onecolumn "
        "FloatBarrier hrule hrulefill dotfill printanswers noprintanswers addpoints droppoints sectionpage "
        "subsectionpage partpage justifying boldmath endhead endfirsthead endfoot endlastfoot "
        "arraybackslash currfiledir normalcolor displaybreak - / @",
        "",
        "",
    ),
    (
        "tableofcontents printbibliography pause nopagebreak nolinebreak toprule midrule bottomrule "
        "addlinespace footnotemark answerline gradetable",
        "o",
        "",
    ),
    (
        "newpage clearpage cleardoublepage pagebreak smallskip medskip bigskip framebreak columnbreak",
        "o",
        r"\par",
    ),
    (
        "label index glossary vspace pagestyle thispagestyle pagenumbering bibliography bibliographystyle "
        "nocite addbibresource author date institute subtitle thanks email address affil keywords "
        "subjclass logo titlegraphic graphicspath hypersetup lstset tikzset pgfplotsset sisetup "
        "captionsetup geometry setlist usetheme usecolortheme usefonttheme usetikzlibrary theoremstyle "
        "stepcounter refstepcounter newcounter cline rowcolor cellcolor linespread selectlanguage "
        "markright fillwithlines fillwithdottedlines makeemptybox enlargethispage lhead chead rhead lfoot "
        "cfoot rfoot fancyhf fancyhead fancyfoot todo tag citep parencite autocite footcite footfullcite "
        "supercite phantom hphantom vphantom AtBeginSection AtBeginSubsection AtBeginDocument "
        "AtEndDocument setbeameroption usebeamerfont usebeamercolor noalign sout xout st deleted "
        "includeonly",
        "s o o m",
        "",
    ),
    ("color", "< o m", r"\@colour{#3}"),
    ("textcolor", "< o m m", r"{\@colour{#3}#4}"),
    ("cancel bcancel xcancel", "m", r"\ifmmode\@cancel{#1}\fi"),
    ("cmidrule", "o ( m", ""),
    (
        "setlength addtolength addtocounter numberwithin markboth fontsize rule setbeamercolor "
        "setbeamerfont colorlet addtocontents",
        "s o m m",
        "",
    ),
    ("setbeamertemplate", "m o g", ""),
    ("addcontentsline definecolor", "m m m", ""),
    ("hspace", "s m", r"\ "),
    ("newline linebreak tabularnewline", "o", r"\\"),
    ("alert structure", "< m", _BOLD),
    ("hl", "< m", _BOLD),
    ("bm pmb", "m", r"\boldsymbol{#1}"),
    ("mathds mathbbm", "m", r"\mathbb{#1}"),
    ("textsl", "m", r"\textit{#1}"),
    ("textsc textsf textup textmd textnormal mbox hbox", "m", r"\ifmmode\text{#1}\else{#1}\fi"),
    ("intertext shortintertext", "m", r"\text{#1}\\"),
    ("uline ul fbox centerline MakeUppercase uppercase added shortstack makecell thead smash", "o m", "{#2}"),
    ("uplevel fullwidth", "m", r"\par#1\par"),
    ("makebox framebox", "o o m", "{#3}"),
    ("parbox", "o o o m m", "{#5}"),
    (
        "colorbox scalebox rotatebox raisebox hyperlink hypertarget foreignlanguage href adjustbox",
        "< o m m",
        "{#4}",
    ),
    ("resizebox fcolorbox", "s m m m", "{#4}"),
    ("hyperref", "o m", "{#2}"),
    ("texorpdfstring replaced", "m m", "#1"),
    ("url path nolinkurl", "m", r"\texttt{#1}"),
    ("enquote", "s m", "“#2”"),
    ("ensuremath", "m", r"\ifmmode{#1}\else$#1$\fi"),
    ("ref eqref pageref autoref cref Cref vref nameref", "s m", REFERENCE),
    ("cite citet textcite citeauthor", "s o o m", r"{[#4]}"),
    ("sidenote marginnote marginpar footnotetext", "o o m", r"\footnote{#3}"),
    ("captionof", "m", r"\caption"),
    ("subcaption", "", r"\caption"),
    ("subfloat subfigure", "o o m", "#3"),
    ("lstinputlisting verbatiminput VerbatimInput includepdf", "o m", rf"\par{HOLE}{{inserted files}}\par"),
    ("inputminted", "o m m", rf"\par{HOLE}{{inserted files}}\par"),
    ("chemfig tikz xymatrix", "o m", rf"{HOLE}{{drawings}}"),
    ("directlua py pyc Sexpr sage", "m", rf"{HOLE}{{what its code would print}}"),
    ("ifthenelse iftoggle ifbool", "m m m", rf"{HOLE}{{text that depends on a condition}}"),
    ("newpagestyle firstpageheader runningheader header footer firstpagefooter runningfooter", "m m m", ""),
    ("bonusquestion", "", r"\question"),
    ("titledquestion", "m", r"\question"),
    ("correctchoice", "", r"\CorrectChoice"),
    ("ket", "s m", r"\left|#2\right\rangle "),
    ("bra", "s m", r"\left\langle #2\right|"),
    ("braket Braket", "s m g", r"\left\langle #2\IfValueT{#3}{|#3}\right\rangle "),
    ("abs", "s m", r"\left|#2\right|"),
    ("norm", "s m", r"\left\|#2\right\|"),
    ("nicefrac sfrac", "m m", r"\ensuremath{\frac{#1}{#2}}"),
    ("coloneqq", "", ":="),
    ("IfValueT", "m m", r"\IfValueTF{#1}{#2}{}"),
    ("IfNoValueTF", "m m m", r"\IfValueTF{#1}{#3}{#2}"),
    ("IfNoValueF", "m m", r"\IfValueTF{#1}{#2}{}"),
    ("IfBooleanT", "m m", r"\IfBooleanTF{#1}{#2}{}"),
    ("SI qty", "o m o m", r"\num{#2}\,\si{#4}"),
    ("SIrange qtyrange", "o m m m", r"\SI{#2}{#4}\text{–}\SI{#3}{#4}"),
    ("numrange", "o m m", r"\num{#2}\text{–}\num{#3}"),
    ("unit", "", r"\si"),
    ("ang", "o m", r"\ensuremath{#2^\circ}"),
    ("glqq", "", "„"),
    ("grqq", "", "“"),
    ("og", "", "«"),
    ("fg", "", "»"),
    ("LaTeX", "", "LaTeX"),
    ("TeX", "", "TeX"),
    ("today", "", UNREAD),
]

BUILT_IN = {
    f"\\{name}": Macro(parameters_of(signature), list(tokens_of(body)))
    for names, signature, body in _COMMANDS
    for name in names.split()
}
# A class or a preamble redefines these for their looks. They go on meaning what they did.
_FIXED_NAMES = """
chapter section subsection subsubsection paragraph subparagraph item emph textbf textit caption footnote
title author date maketitle tableofcontents label ref eqref cite index par begin end csname frametitle input
include includegraphics alert small footnotesize normalsize large Large cleardoublepage sidenote
"""
FIXED = frozenset(f"\\{name}" for name in _FIXED_NAMES.split())
