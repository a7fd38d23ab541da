"""Taking in what other devices have done, as a session starts."""

from contextlib import suppress

from weakspot.home.conflicts import conflict_copies, is_named_a_copy
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.session.events import CaughtUp, CopiesJoined, Event, LeftToJoin
from weakspot.trackers.cache import current_tracker
from weakspot.trackers.model import Tracker
from weakspot.trackers.problems import Unreadable
from weakspot.writer import history
from weakspot.writer.catching_up import catch_up, recently_behind
from weakspot.writer.notices import answers_overwritten, copies_left


def with_their_answers(place: Subject) -> tuple[Tracker, list[Event]]:
    """The tracker, once the answers given elsewhere are in it, and the news. Edits wait for `sync`."""
    news = _join_answers(place) if conflict_copies(place.file) else []
    try:
        tracker = current_tracker(place)
    except Unreadable:
        if not (news := _join_answers(place)):  # which git's markers may need
            raise
        tracker = current_tracker(place)
    lag = recently_behind(place, tracker)
    # With one device, an older tracker may have been put back on purpose. A copy that waits brings its own.
    behind = lag.rows if lag.rows and history.has_others(place) and not conflict_copies(place.file) else []
    if behind or lag.renumbered:
        with suppress(Refusal, OSError):
            news += [CaughtUp(points)] if (points := catch_up(place, {*behind, *lag.renumbered})) else []
            lag = recently_behind(place, tracker := current_tracker(place))
    if problems := copies_left(place) or answers_overwritten(place, tracker, lag):
        news.append(LeftToJoin(place.path, problems))
    return tracker, news


def _join_answers(place: Subject) -> list[Event]:
    from weakspot.writer.joining.files import Joining, join_files  # here, so that a usual start skips it

    def is_wanted(joining: Joining) -> bool:
        if not (joining.report.is_only_answers and (joining.copies or joining.had_markers)):
            return False
        # A copy named as a learner might name a backup stays, unless it has answers that the tracker lacks.
        are_litter = all(is_named_a_copy(copy, place.file) for copy in joining.copies)
        return are_litter or joining.tracker.data != joining.found

    with suppress(Refusal, OSError):
        joining, kept = join_files(place, {}, is_wanted)
        if kept:
            report = joining.report
            return [CopiesJoined([*joining.copies], report.answered, report.guessed, place.argument)]
    return []
