"""Being examined and taught: harder and easier questions, and the lesson after a miss."""

from weakspot.session.examining import adjust, examine, explain, lesson
from weakspot.session.wording import say_section

__all__ = ["adjust", "examine", "explain", "lesson", "say_section"]
