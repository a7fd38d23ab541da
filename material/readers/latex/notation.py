"""Signs, units, chemistry and formulas, in the form that a tracker's cell holds them."""

import re
from collections.abc import Sequence
from functools import cache

from pylatexenc.latex2text import LatexNodes2Text, get_default_latex_context_db

from weakspot.material.readers.latex.tokens import PAR, Token, written
from weakspot.material.text import MATHS, UNREAD, clean, maths, raised, unmask

ACCENTS = {f"\\{sign}" for sign in "'`^\"~=.cuvHkrdb"}
# Each with the environment that draws the same rows inside a formula.
DISPLAYS = dict.fromkeys(("equation", "displaymath", "dmath"), "") | dict.fromkeys(
    ("gather", "multline"), "gathered"
)
DISPLAYS |= dict.fromkeys(("align", "alignat", "flalign", "eqnarray", "IEEEeqnarray"), "aligned")

_SIGNS = {r"\euro": "€", r"\pounds": "£", r"\S": "§", r"\P": "¶", r"\checkmark": "✓", r"\textbackslash": "\\"}
_SIGNS |= {r"\textunderscore": "_", r"\textbar": "|", r"\textless": "<", r"\textgreater": ">", r"\slash": "/"}
_SIGNS |= {f"\\{sign}": sign for sign in "%&#$_{}"} | {r"\!": "", "~": " "}
_SIGNS |= {
    f"\\{name}": " " for name in (" ", ",", ";", ":", "quad", "qquad", "enspace", "space", "thinspace")
}
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘"}
_SHORTHANDS = dict(zip("aouAOUsz`'=~", "äöüÄÖÜßß„“--", strict=True))
_LIGATURE = re.compile("|".join(_LIGATURES))
_UNIT_NAMES = """
femto=f pico=p nano=n micro=µ milli=m centi=c deci=d hecto=h kilo=k mega=M giga=G tera=T peta=P meter=m
metre=m gram=g kilogram=kg second=s ampere=A kelvin=K mole=mol candela=cd hertz=Hz newton=N pascal=Pa
joule=J watt=W coulomb=C volt=V farad=F ohm=Ω siemens=S weber=Wb tesla=T henry=H lumen=lm lux=lx
becquerel=Bq gray=Gy sievert=Sv radian=rad steradian=sr liter=L litre=L minute=min hour=h day=d degree=°
celsius=°C degreeCelsius=°C percent=% electronvolt=eV angstrom=Å bar=bar dalton=Da tonne=t decibel=dB byte=B
bit=bit mu=µ Omega=Ω %=% kg=kg mg=mg g=g km=km m=m cm=cm mm=mm um=µm nm=nm s=s ms=ms mol=mol K=K J=J kJ=kJ
W=W kW=kW V=V A=A N=N Hz=Hz kHz=kHz MHz=MHz GHz=GHz eV=eV MeV=MeV L=L mL=mL
"""
_UNITS = dict(pair.split("=") for pair in _UNIT_NAMES.split())
_PREFIXES = list(_UNITS)[: list(_UNITS).index("meter")]
_UNIT = re.compile(
    rf"(\\per)?(?:\\(square|cubic))?(?:\\({'|'.join(_PREFIXES)}))?\\({'|'.join(_UNITS)})(?![A-Za-z])"
    r"(?:\\(squared|cubed)|\\tothe\{(-?\d+)\})?"
)
_SCRIPT = re.compile(r"([_^])(?:\{([\d+-]+)\}|([\d+-]))")
_SPECIES = re.compile(
    r"(\d*)((?:[A-Z][a-z]?|e|[()\[\]=]|-(?=[A-Z])|_?\d+|_\{\d+\})+?)(?:\^\{?(\d*[+-])\}?|([+-]))?(\((?:aq|[slg])\))?"
)
_REACTIONS = {"->": "→", "<-": "←", "<->": "↔", "<=>": "⇌", "+": "+", "=": "="}
_PADDING = r"(?:\s|~|\\q?quad|(?<!\\)\\[,;! ]|\\\\)"
_ENDING = re.compile(rf"{_PADDING}{{0,20}}(?:(?<!\\right)(?<![.\\])[.,;]{_PADDING}{{0,20}})?$")
_TOUCHING = re.compile(rf"(?<![A-Za-z0-9])(?:[A-Za-z0-9]*{MATHS})+(?:\d[A-Za-z0-9]*)?")


@cache
def sign(command: str) -> str | None:
    """What a command such as `\\ss`, or an accent with its letter, prints. None if it is not known."""
    if command in _SIGNS:
        return _SIGNS[command]
    known = _known_signs().get_macro_spec(command[1:])
    if command[:2] in ACCENTS and command[2:3] == "{":
        return _printed(command) or command[1]
    prints = known and known.simplify_repl
    return prints if isinstance(prints, str) and prints and "%" not in prints else None


def _printed(latex: str) -> str:
    return clean(str(LatexNodes2Text().latex_to_text(latex)))


@cache
def is_known_in_formulas(command: str) -> bool:
    """To pylatexenc, or to the library that draws the dashboard's formulas."""
    from latex2mathml import commands, symbols_parser  # slow to import

    if _known_signs().get_macro_spec(command[1:]) or command in vars(commands).values():
        return True
    return bool(symbols_parser.convert_symbol(command)) or any(
        command in table for table in vars(commands).values() if isinstance(table, tuple | dict)
    )


_known_signs = cache(get_default_latex_context_db)


