"""A stand-in for a model, on loopback. It speaks Anthropic's protocol and OpenAI's, and can misbehave."""

import json
import threading
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple

TOKENS_A_CALL = 150

_OPENINGS = (
    "Thinking back over this week's reading, what can you tell me about",
    "Suppose that a friend missed class: how would you go through",
    "In an exam, under pressure of time, which things matter most on",
    "Before we move along, could somebody please sum up plainly",
    "If only one line fitted onto your revision card, what goes after",
    "Without opening any book, try finishing the thought that starts",
    "Your tutor stops you outside and wants an account of",
    "Years from now, at work, someone needs help; where does it lead:",
    "Here comes one last check, so take care and round off",
)


class Call(NamedTuple):
    path: str
    headers: dict[str, str]
    body: dict[str, Any]

    @property
    def schema(self) -> Any:
        if "output_config" in self.body:
            return self.body["output_config"]["format"]["schema"]
        return self.body["response_format"]["json_schema"]["schema"]

    @property
    def job(self) -> str:
        """The first field that the reply must have."""
        return str(next(iter(self.schema["properties"])))

    @property
    def data(self) -> Any:
        content = self.body["messages"][-1]["content"]
        return json.loads(content if isinstance(content, str) else content[-1]["text"])

    @property
    def pictures(self) -> dict[str, bytes]:
        """By their labels."""
        content = self.body["messages"][-1]["content"]
        blocks = [] if isinstance(content, str) else content[:-1]
        return {
            label["text"].rstrip(":"): b64decode(
                one["source"]["data"] if "source" in one else one["image_url"]["url"].partition(";base64,")[2]
            )
            for label, one in zip(blocks[::2], blocks[1::2], strict=True)
        }


class Raw(NamedTuple):
    """A reply as it goes on the wire."""

    status: int
    body: bytes = b""
    headers: tuple[tuple[str, str], ...] = (("Content-Type", "application/json"),)
    seconds_a_byte: float = 0


def said(call: Call, text: str, stop: str = "") -> Raw:
    """In the protocol of the call. `stop` is the reason, if it is not the usual one."""
    reply: dict[str, Any] = {
        "choices": [{"message": {"role": "assistant", "content": text}, "finish_reason": stop or "stop"}],
        "usage": {"total_tokens": TOKENS_A_CALL},
    }
    if call.path.endswith("/messages"):
        reply = {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": call.body["model"],
            "content": [
                {"type": "thinking", "thinking": "", "signature": ""},
                {"type": "text", "text": text},
            ],
            "stop_reason": stop or "end_turn",
            "usage": {"input_tokens": TOKENS_A_CALL - 50, "output_tokens": 50},
        }
    return Raw(200, json.dumps(reply).encode())


def changed(raw: Raw, **fields: Any) -> Raw:
    """The same reply, with these fields set in its body."""
    return raw._replace(body=json.dumps(json.loads(raw.body) | fields).encode())


def error(status: int, message: str, **fields: Any) -> Raw:
    """An error in the form that both protocols use."""
    return Raw(status, json.dumps({"error": {"message": message, **fields}}).encode())


def plain_question(call: Call) -> dict[str, Any]:
    """The fact, asked for by its first words, and in new words each time."""
    words = call.data["fact"]["S1"].split()
    opening = _OPENINGS[len(call.data.get("earlier_questions", ())) % len(_OPENINGS)]
    return {
        "question": f"{opening} “{' '.join(words[: len(words) // 3])} …”?",
        "answer": " ".join(words),
        "criteria": [{"says": " ".join(words), "passage": "S1"}],
        "wrong_choices": [" ".join(words[turn:] + words[:turn]) for turn in (1, 2, 3)],
        "probes": [],
    }


@dataclass
class ModelServer:
    url: str = ""
    calls: list[Call] = field(default_factory=list)
    # By job: the reply's JSON, a Raw, or a function of the call that gives either.
    replies: dict[str, Any] = field(default_factory=lambda: {"question": plain_question})
    seconds: dict[str, float] = field(default_factory=dict)  # by job
    hurry: threading.Event = field(default_factory=threading.Event)  # once it is set, nothing takes time

    def reply_to(self, call: Call) -> Raw:
        self.calls.append(call)
        self.hurry.wait(self.seconds.get(call.job, 0))
        reply = self.replies.get(call.job, Raw(500))
        reply = reply(call) if callable(reply) else reply
        return reply if isinstance(reply, Raw) else said(call, json.dumps(reply))

    def asked(self, job: str) -> list[Call]:
        return [call for call in self.calls if call.job == job]


@contextmanager
def model_server() -> Iterator[ModelServer]:
    model = ModelServer()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            headers = {name.lower(): value for name, value in self.headers.items()}
            raw = model.reply_to(Call(self.path, headers, body))
            with suppress(ConnectionError):
                self.send_response(raw.status)
                for name, value in (*raw.headers, ("Content-Length", str(len(raw.body)))):
                    self.send_header(name, value)
                self.end_headers()
                step = 1 if raw.seconds_a_byte else len(raw.body) + 1
                for start in range(0, len(raw.body), step):
                    model.hurry.wait(raw.seconds_a_byte)
                    self.wfile.write(raw.body[start : start + step])

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        model.url = f"http://127.0.0.1:{server.server_port}"
        try:
            yield model
        finally:
            model.hurry.set()
            server.shutdown()
