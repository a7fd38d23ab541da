"""Why a call to a model failed, and what a server's error means."""

import json
import math
import re
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple

import httpx2

MALFORMED = "its reply was malformed"
CUT_OFF = "its reply was cut off"
TOO_LONG = "the request was too long for it"
# What reading JSON of an unexpected shape can raise.
ODD_REPLY = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)

_LONGEST_DETAIL = 120
_BUSY_STATUSES = (429, 503, 529)
_USUAL_RETRY_SECONDS = 5.0
_STATUS_OF_TYPE = {"rate_limit_error": 429, "overloaded_error": 529}
# Servers share no code for this, so their words are all that there is to go by.
_SAYS_TOO_LONG = re.compile(
    r"context[ _](length|size|window|limit)|(prompt|input) (is )?too long|request[ _]too[ _]large"
    r"|exceeds the maximum number of tokens",
    re.IGNORECASE,
)


class ModelFailure(Exception):
    """Its message is a plain clause, such as "it refused"."""

    def __init__(
        self,
        cause: str,
        *,
        tokens: int = 0,
        is_about_the_reply: bool = False,
        is_too_large: bool = False,
        retry_seconds: float | None = None,
    ) -> None:
        super().__init__(cause)
        self.tokens = tokens
        self.is_too_large = is_too_large  # the request or the reply did not fit, so a smaller task may work
        self.is_about_the_reply = is_about_the_reply or is_too_large
        self.retry_seconds = retry_seconds  # set only when waiting would help


class ServerError(NamedTuple):
    status: int
    message: str  # on one line
    codes: str  # the error's type, code and parameter
    retry_after: str

    @property
    def words(self) -> str:
        return f"{self.message} {self.codes}"

    @property
    def is_too_large(self) -> bool:
        return self.status == 413 or bool(_SAYS_TOO_LONG.search(self.words))


def error_in(response: httpx2.Response) -> ServerError | None:
    """The error that a response reports, whatever its status, or None."""
    error: Any = None
    with suppress(*ODD_REPLY):
        body = response.json()
        if response.is_success:
            error = body.get("error") or body["choices"][0]["error"]
        else:
            error = body.get("error") or body.get("message") or body.get("detail")
    if response.is_success and not error:
        return None
    if not isinstance(error, dict):
        error = {"message": error}
    status, code = response.status_code, error.get("code")
    if response.is_success:
        is_status = isinstance(code, int) and 400 <= code < 600
        status = code if is_status else _STATUS_OF_TYPE.get(str(error.get("type")), status)
    return ServerError(
        status,
        " ".join(str(error.get("message") or "").split()),
        json.dumps([error.get("type"), code, error.get("param")]),
        response.headers.get("Retry-After", ""),
    )


def failure_from(error: ServerError, key: str) -> ModelFailure:
    if error.status in (401, 403):
        return ModelFailure("the key was not accepted")
    if "insufficient_quota" in error.words:
        return ModelFailure("the account has no credit left")
    detail = error.message.replace(key, "[the key]") if key else error.message  # a server may echo it
    detail = f" ({detail[:_LONGEST_DETAIL]})" if detail else ""
    if error.is_too_large:  # under 429 too, where no wait would make room for it
        return ModelFailure(TOO_LONG + detail, is_too_large=True)
    seconds = _seconds_to_wait(error.retry_after) if error.status in _BUSY_STATUSES else None
    if error.status == 429:
        return ModelFailure("its rate limit was reached", retry_seconds=seconds)
    cause = "its server reported an error" if error.status < 300 else f"its server answered {error.status}"
    return ModelFailure(cause + detail, retry_seconds=seconds)


def _seconds_to_wait(retry_after: str) -> float:
    """The header holds a number of seconds or a date."""
    with suppress(ValueError):
        if 0 <= (seconds := float(retry_after)) < math.inf:
            return seconds
    with suppress(ValueError, OverflowError):
        return max(parsedate_to_datetime(retry_after).timestamp() - time.time(), 0)
    return _USUAL_RETRY_SECONDS