def is_rare(command: str, prints: str) -> bool:
    """Whether it is a sign such as a planet's, and no letter, currency or common symbol."""
    return command not in _SIGNS and prints >= "\u2300"


def with_plain_signs(heading: str) -> str:
    """A topic's name can't hold a formula, so one that is only letters and signs is spelt out."""

    def spelt(found: re.Match[str]) -> str:
        latex = _scripts(re.sub(r"\\mathrm\{(\w+)\} ?", r"\1", unmask(found[0]).strip("$")))
        latex = re.sub(r"\\mathbb\{[A-Z]\}", lambda letter: _printed(letter[0]), latex)
        text = re.sub(r"(\\[A-Za-z]+) ?", lambda command: sign(command[1]) or command[0], latex)
        return found[0] if re.search(r"[\\{}^_]", text) else text

    return re.sub(MATHS, spelt, heading)


def typeset(words: str) -> str:
    return _LIGATURE.sub(lambda found: _LIGATURES[found[0]], words)


def with_umlauts(words: str) -> str:
    """babel's German shorthands, such as `"a`."""
    return re.sub(r'"([aouAOUsz`\'=~|"-])', lambda found: _SHORTHANDS.get(found[1], ""), words)


def number(source: str) -> str:
    """siunitx's `1.5e3`, as LaTeX."""
    return re.sub(r"(\d?)\s*[eE]\+?(-?\d+)$", _power_of_ten, source.replace("+-", r"\pm "))


def _power_of_ten(found: re.Match[str]) -> str:
    return (rf"{found[1]}\times " if found[1] else "") + f"10^{{{found[2]}}}"


def unit(source: str) -> str | None:
    """siunitx's `\\metre\\per\\second` as "m s⁻¹", or None if a part of it is not known."""

    def symbol(found: re.Match[str]) -> str:
        per, before, prefix, name, after, to_the = found.groups()
        power = int(to_the or {"s": 2, "c": 3}.get((before or after or " ")[0], 1)) * (-1 if per else 1)
        return f"{_UNITS.get(prefix, '')}{_UNITS[name]}{raised('sup', str(power)) if power != 1 else ''} "

    text = _scripts(_UNIT.sub(symbol, re.sub(r"\s+(?=\\)", "", source)))
    text = " ".join(re.sub(r"[.~]|\\,", " ", text).split()).replace(" /", "/").replace("µ ", "µ")
    return None if re.search(r"[\\{}^_]", text) else text


def chemistry(source: str) -> str | None:
    """A plain formula or reaction of mhchem or chemformula, as in "2H₂ + O₂ → 2H₂O". None for any other."""
    words = []
    for word in source.split():
        if species := _SPECIES.fullmatch(word):
            amount, atoms, charge, sole_charge, state = species.groups("")
            atoms = re.sub(r"_?\{?(\d+)\}?", lambda found: raised("sub", found[1]), atoms)
            words.append(amount + atoms + raised("sup", charge or sole_charge) + state)
        elif word in _REACTIONS or word.isdecimal():
            words.append(_REACTIONS.get(word, word))
        else:
            return None
    return " ".join(words)


def _scripts(latex: str) -> str:
    return _SCRIPT.sub(lambda found: raised("sup" if found[1] == "^" else "sub", found[2] or found[3]), latex)


def latex_of(tokens: Sequence[Token]) -> str:
    shown = (one._replace(text=UNREAD) if one.text[0] == UNREAD else one for one in tokens if one.text != PAR)
    return " ".join(unmask(written(shown)).split())


def inline_formula(tokens: Sequence[Token]) -> str:
    """A lone power or index, as in `cm$^2$`, belongs to the word before it."""
    latex = re.sub(r"(?<!\\)\\$", "", latex_of(tokens)).strip()
    if re.fullmatch(r"(?:\{\})?\^\{?\\circ\}?", latex):
        return "°"
    if latex and not _SCRIPT.sub("", latex):
        return _scripts(latex)
    return maths("$" + re.sub(r"(?<!\\)\$(.*?)(?<!\\)\$", r"}\1\\text{", latex) + "$") if latex else ""


def displayed_formula(tokens: Sequence[Token], environment: str) -> str:
    """Without the punctuation of the sentence around it."""
    latex = re.sub(r"\\(begin|end)\{split\}", r"\\\1{aligned}", latex_of(tokens) + " ")
    latex = re.sub(r"(?<!\\)\$(.*?)(?<!\\)\$", r"}\1\\text{", _ENDING.sub("", latex)).replace(r"\text{}", "")
    if rows := DISPLAYS.get(environment):
        latex = re.sub(r"&\s*(=|\\approx|[<>]|\\[lg]eq?|\\equiv)\s*&", r"&\1 ", latex)
        latex = rf"\begin{{{rows}}} {latex} \end{{{rows}}}"
    return maths(f"$${latex}$$") if latex else ""


def with_whole_formulas(text: str) -> str:
    """A cell can't hold a formula that touches a letter before it, so `2p$_x$` becomes one formula."""

    def joined(found: re.Match[str]) -> str:
        parts = [part for part in re.split(f"({MATHS})", found[0]) if part]
        latex = (rf"\mathrm{{{part}}}" if part[0].isalnum() else unmask(part)[1:-1] for part in parts)
        return (
            maths(f"${' '.join(latex).replace(' _', '_').replace(' ^', '^')}$")
            if len(parts) > 1
            else found[0]
        )

    return _TOUCHING.sub(joined, text)
