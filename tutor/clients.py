"""One request to Anthropic or an OpenAI-style server. Nothing is retried: a learner may be waiting."""

import json
import os
import re
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import httpx2

from weakspot.home.settings import Settings
from weakspot.tutor.failures import (
    CUT_OFF,
    MALFORMED,
    ODD_REPLY,
    TOO_LONG,
    ModelFailure,
    error_in,
    failure_from,
)
from weakspot.tutor.quirks import Quirk, QuirkFound, quirk_named
from weakspot.tutor.truncation import truncated_to

USUAL_MODEL = "claude-sonnet-5-6"

_TOKENS_A_PICTURE = 1600  # of the largest that is sent
_TOO_LARGE_STOPS = {"max_tokens": CUT_OFF, "length": CUT_OFF, "model_context_window_exceeded": TOO_LONG}
_REFUSING_STOPS = ("refusal", "content_filter")
# Some chat templates write the opening tag themselves, so the reply holds only the closing one.
_THOUGHT = re.compile(r"<think>(.*?)(?:</think>|\Z)|(?![{`])(.*?)</think>", re.DOTALL)


class Prompt(NamedTuple):
    instructions: str
    turns: Sequence[str]  # the user's and the model's by turns, ending with the user's
    schema: dict[str, Any]
    pictures: Mapping[str, bytes]  # of the last turn, as JPEG, by their labels

    def messages(self, as_block: Callable[[str], dict[str, Any]]) -> list[Any]:
        """`as_block` puts a picture, which is in base 64, in the server's form."""
        contents: list[Any] = list(self.turns)
        if self.pictures:
            contents[-1] = []
            for label, data in self.pictures.items():
                contents[-1] += [{"type": "text", "text": f"{label}:"}, as_block(b64encode(data).decode())]
            contents[-1].append({"type": "text", "text": self.turns[-1]})
        return [{"role": ("user", "assistant")[n % 2], "content": one} for n, one in enumerate(contents)]

    @property
    def tokens(self) -> int:
        """A high guess."""
        text = json.dumps([self.instructions, self.turns, self.schema], ensure_ascii=False)
        return len(text.encode(errors="replace")) // 3 + _TOKENS_A_PICTURE * len(self.pictures)


class Request(NamedTuple):
    prompt: Prompt
    most_tokens: int
    seconds: float
    temperature: float
    quirks: frozenset[Quirk]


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
    except ODD_REPLY:  # such as a 200 with a web page in it
        raise ModelFailure(MALFORMED) from None


def _http_client(make: Callable[..., httpx2.Client], **options: Any) -> httpx2.Client:
    try:
        return make(**options)
    except (ImportError, OSError, ValueError, httpx2.InvalidURL):  # the cause may hold a proxy's password
        raise ModelFailure("the proxy or the certificates named in the environment can't be used") from None


def timed_out(request: Request) -> ModelFailure:
    cause = f"it took over {request.seconds:g} {'second' if request.seconds == 1 else 'seconds'}"
    return ModelFailure(cause, tokens=request.prompt.tokens)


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

    schema = anthropic.transform_schema(request.prompt.schema)
    output: anthropic.types.OutputConfigParam = {"format": {"type": "json_schema", "schema": schema}}
    if Quirk.TAKES_NO_EFFORT not in request.quirks:
        output["effort"] = "low"
    possible = {Quirk.TAKES_NO_EFFORT} - request.quirks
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
            raw = client.messages.with_raw_response.create(
                model=settings.model or USUAL_MODEL,
                max_tokens=request.most_tokens,
                system=request.prompt.instructions,
                messages=request.prompt.messages(_anthropic_picture),
                output_config=output,
            )
            raw.read()
            _raise_any_error(raw.http_response, key, possible)
            message = raw.parse()
    except anthropic.APITimeoutError:
        raise timed_out(request) from None
    except anthropic.APIStatusError as error:
        _raise_any_error(error.response, key, possible)
        raise
    except anthropic.APIConnectionError:
        raise _unreachable(settings) from None
    except anthropic.AnthropicError:
        raise ModelFailure(MALFORMED) from None
    tokens = _counted(message.usage.input_tokens + message.usage.output_tokens)
    if message.stop_reason != "end_turn":
        raise _stopped(message.stop_reason, tokens)
    text = "".join(block.text for block in message.content if block.type == "text")
    return Response(_split_thought(text)[1], tokens)


