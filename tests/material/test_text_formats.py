"""Web pages, captions and transcripts, and the encodings that text comes in."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_files import captions, notes, passages, points, read_file


def test_a_web_page_gives_its_main_content_at_its_lines():
    page = """<html><head><title>Site</title><script>x = "<b>No</b>: never";</script></head><body>
    <nav><b>Home</b>: the first page</nav><main><h1>Stock</h1>
    <div><h2>Objectives</h2><ul><li><b>Aim</b>: to learn it all</ul></div>
    <p>Stock is counted yearly.
    A <strong>lease</strong> is a contract to use an&nbsp;asset.
    <details><summary>What is 10<sup>2</sup>?</summary><p>A hundred</details>
    <pre>
    &gt;&gt;&gt; len('a  b')
    4</pre><p><b>Area</b>: \\(\\pi r^2\\)</main><footer><b>Contact</b>: write to us</footer>"""
    assert [point[1:] for point in points(notes("a.html", page))] == [
        ("a contract to use an asset.", 5),
        ("A hundred", 6),
        ("`4`", 9),
        (r"$\pi r^2$", 9),
    ]


def test_a_page_on_one_line_keeps_its_points_apart():
    page = "<dl><dt>FIFO<dd>oldest out first<dt>LIFO<dd>newest out first</dl><table><tr><th>Term<th>Meaning<tr><td>Tax<td>A levy</table>"
    assert [answer for _, answer, _ in points(notes("a.html", page))] == [
        "oldest out first",
        "newest out first",
        "A levy",
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.vtt",
            "WEBVTT\n\nNOTE by hand\n\nintro\n00:01.000 --> 00:04.000 align:start\n<v Ann>Stock is</v>\n\n12:34.000 --> 12:36.000\n<i>counted.</i> [MUSIC] Debts &amp; tax too.\n",
        ),
        (
            "a.srt",
            "1\r\n00:00:01,000 --> 00:00:04,000\r\n- Stock is\r\n\r\n2\r\n00:12:34,000 --> 00:12:36,000\r\n{\\an8}counted. Debts & tax too.",
        ),
        (
            "a.srt",
            "1\n00:00:01,000 --> 00:00:04,000\nStock is\n2\n00:12:34,000 --> 00:12:36,000\ncounted.\nDebts & tax too.\n",
        ),
        (
            "a.sbv",
            "0:00:01.000,0:00:04.000\n>> Stock is\n\n0:12:34.000,0:12:36.000\ncounted. Debts & tax too.\n",
        ),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_captions_are_read_as_sentences_at_the_second_where_each_starts(name, text, encoding):
    assert passages(notes(name, text, encoding)) == [(1, "Stock is counted."), (754, "Debts & tax too.")]


@pytest.mark.parametrize(
    "cues",
    [
        [
            " \nthe oldest<00:00:00.500><c> stock</c>",
            "the oldest stock\n ",
            "the oldest stock\nis sold first",
            "is sold first\nin most shops",
        ],
        ["the oldest", "the oldest stock is", "oldest stock is sold first", "is sold first in most shops"],
    ],
)
def test_rolling_captions_say_each_word_once(cues):
    text = "WEBVTT\n" + "".join(f"\n00:0{n}.000 --> 00:0{n + 1}.000\n{cue}\n" for n, cue in enumerate(cues))
    assert passages(notes("a.vtt", text)) == [(0, "the oldest stock is sold first in most shops")]


def test_words_that_a_speaker_repeats_stay_in_captions_that_do_not_roll():
    said = [
        "It goes key colon value",
        "key colon value and so on.",
        *(f"Step {n} is next." for n in range(12)),
    ]
    assert passages(captions("a.vtt", *said))[0] == (0, "It goes key colon value key colon value and so on.")


def test_a_text_file_full_of_times_is_a_transcript_whatever_its_name():
    file = notes("a.txt", "[00:00:01] Ann: Stock is counted.\n[00:00:05] Ann: Debts are\n[00:00:09] paid.")
    assert (read_file(file).kind, passages(file)) == (
        "captions",
        [(1, "Stock is counted."), (2, "Debts are paid.")],
    )


@given(
    st.lists(
        st.sampled_from(
            [
                "00:01.0 --> 00:02.0",
                "0:00:01.0,0:00:02.0",
                "\n",
                "\n\n",
                "<",
                ">",
                "7",
                "So is. ",
                "是",
                "&#1;",
                "&#0;",
                "[a]",
                "A: ",
            ]
        ),
        max_size=30,
    )
)
def test_no_captions_cause_a_crash(pieces):
    found = read_file(notes("a.srt", "".join(pieces)))
    assert found.cause or all(passage.shown for passage in found.passages)


@pytest.mark.parametrize(
    ("encoding", "term", "meaning"),
    [
        *(
            (name, "Café", "a small restaurant – often French")
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252")
        ),
        ("cp1252", "Größe", "die Ausdehnung eines Körpers über die Fläche"),
        ("cp1252", "Célula", "la unidad más pequeña de la vida, según la teoría"),
        ("cp1250", "Komórka", "najmniejsza część żywego organizmu, która może się dzielić i rosnąć"),
        ("cp1251", "Клетка", "наименьшая единица строения всех живых организмов"),
        ("cp1253", "Κύτταρο", "η μικρότερη μονάδα της ζωής σε όλους τους οργανισμούς"),
        ("cp932", "細胞", "すべての生物のからだをつくる、もっとも小さな単位のことです"),
        ("gbk", "细胞", "是生物体结构和功能的基本单位，一般由细胞膜和细胞质组成"),
    ],
)
def test_notes_are_read_as_windows_saves_them(encoding, term, meaning):
    file = notes("a.txt", f"Notes\r\n\r\n{term}: {meaning}\r\nBar: a place to drink\r\n", encoding)
    assert points(file)[0] == (f"What is meant by “{term}”?", meaning, 3)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("\n", "  \n"),
        lambda text: text.replace("small", "\x1b[1msmall\x1b[0m"),
        lambda text: text.replace("fine", "\ufb01ne").replace("small ", "sm\u00adall\u00a0"),
        lambda text: "- [Café](#cafe) - the first part\n- [Bar](#bar) - the next\n\n" + text,
    ],
)
def test_what_a_reader_would_not_see_changes_no_point(spoil):
    text = "**Café**: a small and fine restaurant\n\n```\n>>> len('é')\n1\n```\n"
    assert (
        [point[:2] for point in points(notes("a.md", spoil(text)))]
        == [point[:2] for point in points(notes("b.md", text))]
        != []
    )


@pytest.mark.parametrize(
    "stamp", ["[Ann Lee] 10:02:{}0\n", "Ann Lee   0:{}0\n", "[00:{}0.000 --> 00:59.000]  ", "0:{}0\n"]
)
def test_the_transcripts_of_meeting_and_speech_tools_are_known(stamp):
    file = notes("a.txt", f"{stamp.format(1)}Stock is counted.\n\n{stamp.format(2)}Debts are paid.\n")
    assert (read_file(file).kind, [text for _, text in passages(file)]) == (
        "captions",
        ["Stock is counted.", "Debts are paid."],
    )


def test_a_timetable_is_no_transcript():
    assert read_file(notes("a.txt", "09:00 Stock\n10:00 Debts\n11:00 Tax")).kind == "notes"


def test_speech_with_no_punctuation_is_parted_where_a_new_subject_begins():
    said = [
        "okay an enzyme is a protein that speeds up a",
        "reaction a substrate is the molecule that an",
        "enzyme acts on so inhibitors slow it down",
    ]
    assert passages(captions("a.vtt", *said)) == [
        (0, "okay an enzyme is a protein that speeds up a reaction"),
        (10, "a substrate is the molecule that an enzyme acts on"),
        (20, "so inhibitors slow it down"),
    ]


@pytest.mark.parametrize(
    "around", ["<p>{}</p>", "<p><code>{}</code></p>", "<pre>{}</pre>", "<table><tr><td>a<td>{}</table>"]
)
def test_a_power_on_a_web_page_stays_a_power(around):
    assert "10²" in passages(notes("a.html", around.format("It is 10<sup>2</sup>.")))[-1][1]


def test_the_comments_under_an_article_are_no_material():
    assert points(notes("a.html", "<p>Text.<div id=comments><p><b>Sam</b>: who else is here</div>")) == []
