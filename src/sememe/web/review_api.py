"""The routes for reviewing a project, and for its figures and exports."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal
from zipfile import ZIP_DEFLATED, ZipFile

from fastapi import APIRouter, Depends, Query, Response
from pydantic import BaseModel, Field

from sememe.lexicon.lexicon import Meaning
from sememe.review.agreement import Figures, figures
from sememe.review.decisions import Choice, ConflictError
from sememe.review.export import export
from sememe.review.lists import ListedFeature, ListedWord, WordPage, list_features, list_words
from sememe.review.queues import Queue
from sememe.review.records import Action, State
from sememe.review.session import FeatureList, Turn
from sememe.web.api import file_response
from sememe.web.workspace import Workspace

Name = Annotated[str, Field(min_length=1, max_length=100)]
Whole = Annotated[int, Field(ge=0, lt=2**63)]
Sought = Annotated[str, Query(max_length=500)]
ProjectId = Annotated[str | None, Query(description="The inventory's `project`. Any other is refused.")]
Format = Literal["tsv", "csv", "xlsx", "jsonl", "dic", "lift", "sfm"]
_CONFLICT: dict[int | str, dict[str, object]] = {409: {"description": "Another tab got there first. Nothing is saved."}}


class WordChoice(BaseModel):
    word: Whole = Field(description="The card's id.")
    revision: Whole = Field(description="The card's revision.")
    action: Action = Action.ACCEPT
    senses: list[Meaning] = Field(max_length=100, description="The likeliest first. None says that no feature fits.")
    proposed: list[str] = Field([], max_length=1000, description="The features that came ticked.")

    def as_choice(self) -> Choice:
        return Choice(self.word, self.revision, self.action, self.senses, self.proposed)


class Sender(BaseModel):
    reviewer: Name
    queue: Queue = Queue.FREQUENCY
    tab: str = Field("", pattern=r"^[\w-]{0,64}$", description="Any name for the sender, so that it may send again.")


class NewDecision(Sender, WordChoice):
    pass


class NewStep(Sender):
    choices: list[WordChoice] = Field(min_length=1, max_length=1000)


class Undoing(Sender):
    decision: Whole = Field(description="A turn's `undoable`.")


@dataclass(frozen=True)
class Inventory:
    project: str  # Send it with each request, so that none reaches another project on the same port.
    dictionary: str | None  # `lift` or `sfm`, if the project was drafted from a field dictionary.
    features: list[ListedFeature]


def review_routes(workspace: Workspace) -> APIRouter:
    def check_project(project: ProjectId = None) -> None:
        with workspace.session() as session:
            if project not in (None, session.project.identity):
                raise ConflictError(
                    f"The server now has another project, {session.project.path.name}, so nothing is saved. "
                    "Serve this tab's project again, or reload the page."
                )

    router = APIRouter(prefix="/api/review", tags=["Review"], dependencies=[Depends(check_project)])

    @router.get("/inventory")
    def inventory() -> Inventory:
        """The features in their hierarchy, with how many words each has."""
        with workspace.session() as session:
            own = session.project
            return Inventory(own.identity, own.value("SELECT format FROM dictionary"), list_features(own))

    @router.get("/next")
    def next_word(reviewer: Name, queue: Queue = Queue.FREQUENCY) -> Turn:
        """The next word of a queue, with its suggestions and evidence."""
        with workspace.session() as session:
            return session.next(reviewer, queue)

    @router.get("/words")
    def search_words(start: Sought) -> list[ListedWord]:
        """The few words whose spelling or gloss best matches a text, whatever its accents."""
        with workspace.session() as session:
            return list_words(session.project, start, limit=8).words

    @router.get("/table")
    def table_of_words(
        text: Sought = "",
        state: State | None = None,
        feature: Annotated[str | None, Query(max_length=500)] = None,
        offset: Whole = 0,
        limit: Annotated[int, Query(ge=1, le=1000)] = 50,
    ) -> WordPage:
        """A page of the project's words with their entries, filtered by text, state and feature."""
        with workspace.session() as session:
            return list_words(session.project, text, state, feature, offset, limit)

    @router.get("/words/{word}")
    def one_word(word: Whole, reviewer: Name, queue: Queue = Queue.FREQUENCY) -> Turn:
        """A word by its id, whether or not it is decided."""
        with workspace.session() as session:
            return session.show(word, reviewer, queue)

    @router.get("/suggested")
    def suggested_words(feature: Sought, reviewer: Name) -> FeatureList:
        """The words for which a feature is suggested. Decide them in one step, with the actions add and reject."""
        with workspace.session() as session:
            return session.suggested_words(feature, reviewer)

    @router.post("/decisions", responses=_CONFLICT)
    def decide(body: NewDecision) -> Turn:
        """Records a decision, and answers with the next word once the decision is on the disk."""
        with workspace.session() as session:
            return session.decide([body.as_choice()], body.reviewer, body.queue, body.tab)

    @router.post("/steps", responses=_CONFLICT)
    def decide_several(body: NewStep) -> Turn:
        """Records decisions about several words as one step, which is saved and undone whole."""
        with workspace.session() as session:
            return session.decide([own.as_choice() for own in body.choices], body.reviewer, body.queue, body.tab)

    @router.post("/undo", responses=_CONFLICT)
    def undo(body: Undoing) -> Turn:
        """Withdraws one of the reviewer's steps, and answers with its word."""
        with workspace.session() as session:
            return session.undo(body.decision, body.reviewer, body.queue)

    @router.get("/figures")
    def accuracy_and_agreement() -> Figures:
        """How many proposed features the reviewers kept, and how far they agree."""
        with workspace.session() as session:
            return figures(session.project)

    @router.get("/export", response_class=Response)
    def exported(
        format_: Annotated[Format, Query(alias="format")] = "tsv", accept_above: float | None = None
    ) -> Response:
        """What `sememe export` writes. Where that is two files, they come in a zip."""
        with workspace.session() as session:
            path = session.project.path

        def write(folder: Path) -> Path:  # On a connection of its own, so that reviewing goes on meanwhile.
            files = export(path, folder / f"{path.stem}.{format_}", accept_above=accept_above).files
            return _zipped(files) if files[1:] else files[0]

        return file_response(write)

    return router


def _zipped(files: list[Path]) -> Path:
    with ZipFile(path := files[0].with_suffix(".zip"), "w", ZIP_DEFLATED) as archive:
        for file in files:
            archive.write(file, file.name)
    return path
