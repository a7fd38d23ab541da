"""Anki's side of the comparisons, in Anki's own library. The benchmarks run it as a process.

python anki_side.py COLLECTION CARDS    make a collection of so many cards
python anki_side.py COLLECTION          take one turn in it

The whole process is timed, so it loads nothing that Anki would not.
"""

import random
import sys

from anki.collection import AddNoteRequest, Collection
from anki.consts import CARD_TYPE_REV, QUEUE_TYPE_REV
from anki.decks import DEFAULT_DECK_ID
from anki.notes import Note


def fill(collection: Collection, count: int) -> None:
    """Cards like the rows that turn.py writes: each has had three reviews, and every tenth is due."""
    notes = [AddNoteRequest(basic_note(collection, n), DEFAULT_DECK_ID) for n in range(count)]
    collection.add_notes(notes)
    cards = [collection.get_card(one) for one in sorted(collection.find_cards(""))]
    chance, today = random.Random(0), collection.sched.today
    for n, card in enumerate(cards):
        card.type, card.queue = CARD_TYPE_REV, QUEUE_TYPE_REV
        card.reps, card.factor, card.ivl = 3, 2500, chance.randint(5, 60)
        card.due = today + (chance.randint(30, 365) if n % 10 else 0)
    collection.update_cards(cards)
    collection.optimize()


def basic_note(collection: Collection, n: int) -> Note:
    note = collection.new_note(collection.models.current())
    note.fields = [
        f"Point {n}: what does the lecture say about this topic?",
        f"Answer {n}: an invented statement long enough to stand in for one real tracker row.",
    ]
    return note


def take_turn(collection: Collection) -> None:
    """Answer the card that is due first with Good, and print the next one's question."""
    if not (card := collection.sched.getCard()):
        sys.exit("No card is due.")
    collection.sched.answerCard(card, 3)
    following = collection.sched.getCard()
    print(following.question() if following else "Finished.")


if __name__ == "__main__":
    path, *count = sys.argv[1:]
    opened = Collection(path)
    if count:
        fill(opened, int(count[0]))
    else:
        take_turn(opened)
    opened.close()
