"""What Quarto, R Markdown and MyST write within a line, as plain Markdown."""

import re
from collections.abc import Callable

from weakspot.material.text import REFERENCE, UNREAD, raised

COMPUTED = "values that are filled in when it is rendered"

_LABELS = "fig|tbl|sec|eq|lst|thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|alg|tip|nte|wrn|imp|cau"
_SPANS = (
    r"\{(?P<role>[a-z][\w:.-]*)\}`(?P<content>[^`]+)`"
    r"|(?<!`)(?P<ticks>`+)(?!`)(?P<code>(?:[^\n]|\n(?!\n)){1,600}?)(?<!`)(?P=ticks)(?!`)(?:\{[.=][^{}\n]*\})?"
    r"|(?P<maths>\$\$(?s:.{1,4000}?)\$\$|\\\$|<!--(?s:.{0,4000}?)-->"
    r"|\\\([^\n]{1,600}?\\\)|(?m:^)\\\[(?s:.{1,4000}?)\\\]|\\begin\{(?s:.{1,4000}?)\\end\{(?:eq|align|gather))"
    r"|\$(?P<formula>(?:[^$\\\n]|\\.|\n(?!\n)){1,600}+)\$(?!\d)"
    r"|\{\{< *(?P<shortcode>[\w-]+) *(?P<argument>[^\n{}]*?)>\}\}"
    r"|(?P<picture>!\[|<img\b)|(?P<media><(?:iframe|video|audio)\b)"
    rf"|(?P<reference>\\@ref\([^()\s]+\)|(?<![\w\[])@(?i:{_LABELS})-[\w-]*\w)"
    r"|(?P<citation> ?\[(?:[^\[\]@\n]{0,30} )?-?@[^\[\]\n]+\](?![(\[]))"
    r"|(?<![!\]])\[(?P<span>(?:[^\[\]\n]|\[[^\[\]\n]*\]){0,1000})\]\{(?P<attributes>[^{}\n]*)\}"
    r"|(?P<alert>\balert-success\b)"
)
_ANYWHERE = re.compile(_SPANS)
_IN_PANDOC = re.compile(
    rf"{_SPANS}|(?P<address>\]\([^()\s]*\))|(?<![~^\[\\])(?P<sign>[~^])(?P<shifted>[^\s~^\[\]]{{1,30}})(?P=sign)(?!~)"
)
_INLINE_CODE = re.compile(r"(?:r|\{(?:r|python|julia|ojs)\})\s+\S")
_UNSEEN = re.compile(
    r"\.(?:content-)?hidden\b(?!.*\b(?:when|unless)-)|display: *none|line-through"
    r"|\.(?:d-none|del(?:etion|eted)?|strike\w*|comment-start)\b"
)
_WRAPPED = {"math": "${}$", "sub": "<sub>{}</sub>", "sup": "<sup>{}</sup>", "cite:t": "[{}]", "cite": "[{}]"}
_WRAPPED |= {
    "subscript": _WRAPPED["sub"],
    "superscript": _WRAPPED["sup"],
    "strong": "**{}**",
    "dfn": "**{}**",
}
_WRAPPED |= dict.fromkeys(("del", "delete", "strike", "cite:p", "cite:ps", "footcite", "footcite:p"), "")
_WRAPPED |= dict.fromkeys(("abbr", "u", "underline", "sc", "smallcaps", "emphasis", "guilabel"), "{}")

Miss = Callable[[str, int], None]  # is told what was not read, and how many lines down


def is_unseen(attributes: str) -> bool:
    """Whether they hide a span or a block in every format, or strike it out."""
    return bool(_UNSEEN.search(attributes))


