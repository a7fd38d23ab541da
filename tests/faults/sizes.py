"""Each fault test has a quick, seeded size for every run, and a long one for `run.py prove`."""

import os

IS_LONG = os.environ.get("HYPOTHESIS_PROFILE") == "long"


def sized(quick, long):
    return long if IS_LONG else quick


def tally(counts):
    return ", ".join(f"{number:,} {name}" for name, number in sorted(counts.items(), key=lambda one: -one[1]))
