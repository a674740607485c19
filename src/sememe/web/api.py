"""What several calls of the API share: parameters, and the sending of files."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated
from urllib.parse import quote

from fastapi import Response
from fastapi.responses import FileResponse
from pydantic import Field
from starlette.background import BackgroundTask

LanguageName = Annotated[
    str | None, Field(max_length=40, description="An ISO 639 code or an English name. Without it, it is detected.")
]
CorpusName = Annotated[str | None, Field(description="A name from `/api/corpora`. By default, the first.")]


def file_response(write: Callable[[Path], Path]) -> Response:
    """Sends the file that `write` makes in a temporary folder, which goes once the file is sent."""
    with ExitStack() as stack:
        path = write(Path(stack.enter_context(TemporaryDirectory(prefix="sememe-"))))
        name = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(path.name)}"}
        cleanup = BackgroundTask(stack.pop_all().close)
    return FileResponse(path, headers=name, media_type="application/octet-stream", background=cleanup)
