"""What closes each kind of gap. Commands and buttons are both worded from this."""

from typing import Literal, NamedTuple

from weakspot.points.coverage.gaps import Kind


class Remedy(NamedTuple):
    # {add} and {add_again} stand for the front end's way of adding a file.
    advice: str
    needs: Literal["files", "a build", "nothing"]
    command: str = ""  # that does it in a terminal, where ingest does not


_BUILD = Remedy("have a model or an assistant build the subject", "a build", "build")

REMEDIES: dict[Kind, Remedy] = {
    "topic": Remedy("{add} notes on it", "files"),
    "spoken topic": Remedy("{add} its slides or notes", "files"),
    "slides": Remedy("{add} that lecture's slides", "files"),
    "key": Remedy("put the key beside the paper, and {add_again}", "files"),
    "solution": Remedy("add the solutions, or write a card for each", "files", "new"),
    "file": Remedy("mend it or save it afresh, and {add_again}", "files"),
    "syllabus": Remedy("list them one to a line, and {add_again}", "files"),
    "pictures": Remedy("look at them, and write cards for what matters", "files", "new"),
    "figure": Remedy("work these from the paper itself", "nothing"),
    "sections": _BUILD,
    "speech": _BUILD,
}
