"""From findings to a mark. Whoever marks says which criteria an answer meets, and code does the rest."""

from collections.abc import Sequence
from typing import Literal, get_args

from weakspot.home.errors import Refusal
from weakspot.trackers.markup import plain
from weakspot.tutor.written import Criterion, Verdict

Finding = Literal["met", "missing", "contradicted"]

_LONGEST_REASON = 200


def checked_findings(findings: Sequence[str], criteria: Sequence[Criterion]) -> list[str]:
    tidied = [finding.strip().lower() for finding in findings]
    if len(tidied) != len(criteria) or not set(tidied) <= set(get_args(Finding)):
        wanted = "met, missing or contradicted for each of the key's criteria, in order"
        raise Refusal("bad-mark", f"these findings don't fit; give {wanted} (it has {len(criteria)})")
    return tidied


def verdict_from(findings: Sequence[str], criteria: Sequence[Criterion], mistake: str) -> Verdict:
    is_missed = "contradicted" in findings or "met" not in findings
    if not is_missed and "missing" not in findings:
        return Verdict("correct", "", findings)
    lacking = "; ".join(
        plain(one.says) for one, finding in zip(criteria, findings, strict=True) if finding != "met"
    )
    reason = " ".join((mistake or f"Did not say: {lacking}").split())
    if len(reason) > _LONGEST_REASON:
        reason = f"{reason[:_LONGEST_REASON]}…"
    return Verdict("missed" if is_missed else "weak", reason, findings)
