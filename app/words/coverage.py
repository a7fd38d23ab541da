"""Coverage as the front ends show it."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import TypeVar

from weakspot.home.words import count
from weakspot.points.coverage.gaps import Cause, Coverage, Gap, Share
from weakspot.points.coverage.words import command_step, gap_in_words, share_in_words

NextStep = TypeVar("NextStep")

_HEADINGS: dict[Cause, str] = {
    "lacking": "What the material lacks",
    "unread": "What could not be read",
    "no point": "What has no point yet",
}


def gaps_by_cause(
    coverage: Coverage, step_for: Callable[[Gap], NextStep]
) -> Iterator[tuple[Cause, str, dict[NextStep, list[str]]]]:
    """Each cause with its heading, and its gaps in words by their next step, so that a step is said once."""
    for cause, gaps in groupby(coverage.gaps, key=lambda gap: gap.cause):
        by_step: dict[NextStep, list[str]] = {}
        for gap in gaps:
            by_step.setdefault(step_for(gap), []).append(gap_in_words(gap))
        yield cause, _HEADINGS[cause], by_step


def gaps_with_commands(coverage: Coverage) -> Iterator[tuple[Cause, str, dict[str, list[str]]]]:
    """The gaps, with their next steps worded for a terminal."""
    return gaps_by_cause(coverage, lambda gap: f"{command_step(gap.kind)}.")


def gaps_to_read(coverage: Coverage) -> dict[str, dict[str, object]]:
    """By its words, the file and the first place of each gap that is text with no point."""
    return {
        gap_in_words(gap): {"file": gap.file.name, "place": gap.places[0]}
        for gap in coverage.gaps
        if gap.kind == "sections" and gap.file
    }


def covered_in_words(share: Share) -> str:
    return f"Covered: {share_in_words(share)}."


def readiness_caveat(share: Share) -> str:
    return "Recall is of the points, and says nothing of the rest." if share.covered < share.sections else ""


def share_with_caveat(share: Share) -> str:
    """For beside a figure of readiness. The caveat, if there is one, has a line of its own."""
    return f"{share_in_words(share)}\n{readiness_caveat(share)}".rstrip()


def left_out_in_words(files: int) -> str:
    return f"Left out, as outside the subject's folders: {count(files, 'file')}." if files else ""


def share_fields(share: Share) -> dict[str, object]:
    """As JSON, with the share in words."""
    return share._asdict() | {"words": share_in_words(share)}


def coverage_fields(coverage: Coverage) -> dict[str, object]:
    """As JSON, for scripts."""
    gaps = [
        {
            "cause": gap.cause,
            "kind": gap.kind,
            "file": gap.file and gap.file.name,
            "places": list(gap.places),
            "text": gap_in_words(gap),
            "next": command_step(gap.kind),
        }
        for gap in coverage.gaps
    ]
    return {
        **coverage.share._asdict(),
        "speech_minutes": coverage.speech_minutes,
        "unbuilt": coverage.unbuilt,
        "lectures": [
            {"title": title, "covered": share.covered, "sections": share.sections}
            for title, share in coverage.lectures
        ],
        "gaps": gaps,
    }
