import pytest

from course_files import captions, deck, notes, read_file

TEACHING = "Spring tides occur when the Sun and the Moon pull along one line."


def sections(path):
    reading = read_file(path)
    covered = [n for section in reading.sections for n in range(section.start, section.end)]
    assert covered == list(range(len(reading.passages)))
    return [
        (
            list(one.headings),
            [passage.place for passage in reading.passages[one.start : one.end]],
            one.teaches,
        )
        for one in reading.sections
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"## Kinds\n{TEACHING}\n## Names\nFew.", [(["Kinds"], [2, 3], True), (["Names"], [4, 5], False)]),
        (f"## Kinds\n### Spring\n{TEACHING}", [(["Kinds", "Spring"], [2, 3, 4], True)]),
        (f"{TEACHING}\n\n**Neap tides**\n\n{TEACHING}", [([], [2], True), (["Neap tides"], [4, 6], True)]),
        (f"## References\n{TEACHING}", [(["References"], [2, 3], False)]),
        (f"## Common myths\n{TEACHING}", [(["Common myths"], [2, 3], False)]),
    ],
)
def test_a_section_is_a_heading_s_text_and_teaches_if_it_states_enough(text, expected):
    assert sections(notes("a.md", f"# Tides\n{text}")) == expected


def test_a_long_section_is_cut_evenly_between_paragraphs():
    text = "\n\n".join([" ".join([TEACHING] * 7)] * 4)
    assert sections(notes("a.md", f"# Tides\n## Kinds\n{text}")) == [
        (["Kinds"], [2, 3, 5], True),
        (["Kinds"], [7, 9], True),
    ]


def test_each_slide_is_a_section_even_under_one_title():
    assert sections(deck("a.pptx", ["Kinds", TEACHING], ["Kinds", "Neap"])) == [
        (["Kinds"], [1, 1], True),
        (["Kinds"], [2, 2], False),
    ]


def test_captions_are_cut_every_few_minutes_and_teach_nothing_by_themselves():
    said = (f"On day {n} the Sun and the Moon pull the sea along one line again." for n in range(48))
    found = sections(captions("a.vtt", *said))
    assert [(places[0], teaches) for _, places, teaches in found] == [(0, False), (240, False)]