def _anthropic_picture(data: str) -> dict[str, Any]:
    return {"type": "image", "source": {"type": "base64", "media_type": "image/jpeg", "data": data}}


def _chat_picture(data: str) -> dict[str, Any]:
    return {"type": "image_url", "image_url": {"url": f"data:image/jpeg;base64,{data}"}}


def _local(settings: Settings, key: str, request: Request, options: dict[str, Any]) -> Response:
    base = settings.address if httpx2.URL(settings.address).path.strip("/") else f"{settings.address}/v1"
    with _http_client(httpx2.Client, timeout=request.seconds, **options) as client:
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        response = client.post(
            f"{base}/chat/completions", json=_chat_body(settings, request), headers=headers
        )
    _raise_any_error(response, key, set(Quirk) - request.quirks)
    return _chat_response(response.json(), request)


def _chat_body(settings: Settings, request: Request) -> dict[str, Any]:
    prompt, quirks = request.prompt, request.quirks
    shape: dict[str, Any] = {"name": "reply", "schema": prompt.schema}
    if Quirk.TAKES_NO_STRICT not in quirks:
        shape["strict"] = True
    limit = "max_completion_tokens" if Quirk.NEEDS_MAX_COMPLETION_TOKENS in quirks else "max_tokens"
    body = {
        "model": settings.model or "default",
        "messages": [{"role": "system", "content": prompt.instructions}, *prompt.messages(_chat_picture)],
        "response_format": {"type": "json_schema", "json_schema": shape},
        limit: request.most_tokens,
    }
    if Quirk.TAKES_NO_TEMPERATURE not in quirks:
        body["temperature"] = request.temperature
    if Quirk.TAKES_NO_EFFORT not in quirks:
        body["reasoning_effort"] = "low" if Quirk.NEEDS_SOME_EFFORT in quirks else "none"
    return body


def _chat_response(reply: dict[str, Any], request: Request) -> Response:
    choice, tokens = reply["choices"][0], _counted((reply.get("usage") or {}).get("total_tokens"))
    if read := truncated_to(reply, [request.prompt.instructions, *request.prompt.turns]):
        cause = (
            f"its server's context is too small, so it read only {read:,} tokens of the request; "
            "raise the context length (for Ollama, start it with OLLAMA_CONTEXT_LENGTH=16384 or more)"
        )
        raise ModelFailure(cause, tokens=tokens, is_too_large=True)
    message = choice["message"]
    thought, text = _split_thought(message.get("content") or "")
    thought = thought or message.get("reasoning_content") or message.get("reasoning") or ""
    stop = "refusal" if message.get("refusal") else choice.get("finish_reason") or "stop"
    if stop == "length" and (thought or not text):  # some servers do not show the thinking
        cause = "its thinking left no room for the reply"
        if Quirk.THINKS not in request.quirks:
            raise QuirkFound(cause, Quirk.THINKS, tokens=tokens)
        advice = "turn thinking off on its server, or choose another model"
        raise ModelFailure(f"{cause}; {advice}", tokens=tokens, is_too_large=True)
    if stop != "stop":
        raise _stopped(stop, tokens)
    # LM Studio can hold the thinking to the schema, and then the reply is there.
    return Response(text or thought.strip(), tokens)


def _split_thought(content: str) -> tuple[str, str]:
    """A leading `<think>` block's text, and what follows it."""
    content = content.strip()
    if not (found := _THOUGHT.match(content)):
        return "", content
    return (found[1] or found[2] or "").strip(), content[found.end() :].strip()


def _raise_any_error(response: httpx2.Response, key: str, possible: set[Quirk]) -> None:
    if error := error_in(response):
        failure, quirk = failure_from(error, key), quirk_named(error, possible)
        raise (QuirkFound(str(failure), quirk) if quirk else failure) from None


def _counted(tokens: float | None) -> int:
    return max(int(tokens or 0), 0)  # a negative count would give back some of the day's cap


def _stopped(stop: str | None, tokens: int) -> ModelFailure:
    if stop in _TOO_LARGE_STOPS:
        return ModelFailure(_TOO_LARGE_STOPS[stop], tokens=tokens, is_too_large=True)
    cause = "it refused" if stop in _REFUSING_STOPS else MALFORMED
    return ModelFailure(cause, tokens=tokens, is_about_the_reply=True)


def _unreachable(settings: Settings) -> ModelFailure:
    return ModelFailure(f"nothing answered at {settings.address}")
