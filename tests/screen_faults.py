"""What is wrong with a page as it stands in the browser."""

from axe_playwright_python.sync_playwright import Axe
from browsing import settle

# Wider than any font that a machine is likely to have, so that the result does not depend on this one's.
# With `monospace` alone, a browser would also make the text smaller.
WIDE_FONT = "* { font-family: monospace, serif !important; letter-spacing: 0.25em !important }"
# A fixed bar or a dialog can run off the screen without making the page scroll.
IS_TOO_WIDE = """css => {
    const font = new CSSStyleSheet();
    font.replaceSync(css);
    document.adoptedStyleSheets = [font];
    const frames = [...document.querySelectorAll("html, dialog, .controls, .controls > *")];
    const isTooWide = frames.some(frame => frame.scrollWidth > frame.clientWidth);
    document.adoptedStyleSheets = [];
    return isTooWide;
}"""


def faults_on(tab):
    """What axe finds serious, and whether anything runs off the screen, in the usual font or a wide one."""
    if not tab.evaluate("'axe' in window"):
        tab.evaluate(Axe().axe_script)
    settle(tab)
    found = tab.evaluate("axe.run({resultTypes: ['violations']}).then(all => all.violations)")
    serious = [
        (one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")
    ]
    fonts = {"too wide": "", "too wide in a wide font": WIDE_FONT}
    return serious + [fault for fault, css in fonts.items() if tab.evaluate(IS_TOO_WIDE, css)]
