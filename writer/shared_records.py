"""The records that every device needs and any may change, such as what the last ingest saw.

A device writes only a file of its own, so no sync tool has to merge one. The file has the whole record,
and the digests of the others' files that it was made from. Those are out of date until they change.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from weakspot.home.digest import digest
from weakspot.home.places import Subject
from weakspot.writer.disk import replace_file

RecordName = Literal["ingested", "built", "imported", "exported"]
StoredRecord = dict[str, Any]

_FOLLOWS = "follows"


def record_files(subject: Subject, name: RecordName) -> list[Path]:
    """Every device's, and format 1's single one."""
    return sorted(subject.state.glob(f"{name}*.json"))


def latest_records(subject: Subject, name: RecordName) -> list[StoredRecord]:
    """One, or several if devices changed the record before they had synced. The caller joins those."""
    return _latest(_read(subject, name))


def store_record(subject: Subject, name: RecordName, record: StoredRecord, *, always: bool = False) -> None:
    """Make this the latest, if it is not already. The caller holds the tracker's lock."""
    found, own = _read(subject, name), subject.own_file(name, ".json")
    if always or _latest(found) != [json.loads(json.dumps(record))]:
        follows = sorted({mark for file, (mark, _) in found.items() if file != own})
        text = json.dumps({**record, _FOLLOWS: follows}, ensure_ascii=False, sort_keys=True)
        replace_file(own, text.encode())


def _read(subject: Subject, name: RecordName) -> dict[Path, tuple[str, StoredRecord]]:
    """Each file that can be read, with its digest."""
    found = {}
    for file in record_files(subject, name):
        with suppress(OSError, ValueError):
            record = json.loads(text := file.read_bytes().decode())
            if isinstance(record, dict) and isinstance(record.get(_FOLLOWS, []), list):
                found[file] = digest(text), record
    return found


def _latest(found: dict[Path, tuple[str, StoredRecord]]) -> list[StoredRecord]:
    outdated = [mark for _, record in found.values() for mark in record.get(_FOLLOWS, ())]
    latest: list[StoredRecord] = []
    for mark, stored in found.values():
        record = {key: value for key, value in stored.items() if key != _FOLLOWS}
        if mark not in outdated and record not in latest:
            latest.append(record)
    return latest
