import re
import signal
import socket
import stat
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from starlette.testclient import TestClient

from course_files import notes, pdf, picture
from support import ROOT, SCRIPTS, new_rows, row, run
from weakspot.cli.serve import command
from weakspot.dashboard import server as listener
from weakspot.home.errors import Refusal
from web import beside, refusal, serving, subject, text

SECRET = "The vault opens with the word swordfish."


def routes(api):
    return [
        (method.upper(), path)
        for path, own in api.get("/openapi.json").json()["paths"].items()
        for method in own
    ]


@pytest.mark.parametrize("authorization", ["", "Bearer wrong", "the-token", "Bearer thé-token".encode()])
def test_every_route_needs_the_token(api, authorization):
    found = routes(api)
    assert len(found) > 30
    for method, path in found:
        response = api.request(method, path.removeprefix("/api"), headers={"Authorization": authorization})
        assert refusal(response) == (401, "no-token")


def test_every_route_is_in_the_manual(api):
    manual = (ROOT / "docs/developers/http-api.md").read_text("utf-8")
    listed = {
        (method, path.removeprefix("/api").replace("/subjects/{name}", "S")) for method, path in routes(api)
    }
    assert listed == set(re.findall(r"`(GET|POST|PUT|PATCH|DELETE) ([S/][^`?]*)", manual))


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"Host": "rebound.example"}, "bad-host"),
        ({"Host": "127.0.0.1.example:80"}, "bad-host"),
        ({"Origin": "http://other.example"}, "bad-origin"),
        ({"Origin": "http://127.0.0.1:9"}, "bad-origin"),
        ({"Origin": "null"}, "bad-origin"),
    ],
)
def test_another_host_or_origin_is_refused_even_with_the_token(api, home, headers, code):
    assert refusal(api.post("/example", headers=headers)) == (403, code)
    assert refusal(api.get("http://127.0.0.1/", headers=headers)) == (403, code)
    assert not home.exists()


def test_the_policy_allows_nothing_inline_and_nothing_from_elsewhere(api):
    for address in ("http://127.0.0.1/", "http://127.0.0.1/static/js/main.js", "/today", "/nowhere"):
        policy = api.get(address).headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'")
        assert {word for rule in policy.split(";") for word in rule.split()[1:]} == {
            "'none'",
            "'self'",
            "'script'",
            "blob:",
        }


def test_a_request_that_is_too_large_or_has_no_length_is_refused(api):
    assert refusal(api.post("/subjects/s/turn/answer", json={"words": "a" * 2**20})) == (413, "too-large")
    assert refusal(api.post("/subjects/s/turn/answer", content=iter([b"{}"]))) == (411, "no-length")
    declared = {"Content-Length": str(301 * 2**20)}
    assert refusal(api.put("/uploads/0123abcd?file=a.pdf", headers=declared)) == (413, "too-large")


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ('{"words": 5}', "body.words"),
        ('{"words": "a", "reslt": "correct"}', "body.reslt"),
        ('{"words": "a", "result": "fine"}', "'correct', 'easy', 'weak' or 'missed'"),
        ('{"words": "\\ud800"}', "body.words"),
        ('{"words": "a", "at": "noon"}', "'noon' is not an ISO 8601 time"),
        ("{", "JSON"),
        (b"\xff", "turn/answer"),
    ],
)
def test_a_bad_body_is_refused_with_its_place_and_cause(api, body, said):
    response = api.post("/subjects/s/turn/answer", content=body, headers={"Content-Type": "application/json"})
    assert (response.status_code in (400, 422), said in response.json()["error"]["message"]) == (True, True)


@pytest.mark.parametrize(
    "name", ["..%2Foutside", "%2E%2E", "..%5Coutside", ".hidden", "a%00b", "%20", "a" * 300]
)
def test_a_name_reaches_no_tracker_outside_the_home_folder(api, name):
    subject(*new_rows(1), name="../outside")
    subject(*new_rows(1), name=".hidden")
    assert refusal(api.get(f"/subjects/{name}")) in ((400, "bad-name"), (404, "usage"))


def test_the_pages_own_files_are_all_that_is_served_without_the_token(api):
    assert api.get("http://127.0.0.1/static/%2E%2E/server.py").status_code == 404


@pytest.mark.parametrize("source", ["../secret.md", "{folder}/secret.md", "link.md", ".private/secret.md"])
def test_a_source_outside_the_subjects_folders_is_never_shown(api, get, home, source):
    beside(".private/secret.md", SECRET)
    (home / "link.md").symlink_to(notes("secret.md", SECRET).absolute())
    cited = f"{source.format(folder=home.parent)}#L1"
    claim = row(2, answer="The vault opens with the word", status="unverified", source="a.vtt#t=1")
    subject(row(1, cue="What opens?", answer="The vault", source=cited), claim)
    (shown,) = get("/subjects/s/sources", point="P1")["sources"]
    assert (shown["trouble"], shown["passage"]) == ("it is outside the subject's folders", [])
    assert get("/subjects/s/unverified")["points"][0]["written"] is None
    assert refusal(api.post("/subjects/s/verify", json={"point": "P2"})) == (400, "no-match")


def test_a_material_folder_outside_is_shown_only_once_it_is_agreed_to(api, get):
    folder = str(notes("private/secret.md", SECRET).absolute().parent)
    subject(row(1, source="secret.md#L1"), front="---\nmaterial: ../private\n---\n")
    assert [one["folder"] for one in get("/subjects/s/folders")["folders"]] == [folder]
    assert refusal(api.post("/subjects/s/folders", json={"folder": "/"}))[1] == "no-material"
    assert "swordfish" not in str(get("/subjects/s/sources", point="P1"))
    assert api.post("/subjects/s/folders", json={"folder": folder}).json() == {"allowed": folder}
    assert "swordfish" in str(get("/subjects/s/sources", point="P1"))
    assert get("/subjects/s/folders") == {"folders": []}


