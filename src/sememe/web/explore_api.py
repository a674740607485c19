from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query

from sememe.prediction.predictor import LONGEST_WORD
from sememe.review.exploring import Exploration, Members
from sememe.web.workspace import Workspace

Language = Annotated[str | None, Query(max_length=40, description="An ISO 639 code.")]


@dataclass(frozen=True)
class CorpusOverview:
    name: str
    lang: str | None
    documents: int
    tokens: int
    lexicon: str  # It may have been tagged with another.
    features: dict[str, str]


@dataclass(frozen=True)
class Overview:
    lexicon: str
    licence: str
    credit: str
    features: dict[str, str]  # The label of each id.
    corpus: CorpusOverview | None
    project: str | None = None
    lang: str | None = None
    bundles: bool = False
    usas: bool = False


def explore_routes(workspace: Workspace) -> APIRouter:
    router = APIRouter(prefix="/api", tags=["Explore"])

    @router.get("/overview")
    def overview() -> Overview:
        """The open project and the source lexicon, with its inventory of features."""
        corpus = None
        if index := workspace.corpus:
            sizes = index.documents, index.tokens
            corpus = CorpusOverview(index.path.resolve().name, index.lang, *sizes, index.lexicon, index.features)
        if workspace.project is None:
            with workspace.explorer() as explorer:
                lexicon = explorer.model.lexicon
            return Overview(lexicon.name, lexicon.licence, lexicon.credit, dict(lexicon.features.values()), corpus)
        with workspace.session() as session:
            own, labels = session.project.settings, dict(session.project.features.values())
        project = workspace.project.name, own.lang, own.bundles, own.usas
        return Overview(own.lexicon, own.licence, own.credit, labels, corpus, *project)

    @router.get("/word")
    def explore_word(word: Annotated[str, Query(max_length=LONGEST_WORD)], lang: Language = None) -> Exploration:
        """A word's features and senses, its nearest words in both languages, and their places on a map."""
        with workspace.explorer() as explorer:
            return explorer.word(word, lang)

    @router.get("/feature")
    def explore_feature(id_: Annotated[str, Query(alias="id")]) -> Members:
        """The words that have a feature."""
        with workspace.explorer() as explorer:
            if members := explorer.feature(id_):
                return members
            raise HTTPException(404, f"{id_[:100]!r} is not a feature of {explorer.model.lexicon.name}.")

    return router
