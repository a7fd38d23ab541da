import json
import os

import pytest
from mcp import StdioServerParameters
from mcp_chat import talk

from course_files import notes
from stock import draft, stock
from support import marks, new_rows, run, text_of
from weakspot.cli.turn import command
from weakspot.skill.server import server


def test_the_printed_settings_start_a_server_that_runs_a_session(home):
    path = notes(home / "art.md", text_of(*new_rows(2)))
    settings = json.loads(run("weakspot", "mcp", "--config").stdout)["mcpServers"]["weakspot"]

    async def script(call, client):
        tools = (await client.list_tools()).tools
        assert sorted(tool.name for tool in tools) == sorted(command.list_commands(None))
        assert all("next" in tool.output_schema["properties"] for tool in tools)
        assert "exact words" in client.instructions
        reply = await call("start", subject=(await call("status"))["subjects"][0]["subject"])
        assert (await call("mark", subject="art", result="correct"))["next"]["calls"][0]["tool"] == "answer"
        while reply["question"]:
            step = reply["next"]["calls"][0]
            words = {"words": '["a", 1]'} if step["tool"] == "answer" else {}
            assert "marked" not in reply
            assert not reply["key"] or reply["question"]["words"] == '["a", 1]'
            reply = await call(step["tool"], subject="art", **step["arguments"] | words)

    talk(script, StdioServerParameters(**settings, env={"HOME": os.environ["HOME"]}))
    assert marks(path) == {"P1": "✓", "P2": "✓"}


@pytest.mark.parametrize(
    "name", ["{path}", "../outside", "../outside.md", "outside.md", "~/outside.md", "", "\0"]
)
def test_it_reaches_only_the_home_folder_and_the_subjects_it_was_given(home, name):
    home.mkdir()
    path = notes("outside.md", text_of(*new_rows(1))).absolute()

    async def script(call, _):
        assert (await call("start", subject=name.format(path=path)))["error"]["code"] == "no-subject"
        assert [one["subject"] for one in (await call("status"))["subjects"]] == ["t"]

    talk(script, server([stock()]))
    assert not (path.parent / ".weakspot").exists()


def test_the_other_jobs_go_through_the_same_calls():
    async def script(call, _):
        assert (await call("lookup", subject="t", topic="stocktake"))["quotes"][0]["source"] == "stock.md#L15"
        job = (await call("jobs", subject="t", kind="questions"))["jobs"][0]
        assert (await call("submit", subject="t", replies={job["id"]: draft()}))["results"][0]["kept"] == 1
        assert (await call("confirm", subject="t"))["waiting"] == 0
        await call("teach", subject="t", about="P3")
        assert (await call("teach", subject="t", words="No idea"))["job"]["data"][
            "student_explanation"
        ] == "No idea"
        assert (await call("teach", subject="t", queries={"questions": []}))["stage"] == "tick"
        assert (await call("teach", subject="t", missed=[]))["say"] == "Nothing was marked."
        await call("start", subject="t")
        await call("answer", subject="t", words="the earliest")
        assert (await call("mark", subject="t", findings=["met"]))["result"] == "correct"

    talk(script, server([stock()]))


def test_a_missing_subject_stops_it_from_starting():
    done = run("weakspot", "mcp", "nowhere.md")
    assert (done.returncode, "no such tracker" in done.stderr) == (1, True)
