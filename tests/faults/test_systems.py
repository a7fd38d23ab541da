"""What macOS and Windows are asked for, with stand-ins for their calls."""

import errno
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from support import row, text_of, write
from weakspot.home.places import find_subject
from weakspot.tutor import orders
from weakspot.writer import disk

F_FULLFSYNC = 51
CREATE_NO_WINDOW, CREATE_NEW_PROCESS_GROUP, DETACHED_PROCESS = 0x08000000, 0x200, 0x8


@pytest.fixture
def mac(monkeypatch):
    """Its `calls` are the syncs that were asked for, and the full one fails with its `error`."""
    mac = SimpleNamespace(calls=[], error=None)

    def fcntl(_descriptor, command):
        mac.calls.append(command)
        if mac.error:
            raise OSError(mac.error, os.strerror(mac.error))

    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=F_FULLFSYNC))
    monkeypatch.setattr("os.fsync", lambda _: mac.calls.append("fsync"))
    return mac


@pytest.mark.skipif(os.name == "nt", reason="Windows can't sync a folder")
@pytest.mark.parametrize(
    "write_to",
    [lambda file: disk.replace_file(file, b"a"), lambda file: disk.append_line(file, b"a"), disk.sync_file],
)
@pytest.mark.parametrize("refusal", [None, errno.ENOTSUP, errno.ENOTTY, errno.EINVAL])
def test_macos_syncs_a_file_and_its_folder_fully_or_else_as_far_as_it_can(mac, tmp_path, write_to, refusal):
    mac.error = refusal
    write_to(tmp_path / "file")
    assert mac.calls == ([F_FULLFSYNC, "fsync"] if refusal else [F_FULLFSYNC]) * 2


def test_a_failing_disk_is_not_taken_for_one_that_lacks_the_full_sync(mac, tmp_path):
    mac.error = errno.EIO
    with pytest.raises(OSError, match=os.strerror(errno.EIO)):
        disk.replace_file(tmp_path / "file", b"a")
    assert not (tmp_path / "file").exists()


def test_windows_starts_the_worker_with_no_window(monkeypatch):
    started = []
    monkeypatch.setattr(orders, "sys", SimpleNamespace(platform="win32"))
    for name in ("CREATE_NO_WINDOW", "CREATE_NEW_PROCESS_GROUP", "DETACHED_PROCESS"):
        monkeypatch.setattr(subprocess, name, globals()[name], raising=False)
    monkeypatch.setattr(
        subprocess, "Popen", lambda _, **given: started.append(given) or SimpleNamespace(wait=int)
    )
    orders.order_points(find_subject(write(text_of(row(1)))), ["P1"])
    assert [given["creationflags"] for given in started] == [CREATE_NO_WINDOW | CREATE_NEW_PROCESS_GROUP]
