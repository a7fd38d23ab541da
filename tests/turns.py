"""Short ways to begin a session and to take its turns."""

import pytest

from support import AT, new_rows, text_of, write
from weakspot import session
from weakspot.home import Refusal


def begin(*rows, length=None, **options):
    path = write(text_of(*(rows or new_rows(4)), **options))
    return path, session.start(path, length=length, at=AT)


def give(path, result, at=AT):
    return session.answer(path, "my words", result=result, at=at)


def refusal_of(verb, *arguments, **options):
    with pytest.raises(Refusal) as refusal:
        verb(*arguments, **options)
    return refusal.value.code
