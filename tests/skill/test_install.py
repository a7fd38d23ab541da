import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from course_files import notes
from support import ROOT, new_rows, run_apart, text_of


def test_the_skill_is_valid_as_shipped_and_where_each_assistant_looks(tmp_path):
    assert run_apart("weakspot", "skill", "install").returncode == 0
    for folder in (ROOT / "skill", tmp_path / ".claude/skills", tmp_path / ".agents/skills"):
        assert run_apart("agentskills", "validate", folder / "weakspot").returncode == 0


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
def test_its_command_works_with_no_path_and_no_home_variable(monkeypatch, tmp_path):
    monkeypatch.setenv("WEAKSPOT_HOME", "my study: it's")
    notes("my study: it's/art.md", text_of(*new_rows(1)))
    run_apart("weakspot", "skill", "install", "--to", "skills")
    assert run_apart("agentskills", "validate", "skills/weakspot").returncode == 0
    line = re.search(r"(?m)^.* status$", Path("skills/weakspot/SKILL.md").read_text("utf-8"))[0]
    done = subprocess.run(
        ["/bin/sh", "-c", line],
        capture_output=True,
        check=True,
        cwd="/",
        env={"PATH": "", "HOME": str(tmp_path)},
    )
    assert json.loads(done.stdout)["subjects"][0]["subject"] == "art"


def test_it_replaces_its_own_copy_and_nobody_elses():
    assert [run_apart("weakspot", "skill", "install", "--to", "skills").returncode for _ in range(2)] == [
        0,
        0,
    ]
    theirs = notes("skills/weakspot/SKILL.md", "Something else")
    done = run_apart("weakspot", "skill", "install", "--to", "skills")
    assert (done.returncode, "another skill" in done.stderr, theirs.read_text()) == (
        1,
        True,
        "Something else",
    )
