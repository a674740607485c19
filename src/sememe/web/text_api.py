from dataclasses import dataclass

from fastapi import APIRouter
from pydantic import BaseModel, Field

from sememe.tagging.results import TaggedToken
from sememe.web.workspace import Workspace

LONGEST_TEXT = 40_000  # Characters. At six bytes each in JSON, they still fit in a request.


class Text(BaseModel):
    text: str = Field(max_length=LONGEST_TEXT, description="For longer texts, use `sememe tag`.")
    lang: str | None = Field(None, max_length=40, description="An ISO 639 code.")


@dataclass(frozen=True)
class Tokens:
    tokens: list[TaggedToken]  # Offsets count code points.


def text_routes(workspace: Workspace) -> APIRouter:
    router = APIRouter(prefix="/api", tags=["Text"])

    @router.post("/tag")
    def tag(body: Text) -> Tokens:
        """Each token with the features of its sense in context. A project's reviewed entries come first."""
        with workspace.tagger() as tagger:
            return Tokens(tagger.tag(body.text, body.lang))

    return router