def plain_spans(prose: str, miss: Miss, *, is_pandoc: bool, has_file: Callable[[str], bool]) -> str:
    """With as many lines as before. In Jupyter `r x` and x^2^ are shown as they are typed."""
    seen = lines_down = 0

    def rewrite(found: re.Match[str]) -> str:
        nonlocal seen, lines_down
        seen, lines_down = found.start(), lines_down + prose.count("\n", seen, found.start())
        text, lost = _span(found, is_pandoc=is_pandoc, has_file=has_file)
        if found.lastgroup == "attributes":
            text = plain_spans(
                text, lambda what, _: miss(what, lines_down), is_pandoc=is_pandoc, has_file=has_file
            )
        if lost:
            miss(lost, lines_down)
        return text + "\n" * (found[0].count("\n") - text.count("\n"))

    return (_IN_PANDOC if is_pandoc else _ANYWHERE).sub(rewrite, prose)


def _span(found: re.Match[str], *, is_pandoc: bool, has_file: Callable[[str], bool]) -> tuple[str, str]:
    """What stands in its place, and what is lost by that."""
    match found.lastgroup:
        case "content":
            return _role(found["role"], found["content"])
        case "code" if is_pandoc and found["ticks"] == "`" and _INLINE_CODE.match(found["code"]):
            return UNREAD, COMPUTED
        case "code":
            return found["ticks"] + found["code"] + found["ticks"], ""
        case "maths" | "formula" if is_pandoc and re.match(r"(?s)\$.*`(?:r|\{\w+\}) ", found[0]):
            return UNREAD, COMPUTED
        case "formula":
            return _formula(found), ""
        case "maths":
            return re.sub(r"\(\\#eq:[^()]*\)", "", found[0]), ""
        case "argument":
            return _shortcode(found["shortcode"], found["argument"].strip(" \"'"), has_file)
        case "picture":
            return found[0], "pictures"
        case "media":
            return found[0], "videos and embedded pages"
        case "reference":
            return REFERENCE, ""
        case "citation":
            return f" {REFERENCE}" if re.search(f"@(?i:{_LABELS})-", found[0]) else "", ""
        case "attributes":
            return "" if is_unseen(found["attributes"]) else found["span"], ""
        case "alert":  # a green box, which is no answer to what stands before it
            return "alert-info", ""
        case "shifted":
            return _WRAPPED["sup" if found["sign"] == "^" else "sub"].format(found["shifted"]), ""
    return found[0], ""


def _formula(found: re.Match[str]) -> str:
    """As Markdown knows one: on one line, with no space inside its dollars and no letter before them."""
    latex, is_attached = (
        " ".join(found["formula"].split()),
        found.string[found.start() - 1 : found.start()].isalnum(),
    )
    if script := re.fullmatch(r"([_^])(?:\{([\d+-]+)\}|(\d))", latex):
        return raised("sup" if script[1] == "^" else "sub", script[2] or script[3])
    if latex in (r"^\circ", r"^{\circ}"):
        return "°"
    if not re.search(r"[\\^_=]|^[A-Za-z]$", latex):  # it may be the words between two prices
        return found[0]
    return f"{' ' if is_attached else ''}${latex}$"


def _role(name: str, content: str) -> tuple[str, str]:
    shown = re.sub(r"\s*<[^<>]*>$", "", content)
    if name in _WRAPPED:
        return _WRAPPED[name].format(content), ""
    if name.startswith(("eval", "glue")):
        return UNREAD, COMPUTED
    if name in ("ref", "numref", "eq", "doc", "download", "prf:ref"):
        return shown if shown != content and name != "numref" else REFERENCE, ""
    return shown if name in ("term", "index") else f"`{shown}`", ""


def _shortcode(name: str, argument: str, has_file: Callable[[str], bool]) -> tuple[str, str]:
    """An included file that is in the course is read by itself."""
    if name in ("pagebreak", "fa", "bi", "iconify") or (name == "include" and has_file(argument)):
        return "", ""
    if name == "kbd":
        return f"`{argument}`", ""
    if name in ("video", "embed"):
        return "", "videos and embedded pages"
    return ("", "included files that are not in the course") if name == "include" else (UNREAD, COMPUTED)
