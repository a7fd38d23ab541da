"""The skill's text, and putting it where assistants look for skills."""

import json
import os
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from weakspot.app.program import home_arguments, program
from weakspot.home.errors import Refusal
from weakspot.home.words import quoted

_OURS = "made-by: weakspot"  # in the skill's metadata


def skill_text() -> str:
    return files("weakspot.skill").joinpath("weakspot", "SKILL.md").read_text("utf-8")


def rules() -> str:
    """The part of the skill that holds without a shell."""
    return skill_text().partition("\n# Weakspot\n")[2].partition("\n## In a shell")[0].strip()


def usual_folders() -> list[Path]:
    """Claude Code's, and that of Codex and others."""
    return [
        Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude", "skills"),
        Path.home() / ".agents/skills",
    ]


def install(folders: list[Path]) -> Iterator[Path]:
    """Yields each file as it is written. Someone else's skill of the same name is never replaced."""
    places = [folder / "weakspot" / "SKILL.md" for folder in folders]
    for place in places:
        if place.exists() and _OURS.encode() not in place.read_bytes():
            raise Refusal(
                "other-skill", f"{place}:1: another skill has this name; move it away, and install again"
            )
    front, _, body = skill_text().partition("\n---\n")
    command = quoted(*program(), "turn", *home_arguments())
    allowed = json.dumps(f"Bash({command}:*)", ensure_ascii=False)
    front = front.replace('"Bash(weakspot turn:*)"', allowed)
    for place in places:
        place.parent.mkdir(parents=True, exist_ok=True)
        place.write_text(f"{front}\n---\n{body.replace('weakspot turn', command)}", "utf-8")
        yield place
