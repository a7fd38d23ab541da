"""Where things live: subjects by name, each subject's state folder, and the time of day."""

from weakspot.home.errors import Refusal

__all__ = ["Refusal"]
