"""What an import did, in words."""

from weakspot.app.imports import Imported
from weakspot.home.words import count


def reviews_in_words(done: Imported) -> list[str]:
    """A line on the reviews that came back, if the files held the subject's own exported notes."""
    if done.reviews:
        return [f"{count(done.reviews, 'review')} came back from Anki."]
    hint = "If you made some, export again with “Include scheduling information” ticked."
    return [f"No new review came back from Anki. {hint}"] if done.exported else []
