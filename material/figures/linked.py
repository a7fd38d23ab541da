"""The pictures that a note or a web page shows from its course's folder."""

import os
import re
from collections.abc import Iterator
from functools import cache
from html import unescape
from pathlib import Path
from urllib.parse import unquote

from weakspot.material.figures.model import Figure, Layer, Region
from weakspot.material.files import HTML, MARKDOWN, PICTURE_FILES, check_file, every_file, read_text
from weakspot.material.limits import CannotRead
from weakspot.material.reach import Reach
from weakspot.trackers.sources import as_on_disk

_IN_HTML = r"(?s:<!--.*?(?:-->|\Z))|(?P<tag><img\b[^<>]*>)"
_IN_MARKDOWN = (
    r"(?ms:^[ >]*(?P<fence>```+|~~~+).*?(?:^[ >]*(?P=fence)|\Z))|`[^`\n]+`"
    r"|!\[\[(?P<embedded>[^\[\]|#\n]+)[^\[\]\n]*\]\]"
    r"|!\[(?P<alt>[^\[\]]{0,1000})\](?:\(\s*(?:<(?P<spaced>[^<>\n]+)>|(?P<path>(?:[^()\s]|\([^()\s]*\))+))"
    r"|\[(?P<reference>[^\[\]\n]*)\])"
)
_DEFINITION = re.compile(r"^ {0,3}\[([^\[\]\n]+)\]: *<?([^\s<>]+)", re.M)
_ATTRIBUTE = re.compile(r"""\s(src|alt)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.I)


def linked_figures(file: Path, reach: Reach) -> Iterator[Figure]:
    """A picture in code or in a comment is not shown, and one on the web is never fetched."""
    data = file.read_bytes()
    if not re.search(rb"(?i)!\0?\[|<\0?i\0?m\0?g", data):
        return
    text = data.decode(errors="replace") if file.suffix.lower() in HTML else read_text(file)
    pattern = _IN_HTML if file.suffix.lower() in HTML else f"{_IN_MARKDOWN}|{_IN_HTML}"
    defined = {name.casefold(): link for name, link in _DEFINITION.findall(text)}
    by_name = cache(lambda: {one.name: one for one in reversed(every_file(reach.folder))})
    line, position = 1, 0
    for found in re.finditer(pattern, text, re.I):
        line, position = line + text.count("\n", position, found.start()), found.start()
        link, caption = _link_in(found.groupdict(""), defined)
        if "://" in link or "\0" in link or not link.lower().endswith(PICTURE_FILES):
            continue
        path = as_on_disk(file.parent, link)
        if not reach.has(path) and found.groupdict().get("embedded"):  # Obsidian finds it by its name
            path = by_name().get(Path(link).name, path)
        if reach.has(path):
            layer = Layer(Region(), os.path.relpath(path, file.parent))
            yield Figure(line, caption=" ".join(caption.split()), layers=[layer])


def linked_pictures(file: Path) -> list[Path]:
    """Those within the file's own folder, which are as much a part of it as its words."""
    if file.suffix.lower() not in (*MARKDOWN, *HTML):
        return []
    try:
        check_file(file)
        figures = list(linked_figures(file, Reach(file.parent)))
    except (CannotRead, OSError):  # which its reading will name
        return []
    return [(file.parent / figure.layers[0].link).resolve() for figure in figures]


def _link_in(parts: dict[str, str], defined: dict[str, str]) -> tuple[str, str]:
    """A picture's path, and what it is said to show."""
    if parts["tag"]:
        own = {name.lower(): unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(parts["tag"])}
        return unquote(re.split("[?#]", own.get("src", ""))[0]), own.get("alt", "")
    alt = parts.get("alt", "")
    link = parts.get("spaced") or parts.get("path") or defined.get((parts.get("reference") or alt).casefold())
    return parts.get("embedded", "").strip() or unquote(re.split("[?#]", link or "")[0]), alt
