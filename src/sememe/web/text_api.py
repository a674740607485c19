from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from sememe.errors import SememeError
from sememe.tagging.corpus.query import LONGEST_QUERY
from sememe.tagging.corpus.search import Concordance, Search
from sememe.tagging.results import TaggedToken
from sememe.web.workspace import Workspace

LONGEST_TEXT = 40_000  # Characters. At six bytes each in JSON, they still fit in a request.


class Text(BaseModel):
    text: str = Field(max_length=LONGEST_TEXT, description="For longer texts, use `sememe tag`.")
    lang: str | None = Field(None, max_length=40, description="An ISO 639 code.")


@dataclass(frozen=True)
class TaggedText:
    tokens: list[TaggedToken]  # Offsets count code points.


def text_routes(workspace: Workspace) -> APIRouter:
    router = APIRouter(prefix="/api", tags=["Text"])

    @router.post("/tag")
    def tag(body: Text) -> TaggedText:
        """Each token with the features of its sense in context. A project's reviewed entries come first."""
        with workspace.tagger() as tagger:
            return TaggedText(tagger.tag(body.text, body.lang))

    @router.get("/search")
    def search(
        query: Annotated[str, Query(max_length=LONGEST_QUERY, description="As for `sememe search`.")],
        limit: Annotated[int, Query(ge=0, le=1000)] = 50,
        offset: Annotated[int, Query(ge=0, lt=2**62)] = 0,
    ) -> Concordance:
        """A page of matches in the corpus that `sememe serve --corpus` has opened."""
        if workspace.corpus is None:
            raise SememeError(
                "No corpus is open. Make one with `sememe index`, and run `sememe serve --corpus FOLDER`."
            )
        return Search(workspace.corpus, query).page(limit, offset)

    return router
