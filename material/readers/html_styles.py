"""What a page's own CSS says of each element. A style sheet in another file is not opened."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from lxml.html import HtmlElement

Declared = Mapping[str, str]  # values by property, in lower case

# The properties that change what text says, and not only how it looks.
_MATTERS = re.compile(
    r"display|visibility|opacity|text-decoration|font|vertical-align|list-style|mso-|left|color|background"
    r"|position|top",
    re.I,
)
_WIDE_SCREEN = re.compile(r"(?:only |screen|all| and |\(min-width:[^()]*\)|,|print(?=\s*,)|\s)*", re.I)
_OFF_THE_SCREEN = re.compile(r"-\d{3,}(?:em|rem)|-\d{4,}px")
_NOTHING = re.compile(r"0(?:\.0*)?[a-z%]*")
_BEFORE_THE_FAMILY = re.compile(r"^[^\"',]*\d(?:p[xt]|r?em|%)\S* +")  # in `font: bold 12pt Symbol`
_LENGTH = re.compile(r"-?\d*\.?\d+")
_SMALL = re.compile(r"0?\.[0-8]\d*r?em|[1-8]\d(?:\.\d+)?%|smaller")
_IMPORTANT = "!"  # before the name of a property that overrides others


class PageStyles:
    def __init__(self, root: HtmlElement) -> None:
        sheets = [sheet for sheet in root.iter("style") if _WIDE_SCREEN.fullmatch(sheet.get("media", ""))]
        sheets = [sheet for sheet in sheets if next(sheet.iterancestors("noscript"), None) is None]
        self.by_rules = _matched(root, "\n".join(sheet.text or "" for sheet in sheets)) if sheets else {}

    def of(self, element: HtmlElement) -> Declared:
        declared = self.by_rules.get(element, {})
        if style := element.get("style"):
            declared = {**declared, **_inline(style)}
        important = {name[1:]: value for name, value in declared.items() if name[0] == _IMPORTANT}
        return {**declared, **important} if important else declared


def hides(style: Declared, *, is_leaf: bool) -> bool:
    """Whether it is there but unseen. A size or a colour counts only where nothing inside sets its own."""
    colour, behind = style.get("color", ""), style.get("background-color") or style.get("background")
    is_invisible = (colour == "transparent" and not behind) or (colour == behind and colour != "inherit")
    return (
        style.get("visibility") in ("hidden", "collapse")
        or style.get("mso-hide") == "all"
        or bool(_NOTHING.fullmatch(style.get("opacity", "")))
        or bool(_OFF_THE_SCREEN.fullmatch(style.get("left", "")))
        or (is_leaf and (is_invisible or bool(_NOTHING.fullmatch(style.get("font-size", "")))))
    )


def strikes(style: Declared) -> bool:
    return "line-through" in style.get("text-decoration", "")


def rise_of(style: Declared) -> float:
    """Above 0 if it is raised, and below if it is lowered. Small type may be moved by a length."""
    align = style.get("vertical-align", "")
    if align in ("super", "sub"):
        return 1 if align == "super" else -1
    is_moved = style.get("position") == "relative" and "top" in style
    length = _LENGTH.match(style["top"] if is_moved else align)
    is_small = _SMALL.fullmatch(style.get("font-size", ""))
    return float(length[0]) * (-1 if is_moved else 1) if length and is_small else 0


def is_bold(style: Declared) -> bool:
    return bool(re.match("bold|[6-9]00", style.get("font-weight", "")))


def font_of(element: HtmlElement, style: Declared) -> str:
    """The first that it names, or nothing if it has its parent's."""
    fonts = style.get("font-family") or (element.get("face", "") if element.tag == "font" else "")
    fonts = fonts or _BEFORE_THE_FAMILY.sub("", style.get("font", ""))
    return fonts.partition(",")[0].strip("\"' ")


@lru_cache(maxsize=1024)
def _inline(style: str) -> Declared:
    return _declared(style) if _MATTERS.search(style) else {}


def _declared(content: Any) -> Declared:
    import tinycss2  # slow to import, and many pages have no CSS

    return {
        (_IMPORTANT if one.important else "") + one.lower_name.removesuffix("-line"): (
            tinycss2.serialize(one.value).strip().lower()
        )
        for one in tinycss2.parse_blocks_contents(content, skip_comments=True)
        if one.type == "declaration" and _MATTERS.match(one.lower_name)
    }


def _matched(root: HtmlElement, sheet: str) -> dict[HtmlElement, Declared]:
    import cssselect2
    import tinycss2

    matcher = cssselect2.Matcher()
    for rule in _on_a_wide_screen(tinycss2.parse_stylesheet(sheet, skip_comments=True)):
        declared = _declared(rule.content)
        try:
            selectors = cssselect2.compile_selector_list(rule.prelude) if declared else []
        except cssselect2.SelectorError:  # a browser too passes over a rule that it does not know
            continue
        for selector in selectors:
            if not selector.pseudo_element:
                matcher.add_selector(selector, declared)
    return {
        one.etree_element: {name: value for *_, declared in found for name, value in declared.items()}
        for one in cssselect2.ElementWrapper.from_html_root(root).iter_subtree()
        if (found := matcher.match(one))
    }


def _on_a_wide_screen(rules: Iterable[Any]) -> Iterator[Any]:
    import tinycss2

    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.content:
            is_wide = rule.lower_at_keyword == "media" and _WIDE_SCREEN.fullmatch(
                tinycss2.serialize(rule.prelude)
            )
            if is_wide or rule.lower_at_keyword in ("layer", "supports"):
                yield from _on_a_wide_screen(tinycss2.parse_blocks_contents(rule.content))
