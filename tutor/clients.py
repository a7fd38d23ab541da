"""One request to Anthropic or an OpenAI-style server. Nothing is retried: a learner may be waiting."""

import json
import os
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import httpx2

from weakspot.home.settings import Settings

USUAL_MODEL = "claude-sonnet-5-6"

_STOPS = {
    "max_tokens": "its reply was cut off",
    "length": "its reply was cut off",
    "refusal": "it refused",
    "content_filter": "it refused",
    "model_context_window_exceeded": "the request was too long for it",
}
_STATUSES = {
    401: "the key was not accepted",
    403: "the key was not accepted",
    429: "its rate limit was reached",
}
_LONGEST_DETAIL = 120
_ODD_REPLY = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)

MALFORMED = "its reply was malformed"


class ModelFailure(Exception):
    """Its message is a plain clause, such as "it refused"."""

    def __init__(self, cause: str, *, tokens: int = 0, is_about_the_reply: bool = False) -> None:
        super().__init__(cause)
        self.tokens, self.is_about_the_reply = tokens, is_about_the_reply


class Request(NamedTuple):
    instructions: str
    turns: Sequence[str]  # the user's and the model's by turns, ending with the user's
    schema: dict[str, Any]
    most_tokens: int
    seconds: float
    temperature: float

    @property
    def messages(self) -> list[Any]:
        return [{"role": ("user", "assistant")[n % 2], "content": text} for n, text in enumerate(self.turns)]

    @property
    def tokens(self) -> int:
        """A high guess."""
        return len(json.dumps(self, ensure_ascii=False).encode(errors="replace")) // 3


class Response(NamedTuple):
    text: str
    tokens: int  # 0 if the server does not say


def send(settings: Settings, request: Request) -> Response:
    key = _key(settings)
    # A redirect could lead to a host that the learner never agreed to, and a proxy off this machine.
    options: dict[str, Any] = {"follow_redirects": False, "trust_env": not settings.is_on_this_machine}
    try:
        return (_anthropic if settings.provider == "anthropic" else _local)(settings, key, request, options)
    except httpx2.TimeoutException:
        raise timed_out(request) from None
    except httpx2.HTTPError:
        raise _unreachable(settings) from None
    except httpx2.InvalidURL:  # which is no HTTPError
        raise ModelFailure(f"{settings.address} is not an address") from None
    except _ODD_REPLY:  # such as a 200 with a web page in it
        raise ModelFailure(MALFORMED) from None


def _http_client(make: Callable[..., httpx2.Client], **options: Any) -> httpx2.Client:
    try:
        return make(**options)
    except (ImportError, OSError, ValueError, httpx2.InvalidURL):  # the cause may hold a proxy's password
        raise ModelFailure("the proxy or the certificates named in the environment can't be used") from None


def timed_out(request: Request) -> ModelFailure:
    cause = f"it took over {request.seconds:g} second{'s' * (request.seconds != 1)}"
    return ModelFailure(cause, tokens=request.tokens)


def _key(settings: Settings) -> str:
    if not settings.key_variable and settings.provider != "anthropic":
        return ""
    variable = settings.key_variable or "ANTHROPIC_API_KEY"
    key = os.environ.get(variable, "").strip()
    if not (key and key.isascii() and key.isprintable()):
        raise ModelFailure(f"there is no key in {variable}")
    return key


def _anthropic(settings: Settings, key: str, request: Request, options: dict[str, Any]) -> Response:
    import anthropic  # it takes seconds, so only here

    http_client = _http_client(anthropic.DefaultHttpxClient, **options)
    try:
        with anthropic.Anthropic(
            api_key=key,
            base_url=settings.address,
            timeout=request.seconds,
            max_retries=0,
            http_client=http_client,
            open_telemetry=False,  # or a variable in the environment could copy the material to a tracer
        ) as client:
            message = client.messages.create(
                model=settings.model or USUAL_MODEL,
                max_tokens=request.most_tokens,
                system=request.instructions,
                messages=request.messages,
                output_config={
                    "effort": "low",
                    "format": {"type": "json_schema", "schema": anthropic.transform_schema(request.schema)},
                },
            )
    except anthropic.APITimeoutError:
        raise timed_out(request) from None
    except anthropic.APIStatusError as error:
        raise _failed(error.response, key) from None
    except anthropic.APIConnectionError:
        raise _unreachable(settings) from None
    except anthropic.AnthropicError:
        raise ModelFailure(MALFORMED) from None
    tokens = message.usage.input_tokens + message.usage.output_tokens
    text = "".join(block.text for block in message.content if block.type == "text")
    return _finished(text, tokens, message.stop_reason, "end_turn")


def _local(settings: Settings, key: str, request: Request, options: dict[str, Any]) -> Response:
    body = {
        "model": settings.model or "default",
        "messages": [{"role": "system", "content": request.instructions}, *request.messages],
        "max_tokens": request.most_tokens,
        "temperature": request.temperature,
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": "reply", "schema": request.schema},
        },
    }
    base = settings.address if httpx2.URL(settings.address).path.strip("/") else f"{settings.address}/v1"
    with _http_client(httpx2.Client, timeout=request.seconds, **options) as client:
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        response = client.post(f"{base}/chat/completions", json=body, headers=headers)
    if not response.is_success:
        raise _failed(response, key)
    reply = response.json()
    choice, tokens = reply["choices"][0], int((reply.get("usage") or {}).get("total_tokens") or 0)
    stop = "refusal" if choice["message"].get("refusal") else choice.get("finish_reason") or "stop"
    return _finished(str(choice["message"].get("content")), tokens, stop, "stop")


def _finished(text: str, tokens: int, stop: str | None, usual_stop: str) -> Response:
    tokens = max(int(tokens), 0)  # a negative count would give back some of the day's cap
    if stop != usual_stop:
        raise ModelFailure(_STOPS.get(stop or "", MALFORMED), tokens=tokens, is_about_the_reply=True)
    return Response(text, tokens)


def _unreachable(settings: Settings) -> ModelFailure:
    return ModelFailure(f"nothing answered at {settings.address}")


def _failed(response: httpx2.Response, key: str) -> ModelFailure:
    if response.status_code in _STATUSES:
        return ModelFailure(_STATUSES[response.status_code])
    try:
        error = response.json()["error"]
        detail = " ".join(str(error["message"] if isinstance(error, dict) else error).split())
    except _ODD_REPLY:
        detail = ""
    detail = detail.replace(key, "[the key]") if key else detail  # a server may echo it
    cause = f"its server answered {response.status_code}"
    return ModelFailure(f"{cause} ({detail[:_LONGEST_DETAIL]})" if detail else cause)
