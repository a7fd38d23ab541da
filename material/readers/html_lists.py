"""The label that a browser puts before each item of a list."""

import re
from string import ascii_lowercase

from lxml.html import HtmlElement

from weakspot.material.readers.html_styles import PageStyles

_LETTERS = re.compile(r"(?:lower|upper)-(?:alpha|latin)")


def item_labels(items: HtmlElement, styles: PageStyles) -> dict[HtmlElement, str]:
    """By item: "-", its number, or its letter in lower case."""
    own = list(items.iterchildren("li"))
    style = styles.of(items)
    form = style.get("list-style-type") or style.get("list-style", "")
    is_lettered = bool(_LETTERS.search(form)) or (items.get("type") in ("a", "A") and not form)
    if items.tag != "ol" and not is_lettered:
        return dict.fromkeys(own, "-")
    step = 1 if items.get("reversed") is None else -1
    number, labels = _whole(items.get("start"), 1 if step > 0 else len(own)), {}
    for item in own:
        number = _whole(item.get("value"), number)
        has_letter = is_lettered and 0 < number <= len(ascii_lowercase)
        labels[item] = ascii_lowercase[number - 1] if has_letter else str(number) if number >= 0 else "-"
        number += step
    return labels


def _whole(written: str | None, otherwise: int) -> int:
    found = re.match(r"\s*(-?[0-9]{1,6})", written or "")
    return int(found[1]) if found else otherwise
