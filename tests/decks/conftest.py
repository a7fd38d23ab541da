import itertools
from pathlib import Path

import pytest

from support import AT, read
from weakspot.app.imports import import_decks
from weakspot.decks.model import Options


@pytest.fixture
def bring():
    """Write a file and import it into the subject `s`."""

    def bring(name, content=None, *, subject="s", with_deleted=False, dry_run=False, **options):
        if content is not None:
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        return import_decks(
            subject, [name], Options(**options), with_deleted=with_deleted, dry_run=dry_run, at=AT
        )

    return bring


@pytest.fixture
def pairs():
    return lambda subject="s": [(point.cue, point.answer) for point in read(subject).points.values()]


class Anki:
    """A collection in Anki's own library."""

    def __init__(self, path):
        from anki.collection import Collection

        self.col = Collection(str(path))

    def add(self, *fields, kind="Basic", deck="Default", tags=()):
        note = self.col.new_note(self.col.models.by_name(kind))
        note.fields[: len(fields)], note.tags = fields, list(tags)
        self.col.add_note(note, self.col.decks.id(deck))
        return note

    def add_type(self, name, fields, front, back):
        models = self.col.models
        model, template = models.new(name), models.new_template("Card")
        for field in fields:
            models.add_field(model, models.new_field(field))
        models.add_template(model, {**template, "qfmt": front, "afmt": back})
        models.add(model)

    def export(self, name="deck.apkg", *, legacy=False):
        from anki.collection import ExportAnkiPackageOptions

        options = ExportAnkiPackageOptions(with_scheduling=True, with_media=True, legacy=legacy)
        self.col.export_anki_package(out_path=str(Path(name).resolve()), options=options, limit=None)
        return name

    def take(self, name):
        from anki.collection import ImportAnkiPackageOptions, ImportAnkiPackageRequest

        options = ImportAnkiPackageOptions(with_scheduling=True)
        return self.col.import_anki_package(
            ImportAnkiPackageRequest(package_path=str(Path(name).resolve()), options=options)
        ).log

    def notes(self):
        return [self.col.get_note(key) for key in sorted(self.col.find_notes(""))]


@pytest.fixture
def new_anki(tmp_path):
    opened, numbers = [], itertools.count()

    def new_anki():
        opened.append(Anki(tmp_path / f"collection{next(numbers)}.anki2"))
        return opened[-1]

    yield new_anki
    for one in opened:
        one.col.close()


@pytest.fixture
def anki(new_anki):
    return new_anki()
