"""Where a point comes from, in words."""

from weakspot.material.other_files import kind_of
from weakspot.trackers.sources import Source, read_sources, unit_name


def place_of(source: Source) -> str:
    """The file's name and the place in it, as in `week1.pdf, page 4`."""
    name = source.file if source.unit else source.file.partition("#")[0]
    return ", ".join(filter(None, [name.rpartition("/")[2], place_in_file(source)]))


def place_in_file(source: Source) -> str:
    """As in `line 12`, `page 4` or `3:05`. It is empty for a source that names no place."""
    if source.unit == "t":
        minutes, seconds = divmod(source.number, 60)
        return f"{minutes}:{seconds:02}"
    return f"{unit_name(source.file, source.unit)} {source.number}" if source.unit else ""


def first_place(cell: str) -> str:
    """The place of the first source in a Source cell, or nothing if the cell is empty."""
    sources = read_sources(cell)
    return place_of(sources[0]) if sources else ""


def picture_name(source: Source, figure: int) -> str:
    """As in `week1.pdf, page 4, figure 2`. A whole page has no figure, and a picture file has no place."""
    if kind_of(source.file) == "picture":
        return place_of(Source(source.file))
    return place_of(source) + (f", figure {figure}" if figure else "")
