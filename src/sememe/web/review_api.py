"""The routes for reviewing a project, and for its figures and exports."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from sememe.lexicon.lexicon import Meaning
from sememe.review.agreement import Figures, figures
from sememe.review.decisions import Choice, ConflictError
from sememe.review.export import export
from sememe.review.lists import ListedFeature, ListedWord, WordPage, list_features, list_words
from sememe.review.queues import Queue
from sememe.review.records import Action, State
from sememe.review.session import FeatureList, ReviewSession, Turn
from sememe.web.workspace import Workspace

Name = Annotated[str, Field(min_length=1, max_length=100)]
Number = Annotated[int, Field(ge=0, lt=2**63)]
Text = Annotated[str, Query(max_length=500)]
ProjectId = Annotated[str | None, Query(description="The inventory's `project`. Any other is refused.")]
Format = Literal["tsv", "csv", "xlsx", "jsonl", "dic", "lift", "sfm"]
_CONFLICT: dict[int | str, dict[str, object]] = {409: {"description": "Another tab got there first. Nothing is saved."}}


class WordChoice(BaseModel):
    word: Number = Field(description="The card's id.")
    revision: Number = Field(description="The card's revision.")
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
    decision: Number = Field(description="A turn's `undoable`.")


@dataclass(frozen=True)
class Inventory:
    project: str  # Send it with each request, so that none reaches another project on the same port.
    dictionary: str | None  # `lift` or `sfm`, if the project was drafted from a field dictionary.
    features: list[ListedFeature]


def review_routes(workspace: Workspace) -> APIRouter:
    router = APIRouter(prefix="/api/review", tags=["Review"])

    @contextmanager
    def session_of(project: str | None) -> Iterator[ReviewSession]:
        with workspace.session() as session:
            if project not in (None, session.project.identity):
                raise ConflictError(
                    f"The server now has another project, {session.project.path.name}, so nothing is saved. "
                    "Serve this tab's project again, or reload the page."
                )
            yield session

    @router.get("/inventory")
    def inventory(project: ProjectId = None) -> Inventory:
        """The features in their hierarchy, with how many words each has."""
        with session_of(project) as session:
            own = session.project
            return Inventory(own.identity, own.value("SELECT format FROM dictionary"), list_features(own))

    @router.get("/next")
    def next_word(reviewer: Name, queue: Queue = Queue.FREQUENCY, project: ProjectId = None) -> Turn:
        """The next word of a queue, with its suggestions and evidence."""
        with session_of(project) as session:
            return session.next(reviewer, queue)

    @router.get("/words")
    def search_words(start: Text, project: ProjectId = None) -> list[ListedWord]:
        """The few words whose spelling or gloss best matches a text, whatever its accents."""
        with session_of(project) as session:
            return list_words(session.project, start, limit=8).words

    @router.get("/table")
    def table_of_words(
        text: Text = "",
        state: State | None = None,
        feature: Annotated[str | None, Query(max_length=500)] = None,
        offset: Number = 0,
        limit: Annotated[int, Query(ge=1, le=1000)] = 50,
        project: ProjectId = None,
    ) -> WordPage:
        """A page of the project's words with their entries, filtered by text, state and feature."""
        with session_of(project) as session:
            return list_words(session.project, text, state, feature, offset, limit)

    @router.get("/words/{word}")
    def one_word(word: Number, reviewer: Name, queue: Queue = Queue.FREQUENCY, project: ProjectId = None) -> Turn:
        """A word by its id, whether or not it is decided."""
        with session_of(project) as session:
            return session.show(word, reviewer, queue)

    @router.get("/suggested")
    def suggested_words(feature: Text, reviewer: Name, project: ProjectId = None) -> FeatureList:
        """The words for which a feature is suggested. Decide them in one step, with the actions add and reject."""
        with session_of(project) as session:
            return session.suggested_words(feature, reviewer)

    @router.post("/decisions", responses=_CONFLICT)
    def decide(body: NewDecision, project: ProjectId = None) -> Turn:
        """Records a decision, and answers with the next word once the decision is on the disk."""
        with session_of(project) as session:
            return session.decide([body.as_choice()], body.reviewer, body.queue, body.tab)

    @router.post("/steps", responses=_CONFLICT)
    def decide_several(body: NewStep, project: ProjectId = None) -> Turn:
        """Records decisions about several words as one step, which is saved and undone whole."""
        with session_of(project) as session:
            return session.decide([own.as_choice() for own in body.choices], body.reviewer, body.queue, body.tab)

    @router.post("/undo", responses=_CONFLICT)
    def undo(body: Undoing, project: ProjectId = None) -> Turn:
        """Withdraws one of the reviewer's steps, and answers with its word."""
        with session_of(project) as session:
            return session.undo(body.decision, body.reviewer, body.queue)

    @router.get("/figures")
    def accuracy_and_agreement(project: ProjectId = None) -> Figures:
        """How many proposed features the reviewers kept, and how far they agree."""
        with session_of(project) as session:
            return figures(session.project)

    @router.get("/export", response_class=Response)
    def download(
        format_: Annotated[Format, Query(alias="format")] = "tsv",
        accept_above: float | None = None,
        project: ProjectId = None,
    ) -> Response:
        """What `sememe export` writes. Where that is two files, they come in a zip."""
        with session_of(project) as session:
            path = session.project.path
        with TemporaryDirectory() as folder:  # On a connection of its own, so that reviewing goes on meanwhile.
            files = export(path, Path(folder, f"{path.stem}.{format_}"), accept_above=accept_above).files
            name, content = (
                (f"{path.stem}.zip", _zipped(files)) if files[1:] else (files[0].name, files[0].read_bytes())
            )
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
        return Response(content, media_type="application/octet-stream", headers=headers)

    return router


def _zipped(files: list[Path]) -> bytes:
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for file in files:
            archive.write(file, file.name)
    return packed.getvalue()
