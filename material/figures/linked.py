"""The pictures that Markdown or HTML shows from its course's folder."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from html import unescape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from weakspot.material.figures.model import Figure, Layer, Region
from weakspot.material.files import HTML, PICTURE_FILES, every_file, read_text
from weakspot.material.reach import Reach
from weakspot.trackers.sources import as_on_disk

_IN_HTML = r"(?s:<!--.*?(?:-->|\Z))|(?P<tag><img\b[^<>]*>)"
_IN_MARKDOWN = (
    r"(?m:^ *(?P<myst>```+|:::+)\{(?:figure|image)\} *(?P<directed>[^\n]+))(?ms:.*?(?:^ *(?P=myst)|\Z))"
    r"|(?ms:^[ >]*(?P<fence>```+|~~~+).*?(?:^[ >]*(?P=fence)|\Z))|`[^`\n]+`"
    r"|!\[\[(?P<embedded>[^\[\]|#\n]+)[^\[\]\n]*\]\]"
    r"|!\[(?P<alt>[^\[\]]{0,1000})\](?:\(\s*(?:<(?P<spaced>[^<>\n]+)>|(?P<path>(?:[^()\s]|\([^()\s]*\))+))"
    r"|\[(?P<reference>[^\[\]\n]*)\])"
)
_DEFINITION = re.compile(r"^ {0,3}\[([^\[\]\n]+)\]: *<?([^\s<>]+)", re.M)
_ATTRIBUTE = re.compile(r"""\s(src|alt)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.I)


class ShownPicture(NamedTuple):
    place: int
    link: str
    caption: str
    is_by_name: bool = False  # as Obsidian finds one, in any folder


def linked_figures(file: Path, reach: Reach) -> list[Figure]:
    """Those of a note or a web page."""
    data, is_html = file.read_bytes(), file.suffix.lower() in HTML
    if not re.search(rb"(?i)!\0?\[|<\0?i\0?m\0?g|\{(?:figure|image)\}", data):
        return []
    text = data.decode(errors="replace") if is_html else read_text(file)
    return [*figures_in_reach(pictures_shown(text, is_html=is_html), file, reach)]


def pictures_shown(text: str, *, is_html: bool = False) -> Iterator[ShownPicture]:
    """Each at its line. One in code or in a comment is not shown, and one on the web is never fetched."""
    defined = {name.casefold(): link for name, link in _DEFINITION.findall(text)}
    line, position = 1, 0
    for found in re.finditer(_IN_HTML if is_html else f"{_IN_MARKDOWN}|{_IN_HTML}", text, re.I):
        line, position = line + text.count("\n", position, found.start()), found.start()
        link, caption = _link_in(parts := found.groupdict(""), defined)
        if link and "://" not in link and "\0" not in link:
            yield ShownPicture(line, link, " ".join(caption.split()), bool(parts.get("embedded")))


def figures_in_reach(shown: Iterable[ShownPicture], file: Path, reach: Reach) -> Iterator[Figure]:
    by_name = cache(lambda: {one.name: one for one in reversed(every_file(reach.folder))})
    for place, link, caption, is_by_name in shown:
        if not link.lower().endswith(PICTURE_FILES):
            continue
        path = as_on_disk(file.parent, link)
        if not reach.has(path) and is_by_name:
            path = by_name().get(Path(link).name, path)
        if reach.has(path):
            yield Figure(place, caption=caption, layers=[Layer(Region(), os.path.relpath(path, file.parent))])


def _link_in(parts: dict[str, str], defined: dict[str, str]) -> tuple[str, str]:
    """A picture's path, and what it is said to show."""
    if parts["tag"]:
        own = {name.lower(): unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(parts["tag"])}
        return unquote(re.split("[?#]", own.get("src", ""))[0]), own.get("alt", "")
    alt = parts.get("alt", "")
    link = (
        parts.get("directed", "").strip()
        or parts.get("spaced")
        or parts.get("path")
        or defined.get((parts.get("reference") or alt).casefold())
    )
    return parts.get("embedded", "").strip() or unquote(re.split("[?#]", link or "")[0]), alt
