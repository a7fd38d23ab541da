"""The ways in which files get from one device to another, each by way of a hub."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from weakspot.app.sync import set_up_git


def settle(device):
    """Join, and take the later edit wherever there is a choice."""
    choices = {}
    while disputes := device.sync(choices).disputes:
        for dispute in disputes:
            first, second = (value.partition(" as of ")[2] for value in dispute.values)
            choices[dispute.token] = 1 if first > second else 2
        device.asked += disputes


class Cloud:
    """As Dropbox does: the first tracker to arrive keeps the name, and a later one becomes a copy."""

    def __init__(self, devices, *, with_state):
        self.devices, self.with_state = devices, with_state
        self.text = devices[0].text
        self.seen = {device.name: self.text for device in devices}

    def exchange(self, device):
        own, seen = device.text, self.seen[device.name]
        if self.text != seen:
            if own not in (seen, self.text):
                shutil.copy(device.path, device.path.with_name(f"bio ({device.name}'s conflicted copy).md"))
            device.path.write_bytes(self.text.encode())
        for other in self.devices if self.with_state else ():  # which may be ahead of its tracker
            if other is not device:
                device.take_state(other, only=other.subject.history.name)
                device.take_state(other, only=other.subject.local.name)
        settle(device)
        self.text = self.seen[device.name] = device.text


def git(folder, *arguments, check=True):
    options = ["-c", "user.name=Learner", "-c", "user.email=learner@example.com", "-c", "core.editor=true"]
    env = {**os.environ, "GIT_CONFIG_NOSYSTEM": "1"}
    command = ["git", *options, *arguments]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8", check=False)
    assert not (check and done.returncode), done.stdout + done.stderr
    return done


class Git:
    def __init__(self, devices, *, with_driver=False, rebases=False):
        self.how = "--rebase" if rebases else "--no-rebase"
        git(".", "init", "--quiet", "--bare", "--initial-branch=main", hub := str(Path("hub.git").absolute()))
        for device in devices:
            folder = device.path.parent
            git(folder, "init", "--quiet", "--initial-branch=main")
            git(folder, "remote", "add", "origin", hub)
            if device is devices[0]:
                self.commit(device)
                git(folder, "push", "--quiet", "origin", "main")
            else:
                device.path.unlink()
                git(folder, "pull", "--quiet", "origin", "main")
            if with_driver:
                set_up_git(device.path)

    def commit(self, device):
        git(device.path.parent, "add", "-A")
        git(device.path.parent, "commit", "--quiet", "-m", "Study", check=False)

    def pull(self, device):
        self.commit(device)
        return git(device.path.parent, "pull", "--quiet", self.how, "origin", "main", check=False)

    def exchange(self, device):
        folder, pulled = device.path.parent, self.pull(device)
        while pulled.returncode:
            assert git(folder, "diff", "--name-only", "--diff-filter=U").stdout == "bio.md\n", pulled.stderr
            settle(device)
            git(folder, "add", "-A")
            pulled = git(folder, "rebase" if self.how == "--rebase" else "merge", "--continue", check=False)
        settle(device)
        self.commit(device)
        git(folder, "push", "--quiet", "origin", "main")


class SyncTool:
    """rclone bisync or Unison, between each device's folder and a hub's."""

    def __init__(self, devices, tool):
        self.tool, self.hub = tool, Path("hub").absolute()
        self.hub.mkdir()
        for device in devices:
            self.run(device, *["--resync"] * (tool == "rclone"))

    def run(self, device, *more):
        folders = [str(device.path.parent), str(self.hub)]
        if self.tool == "rclone":
            options = ["--force", "--compare", "size,checksum", "--workdir", "rclone"]
            command = ["rclone", "bisync", *folders, *options, *more]
        else:
            command = [
                "unison",
                *folders,
                "-batch",
                "-copyonconflict",
                "-prefer",
                folders[1],
                "-fastcheck=false",
            ]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        if "unknown flag: --compare" in done.stderr:
            pytest.skip("this rclone is too old to compare checksums in bisync")
        assert not done.returncode, done.stderr

    def exchange(self, device):
        self.run(device)
        settle(device)
        self.run(device)
        conflicts = {file.relative_to(self.hub) for file in self.hub.rglob("*conflict*") if file.is_file()}
        assert not [file for file in conflicts if "joins" not in file.parts]
