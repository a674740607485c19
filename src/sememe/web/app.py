"""The application, and the server that runs it on this machine alone."""

import socket
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from sememe.errors import SememeError
from sememe.review.decisions import ConflictError
from sememe.web.corpora_api import corpora_routes
from sememe.web.corpus_api import corpus_routes
from sememe.web.explore_api import explore_routes
from sememe.web.guard import Guard
from sememe.web.review_api import review_routes
from sememe.web.text_api import text_routes
from sememe.web.workspace import Workspace

HOST = "127.0.0.1"
STATIC = Path(__file__).with_name("static")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def create_app(workspace: Workspace) -> FastAPI:
    # FastAPI's own documentation pages load scripts from the internet. The page has a view of the schema instead.
    # Its telemetry would hand each request, with the user's words, to any collector that the environment names.
    silent: Any = dict.fromkeys(["tracing", "metrics", "logs", "auto_configure"], False)
    app = FastAPI(title="sememe", version=version("sememe"), docs_url=None, redoc_url=None, telemetry=silent)
    app.add_middleware(Guard)
    for routes in (review_routes, explore_routes, text_routes, corpora_routes, corpus_routes):
        app.include_router(routes(workspace))
    # Read now, so that no request names a file to open.
    assets = {path.name: (path.read_bytes(), _TYPES[path.suffix]) for path in STATIC.iterdir() if path.suffix in _TYPES}

    @app.get("/static/{name}", include_in_schema=False)
    async def asset(name: str) -> Response:
        if name not in assets:
            raise HTTPException(404)
        content, media_type = assets[name]
        return Response(content, media_type=media_type)

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return await asset("index.html")

    @app.exception_handler(SememeError)
    async def mistake(_: Request, error: SememeError) -> Response:
        return _refusal(str(error), 409 if isinstance(error, ConflictError) else 400)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}." for fault in error.errors()[:3])
        return _refusal(" ".join(faults), 422)

    return app


def serve(workspace: Workspace, port: int, on_ready: Callable[[str], object]) -> None:
    """Runs until it is interrupted. Port 0 takes any that is free."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise SememeError(f"Can't listen on port {port} ({error.strerror}). Choose another with --port.") from error
    with listener:
        # Inherited by each connection. Without it, a reply's body waits 40 ms for its header's acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        config = uvicorn.Config(create_app(workspace), log_level="warning", ws="none", proxy_headers=False)
        on_ready(f"http://{HOST}:{listener.getsockname()[1]}/")
        uvicorn.Server(config).run([listener])


def _refusal(message: str, status: int) -> Response:
    return JSONResponse({"detail": message.encode(errors="replace").decode()}, status)
