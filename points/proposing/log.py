"""The requests that have been made of a model, and the links that have been proposed or taken out."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from weakspot.home.places import Subject
from weakspot.writer.disk import append_line, make_folder


class ProposalRun(NamedTuple):
    made: Counter[str]  # by kind
    left: int  # requests that the next ingest will make
    cause: str = ""


class ProposalLog:
    def __init__(self, subject: Subject) -> None:
        self.file, self.keys = subject.own_file("proposed", ".log"), set[str]()
        for file in subject.state.glob("proposed*.log"):  # every device's
            with suppress(OSError):
                self.keys.update(file.read_text("utf-8", errors="replace").split("\n"))

    def __contains__(self, key: str) -> bool:
        return key in self.keys

    def add(self, key: str) -> None:
        if key not in self.keys:
            self.keys.add(key)
            with suppress(OSError):  # at worst, the request is made again
                make_folder(self.file.parent)
                append_line(self.file, key.encode())


def link_key(point_id: str, need: str) -> str:
    return f"{point_id} needs {need}"
