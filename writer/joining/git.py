"""What git knows of a merge, and setting it up to join trackers by itself."""

import os
import re
import shlex
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

from weakspot.home.devices import HIDDEN
from weakspot.home.errors import Refusal
from weakspot.home.messages import arising_in
from weakspot.home.places import Subject
from weakspot.writer import history
from weakspot.writer.joining.markers import Sides
from weakspot.writer.records import Record

_DRIVER = "weakspot"


def _git(folder: Path, *arguments: str) -> bytes | None:
    """What git prints, or None if it fails or is not installed."""
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=False)
    except OSError:
        return None
    return None if done.returncode else done.stdout


def _names(folder: Path, *arguments: str) -> list[str]:
    return [os.fsdecode(name) for name in (_git(folder, *arguments) or b"").split(b"\0") if name]


def is_unmerged(subject: Subject) -> bool:
    """Whether git waits for the tracker to be added, in a merge or a rebase."""
    return bool(_git(subject.file.parent, "--literal-pathspecs", "ls-files", "--unmerged", subject.file.name))


def sides_in_git(subject: Subject) -> Sides | None:
    """The tracker as each side had it, and as they parted, in a merge that is under way or just made.

    Their line ends are as git would check them out.
    """
    folder, name = subject.file.parent, subject.file.name
    commits = [":2", ":3", ":1"]
    if not is_unmerged(subject):
        commits = [
            "HEAD^1",
            "HEAD^2",
            (_git(folder, "merge-base", "HEAD^1", "HEAD^2") or b"?").decode().strip(),
        ]
    ours, theirs, base = (_git(folder, "cat-file", "--filters", f"{commit}:./{name}") for commit in commits)
    return Sides(ours, theirs, base) if ours and theirs else None


def own_and_incoming(subject: Subject) -> tuple[bytes, bytes] | None:
    """This clone's tracker and the other, in a merge or a rebase that is under way."""
    folder = subject.file.parent
    if not (is_unmerged(subject) and (sides := sides_in_git(subject))):
        return None
    if _is_rebasing(folder):  # where git calls the other side ours
        return sides.theirs, sides.ours
    return (sides.ours, sides.theirs) if _git(folder, "rev-parse", "--verify", "MERGE_HEAD") else None


def incoming_histories(subject: Subject) -> Iterator[list[Record]]:
    """The histories in the commits that are being merged or rebased, which git has yet to check out."""
    merged = [name.removeprefix("GITHEAD_") for name in os.environ if name.startswith("GITHEAD_")]
    state = subject.state.relative_to(folder := subject.file.parent).as_posix()
    for commit in merged or (["ORIG_HEAD"] if _is_rebasing(folder) else []):
        for name in _names(
            folder, "--literal-pathspecs", "ls-tree", "-z", "--name-only", commit, f"{state}/"
        ):
            if Path(name).match("history*.jsonl"):
                text = _git(folder, "cat-file", "blob", f"{commit}:./{name}") or b""
                yield list(history.decoded(text.splitlines()))


def _is_rebasing(folder: Path) -> bool:
    return bool((found := _git_file(folder, "rebase-merge")) and found.is_dir())


def _git_file(folder: Path, name: str) -> Path | None:
    printed = _git(folder, "rev-parse", "--git-path", name)
    return folder / os.fsdecode(printed.strip()) if printed else None


def merge_lines(base: Path, ours: Path, theirs: Path) -> None:
    """Merge into `ours` as git itself would."""
    _git(Path(), "merge-file", "-L", "ours", "-L", "base", "-L", "theirs", *map(str, (ours, base, theirs)))


def lacks_the_driver(subject: Subject) -> bool:
    """Whether the tracker is in a repository that would merge it line by line."""
    printed = _git(subject.file.parent, "check-attr", "merge", "--", subject.file.name)
    return printed is not None and not printed.strip().endswith(_DRIVER.encode())


def set_up(subject: Subject, command: Sequence[str]) -> list[str]:
    """Have this clone merge the tracker with this command. Returns the private files that it untracks."""
    folder = subject.file.parent
    if not _git_file(folder, "info/attributes"):
        fix = "run `git init` in its folder first, or install git"
        raise Refusal("no-repository", arising_in(subject.path, f"it is in no git repository; {fix}", 1))
    subject.make_state()
    _git(folder, "config", f"merge.{_DRIVER}.name", "Weakspot's join of two trackers")
    if _git(folder, "config", f"merge.{_DRIVER}.driver", f"{shlex.join(command)} %O %A %B %P") is None:
        raise Refusal(
            "no-repository", arising_in(subject.path, "git's settings can't be written; mend that", 1)
        )
    _use_the_driver(subject)
    ignored = ("--cached", "--ignored", "--exclude-per-directory=.gitignore")
    private = _names(folder, "ls-files", "-z", *ignored, "--", HIDDEN)
    for name in private:
        _git(folder, "--literal-pathspecs", "rm", "--quiet", "--cached", "--force", "--", name)
    return private


def follow_rename(old: Subject, new: Subject) -> None:
    """git picks a driver by the file's name, so the new name needs it too."""
    if not lacks_the_driver(old):
        _use_the_driver(new)


def _use_the_driver(subject: Subject) -> None:
    folder = subject.file.parent
    if lacks_the_driver(subject) and (attributes := _git_file(folder, "info/attributes")):
        within = os.fsdecode(_git(folder, "rev-parse", "--show-prefix") or b"").strip("\n")
        path = within + subject.file.name
        pattern = re.sub(r"\s", "[[:space:]]", re.sub(r"[\\*?[]", r"\\\g<0>", path))
        attributes.parent.mkdir(exist_ok=True)
        with attributes.open("ab") as file:
            file.write(os.fsencode(f"\n/{pattern} merge={_DRIVER}\n"))
