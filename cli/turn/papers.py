"""The call by which an assistant has the learner sit a past paper."""

from datetime import datetime
from pathlib import Path

import click
from pydantic import ValidationError

from weakspot.cli.turn.arguments import file_option, json_object, required_text
from weakspot.cli.turn.printing import subject_call
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.skill import papers
from weakspot.skill.calls import Said


@subject_call
@click.argument("path", metavar="[FILE]", required=False)
@click.option("--key", metavar="FILE", help="Its mark scheme, if that is a file of its own.")
@click.option("--minutes", type=int, metavar="N", help="The time allowed, in place of the paper's own.")
@file_option
def paper(
    subject: Subject,
    path: str | None,
    key: str | None,
    minutes: int | None,
    file: Path | None,
    at: datetime | None,
) -> Said:
    """Begin a past paper, or see where it stands. With - for FILE, read a step's JSON from standard input."""
    given = json_object(required_text("-", file)) if path == "-" or file else {"file": path or ""}
    options = {name: value for name, value in {"key": key, "minutes": minutes}.items() if value is not None}
    try:
        call = papers.PaperCall.model_validate(given | options)
    except ValidationError as error:
        faults = "; ".join(
            f"{'.'.join(map(str, one['loc']))[:60]}: {one['msg']}" for one in error.errors()[:5]
        )
        raise Refusal("paper-call", f"the arguments do not fit ({faults})") from None
    return papers.paper(subject, call, at=at)