@pytest.mark.parametrize("about", ["P1", "Banks"])
def test_a_teach_back_reads_no_source_outside_the_subjects_folders(api, home, about):
    def offered(source):
        subject(
            row(1, cue="What does the bank have?", answer="a steel vault", source=source),
            front="## Banks\n\n",
        )
        token = api.post("/subjects/s/lesson", json={"about": about}).json()["token"]
        ticks = api.post("/subjects/s/lesson/step", json={"question": token, "words": "No idea"}).json()[
            "ticks"
        ]
        return " ".join(text(tick["text"]) for tick in ticks)

    for name in ("inside.md", "../outside.md"):
        beside(name, f"The bank has a steel vault. {SECRET}")
    assert ("swordfish" in offered("inside.md#L1"), "swordfish" in offered("../outside.md#L1")) == (
        True,
        False,
    )


def test_only_the_pictures_and_pages_that_a_row_names_inside_its_folders_are_served(api, home):
    names = ["own.png", "../outside.png", "link.png", "notes.md"]
    subject(
        row(1, cue=" ".join(f"![]({name})" for name in names), source="own.pdf#page=1; ../outside.pdf#page=1")
    )
    beside("notes.md", SECRET)
    for name in ("own", "unnamed", "../outside"):
        (home / f"{name}.png").write_bytes(picture().read())
        pdf(home / f"{name}.pdf", [(50, 50, "A page")])
    (home / "link.png").symlink_to(home.parent / "outside.png")

    def served(route, files):
        return [file for file in files if api.get(route, params={"file": file, "page": 1}).is_success]

    assert served("/subjects/s/picture", [*names, "unnamed.png"]) == ["own.png"]
    assert served("/subjects/s/page", ["own.pdf", "unnamed.pdf", "../outside.pdf", "own.png"]) == ["own.pdf"]


def status_at(address, token):
    with closing(HTTPConnection(*address, timeout=30)) as connection:
        connection.request("GET", "/api/today", headers={"Authorization": f"Bearer {token}"})
        return connection.getresponse().status


def test_it_listens_on_loopback_alone_and_keeps_its_token_private_until_a_new_one_is_asked_for(home):
    with listener.listening(0) as first:
        assert [one.getsockname()[0] for one in first.sockets] == ["127.0.0.1"]
    with listener.listening(0) as second, listener.listening(0, new_token=True) as third:
        assert first.token == second.token != third.token
    assert stat.S_IMODE(next(home.glob(".weakspot/device-*.nosync/.dashboard-token")).stat().st_mode) == 0o600


def test_a_phones_address_needs_the_token_too():
    with serving(others=["127.0.0.2"]) as server:
        address = server.sockets[1].getsockname()
        assert (address[0], status_at(address, server.token), status_at(address, "")) == (
            "127.0.0.2",
            200,
            401,
        )


def test_a_phone_is_served_on_private_networks_alone(monkeypatch):
    def having(*addresses):
        card = SimpleNamespace(ips=[SimpleNamespace(ip=one) for one in addresses])
        monkeypatch.setattr("ifaddr.get_adapters", lambda: [card])

    having("127.0.0.1", "172.17.0.1", "203.0.113.9", ("fe80::1", 0, 2), "192.168.1.20")
    assert listener.network_addresses() == ["192.168.1.20", "172.17.0.1"]
    having("127.0.0.1", "203.0.113.9")
    with pytest.raises(Refusal, match="no private network"):
        listener.network_addresses()


def test_a_port_that_is_taken_is_named_and_the_usual_one_is_passed_over(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run("weakspot", "serve", "--port", port, "--no-browser")
        assert (done.returncode, f"127.0.0.1:{port}: can't listen here" in done.stderr) == (1, True)
        monkeypatch.setattr(listener, "USUAL_PORT", port)
        with listener.listening(None) as server:
            assert server.sockets[0].getsockname()[1] != port


@pytest.mark.parametrize("options", [[], ["--no-browser"]])
def test_serve_hands_the_printed_address_to_the_browser_unless_told_not_to(monkeypatch, options):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr("threading.Thread.start", lambda thread: thread.run())
    monkeypatch.setattr(listener.Listening, "run", lambda _: None)
    (address,) = re.findall(
        r"http://\S+#token=\S{32}", CliRunner().invoke(command, ["--port", "0", *options]).output
    )
    assert opened == [address] * (not options)


def test_an_interrupt_stops_the_server_quietly():
    arguments = [SCRIPTS / "weakspot", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            host, port, token = re.search(r"//(.+):(\d+)/#token=(\S+)", server.stdout.readline()).groups()
            assert status_at((host, int(port)), token) == 200
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.communicate(timeout=30)[1], server.returncode) == ("", 0)


def test_a_fault_of_our_own_is_a_sentence_with_no_traceback(app, monkeypatch):
    monkeypatch.setattr("weakspot.dashboard.api.today.home_screen", lambda *_, **__: 1 / 0)
    client = TestClient(app, "http://127.0.0.1", raise_server_exceptions=False)
    response = client.get("/api/today", headers={"Authorization": "Bearer the-token"})
    assert refusal(response) == (500, "fault")
    assert response.json()["error"]["message"].startswith(
        "GET /api/today: a fault in Weakspot (ZeroDivisionError)"
    )
