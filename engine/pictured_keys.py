"""Keys that only a picture holds, which are for the learner's own eyes to check."""

from weakspot.trackers.markup import pictures, without_pictures

NO_LABEL = "See the picture"  # the line of a cover that has no name


def is_in_picture(key: str) -> bool:
    """Whether the key's words leave some or all of the answer to its picture."""
    return bool(pictures(key)) and (
        NO_LABEL in key or not without_pictures(key).replace("[picture]", "").strip()
    )
