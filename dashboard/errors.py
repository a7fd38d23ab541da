"""Whatever goes wrong comes back as `{"error": {"code", "message"}}`, as it does from `weakspot turn`."""

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse

from weakspot.app.turns import has_moved_on
from weakspot.home.errors import Refusal
from weakspot.home.messages import for_page
from weakspot.trackers.markup import printable
from weakspot.trackers.problems import Unreadable

_STATUSES = {
    **dict.fromkeys(["no-subject", "unknown-point", "no-file", "no-teach-back"], 404),
    **dict.fromkeys(["stale-question", "no-question", "no-session", "row-changed", "locked", "busy"], 409),
    "in-session": 409,
    "not-saved": 507,
}
_CODES_IN_HTTP = {"no-teach-back": "no-lesson"}  # named after its route


def error_response(status: int, code: str, message: str) -> JSONResponse:
    moved_on = {"moved_on": True} if has_moved_on(code) else {}
    return JSONResponse({"error": {"code": code, "message": printable(for_page(message))}} | moved_on, status)


async def explain(request: Request, error: Exception) -> JSONResponse:
    route = f"{request.method} {request.scope['path'][:200]}"
    match error:
        case Refusal(code=code, in_both_forms=message):
            usual = 409 if isinstance(error, Unreadable) else 400
            return error_response(_STATUSES.get(code, usual), _CODES_IN_HTTP.get(code, code), message)
        case RequestValidationError():
            causes = (f"{'.'.join(map(str, one['loc']))}: {one['msg']}" for one in error.errors()[:5])
            return error_response(422, "usage", f"{route}: {'; '.join(causes)}")
        case HTTPException(status_code=status, detail=detail):
            return error_response(status, "usage", f"{route}: {detail.lower()}")
        case ClientDisconnect():
            return error_response(400, "cut-off", f"{route}: the request was cut off; send it again")
        case OSError():
            return error_response(507, "disk", Refusal.of(error).in_both_forms)
    cause = f"a fault in Weakspot ({type(error).__name__}); the terminal that runs it has the details"
    return error_response(500, "fault", f"{route}: {cause}")


# The server also logs whatever only the last of these catches.
HANDLED = (Refusal, RequestValidationError, HTTPException, ClientDisconnect, OSError, Exception)
