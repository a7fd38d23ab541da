"""Tables and checklists in which people have kept their own progress."""

from datetime import date
from pathlib import Path

import pytest

from support import read
from weakspot.home.errors import Refusal
from weakspot.home.places import find_subject
from weakspot.trackers.read import read_tracker

RECORD = "| Topic | Status |\n|-|-|\n| Leases | done |\n| Goodwill | B |\n"
CHECKLIST = """# Plan
## Cells
- [x] Mitosis ✅ 2027-02-01
  - [ ] Examples
* [X] ~~Meiosis~~
1. [/] Osmosis
## Genes
- [ ] Examples
- [-] Linkage
- A remark
```
- [ ] code
```
"""


def test_a_checklists_items_are_topics_with_their_ticks(bring):
    assert not bring("plan.md", CHECKLIST).losses
    assert [(p.cue, p.topic, *p.schedule[:2], p.status[1:]) for p in read("s").points.values()] == [
        ("Mitosis", "Cells", "✓", date(2027, 2, 1), ()),
        ("Meiosis", "Cells", "✓", None, ()),
        ("Osmosis", "Cells", "△", None, ()),
        ("Cells › Mitosis: Examples", "Mitosis", "", None, ()),
        ("Genes: Examples", "Genes", "", None, ()),
        ("Linkage", "Genes", "", None, ("retired",)),
    ]


def test_in_a_folder_a_checklist_counts_only_beside_a_record_of_progress(bring, pairs):
    Path("notes").mkdir()
    Path("notes/shopping.md").write_text("- [ ] Milk\n")
    Path("notes/plan.md").write_text(f"{RECORD}\n- [ ] Tax\n")
    assert Path(bring("notes").losses[-1].file).name == "shopping.md"
    assert [cue for cue, _ in pairs()] == ["Leases", "Goodwill", "Tax"]


def test_a_checklist_or_a_table_in_a_note_of_cards_is_listed(bring):
    done = bring("n.md", f"#flashcards\na::b\n\n- [ ] Tax\n\n{RECORD}")
    assert (done.added, [loss.place for loss in done.losses]) == (1, ["line 4", "line 6"])


@pytest.mark.parametrize(
    "legend",
    [
        "## Legend\n| Letter | Description |\n|-|-|\n| Z | Asleep |\n",
        "| Grade | Meaning |\n|-|-|\n| A | Sure |\n| B | Unsure |\n",
        "| Item | Meaning |\n|-|-|\n| ✅ | Sure |\n| ❌ | Lost |\n",
        "| Status | Meaning |\n|-|-|\n| parked | Later |\n",
    ],
)
def test_a_legend_is_left_out_and_listed(bring, pairs, legend):
    done = bring("plan.md", f"{legend}\n## Progress\n{RECORD}")
    assert (pairs(), done.losses[0].cause[:8]) == ([("Leases", ""), ("Goodwill", "")], "a legend")


def test_a_checklists_legend_is_left_out_and_listed(bring, pairs):
    done = bring("plan.md", "## Key\n- [x] means done\n## Work\n- [x] Leases\n")
    assert (pairs(), [loss.place for loss in done.losses]) == ([("Leases", "")], ["line 2"])


def test_a_legend_above_a_spreadsheets_header_is_left_out(bring, pairs):
    bring("plan.csv", "Status,Meaning\nB,Unsure\n,\nTopic,Status\nLeases,done\n")
    assert pairs() == [("Leases", "")]


def test_a_table_of_symbols_to_learn_is_no_legend(bring, pairs):
    bring("plan.md", f"| Symbol | Meaning |\n|-|-|\n| Na | Sodium |\n\n{RECORD}")
    assert pairs()[0] == ("Na", "Sodium")


@pytest.mark.parametrize(
    ("name", "text", "columns"),
    [
        ("a.md", "| Title | Pattern | Time |\n|-|-|-|\n| Heaps | tree | 20 |\n", {"point": "Title"}),
        ("a.md", "| Title | Feel |\n|-|-|\n| Heaps | ★★ |\n", {"point": "Title"}),
        ("a.csv", "Title,Link\nHeaps,https://a.org\n", {"point": "Title"}),
        ("a.csv", "ID,Title,Difficulty,Date\n1,Heaps,3,2027-01-02\n", {}),
        ("a.csv", "Topic,Teacher,Status\nHeaps,Dr X,done\n", {}),
        ("a.csv", "Problem,Book,Page,Tags\nHeaps,Green,12,trees\n", {}),
    ],
)
def test_no_column_is_made_the_answer_by_guesswork(bring, pairs, name, text, columns):
    done = bring(name, text, columns=columns)
    assert (pairs(), "--column answer=NAME" in done.remarks[-1]) == ([("Heaps", "")], True)


def test_one_question_under_two_topics_is_shown_with_each(bring, pairs):
    bring("a.csv", "Deck,Front,Back\nIron,Symbol,Fe\nTin,Symbol,Sn\nTin,Melts at,232\n")
    assert pairs() == [("Iron: Symbol", "Fe"), ("Tin: Symbol", "Sn"), ("Melts at", "232")]


def test_someones_own_table_taken_for_a_tracker_says_to_import_it():
    Path("mine.md").write_text(RECORD)
    with pytest.raises(Refusal, match="use `weakspot import NAME FILE`"):
        read_tracker(find_subject("./mine.md"))
