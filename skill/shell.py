"""A next step as command lines. Free text goes by standard input, so that no shell ever reads it."""

import json
import os
import sys
from typing import Any

from weakspot.home.words import quoted
from weakspot.skill.calls import Call, Next

_BARE = {
    "mark": "result",
    "overrule": "result",
    "jobs": "kind",
    "ingest": "path",
    "exam": "date",
    "allow": "folder",
    "tidy": "action",
    "files": "action",
    "manage": "action",
}
_AS_ONE_OBJECT = ("examine", "paper", "add", "edit")  # whose arguments have several free texts
_PIPED = {
    ("answer", "words"): "-",
    ("lookup", "topic"): "-",
    ("submit", "replies"): "-",
    ("teach", "words"): "--words -",
    ("teach", "queries"): "--queries -",
    ("mark", "note"): "--note -",
}


def in_a_shell(step: Next, program: str, subject: str) -> dict[str, Any]:
    calls = [{"when": call.when, "run": _command(call, program, subject)} for call in step.calls]
    return {"do": step.do, "calls": calls, "show": step.show}


def _command(call: Call, program: str, subject: str) -> str:
    arguments = dict(call.arguments)
    subject = quoted(arguments.pop("subject")) if "subject" in arguments else subject
    parts = [program, call.tool] if call.tool in ("status", "ingest") else [program, call.tool, subject]
    if call.tool in _AS_ONE_OBJECT and arguments:
        return " ".join([*parts, _piped("-", json.dumps(arguments, ensure_ascii=False))])
    piped = []
    for name, value in arguments.items():
        text = ",".join(value) if isinstance(value, list) else str(value)
        if place := _PIPED.get((call.tool, name)):
            piped = [_piped(place, text)]
        elif (call.tool, name) == ("drop", "ids"):
            parts.append(quoted(*value))
        elif value is True:
            parts.append(f"--{name.replace('_', '-')}")
        else:
            shown = text if text.startswith("<") and text.endswith(">") else quoted(text)
            parts += [shown] if _BARE.get(call.tool) == name else [f"--{name}", shown]
    return " ".join(parts + piped)


def _piped(place: str, text: str) -> str:
    if sys.platform == "win32":  # whose own shells have no here-documents
        return f"{place} --file <a file that you have written, holding: {text}>"
    end = f"END_{os.urandom(2).hex()}"  # which the text can't have been written to hold
    return f"{place} <<'{end}'\n{text}\n{end}"
