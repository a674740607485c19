"""Tags pasted text."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from sememe.review.texts import TaggedText
from sememe.web.api import LanguageName
from sememe.web.workspace import Workspace

LONGEST_TEXT = 40_000  # Characters. At six bytes each in JSON, they still fit in a request.


class Text(BaseModel):
    text: str = Field(max_length=LONGEST_TEXT, examples=["The sailors left the ship."])
    lang: LanguageName = None


def text_routes(workspace: Workspace) -> APIRouter:
    router = APIRouter(prefix="/api", tags=["Text"])

    @router.post("/tag")
    def tag(body: Text) -> TaggedText:
        """Each token with the features of its sense in context. A project's reviewed entries come first."""
        return workspace.tagger.tag(body.text, body.lang)

    return router
