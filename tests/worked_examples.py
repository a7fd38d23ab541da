"""Notes with a worked example, and the exercise that a model might make of it."""

from course_files import notes
from weakspot.home.places import find_subject
from weakspot.points.ingest.run import ingest

NOTES = """\
# Motion

## Speed

**Speed** is the distance that a body covers in a unit of time.

## A train

A train covers 1,350 km in 8 hours, and its driver is 47 years old.

## Its speed

Its speed is 1,350 / 8 = 168.8 km/h, so in 5 hours it goes 844 km.
"""
TRAIN = """\
title = "A train's journey"
question = "A train covers {distance} km in {hours} hours."
[given]
distance = { from = 600, to = 1500, step = 50 }
hours = [6, 8, 9]
later = [3, 5]
[[step]]
name = "speed"
ask = "What is its speed?"
formula = "distance / hours"
[[step]]
name = "covered"
ask = "How far does it go in {later} hours?"
formula = "speed * later"
[example]
distance = 1350
hours = 8
later = 5
speed = 168.8
covered = 844
"""


def motion(name="motion"):
    notes("course/motion.md", NOTES)
    ingest(name, ["course"])
    return find_subject(name)


def reply(*files, passages=("S1", "S2")):
    return {"exercises": [{"passages": list(passages), "file": file} for file in files]}
