"""What a Word document's styles and list definitions say of its paragraphs and runs."""

from collections import defaultdict
from collections.abc import Sequence

from lxml.etree import _Element as Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

Properties = dict[str, str]

_OFF = ("0", "false", "off", "none")
_FORMS = {"bullet": "bullet", "none": "bullet", "lowerLetter": "letter", "upperLetter": "letter"}
_FORMS |= {"lowerRoman": "roman", "upperRoman": "ROMAN"}


def is_on(properties: Properties, *names: str) -> bool:
    return any(properties.get(name, "0") not in _OFF for name in names)


def settings(element: Element | None) -> Properties:
    """The settings that an element makes itself. One that is only switched on has an empty value."""
    found: Properties = {}
    for child in () if element is None else element[:]:
        name = str(child.tag).removeprefix(W)
        if name in ("numPr", "pPr") or (name == "rPr" and element is not None and element.tag == W + "style"):
            found |= settings(child)
        elif name == "rFonts":
            fonts = {key: child.get(f"{W}{key}Theme") or child.get(W + key) for key in ("ascii", "hAnsi")}
            found |= {key: font for key, font in fonts.items() if font}
        else:
            found[name] = child.get(W + "val", "")
    return found


class WordStyles:
    def __init__(self, styles: Element) -> None:
        self.styles = {style.get(W + "styleId", ""): style for style in styles.iter(W + "style")}
        self.known: dict[str, Properties] = {"": {}}

    def properties(self, element: Element | None, style_key: str) -> Properties:
        """An element's own settings, over those of the style that it names."""
        own = settings(element)
        return self.named(own.get(style_key, "")) | own

    def named(self, style_id: str) -> Properties:
        if style_id not in self.known:
            self.known[style_id] = {}  # in case styles are based on each other
            own = settings(self.styles.get(style_id))
            self.known[style_id] = self.named(own.get("basedOn", "")) | own
        return self.known[style_id]


class WordLists:
    """Counts items as Word does: lists of one definition count on from each other, unless one restarts."""

    def __init__(self, numbering: Sequence[Element], styles: WordStyles) -> None:
        lists = {one.get(W + "numId", ""): one for part in numbering for one in part.iter(W + "num")}
        definitions = {
            one.get(W + "abstractNumId"): one for part in numbering for one in part.iter(W + "abstractNum")
        }
        self.levels = defaultdict[str, dict[int, Properties]](dict)
        self.counts: dict[str, dict[int, int]] = {}  # by list and depth
        self.restarts: set[tuple[str, int]] = set()
        shared = defaultdict[Element, dict[int, int]](dict)
        for list_id, one in lists.items():
            definition = definitions.get(settings(one).get("abstractNumId"), one)
            if link := settings(definition).get("numStyleLink"):  # a list style holds the real one
                linked = lists.get(styles.named(link).get("numId", ""))
                definition = definitions.get(settings(linked).get("abstractNumId"), definition)
            self.counts[list_id] = shared[definition]
            for level in (*definition.iter(W + "lvl"), *one.iter(W + "lvl")):
                self.levels[list_id][int(level.get(W + "ilvl", "0"))] = settings(level)
            for override in one.iter(W + "lvlOverride"):
                depth = int(override.get(W + "ilvl", "0"))
                own_level = settings(override.find(W + "lvl"))
                if start := settings(override).get("startOverride") or own_level.get("start"):
                    self.levels[list_id].setdefault(depth, {})["start"] = start
                    self.restarts.add((list_id, depth))

    def count(self, paragraph: Properties) -> tuple[int, str, int] | None:
        """The depth, form and number of the next paragraph, or None if it is in no list."""
        if (list_id := paragraph.get("numId", "0")) == "0":
            return None
        levels, counts = self.levels[list_id], self.counts.setdefault(list_id, {})
        by_style = (n for n, level in levels.items() if level.get("pStyle", "") == paragraph.get("pStyle"))
        depth = min(int(paragraph.get("ilvl") or next(by_style, 0)), 8)
        for deeper in [n for n in counts if n > depth]:
            if depth < int(levels.get(deeper, {}).get("lvlRestart") or deeper):
                del counts[deeper]
        if (list_id, depth) in self.restarts:
            self.restarts.remove((list_id, depth))
            counts.pop(depth, None)
        for outer in range(depth):  # a level that was skipped counts as begun
            counts.setdefault(outer, int(levels.get(outer, {}).get("start") or 1))
        level = levels.get(depth, {"numFmt": "bullet"})
        counts[depth] = counts[depth] + 1 if depth in counts else int(level.get("start") or 1)
        return depth, _FORMS.get(level.get("numFmt", "decimal"), "number"), counts[depth]
