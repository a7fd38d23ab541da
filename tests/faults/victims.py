"""Processes that save answers until they are killed. Each reports an answer once it is acknowledged."""

import random
from datetime import date, timedelta
from itertools import count

from weakspot import session
from weakspot.trackers.model import SIGNS
from weakspot.writer import save_answer

ROWS = 40
_DAYS_A_LIFE = 400


def _days(life):
    """Each answer has a day of its own, so that it counts, and its note tells it from every other."""
    return (str(date(2027, 1, 1) + timedelta(life * _DAYS_A_LIFE + days)) for days in count())


def writer(pipe, path, life):
    chance = random.Random(life)
    pipe.send("ready")
    for at in _days(life):
        point, result = f"P{chance.randint(1, ROWS)}", chance.choice([*SIGNS])
        receipt = save_answer(path, point, result, at=at, note=f"On {at}")
        pipe.send((f"On {at}", point, result, receipt.saved))


def learner(pipe, path, life):
    chance = random.Random(life)
    pipe.send("ready")
    for at in _days(life):
        reply = session.start(path, length=3, at=at)
        while asked := reply.question:
            words, result = asked.words or f"Said to {asked.token}", chance.choice([*SIGNS])
            if asked.words is None and chance.random() < 0.5:
                reply = session.answer(path, words, result=result, at=at)
            else:
                session.answer(path, words, at=at)
                pipe.send((words, asked.point, None, "stored"))
                reply = session.mark(path, result, at=at)
            pipe.send((words, asked.point, result, reply.saved))
