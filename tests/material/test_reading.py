import subprocess
import sys

from course_files import notes
from weakspot.home.places import find_subject
from weakspot.material.cache import ReadingCache

NOTES = """# Stock

| Method | Sells first |
|---|---|
| FIFO | the oldest stock |

## Questions

1. Which of these sells the newest stock first?
   A. FIFO
   B. LIFO

Answer: B
"""


def test_a_kept_reading_comes_back_whole_without_its_file_being_read(home, monkeypatch):
    home.mkdir()
    file, readings = notes("n/stock.md", NOTES), ReadingCache(find_subject("s"), [])
    first = readings.of(file)
    readings.save()
    monkeypatch.setattr("weakspot.material.reading.read_file", None)
    kept = ReadingCache(find_subject("s"), []).of(file)
    assert (kept.blocks[0].rows[1].cell(0), kept.questions[0].choices[1].text) == ("FIFO", "LIFO")
    assert (kept.passages, kept.blocks[0].zone, kept.blocks[-1].heading) == (
        first.passages,
        ("", 0),
        "Questions",
    )


def test_a_web_page_with_no_table_loads_no_other_format_s_reader():
    script = f"""
import sys
from pathlib import Path
from weakspot.material.reading import Treatment, read
print(read(Path({str(notes("a.html", "<h1>Stock</h1><p>It is sold.</p>"))!r}), Treatment()).title, *sys.modules)
"""
    title, *loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert title == "Stock"
    assert not {"markdown_it", "docx", "pypdfium2", "weakspot.material.readers.captions"} & set(loaded)
