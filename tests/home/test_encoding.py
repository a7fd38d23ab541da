import pytest
from hypothesis import given
from hypothesis import strategies as st

from weakspot.home.encoding import decode


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
def test_unicode_is_never_taken_for_anything_else(text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32"):
        assert decode(text.encode(encoding)).text == text


@pytest.mark.parametrize("text", ["7×8?", "MZ twins share their genes", "ID3 builds a tree", "a\x1b[0m\x01"])
def test_utf_8_is_read_as_such_whatever_it_looks_like(text):
    assert decode(text.encode()) == (text, "utf-8")


def test_a_stray_byte_spoils_only_itself():
    assert decode("déjà l’été à Genève".encode() + b"\x92!").text == "déjà l’été à Genève\ufffd!"


@pytest.mark.parametrize(
    "text", ["20°C", "A dose is 50 µg.", "père;father\nmère;mother", "Größe", "£500", "niño"]
)
def test_a_short_western_text_is_read_as_it_was_written(text):
    assert decode(text.encode("cp1252")).text == text


def test_every_line_end_becomes_a_newline():
    assert decode(b"a\r\nb\rc\n").text == "a\nb\nc\n"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_no_byte_order_mark(encoding):
    assert decode("Cafe: a small restaurant".encode(encoding)).text == "Cafe: a small restaurant"


@pytest.mark.parametrize(
    "text",
    [
        "żółty,yellow\nłódź,boat\nksiążka,book\n",
        "Q: How do you say yellow?\nA: żółty\n\nQ: And book?\nA: książka\n",
    ],
)
def test_a_short_polish_text_is_not_taken_for_a_western_one(text):
    assert decode(text.encode("cp1250")).text == text
