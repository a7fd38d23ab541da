"""Ask `lookup` a file of questions on a course, and count how often it quotes the passage that answers.

Each line of the file is {"question": "...", "quote": "a few exact words of the answering passage"}. A line
with no quote is a topic that the course lacks: it is a false find if the reply presents anything as being on
that topic. A size is that of the whole JSON reply. Exits with 1 if a target is missed.
"""

import argparse
import json
import os
import re
import sys
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from weakspot.app.ingest import IngestOptions, IngestWatcher, ingest
from weakspot.home.places import find_subject
from weakspot.skill.lookup import Lookup, lookup

TARGET_SHARE, MOST_CHARACTERS = 0.8, 8000
OUTCOMES = ("found", "found, as near", "missed", "said to be lacking", "lacking, with near", "false find")


def letters(text: str) -> str:
    """Without case, spaces or punctuation, so that the Markdown around a quote does not matter."""
    return re.sub(r"[\W_]+", "", text.casefold())


def outcome(reply: Lookup, quote: str | None) -> str:
    if not quote:
        return "lacking, with near" if reply.near else "false find" if reply.quotes else "said to be lacking"
    if not any(letters(quote) in letters(one.text) for one in reply.quotes):
        return "missed"
    return "found, as near" if reply.near else "found"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("course", type=Path, help="a folder of course files")
    parser.add_argument("questions", type=Path, help="a JSON-lines file")
    options = parser.parse_args()
    lines = options.questions.read_text(encoding="utf-8").splitlines()
    cases = [json.loads(line) for line in lines if line.strip()]
    if not cases:
        sys.exit(f"{options.questions} has no questions; --help says what is wanted.")
    tally, sizes = Counter[str](), []
    with TemporaryDirectory() as home:
        os.environ["WEAKSPOT_HOME"] = home
        ingest("course", [options.course], IngestOptions(uses_model=False), IngestWatcher())
        for case in cases:
            reply = lookup(find_subject("course"), case["question"])
            sizes.append(len(json.dumps(asdict(reply), ensure_ascii=False)))
            tally[result := outcome(reply, case.get("quote"))] += 1
            if result not in ("found", "said to be lacking"):
                print(f"{result}: {case['question']}")
    print("; ".join(f"{name}: {tally[name]}" for name in OUTCOMES))
    found = tally["found"] + tally["found, as near"]
    answerable = found + tally["missed"]
    print(f"Quoted {found} of {answerable}. Characters: median {median(sizes):,.0f}, most {max(sizes):,}.")
    return int(found < TARGET_SHARE * answerable or max(sizes) > MOST_CHARACTERS)


if __name__ == "__main__":
    sys.exit(main())
