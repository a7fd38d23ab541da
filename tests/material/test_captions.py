"""Captions give the words that were spoken, whole, and nothing else."""

import pytest

from course_files import candidates, captions, notes, passages, read_file

FIRST, SECOND = "A delta is the land that forms", "where a river meets the sea."
WHOLE = f"{FIRST} {SECOND}"


def said(*cues):
    return [text for _, text in passages(captions("a.vtt", *cues))]


@pytest.mark.parametrize(
    "label",
    [
        "Lee, Ann: ",
        "alee42: ",
        "ann.lee@example.org: ",
        "Ann Lee (she/her): ",
        "Ann’s tablet: ",
        "Émile van Dijk: ",
        "(Ann Lee)\n",
        "[Ann Lee] ",
        "[SPEAKER_00]: ",
        ">> Ann: ",
        "王伟：",
        "<v.loud Lee, Ann>",
    ],
)
def test_a_name_before_each_caption_is_not_spoken(label):
    assert said(label + FIRST, label + SECOND) == [WHOLE]


@pytest.mark.parametrize("label", ["- [Instructor] ", "ANN LEE: ", "Dr. Lee: ", "(Ann Lee)\n", "Lee, Ann: "])
def test_a_name_that_is_given_once_is_not_spoken(label):
    assert said(label + FIRST, SECOND) == [WHOLE]


def test_a_term_before_a_colon_is_spoken():
    cues = ["Erosion: the wearing of rock.", "NADPH: a carrier.", "Base Level: The lowest point."]
    assert said(*cues) == cues


def test_a_remark_from_the_room_is_kept_out_of_the_sentence():
    assert said(f"Ann: {FIRST}", "bo: Okay.", f"Ann: {SECOND}") == [WHOLE, "Okay."]


def test_one_speaker_does_not_end_the_sentence_of_another():
    assert said("Ann: Hello.", "Ann: A delta is", "Bo: a letter, I think.")[1:] == [
        "A delta is",
        "a letter, I think.",
    ]


@pytest.mark.parametrize(
    "notice",
    [
        "[Machine-generated captions. They have not been checked.]",
        "(This transcript was made automatically\nand may hold errors.)",
        "These captions were computer generated, so take care",
        "Subtitles by a volunteer",
    ],
)
def test_what_a_service_says_of_its_captions_is_not_spoken(notice):
    assert said(f"{notice}\n{FIRST}", SECOND) == said(FIRST, SECOND, notice) == [WHOLE]


@pytest.mark.parametrize(
    "words",
    [
        "It holds when p<q and q>1 for each.",
        "It holds when a<b and c>d, or u<v and w>0.",
        "The type is Map<K, V> or Box<U> here.",
        "The rate is k [HCl] [substrate] at most.",
        "[HCl] falls.\n[HCl] rises.",
        "We study forms (like chamber music and opera) today.",
        "Pass a&copy to it.",
        "The gene is\ntranscribed by a polymerase.",
    ],
)
def test_signs_and_brackets_that_were_spoken_stay(words):
    assert " ".join(said(words)) == words.replace("\n", " ")


@pytest.mark.parametrize(
    "sound",
    ["[Music]", "(soft music plays)", "[clears throat]", "\n[door slams]", '<font color="red"></font>'],
)
def test_a_sound_is_not_spoken(sound):
    assert said(f"{FIRST} {sound}", SECOND) == [WHOLE]


@pytest.mark.parametrize("gap", ["[inaudible]", "(unintelligible)", "[INAUDIBLE 00:10]", "[ __ ]"])
def test_words_that_were_not_heard_are_named_and_make_no_point(gap):
    assert len(candidates(captions("a.vtt", FIRST, SECOND))) == 1
    file = captions("b.vtt", FIRST, f"{gap} {SECOND}")
    assert (candidates(file), list(read_file(file).unread)) == ([], [("words that were not heard", 10)])


def test_a_line_that_ends_in_a_ratio_is_no_name_and_time():
    file = notes("a.txt", "Ann Lee 0:05\nThe scale of the map is 1:50\nin this atlas.")
    assert passages(file, spoken=True) == [(2, "The scale of the map is 1:50 in this atlas.")]
