"""The overview that the page starts from, the progress of the model, and the Explore view's calls."""

from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query

from sememe.lexicon.polarity import POLES
from sememe.prediction.predictor import LONGEST_WORD
from sememe.progress import Step, steps
from sememe.review.exploring import Exploration, Members, members
from sememe.review.project import Project
from sememe.web.api import LanguageName
from sememe.web.workspace import Workspace


@dataclass(frozen=True)
class Overview:
    lexicon: str
    licence: str
    credit: str
    features: dict[str, str]  # The label of each id.
    project: str | None = None
    lang: str | None = None
    bundles: bool = False
    usas: bool = False
    poles: dict[str, tuple[str, str]] = field(default_factory=POLES.copy)  # A USAS code's labels with `+` and `-`.


def explore_routes(workspace: Workspace) -> APIRouter:
    router = APIRouter(prefix="/api", tags=["Explore"])

    @router.get("/overview")
    def overview() -> Overview:
        """The open project and the source lexicon, with its inventory of features."""
        if workspace.project is None:
            lexicon = workspace.model.lexicon
            return Overview(lexicon.name, lexicon.licence, lexicon.credit, dict(lexicon.features.values()))
        with workspace.session() as session:
            own, labels = session.project.settings, dict(session.project.features.values())
        project = workspace.project.name, own.lang, own.bundles, own.usas
        return Overview(own.lexicon, own.licence, own.credit, labels, *project)

    @router.get("/progress")
    async def progress() -> list[Step]:
        """What the model is busy with, for a request that takes a while."""
        return steps()

    @router.get("/word")
    def explore_word(
        word: Annotated[str, Query(max_length=LONGEST_WORD, examples=["kutya"])],
        lang: LanguageName = None,
        brief: Annotated[bool, Query(description="Leaves out the map and the words of its own language.")] = False,
    ) -> Exploration:
        """A word's features and senses, its nearest words in both languages, and their places on a map."""
        return workspace.explorer.word(word, lang, brief)

    @router.get("/feature")
    def explore_feature(id_: Annotated[str, Query(alias="id", description="From `/api/overview`.")]) -> Members:
        """All the words that have a feature."""
        lexicon = workspace.model.lexicon
        with Project.open(workspace.project) if workspace.project else nullcontext() as project:
            if found := members(id_, lexicon, project):
                return found
        raise HTTPException(404, f"{id_[:100]!r} is not a feature of {lexicon.name}.")

    return router
