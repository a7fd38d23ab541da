"""Assistants' shells cut a reply at 25,000 characters, so none is longer, in a shell or over MCP."""

import asyncio
import json

import pytest
from mcp import Client

from chat import call
from course_files import notes
from support import AT
from weakspot.skill.server import server

LONGEST = 25_000


def sections(text, count):
    return "".join(f"\n## Part {n}\n\n{text.format(n=n)}\n" for n in range(count))


COURSES = {
    "small sections": {"a": sections("Reef {n} grows.", 900)},
    "small lectures": {f"week{n}": f"Reef {n} grows." for n in range(90)},
    "a huge section": {"a": "".join(f"Reef {n} grows towards the light. " for n in range(2000))},
    "no full stop": {"a": "the reef grows and " * 4000},
    "quotation marks": {"a": '"a" "reef" ' * 5000},
    "a huge heading": {"a": f"## {'reef ' * 6000}\n\nIt grows."},
    "chinese": {"a": sections("第{n}号珊瑚礁向着阳光生长因为共生藻需要光。" * 30, 90)},
}


def in_a_shell(tool, *, path="", kind="", replies=None, subject="", **options):
    words = [word for name, value in options.items() for word in (f"--{name}", value)]
    words += ["-"] if replies else []
    reply = call(tool, *filter(None, [subject, path, kind]), *words, stdin=json.dumps(replies))
    return json.dumps(reply, ensure_ascii=False)


@pytest.fixture(params=["shell", "mcp"])
def ask(request, tmp_path):
    is_shell = request.param == "shell"
    served = None if is_shell else server([], [tmp_path / "reefs"])

    async def over_mcp(tool, arguments):
        async with Client(served) as client:
            return (await client.call_tool(tool, {"at": AT, **arguments})).content[0].text

    def ask(tool, **arguments):
        arguments |= {"path": "reefs"} if tool == "ingest" else {"subject": "reefs"}
        text = in_a_shell(tool, **arguments) if is_shell else asyncio.run(over_mcp(tool, arguments))
        assert len(text) < LONGEST
        return json.loads(text)

    return ask


def begin(ask, files):
    for name, text in files.items():
        notes(f"reefs/{name}.md", f"# Reefs {name}\n\n{text}\n")
    return ask("ingest")


@pytest.mark.parametrize("course", COURSES)
def test_a_whole_course_goes_by_in_replies_that_fit(ask, course):
    reply = begin(ask, COURSES[course])
    assert reply["jobs"]
    while reply["jobs"]:
        reply = ask("submit", replies={job["id"]: {"points": []} for job in reply["jobs"]})
        reply = reply if reply["jobs"] else ask("jobs", kind="points")


def test_no_sentence_of_a_huge_section_is_left_out(ask):
    reply, seen = begin(ask, COURSES["a huge section"]), ""
    while reply["jobs"]:
        seen += json.dumps([job["data"]["passages"] for job in reply["jobs"]])
        reply = ask("submit", replies={job["id"]: {"points": []} for job in reply["jobs"]})
    assert seen.count("grows towards the light") == 2000


@pytest.mark.parametrize(("course", "count"), [("small sections", 900), ("small lectures", 10)])
def test_reasons_that_do_not_fit_are_counted(ask, course, count):
    strays = [{"passage": f"X{n}", "question": "Why do reefs grow?", "answer": "light"} for n in range(count)]
    done = ask(
        "submit", replies={job["id"]: {"points": strays} for job in begin(ask, COURSES[course])["jobs"]}
    )
    assert done["results"][0]["dropped"][0] == "point 1: it cites X0, which is not among the passages"
    *told, rest = done["results"][-1]["dropped"]
    assert rest == f"and {count - len(told)} more: hand those points in again for their reasons"


@pytest.mark.parametrize("count", [5, 40])
def test_long_proposals_are_shown_as_far_as_they_fit(ask, count):
    answer = '"reefs" grow ' * 110
    (job,) = begin(ask, {"a": answer * 2})["jobs"]
    points = [
        {"passage": "S1", "question": f"What happens in year {n}, {'slowly ' * 120}?", "answer": answer}
        for n in range(count)
    ]
    assert ask("submit", replies={job["id"]: {"points": points}})["results"][0]["kept"] == count
    assert ask("confirm")["waiting"] == count
    first = ask("confirm", show="lecture-1")
    assert ("There are more" in first["say"]) == (len(first["shown"]) < count) == (count == 40)
