"""Keeps other sites out. A page elsewhere can send requests to a local port, or point its own name at it."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sememe.web.uploads import LARGEST_UPLOAD, MOST_FILES

MAX_BODY = 2**18
PART_HEADER = 400  # Bytes that a form adds to each file.
_LOOPBACK = re.compile(r"(?:127\.0\.0\.1|localhost|\[::1\])(?::\d{1,5})?")  # Any port, so that an SSH tunnel works.
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _refusal(Headers(scope=scope), scope["path"]) if scope["type"] == "http" else None
        app = JSONResponse({"detail": refusal[1]}, refusal[0]) if refusal else self._app
        await app(scope, receive, send_guarded)


def _refusal(headers: Headers, path: str) -> tuple[int, str] | None:
    host = headers.get("host", "").lower()
    if not _LOOPBACK.fullmatch(host):
        return 403, "This server answers only to 127.0.0.1 and localhost. Use the address that it printed."
    # A link to the page may be followed from anywhere.
    is_foreign = path != "/" and headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if is_foreign or headers.get("origin", f"http://{host}") != f"http://{host}":
        return 403, "Requests from other sites are refused. Use the server's own page."
    if "transfer-encoding" in headers:
        return 411, "A request must state its length. Send a Content-Length header."
    size = int(headers.get("content-length", 0))
    if path == "/api/corpora":
        if size > LARGEST_UPLOAD + MOST_FILES * PART_HEADER:
            return 413, f"The files are larger than {LARGEST_UPLOAD >> 20} MB. Upload fewer, or use `sememe index`."
    elif size > MAX_BODY:
        return 413, f"The request is larger than {MAX_BODY >> 10} KB. For long texts, use `sememe tag`."
    return None
