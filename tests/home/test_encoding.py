import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_files import notes, read_file
from weakspot.home.encoding import decode


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
def test_unicode_is_never_taken_for_anything_else(text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32"):
        assert decode(text.encode(encoding)).text == text


@pytest.mark.parametrize(
    "text", ["20°C", "£500", "€5 × 3", "père;father\nmère;mother", "niño", "Größe", "på"]
)
def test_a_short_western_text_is_read_as_it_was_written(monkeypatch, text):
    monkeypatch.setattr("weakspot.home.encoding.CODE_PAGE", "cp1252")
    assert decode(text.encode("cp1252")) == (text, "cp1252")


def test_every_line_end_becomes_a_newline():
    assert decode(b"a\r\nb\rc\n").text == "a\nb\nc\n"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_byte_order_mark_is_refused_and_not_misread(encoding):
    assert read_file(notes("a.txt", "Café: a small restaurant", encoding)).cause == "it is not text"
