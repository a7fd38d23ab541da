"""Subjects in the home folder, a real server on them, and ways to read what it sends."""

import threading
import time
from contextlib import contextmanager

from course_files import notes
from support import text_of
from weakspot.dashboard.server import listening
from weakspot.home.places import home_folder


def subject(*rows, name="s", front="", **options):
    return notes(home_folder() / f"{name}.md", front + text_of(*rows, **options))


def beside(name, text):
    return notes(home_folder() / name, text)


@contextmanager
def serving(port=0, others=(), **options):
    with listening(port, others, **options) as server:
        (thread := threading.Thread(target=server.run)).start()
        try:
            while not server.server.started and thread.is_alive():
                time.sleep(0.005)
            yield server
        finally:
            server.server.should_exit = True
            thread.join()


def text(nodes):
    return "".join(node if isinstance(node, str) else text(node[2]) for node in nodes)


def elements(nodes, tag=None):
    """In document order."""
    found = ([node, *elements(node[2])] for node in nodes if not isinstance(node, str))
    return [node for some in found for node in some if tag in (None, node[0])]


def texts(nodes, tag):
    return [text([node]) for node in elements(nodes, tag)]


def refusal(response):
    return response.status_code, response.json()["error"]["code"]
