"""An Office equation becomes LaTeX that means what Word or PowerPoint shows."""

from latex2mathml.converter import convert
from office_files import line, paragraph, run, said, shape, slide_file, unread, word_file

from course_files import points


def text(letters, settings="", look=""):
    return f"<m:r><m:rPr>{settings}</m:rPr><w:rPr>{look}</w:rPr><m:t>{letters}</m:t></m:r>"


def part(name, *pieces):
    return f"<m:{name}>{''.join(one if one.startswith('<') else text(one) for one in pieces)}</m:{name}>"


def setting(name, value):
    return f'<m:{name} m:val="{value}"/>'


def built(name, *parts, **settings):
    return part(
        name, f"<m:{name}Pr>{''.join(map(setting, settings, settings.values()))}</m:{name}Pr>", *parts
    )


def fraction(above, below, **settings):
    return built("f", part("num", above), part("den", below), **settings)


def power(base, exponent):
    return built("sSup", part("e", base), part("sup", exponent))


MATRIX = built("m", *(part("mr", *(part("e", cell) for cell in row)) for row in ("ab", "cd")))
CASES = built("eqArr", part("e", "1,&amp;t≥0"), part("e", "0,&amp;t≤0"))
SINE = built("func", part("fName", text("sin", setting("sty", "p"))), part("e", "t"))
EQUATIONS = {
    text("p=") + f"<w:del>{text('k')}</w:del><w:ins>{text('m')}</w:ins>" + text("v"): "p=mv",
    text("p=") + text("k", look="<w:strike/>") + "<m:r><w:ins><m:t>mv</m:t></w:ins></m:r>": "p=mv",
    text("y") + fraction(text("1", look="<w:strike/>"), text("2", look="<w:strike/>")): "y",
    built("d", part("e", fraction("5", "2", type="noBar"))): r"\binom{5}{2}",
    built("d", part("e", fraction("5", "2"))): r"\left(\frac{5}{2}\right)",
    fraction("a+b", "c", type="lin"): r"\frac{a+b}{c}",
    text("r=4% a"): r"r=4\%\ a",
    built("d", part("e", MATRIX), begChr="|", endChr="|"): r"\begin{vmatrix} a & b \\ c & d \end{vmatrix}",
    built("d", part("e", CASES), begChr="{", endChr=""): r"\begin{cases} 1,&t≥0 \\ 0,&t≤0 \end{cases}",
    built("d", part("e", "a"), part("e", "b"), begChr="{", endChr="}", sepChr=","): r"\{a,b\}",
    power(power("a", "b"), "c"): "{a^{b}}^{c}",
    built("rad", part("deg", "3"), part("e", "x")): r"\sqrt[3]{x}",
    built("nary", part("sub", "k"), part("sup", "n"), part("e", "k"), chr="∑", supHide="1"): r"\sum_{k} k",
    built("nary", part("sub", "0"), part("sup", "1"), part("e", SINE)): r"\int_{0}^{1} \sin t",
    built("acc", part("e", "AB"), chr="\u20d7"): r"\vec{AB}",
    built("bar", part("e", "x"), pos="top") + built("bar", part("e", "y")): r"\overline{x}\underline{y}",
    built("sPre", part("sub", "6"), part("sup", "14"), part("e", "C")): "{}_{6}^{14}C",
    text("n∈") + text("Z", setting("scr", "double-struck")): r"n∈\mathbb{Z}",
    text("x=1\u2003") + text("β", setting("sty", "bi")): r"x=1\quad \boldsymbol{β}",
    built("phant", part("e", "9"), show="0") + text("1"): "1",
}


def test_each_structure_keeps_its_meaning_and_can_be_drawn():
    file = word_file(*(paragraph(part("oMath", xml)) for xml in EQUATIONS))
    assert said(file) == [f"${latex}$" for latex in EQUATIONS.values()]
    assert not any("\\" in convert(latex) for latex in EQUATIONS.values())


def test_a_slide_s_equation_is_read_and_its_fallback_is_not():
    formula = f"<a14:m>{part('oMath', text('𝐸='), power('𝑐', '2'))}</a14:m>"
    new, old = shape(line("Energy: ", formula), placeholder=1), shape("A picture of it", placeholder=1)
    both = f"<mc:AlternateContent><mc:Choice>{new}</mc:Choice><mc:Fallback>{old}</mc:Fallback></mc:AlternateContent>"
    assert said(slide_file(both)) == ["Energy: $E=c^{2}$"]


def test_an_equation_that_can_t_be_put_into_latex_is_named_and_makes_no_point():
    unknown = built("acc", part("e", "v"), chr="\u20f0")
    file = word_file(paragraph(run("Drift", "<w:b/>"), ": ", part("oMath", text("d="), unknown)))
    assert (points(file), unread(file)) == ([], [("equations", 1)])
