from datetime import date
from pathlib import Path

import pytest

from support import read, run
from weakspot.decks.progress import read_marks
from weakspot.home.errors import Refusal

CARDS = [("Café, in English?", "Coffee; or a café"), ("Two\nlines", 'Say "déjà vu"')]
COMMAS = '"Café, in English?",Coffee; or a café\n"Two\nlines","Say ""déjà vu"""\n'
SEMICOLONS = 'Café, in English?;"Coffee; or a café"\r\n"Two\nlines";"Say ""déjà vu"""\r\n'
TABS = 'Café, in English?\tCoffee; or a café\n"Two\nlines"\tSay "déjà vu"\n'


@pytest.mark.parametrize(
    "content",
    [
        COMMAS,
        "\ufeffQuestion,Answer\n" + COMMAS,
        "My cards,\n,\n FRONT , Back \n" + COMMAS + ",\n",
        "My cards\n" + COMMAS,
        ("Frage;Antwort\r\n" + SEMICOLONS).encode("cp1252"),
        "sep=;\r\n" + SEMICOLONS,
        ("Term\tDefinition\n" + TABS).encode("utf-16"),
        "#separator:tab\n#html:false\n" + TABS,
        '1,"Café, in English?",Coffee; or a café\n2,"Two\nlines","Say ""déjà vu"""',
        ',Answer,Question\n,Coffee; or a café,"Café, in English?"\n,"Say ""déjà vu""","Two\nlines"',
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(bring, pairs, content):
    bring("cards.csv", content)
    assert pairs() == CARDS


def test_a_windows_code_page_is_told_from_the_words(bring, pairs):
    bring("cards.csv", "Вопрос;Ответ\nСтолица России;Москва\nСамое глубокое озеро;Байкал\n".encode("cp1251"))
    assert pairs() == [("Столица России", "Москва"), ("Самое глубокое озеро", "Байкал")]


def test_a_first_card_is_not_taken_for_a_header_because_of_one_word(bring, pairs):
    done = bring("cards.csv", 'back,dos\n"Hi" in French,salut\n')
    assert pairs() == [("back", "dos"), ('"Hi" in French', "salut")]
    assert "--header" in done.remarks[0]


@pytest.mark.parametrize(
    "options",
    [["--column", "point=english", "--column", "answer=French"], ["--header", "--column", "point=2"]],
)
def test_options_name_the_columns_and_the_rest_go_into_notes(bring, pairs, tmp_path, options):
    (tmp_path / "cards.csv").write_text("French,English,Gender\nchien,dog,m\n")
    assert "Kept in Notes: “Gender”" in run("weakspot", "import", "s", "cards.csv", *options).stdout
    assert pairs() == [("dog", "chien")]
    assert read("s").points["P1"].line.text.endswith("| Gender: m |")


def test_topics_tags_and_progress_are_found_by_name(bring):
    bring(
        "cards.csv",
        'Deck,Front,Back,Tags,Results,Last reviewed,Next review\nA::B,q,a,"week 1, exam",wrong right,25/02/2027,"March 20, 2027"\n',
    )
    point = read("s").points["P1"]
    assert (point.within.topics[-2:], point.tags) == (("A", "B"), ("week-1", "exam"))
    assert point.schedule[:3] == ("✗✓", date(2027, 2, 25), date(2027, 3, 20))


def test_a_date_with_two_readings_is_named_and_never_guessed(bring, home):
    with pytest.raises(Refusal, match=r"cards.csv:3: the date 03/04/2027 is ambiguous .*--dates"):
        bring("cards.csv", "Q,A,Due\na,b,2027-03-25\nc,d,03/04/2027\n")
    assert not home.exists()
    for order, due in (("dmy", date(2027, 4, 3)), ("mdy", date(2027, 3, 4))):
        bring("cards.csv", "Q,A,Due\nc,d,03/04/2027\n", subject=order, dates=order)
        assert read(order).points["P1"].schedule.due == due


def test_a_date_that_belies_the_order_given_stops_the_import(bring):
    with pytest.raises(Refusal, match=r"cards.csv:2: the date 25/03/2027 does not fit --dates mdy"):
        bring("cards.csv", "Q,A,Due\na,b,25/03/2027\n", dates="mdy")


def test_each_row_that_is_not_carried_is_listed_by_line(bring, pairs):
    done = bring("cards.csv", f"Q,A,Due\na,b,soon\nlonely,\nx,y,,z\na,b\n,orphan\nlong,{'w' * 60_000}\n")
    assert pairs() == [("a", "b")]
    assert sorted(loss.place for loss in done.losses) == [
        "line 2 (soon)",
        "line 3",
        "line 4",
        "line 5",
        "line 6",
        "line 7",
    ]


def test_cells_are_shown_as_typed_with_code_and_maths_kept(bring, pairs):
    bring("cards.tsv", "What is <div> for?\t2*3*4 | `a*b*c` $x_1 * y_2$\n")
    assert pairs() == [("What is \\<div> for?", "2\\*3\\*4 | `a*b*c` $x_1 * y_2$")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", 'q,a\nb,c\n"open,d\ne,f\n', "a.csv:3: a quote opens a cell and is not closed"),
        ("a.csv", 'q,a\n"open,d\ne,"f"\n', "a.csv:2: a quote opens a cell and is not closed"),
        ("a.csv", "", "a.csv: it is empty"),
        ("a.csv", "Front,Back\n", "a.csv: it has a header and no rows"),
        ("a.csv", "one\ntwo\n", "a.csv: it has only one column"),
        ("a.csv", b"\x89PNG\0\0\1\2\3" * 9, "a.csv: it is not text"),
        pytest.param("a.csv", "a,b\n" * 200_002, "a.csv: it has over 200,000 rows", id="rows"),
        pytest.param("a.csv", "a,b\nc," + "d" * 200_000, "a.csv:2: a cell is far too long", id="cell"),
        ("a.xlsx", "PK", "a.xlsx: it is corrupt, or not a Microsoft Excel file"),
        ("a.xls", "old", "a.xls: a .xls workbook is not read; save it as .xlsx"),
        ("a.apkg", "<html>Sign in</html>", "a.apkg: it is not an Anki package"),
        ("a.pdf", "%PDF", "weakspot ingest"),
        ("a.csv", None, "a.csv: there is no such file"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(bring, home, name, content, message):
    with pytest.raises(Refusal, match=message):
        bring(name, content)
    assert not home.exists()


def test_a_column_that_is_not_there_is_named_with_those_that_are(bring):
    with pytest.raises(Refusal, match="no column 'Word' for the point; it has Front, Back"):
        bring("cards.csv", "Front,Back\na,b\n", columns={"point": "Word"})


def test_a_guessed_code_page_is_shown_and_can_be_named(bring, pairs):
    content = "žena;woman\nřeka;river\n".encode("cp1250")
    assert "--encoding" in bring("cards.csv", content, dry_run=True).remarks[0]
    bring("cards.csv", encoding="cp1250")
    assert pairs() == [("žena", "woman"), ("řeka", "river")]
    with pytest.raises(Refusal, match="can't be read as klingon"):
        bring("cards.csv", encoding="klingon")


def test_a_date_that_has_lost_its_format_is_still_read(bring):
    bring("cards.csv", "Q,A,Due\na,b,46466\n")
    assert read("s").points["P1"].schedule.due == date(2027, 3, 20)


def test_typed_bold_is_bold_and_powers_are_not(bring, pairs):
    bring("cards.tsv", "The **only** one\t2**3**4\n")
    assert pairs() == [("The **only** one", r"2\*\*3\*\*4")]


def test_an_anki_export_may_have_lost_its_trailing_tabs_but_not_its_separator(bring, pairs):
    bring("notes.txt", "#separator:tab\n#tags column:3\na\tb\n")
    assert pairs() == [("a", "b")]
    with pytest.raises(Refusal, match=r"notes.txt:3: no row holds the separator"):
        bring("notes.txt", "#separator:tab\n#tags column:3\na,b\n")


@pytest.mark.parametrize(("sure", "due"), [("25/02/2027", date(2027, 4, 3)), ("2/25/27", date(2027, 3, 4))])
def test_one_date_that_has_a_single_reading_settles_the_order_of_all(bring, sure, due):
    done = bring("cards.csv", f"Q,A,Last,Due\na,b,{sure},03/04/2027\n")
    assert (read("s").points["P1"].schedule.due, "only order" in done.remarks[-1]) == (due, True)


def test_dates_in_both_orders_settle_nothing(bring):
    with pytest.raises(Refusal, match="03/04/2027 is ambiguous"):
        bring("cards.csv", "Q,A,Due\na,b,25/03/2027\nc,d,03/25/2027\ne,f,03/04/2027\n")


@pytest.mark.parametrize(("first", "cards"), [("Spanish,English", 1), ("inglés,English", 2)])
def test_two_languages_are_a_header(bring, first, cards):
    assert bring("cards.csv", f"{first}\nperro,dog\n").added == cards


@pytest.mark.parametrize(
    ("cell", "marks"),
    [
        *((cell, "✓") for cell in ("[x]", "✅ Done", "Completed", "9/10", "85 %", "★★★★☆", "✔️ got it")),
        *((cell, "△") for cell in ("🔄 In progress", "needs review", "3/5", "Medium")),
        *((cell, "✗") for cell in ("❌ missed twice", "🔴 low", "20%")),
        *((cell, "") for cell in ("[ ]", "⬜", "Not yet", "❌ Not started", "-")),
        *((cell, None) for cell in ("not mastered", "3", "⭐⭐", "7/5")),
        ("✅ ❌ ✅", "✓✗✓"),
    ],
)
def test_how_a_point_stands_becomes_a_mark_unless_it_is_in_doubt(cell, marks):
    assert read_marks(cell) == marks


def test_a_point_that_is_only_planned_is_new(bring):
    done = bring("cards.csv", "Q,A,Last,Due\na,b,never,2027-03-20\nc,,,2027-03-21\n")
    assert [(p.cue, p.schedule.marks) for p in read("s").points.values()] == [("a", ""), ("c", "")]
    assert ("| Due: 2027-03-20 |" in read("s").points["P1"].line.text, done.losses) == (True, [])


def test_a_sentence_is_a_whole_card_without_its_recording(bring, pairs):
    bring("a.tsv", "This is my house [sound:a.mp3]\tEs mi casa\nName this chord [sound:b.mp3]\tC\n")
    assert pairs() == [("This is my house", "Es mi casa")]


@pytest.mark.parametrize("name", ["LICENSE.txt", "licence-mit.txt", "README.txt", "Readme.md"])
def test_a_folders_licence_and_readme_are_passed_over_unless_they_are_named(bring, pairs, name):
    prose = "Permission is hereby granted, free of charge\nto any person, without restriction\n"
    assert bring(f"cards/{name}", "Q: Why?\nA: So.\n" if name.endswith(".md") else prose, dry_run=True).added
    Path("cards/words.csv").write_text("chat,cat\nchien,dog\n")
    assert not bring("cards").losses
    assert pairs() == [("chat", "cat"), ("chien", "dog")]


@pytest.mark.parametrize(
    "content",
    [
        "#separator:Semicolon;;\n#html:true;;\n#deck:Tea, green;;\n;;\n#tags column:3;;\n<b>a</b>;1;x\n",
        '#separator:,,,\n"#deck:Tea, green",,\n#html:true,,\n#columns:Front,Back,Tags\n<b>a</b>,1,x\n',
        '"#separator:tab"\t""\t""\n"#deck:Tea, green"\t""\t""\n#tags:x\t\t\n**a**\t1\t\n',
    ],
)
def test_ankis_header_lines_are_read_as_a_spreadsheet_pads_them(bring, content):
    assert not bring("a.csv", content).losses
    assert [(p.topic, p.cue, p.answer, p.tags) for p in read("s").points.values()] == [
        ("Tea, green", "**a**", "1", ("x",))
    ]


@pytest.mark.parametrize(
    ("content", "options", "answer"),
    [
        ("un\tone;deux\ttwo;", {}, "one"),
        ("un,one, a\ndeux,two", {}, "one, a"),
        ("un,one;deux,two;", {}, "one"),
        ("un\tone\na;deux\ttwo;", {}, "one\na"),
        ("un\tone\na\n\ndeux\ttwo\n\n", {}, "one\na"),
        ("un\tone\na\ndeux\ttwo\n", {"between_cards": "newline"}, "one\na"),
        ("un\tone; a;deux\ttwo;", {"between_cards": ";"}, "one; a"),
        ('un - "one" - a##deux - two##', {"between_sides": " - ", "between_cards": "##"}, '"one" - a'),
    ],
)
def test_a_quizlet_export_is_cut_at_its_own_separators(bring, pairs, content, options, answer):
    assert not bring("set.txt", content, **options).losses
    assert pairs() == [("un", answer), ("deux", "two")]


@pytest.mark.parametrize(
    "content",
    [
        "un\tone\na\ndeux\ttwo\n",
        "un\tone; a;deux\ttwo;",
        "un\tone; a;deux\ttwo;trois\tthree",
        "un\tone##deux\ttwo##",
        "un,one, a;deux,two;trois,three;",
        "un - one\ndeux - two\n",
    ],
)
def test_separators_in_doubt_are_refused_with_the_option_that_names_them(bring, content):
    with pytest.raises(Refusal, match="--between-"):
        bring("set.txt", content)
