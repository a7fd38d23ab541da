"""A course of three lectures, and the steps by which an assistant builds it."""

from unittest.mock import patch

from chat import call, follow
from course_files import captions, notes
from support import read
from weakspot.app.subjects import subject_named
from weakspot.points.makers import candidates_of

TIDES = """\
# Tides

## Terms

A **neap tide** is a tide with the smallest range of the month.

## Causes

The moon pulls hardest on the nearer ocean. Sailors have long known this.

The far ocean lags behind the solid earth.

## Spring tides

Spring tides come when the sun and the moon line up, so that their pulls add together and the range grows.
"""
WAVES = "# Waves\n\n## Breaking\n\nWaves break when the water is shallower than 1.3 times their height.\n"
SPEECH = "so dunes creep inland because wind lifts sand over their crests"

BULGE = {"passage": "S2", "question": "Where is lunar gravity strongest?", "answer": "on the nearer ocean"}
SPRING = {
    "passage": "S3",
    "question": "When do spring tides come?",
    "answer": "when the sun and the moon line up",
}
BREAK = {
    "passage": "S1",
    "question": "When does a wave break?",
    "answer": "when the water is shallower than 1.3 times their height",
}
DUNES = {"passage": "S1", "question": "Why do dunes creep?", "answer": "wind lifts sand over their crests"}


def write_course():
    notes("shore/1-tides.md", TIDES)
    notes("shore/2-waves.md", WAVES)
    captions("shore/3-dunes.vtt", SPEECH)


def ingested():
    """The first reply. Of code's points only the definition is made, as P1, so the next ID is P2."""
    write_course()

    def definitions(*arguments, **options):
        return [one for one in candidates_of(*arguments, **options) if "“neap tide”" in one.cue][:1]

    with patch("weakspot.points.ingest.run.candidates_of", definitions):
        return call("ingest", "shore")


def hand_in(listed, *lectures, **more):
    """A list of points for each of the first jobs. `more` goes into the first one's reply."""
    replies = {job["id"]: {"points": own} for job, own in zip(listed["jobs"], lectures, strict=False)}
    replies[listed["jobs"][0]["id"]] |= more
    return follow(listed, "now", text=replies)


def rows():
    return read(subject_named("shore").path).points


def statuses():
    return {row.id: " ".join(sorted(row.status)) for row in rows().values()}


def offered(*options):
    """The labels of the open sections, by lecture."""
    jobs = call("jobs", "shore", "points", *options)["jobs"]
    return {job["data"]["section"]: list(job["data"]["passages"]) for job in jobs}
