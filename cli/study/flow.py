"""A terminal session from its opening to its summary, on either kind of screen."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime

from weakspot.app import examining, turns
from weakspot.app.words.sessions import start_instead_in_words
from weakspot.cli.study.mending import MENDING, Mender
from weakspot.cli.study.screen import MARK_KEYS, Action, Screen, help_lines
from weakspot.engine.offers import Offer
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.session import Reply
from weakspot.session.options import SessionOptions
from weakspot.trackers.markup import plain
from weakspot.tutor.written import Level, Teaching

_OFFERED: dict[Offer, dict[str, str]] = {"plan": {"p": "today's plan"}, "review": {"r": "review session"}}
_KINDS: dict[str, Offer] = {"p": "plan", "r": "review"}
_LEVELS: dict[str, Level] = {"harder": "harder", "easier": "easier"}
_TEACHING: dict[str, Teaching] = {"explanation": "explanation", "example": "example"}
_MARKING = "Saved. The model is marking it; Ctrl+C to mark it yourself …"
_WRITING = "The model is writing; Ctrl+C to go on without it …"


@dataclass
class Study:
    subject: Subject
    screen: Screen
    options: SessionOptions
    at: datetime | None
    following: Subject | None = None  # the next most urgent, when all are being served
    moves_on: bool = False
    mender: Mender = field(init=False)

    def __post_init__(self) -> None:
        self.mender = Mender(self.subject, self.screen, self.at)

    def run(self) -> bool:
        """Whether the learner has chosen to go on to the following subject."""
        reply: Reply | None = self._start(self.options, first=True)
        try:
            while reply:
                reply = self._question(reply) if reply.question else self._between_sessions(reply)
        except KeyboardInterrupt:
            self._pause()
        return self.moves_on

    def _start(self, options: SessionOptions, *, first: bool = False) -> Reply | None:
        reply = turns.start(self.subject, **options._asdict(), at=self.at)
        if first and turns.is_another_open(reply):
            choices = {"g": "go on with it", "e": start_instead_in_words(options), "q": "quit"}
            if (choice := self.screen.choose("Another session is still open.", choices)) == "q":
                return None
            if choice == "e":
                reply = turns.start_instead(self.subject, options, at=self.at)
            else:
                reply = turns.start(self.subject, at=self.at)
        is_empty = reply.summary and not reply.summary.asked
        if first or is_empty:
            self.screen.tell(reply.notes, headline=True)
        if is_empty:
            usual = " Leave out --review for the new points." if options.review and reply.offer else ""
            self.screen.tell([f"Nothing to ask right now.{usual}"])
            self.moves_on = True
            return None
        if first and turns.should_offer(self.subject, reply):
            choice = self.screen.choose("Which session?", _OFFERED[reply.offer] | {"u": "usual", "q": "quit"})
            if choice != "u":
                return None if choice == "q" else self._start(reply.options.for_next(reply.offer))
        return reply

    def _question(self, reply: Reply) -> Reply | None:
        assert reply.question
        if reply.key:
            action = self.screen.judge(reply.question, reply.key, reply.progress)
        else:
            action = self.screen.ask(reply.question, reply.progress)
        if action.name in MENDING:
            self.mender.mend(action.name, reply.question)
            return self._refreshed(reply)
        return self._look_back(self._act(action, reply))

    def _look_back(self, after: Reply | None) -> Reply | None:
        """Show the key and the lesson that a mark may bring."""
        if after and after.marked and after.marked.needs_a_look:
            action = self.screen.reveal(after.marked, after.progress)
            if action.name in MENDING:
                return self._mend_marked(action, after)
            if action.name == "undo":
                return self._act(action, after)
            goes_on = action.name in ("next", "skip")
            if not (goes_on or turns.mark_stands(after.marked.result, action.name, action.text)):
                after = self._act(action, after, after.marked.question.token)
        return self._teach(after) if after and after.marked and after.marked.is_taught else after

    def _teach(self, reply: Reply) -> Reply | None:
        """Show the lesson after a miss, and whatever more the learner asks for, until they go on."""
        try:
            taught, added = examining.lesson(self.subject, at=self.at), ""
        except Refusal:  # the row is gone, which the outcome has told
            return reply
        while taught.has_more_than_the_key:
            action = self.screen.teach(taught, added)
            if action.name in MENDING:
                return self._mend_marked(action, reply)
            if not (how := _TEACHING.get(action.name)):
                return reply if action.name == "next" else self._act(action, reply)
            try:
                with self.screen.waiting(_WRITING):
                    added = examining.explain(self.subject, how, at=self.at)
            except Refusal as refusal:
                self.screen.tell([refusal.message])
        return reply

    def _mend_marked(self, action: Action, reply: Reply) -> Reply | None:
        assert reply.marked
        self.mender.mend(action.name, reply.marked.question)
        return self._look_back(self._refreshed(reply, last_mark=True))

    def _refreshed(self, reply: Reply, *, last_mark: bool = False) -> Reply:
        """The session after a change to its points."""
        try:
            return turns.refresh(self.subject, last_mark=last_mark, at=self.at)
        except Refusal as refusal:
            self.screen.tell([refusal.message])
            return replace(reply, marked=None)

    def _act(self, action: Action, reply: Reply, marked: str | None = None) -> Reply | None:
        """Carry out an action and show its news. A refusal leaves the learner where they were.

        `marked` is the token of the question that was just marked, if the action is about that one.
        """
        if action.name == "quit":
            self._pause()
            return None
        if action.name == "help":
            self.screen.tell(help_lines(action.text))
            return replace(reply, marked=None)
        token = marked or (reply.question.token if reply.question else "")
        try:
            after = self._patiently(action, token, reply, is_marked=bool(marked))
        except Refusal as refusal:
            if turns.has_moved_on(refusal.code):
                kept = [f"Not stored: {action.text}"] if action.text else []
                self.screen.tell(["This session has moved on elsewhere.", *kept])
                return self._start(reply.options.for_next("study"))
            self.screen.tell([refusal.message])
            return replace(reply, marked=None)
        if after.marked:
            self.screen.result(after.marked)
        self.screen.tell([note for note, _ in turns.notes_besides_the_report(after)])
        return after

    def _patiently(self, action: Action, token: str, before: Reply, *, is_marked: bool) -> Reply:
        """Make a call that may wait for a model, and go on without the model if the learner will not wait."""
        if action.name in ("hint", "undo", "void", "end"):
            return self._call(action, token, is_marked=is_marked)
        with self.screen.waiting(_MARKING if action.name == "answer" else _WRITING):
            return self._call(action, token, is_marked=is_marked)
        if action.name in _LEVELS:
            return replace(before, marked=None)
        return self._call(action, token, is_marked=is_marked)  # which finds its work done, and does not wait

    def _call(self, action: Action, token: str, *, is_marked: bool) -> Reply:
        subject, at = self.subject, self.at
        if action.name == "answer":
            return turns.answer(subject, action.text, question=token, at=at)
        if level := _LEVELS.get(action.name):
            return examining.adjust(subject, level, question=token, at=at)
        if action.name == "unknown":
            return turns.answer(subject, "", result="missed", question=token, at=at)
        if action.name == "ticks":
            return turns.mark(subject, findings=action.findings, note=action.text, question=token, at=at)
        for result in MARK_KEYS.values():
            if action.name == result:
                verb = turns.overrule if is_marked else turns.mark
                return verb(subject, result, note=action.text, question=token, at=at)
        if action.name == "end":
            return turns.end(subject, at=at)
        if action.name == "undo":
            return self.mender.undo(token)
        verbs = {"hint": turns.hint, "skip": turns.skip, "void": turns.void}
        return verbs[action.name](subject, question=token, at=at)

    def _between_sessions(self, reply: Reply) -> Reply | None:
        if not reply.summary:
            return self._retry(reply)
        if reply.summary.report:
            self._show_report(reply.summary.report)
        self.screen.tell(["", *reply.summary.lines], headline=True)
        options = dict(_OFFERED.get(reply.offer, {}))
        another = "usual session" if options else "another session"
        if self.following:
            options["s"] = f"on to {self.following.name}"
        if reply.offer:
            options["n"] = another
        question = "Go on?" if options else "That is all for now."
        options["q"] = "stop"
        if reply.may_undo:
            options["u"] = "undo"
        choice = self.screen.choose(question, options)
        if choice == "u":
            return self._act(Action("undo"), reply)
        self.moves_on = choice == "s"
        return None if choice in "qs" else self._start(reply.options.for_next(_KINDS.get(choice)))

    def _show_report(self, number: int) -> None:
        from weakspot.app.papers import paper_report  # here, for the course's readers are slow to import
        from weakspot.app.words.papers import report_lines

        with suppress(Refusal):  # while a past paper is open, which its keys could spoil
            lines = report_lines(self.subject, paper_report(self.subject, number, at=self.at))
            self.screen.tell(["", *plain("\n".join(lines)).split("\n")])
        self.screen.tell(
            ["", f"Read it again with: weakspot paper {self.subject.argument} --report {number}"]
        )

    def _retry(self, reply: Reply) -> Reply | None:
        if self.screen.choose("The tracker can't be read.", {"t": "try again", "q": "quit"}) == "q":
            self._pause()
            return None
        try:
            return self._start(reply.options.for_next("study"), first=True)
        except Refusal as refusal:
            self.screen.tell([refusal.message])
            return reply

    def _pause(self) -> None:
        summary = turns.summary_so_far(self.subject, at=self.at)
        resume = f"Paused, with every answer on disk. To go on: weakspot study {self.subject.argument}"
        self.screen.tell(["", *(summary.lines if summary else []), resume], headline=True)
