from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from sememe.lexicon.lexicon import Meaning
from sememe.review.agreement import Figures, figures
from sememe.review.drafts import find_words
from sememe.review.export import export
from sememe.review.project import Project
from sememe.review.queues import Queue
from sememe.review.records import Action, ListedWord
from sememe.review.session import Turn
from sememe.web.workspace import Workspace

Name = Annotated[str, Field(min_length=1, max_length=100)]
Number = Annotated[int, Field(ge=0, lt=2**63)]
_CONFLICT: dict[int | str, dict[str, object]] = {409: {"description": "Another tab got there first. Nothing is saved."}}


class NewDecision(BaseModel):
    word: Number = Field(description="The card's id.")
    revision: Number = Field(description="The card's revision.")
    reviewer: Name
    action: Action = Action.ACCEPT
    senses: list[Meaning] = Field(max_length=100, description="The likeliest first. None says that no feature fits.")
    proposed: list[str] = Field([], max_length=1000, description="The features of the card's proposal.")
    queue: Queue = Queue.FREQUENCY


class Undoing(BaseModel):
    decision: Number = Field(description="A turn's `undoable`.")
    reviewer: Name
    queue: Queue = Queue.FREQUENCY


def review_routes(workspace: Workspace) -> APIRouter:
    router = APIRouter(prefix="/api/review", tags=["Review"])

    @router.get("/next")
    def next_word(reviewer: Name, queue: Queue = Queue.FREQUENCY) -> Turn:
        """The next word of a queue, with its suggestions and evidence."""
        with workspace.session() as session:
            return session.next(reviewer, queue)

    @router.get("/words")
    def search_words(start: Annotated[str, Query(max_length=500)]) -> list[ListedWord]:
        """The project's words that begin so."""
        with workspace.session() as session:
            return find_words(session.project, start)

    @router.get("/words/{word}")
    def one_word(word: Number, reviewer: Name, queue: Queue = Queue.FREQUENCY) -> Turn:
        """A word by its id, whether or not it is decided."""
        with workspace.session() as session:
            return session.show(word, reviewer, queue)

    @router.post("/decisions", responses=_CONFLICT)
    def decide(body: NewDecision) -> Turn:
        """Records a decision, and answers with the next word once the decision is on the disk."""
        with workspace.session() as session:
            return session.decide(**dict(body))

    @router.post("/undo", responses=_CONFLICT)
    def undo(body: Undoing) -> Turn:
        """Withdraws one of the reviewer's decisions, and answers with its word."""
        with workspace.session() as session:
            return session.undo(**dict(body))

    @router.get("/figures")
    def accuracy_and_agreement() -> Figures:
        """How many proposed features the reviewers kept, and how far they agree."""
        with workspace.session() as session:
            return figures(session.project)

    @router.get("/export", response_class=Response)
    def download(
        format_: Annotated[Literal["tsv", "csv", "xlsx", "jsonl", "dic"], Query(alias="format")] = "tsv",
        accept_above: float | None = None,
    ) -> Response:
        """The lexicon, as `sememe export` writes it."""
        with workspace.session() as session:
            path = session.project.path
        # On a connection of its own, so that reviewing goes on meanwhile.
        with Project.open(path) as project, TemporaryDirectory() as folder:
            file = Path(folder, f"{path.stem}.{format_}")
            export(project, file, accept_above=accept_above)
            name = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name)}"}
            return Response(file.read_bytes(), media_type="application/octet-stream", headers=name)

    return router
