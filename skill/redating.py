"""The call that mends dates which a wrong clock has left in the future."""

from weakspot.app import redating
from weakspot.app.words.redating import redated_in_words
from weakspot.home.clock import At
from weakspot.home.places import Subject
from weakspot.skill.beside import Beside
from weakspot.skill.calls import Said


def redate(subject: Subject, *, at: At = None) -> Said:
    done = redating.redate(subject, at=at)
    return Beside.of(subject, at).reply(redated_in_words(done))
