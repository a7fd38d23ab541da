"""PDFium is not thread-safe, so one PDF is open at a time."""

from concurrent.futures import ThreadPoolExecutor

import pypdfium2

from course_files import pdf_deck, read_file
from drawn_pdfs import ROCKS
from support import ROOT
from weakspot.material.readers.pdf.pictures import page_picture


def test_only_one_thread_at_a_time_has_a_pdf_open(monkeypatch):
    open_now, most = set(), []

    class Watched(pypdfium2.PdfDocument):
        def __init__(self, file):
            open_now.add(id(self))
            most.append(len(open_now))
            super().__init__(file)

        def close(self):
            super().close()
            open_now.remove(id(self))

    monkeypatch.setattr(pypdfium2, "PdfDocument", Watched)
    file = pdf_deck("a.pdf", *ROCKS)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: read_file(file) if n % 2 else page_picture(file, 1), range(8)))
    assert most == [1] * 8


def test_every_pdf_is_opened_in_the_one_place_that_locks():
    sources = (
        file
        for folder in ROOT.iterdir()
        if (folder / "__init__.py").exists()
        for file in folder.rglob("*.py")
    )
    assert [file.name for file in sources if "PdfDocument" in file.read_text("utf-8")] == ["opening.py"]
