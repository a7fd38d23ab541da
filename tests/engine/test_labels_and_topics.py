import pytest

from weakspot.engine.labels import labels_of, matched_labels
from weakspot.engine.questions import Posed, hint_for
from weakspot.engine.topics import gives_key_away


def pictured(*labels):
    lines = "\n".join(f"{n}. {label}" for n, label in enumerate(labels, 1))
    return Posed("Name them.\n![Covered picture](a.jpg)", f"{lines} ![Uncovered picture](b.jpg)")


@pytest.mark.parametrize(
    ("topic", "question"),
    [
        ("Erosion", pictured("Erosion")),
        ("Warm and cold fronts", pictured("Warm front line", "Cold front line")),
        ("Glaciers", Posed("What carved the valley?", "A glacier")),
        ("Meiosis", Posed("Which division makes gametes?", "Meiosis, because it halves the chromosomes")),
        ("Igneous rocks", Posed("List the kinds of rock.", "- Igneous, from magma\n- Sedimentary")),
        ("Gross domestic product", Posed("What measures output?", "GDP")),
        ("Measuring GDP", Posed("What measures output?", "Gross domestic product")),
        ("Tides", Posed("What does the moon cause?\na) Wind\nb) The tide", "b")),
    ],
)
def test_a_topic_that_has_the_key_or_a_part_of_it_is_not_shown(topic, question):
    assert gives_key_away(topic, question)


@pytest.mark.parametrize(
    ("topic", "question"),
    [
        ("The flower", pictured("Petal", "Sepal")),
        ("Glaciers", Posed("What is a glacier?", "A glacier is ice that flows")),
        ("Rivers", Posed("What is a delta?", "Land built of mud where a river meets the sea")),
        ("Week 1", pictured("Petal", "Sepal")),
    ],
)
def test_a_topic_that_tells_nothing_new_is_shown(topic, question):
    assert not gives_key_away(topic, question)


@pytest.mark.parametrize(
    ("typed", "matched"),
    [
        ("half life, rh-, Node", [1, 2, 3]),
        ("3) node 1. Half-life", [1, 3]),
        ("1 - half-life\n2 Rh+\n3 nodes", [1]),
        ("node, Rh-, half-life", [2]),
        ("half-life, Rh-", []),
        ("1 not half-life 3 node?", []),
    ],
)
def test_a_label_matches_only_exactly_and_at_its_number(typed, matched):
    assert matched_labels(typed, labels_of(*pictured("Half-life", "Rh-", "Node"))) == matched


def test_a_picture_points_hint_has_first_letters_and_no_whole_label():
    hint = hint_for(pictured("Root", "See the picture", "Leaf tip", "X"))
    assert hint == "It looks like: 1. `R···`, 3. `L··· t··`"
