"""The tools that read a subject's files, and look after them and the subject."""

from weakspot.app.ingest import path_within
from weakspot.app.subjects import home_names, subject_named
from weakspot.skill import joining, managing, reading
from weakspot.skill.calls import Said
from weakspot.skill.tools.base import Name, Time, ToolGroup


class ManagingTools(ToolGroup):
    def read(self, subject: Name, file: str = "", section: int = 0, part: int = 1, at: Time = "") -> Said:
        """List the course's files, a `file`'s sections, or give one `section` with its points marked."""
        return reading.read(self._find(subject), file, section, part, at=at or None)

    def files(
        self,
        subject: Name,
        action: managing.Filing = "list",
        file: str = "",
        path: str = "",
        drop: bool = False,
        yes: bool = False,
        part: int = 1,
        at: Time = "",
    ) -> Said:
        """List a subject's files, replace an upload from a `path`, or remove one on the learner's `yes`."""
        newer = path_within(path, self.folders) if path else None
        place = self._find(subject)
        return managing.files(place, action, file, newer, drop=drop, yes=yes, part=part, at=at or None)

    def manage(
        self, subject: Name, action: managing.Managing, to: str = "", yes: bool = False, at: Time = ""
    ) -> Said:
        """If asked, rename a subject `to` a name, undelete it, or delete it on the learner's own `yes`."""
        is_gone = action == "undelete" and subject not in self.others
        before = subject_named(subject) if is_gone else self._find(subject)
        after, said = managing.manage(before, action, to, yes=yes)
        if after != before and subject in self.others:  # the server goes on serving it
            del self.others[subject]
            self.others[after.name if after.name not in home_names() else str(after.path)] = after
        return said

    def sync(
        self,
        subject: Name,
        choose: tuple[str, ...] = (),
        dry_run: bool = False,
        undo: bool = False,
        at: Time = "",
    ) -> Said:
        """Join two devices' work, or `undo` that. `choose` has only the learner's choices, as CODE=1 or 2."""
        return joining.join(self._find(subject), choose, dry_run=dry_run, undo=undo, at=at or None)
