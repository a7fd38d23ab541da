"""Finding a subject's tracker and its state folder."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from weakspot.home.devices import HIDDEN, device_name, own_folder, settle_in
from weakspot.home.errors import Refusal
from weakspot.home.moves import follow_move, gather_the_rest
from weakspot.home.words import quoted

SubjectName = str | os.PathLike[str]

# What format 1 kept in the state folder itself, and in the folder that holds the state folders.
_ONE_DEVICES = {
    *("last-good.bak", "session.json", "draft", "teach-back.json", "sitting.json"),
    *("changes.json", "revisions.json", "pool", "material", "ocr"),
}
_ONE_DEVICES_AT_HOME = (".dashboard-token", ".tokens", ".uploads")


class Subject(NamedTuple):
    path: Path  # as the learner knows it, for messages
    file: Path  # with links followed, so that every name for a tracker shares one lock

    def __fspath__(self) -> str:
        """Lets a subject be given wherever its name or its path may be."""
        return str(self.path)

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def argument(self) -> str:
        """What to type for this subject in a command."""
        return quoted(self.name if self.path == home_folder() / f"{self.name}.md" else str(self.path))

    @property
    def state(self) -> Path:
        return self.file.parent / HIDDEN / self.file.name.removesuffix(".md")

    @property
    def local(self) -> Path:
        """The part of the state folder that belongs to this device alone."""
        return self.state / own_folder(self.file.parent)

    def make_state(self) -> None:
        if not (self.local.is_dir() and (self.state.parent / ".gitignore").exists()):
            self.file.parent.mkdir(parents=True, exist_ok=True)
            settle_in(self.state.parent, self.local, ())

    @property
    def pictures(self) -> Path:
        """The folder of the pictures that rows show. Its name needs no escaping in a link."""
        return self.file.parent / (re.sub(r"[^\w-]+", "-", self.file.stem).strip("-") + "-pictures")

    @property
    def uploads(self) -> Path:
        return home_folder() / f"{self.name}-uploads"

    @property
    def lock(self) -> Path:
        return self.state / "lock"

    def own_file(self, name: str, suffix: str = "") -> Path:
        """A file that every device reads, and only this one writes."""
        return self.state / f"{name}-{device_name(self.file.parent)}{suffix}"

    @property
    def history(self) -> Path:
        """This device's history."""
        return self.own_file("history", ".jsonl")

    @property
    def pending(self) -> Path:
        return self.state / "pending"

    @property
    def last_good(self) -> Path:
        return self.local / "last-good.bak"

    @property
    def session(self) -> Path:
        return self.local / "session.json"

    @property
    def ledger(self) -> Path:
        """This device's."""
        return self.own_file("ingested", ".json")

    @property
    def pool(self) -> Path:
        return self.local / "pool"

    @property
    def draft(self) -> Path:
        return self.local / "draft"

    @property
    def teach_back(self) -> Path:
        return self.local / "teach-back.json"

    @property
    def papers(self) -> Path:
        return self.state / "papers"

    @property
    def sitting(self) -> Path:
        return self.local / "sitting.json"

    @property
    def reports(self) -> Path:
        return self.state / "reports"

    @property
    def session_guard(self) -> Path:
        return self.state / "session.guard"

    def reading_of(self, file: Path) -> Path:
        """Where what was read from a course file is kept."""
        from hashlib import sha256  # here, so that a turn skips the import

        return self.local / "material" / f"{sha256(os.fsencode(file)).hexdigest()[:20]}.json"


def home_folder() -> Path:
    return _expanded(os.environ.get("WEAKSPOT_HOME") or "~/weakspot")


def home_local() -> Path:
    """The folder for what this device keeps for all the subjects. It is made if need be."""
    (home := home_folder()).mkdir(parents=True, exist_ok=True)
    local = home / HIDDEN / own_folder(home.resolve())
    if not local.is_dir():
        earlier = [home / HIDDEN / name for name in _ONE_DEVICES_AT_HOME]
        settle_in(home / HIDDEN, local, [*earlier, *home.glob(".allowed-*")])
    return local


def _expanded(path: str) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises for an unknown user


def find_subject(subject: SubjectName) -> Subject:
    """The subject with this path, or this name in the home folder. Its tracker need not exist yet."""
    given = os.fspath(subject)
    if not given.strip():
        raise Refusal("no-subject", "the subject's name is empty; give a name or a tracker's path")
    if "\0" in given:
        raise Refusal("no-subject", "the subject's name holds a zero byte; give a name or a tracker's path")
    path = _expanded(given)
    if isinstance(subject, str) and path.name == given:
        if path.suffix.lower() not in (".md", ".markdown"):
            path = namesake(home_folder() / f"{given}.md")
        elif not path.exists() and (at_home := namesake(home_folder() / given)).exists():
            path = at_home
    found = Subject(path, Path(os.path.realpath(path)))
    if not os.path.exists(found.state) and os.path.isfile(found.file):  # noqa: PTH110, PTH113 - for a long name
        follow_move(found.file, found.state)
    with suppress(OSError):
        names = set(os.listdir(found.state))  # noqa: PTH208 - the names are what is wanted
        if found.local.name not in names:
            gather_the_rest(found.file, found.state)
        if names & _ONE_DEVICES or found.local.name not in names:
            settle_in(found.state.parent, found.local, [found.state / name for name in names & _ONE_DEVICES])
    return found


def namesake(path: Path) -> Path:
    """The file that has this name in any letter case, or else the path as it is."""
    with suppress(OSError):
        if not path.exists():
            alike = (one for one in path.parent.iterdir() if one.name.casefold() == path.name.casefold())
            return min(alike, default=path)
    return path


def home_files() -> list[Subject]:
    """Every Markdown file in the home folder, by name, but for the conflict copies of others."""
    from weakspot.home.conflicts import is_conflict_copy  # here, so that a turn skips the import

    set_aside = (path.with_suffix("") for path in home_folder().glob("[!.]*.md.conflict1"))  # by rclone
    paths = sorted({*home_folder().glob("[!.]*.md"), *set_aside})
    stems = {path.stem: path for path in paths}

    def is_a_copy(path: Path) -> bool:
        beginnings = (stems.get(path.stem[:end]) for end in range(len(path.stem)))
        return any(is_conflict_copy(path, original) for original in beginnings if original)

    return [find_subject(path) for path in paths if not is_a_copy(path)]
