"""A point that a model reads off a picture, or whose question shows one."""

from collections.abc import Mapping
from typing import NamedTuple

from weakspot.home.places import Subject
from weakspot.material.course import CourseSection
from weakspot.material.figures.model import Figure
from weakspot.material.figures.sending import figure_to_send
from weakspot.points.diagrams.store import link_for
from weakspot.trackers.sources import Source


class SectionFigure(NamedTuple):
    section: CourseSection
    figure: Figure

    @property
    def source(self) -> Source:
        return self.section.file.source(self.figure.place)

    def drawn(self) -> bytes | None:
        """As a model is sent it, or None if it is not sent."""
        return figure_to_send(self.section.file.path, self.figure)


def figures_by_label(labelled: Mapping[str, CourseSection]) -> dict[str, SectionFigure]:
    """The pictures of S3 are S3A, S3B and so on."""
    return {
        label + chr(ord("A") + n): SectionFigure(section, figure)
        for label, section in labelled.items()
        for n, figure in enumerate(section.figures)
    }


def in_markdown(subject: Subject, picture: bytes) -> str:
    return f"![Figure]({link_for(subject, picture)})"
