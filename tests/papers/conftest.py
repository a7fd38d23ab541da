import pytest

from course_files import notes
from weakspot.app.ingest import IngestOptions, IngestWatcher, ingest

COURSE = """# Cells

## Transport

**Osmosis** is the flow of water across a membrane towards the stronger solution.

**Diffusion** is the spreading of particles from high to low concentration.

## Microscopes

**Magnification** is the size of the image divided by the size of the specimen.
"""
PAPER = """Time allowed: 20 minutes

1. Which process is the flow of water across a membrane? [1 mark]
   A. Diffusion
   B. Osmosis
   C. Mitosis
2. A drop of ink spreads in water.
   (a) Describe diffusion. [2 marks]
   (b) Name the painter of Guernica. [1 mark]
3. An image is 30 mm and its specimen is 2 mm. Calculate the magnification. [2 marks]
"""
KEY = "1. B\n2. (a) Particles keep spreading (1) from high to low concentration (1)\n   (b) Picasso\n"


@pytest.fixture
def paper(home):
    """A subject `s`, and a paper beside its key, which lacks question 3."""
    ingest("s", [notes("course/cells.md", COURSE)], IngestOptions(), IngestWatcher())
    notes("exams/mock key.md", KEY)
    return notes("exams/mock.md", PAPER)
