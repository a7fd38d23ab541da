"""Steps in a browser that wait for the page, and a way to make the page wait for the server."""

from contextlib import contextmanager


@contextmanager
def leaving(tab):
    """Waits for the next page. The last stays until then, and may have the same words or controls."""
    heading = tab.wait_for_selector("main h1")
    yield
    tab.wait_for_function("heading => !heading.isConnected", arg=heading)


def go_to(tab, page):
    with leaving(tab):
        tab.evaluate("page => (location.hash = `#/${page}`)", page)


class Held:
    """The page's next request with this method and end of path, such as `GET /version`, taken step by step."""

    def __init__(self, tab, request):
        self._tab = tab
        self._steps = tab.evaluate_handle(_HOLD, request.split())

    def wait(self):
        """Until the page has made it. The server has not seen it yet."""
        self._tab.wait_for_function("steps => steps.isMade", arg=self._steps)

    def ask(self):
        """The server answers, and the page has no reply yet."""
        self.wait()
        self._steps.evaluate("steps => steps.ask().then(() => {})")

    def release(self):
        self.ask()
        self._steps.evaluate("steps => steps.release()")


_HOLD = """([method, end]) => {
    const [own, steps] = [fetch, {}];
    window.fetch = (path, options) => {
        if (steps.isMade || options.method !== method || !path.split("?")[0].endsWith(end)) return own(path, options);
        let reply;
        Object.assign(steps, { isMade: true, ask: () => (reply ??= own(path, options)) });
        return new Promise((resolve) => (steps.release = () => resolve(reply)));
    };
    return steps;
}"""
# Run before the page's own scripts, so that `settle` knows what they are waiting for.
COUNT_WAITS = """window.waits = 0;
for (const [owner, name] of [
    [window, "fetch"], [Response.prototype, "json"], [Response.prototype, "blob"], [HTMLImageElement.prototype, "decode"],
]) {
    const own = owner[name];
    owner[name] = function (...given) {
        waits++;
        return own.apply(this, given).finally(() => waits--);
    };
}"""


def settle(tab):
    """Waits until every reply is drawn, and for the frames in which the page then fits its formulas."""
    tab.evaluate("""async () => {
        for (let quiet = 0, end = performance.now() + 20_000; quiet < 3; quiet = window.waits ? 0 : quiet + 1) {
            if (performance.now() > end) throw new Error("The page is still waiting for a reply.");
            await new Promise(requestAnimationFrame);
        }
    }""")
