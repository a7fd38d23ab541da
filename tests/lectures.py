"""A small course in the home folder, and a stand-in's reply that builds it."""

import re
from contextlib import nullcontext
from unittest.mock import patch

from course_files import captions
from weakspot.app.building import build, plan_build
from weakspot.app.subjects import subject_named
from weakspot.home.places import home_folder
from weakspot.points.building.parts import Scope
from weakspot.points.ingest.run import ingest
from web import beside

NOTES = {
    "Cells": {
        "Membranes": "A membrane keeps the cell apart from its surroundings because its oily core repels ions.",
        "Ribosomes": "Ribosomes join amino acids into proteins because they read messenger strands in order.",
    },
    "Genes": {
        "Alleles": "Recessive alleles stay hidden in carriers because one working copy makes enough enzyme."
    },
    "Plants": {"Leaves": "Leaves close their pores at noon because dry air would draw out too much water."},
}
SPEECH = "so the tides rise twice each day because the moon pulls harder on the nearer ocean"


def course(*, spoken=False, has_points=False):
    """Without `has_points`, code makes none, so that no test depends on what it would make."""
    for number, (title, sections) in enumerate(NOTES.items(), 1):
        body = "".join(f"\n## {heading}\n\n{text}\n" for heading, text in sections.items())
        beside(f"course/week{number}.md", f"# {title}\n{body}")
    if spoken:
        captions(home_folder() / "course/week4.vtt", SPEECH)
    with nullcontext() if has_points else patch("weakspot.points.ingest.run.candidates_of", return_value=[]):
        return ingest(subject_named("s").path, [home_folder() / "course"]).subject.path


def a_point_each(call):
    """For each passage, a point that quotes its reason."""
    found = {
        label: re.search(r"(.+) because (.+)", text.replace("(speech) ", ""))
        for label, text in call.data["passages"].items()
    }
    points = [
        {"passage": label, "question": f"Why is it that {one[1].lower()}?", "answer": one[2]}
        | ({"exam_hint": True} if "membrane" in one[1] else {"weight": "detail"})
        for label, one in found.items()
        if one
    ]
    return {"points": points}


def built(model, **options):
    path, place = course(**options), subject_named("s")
    model.replies["points"] = a_point_each
    build(plan_build(place, Scope()), lambda *_: None, at_once=1)
    return path
