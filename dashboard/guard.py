"""What every request must pass: a known Host, no foreign Origin, the token, and a limit on its size."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from weakspot.app.upload_batches import LARGEST_UPLOAD_MIB
from weakspot.dashboard.errors import error_response

LARGEST_JSON_MIB = 1
UPLOADS = "/api/uploads/"

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
]


@dataclass
class Guard:
    app: ASGIApp
    token: str
    hosts: Collection[str]  # without a port, which a tunnel may change

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        is_api = scope["path"].startswith("/api/")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = b"cache-control", b"no-store" if is_api else b"no-cache"
                message["headers"] = [*message["headers"], *_HEADERS, caching]
            await send(message)

        headers = Headers(scope=scope)
        objection = self._stranger(headers) or (self._no_token(headers) if is_api else None)
        objection = objection or _too_large(headers, is_upload=scope["path"].startswith(UPLOADS))
        await (error_response(*objection) if objection else self.app)(scope, receive, send_with_headers)

    def _stranger(self, headers: Headers) -> tuple[int, str, str] | None:
        """A name that was pointed at this machine gives itself away in Host, and another site in Origin."""
        host = headers.get("host", "").lower()
        if host.partition(":")[0] not in self.hosts:
            return 403, "bad-host", "this server goes by another name; use the address that it printed"
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, "bad-origin", "a page from another address may not call this server"
        return None

    def _no_token(self, headers: Headers) -> tuple[int, str, str] | None:
        """It is no cookie, because a browser hands its cookies to every other port of the same host."""
        if secrets.compare_digest(headers.get("authorization", "").encode(), f"Bearer {self.token}".encode()):
            return None
        return 401, "no-token", "the token is missing or wrong; use the address that `weakspot serve` printed"


def _too_large(headers: Headers, *, is_upload: bool) -> tuple[int, str, str] | None:
    """The server reads no more than the length that was declared, so that is all there is to check."""
    if "transfer-encoding" in headers:
        return 411, "no-length", "a request must give its length; send a Content-Length header"
    limit = LARGEST_UPLOAD_MIB if is_upload else LARGEST_JSON_MIB
    if int(headers.get("content-length", 0)) > limit * 2**20:
        return 413, "too-large", f"this request is over {limit} MiB, which is the limit"
    return None
