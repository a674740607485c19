"""Lists the corpora, and makes new ones from uploaded files."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field, ValidationError
from starlette.datastructures import FormData, UploadFile

from sememe.errors import SememeError
from sememe.files.problems import excerpt
from sememe.language.language import Language
from sememe.lexicon.catalogue import CATALOGUE
from sememe.progress import Step
from sememe.tagging.documents import Layout
from sememe.tagging.options import TaggingOptions
from sememe.tagging.tagger import Tagger
from sememe.web.api import CorpusName, LanguageName
from sememe.web.corpora import Corpora
from sememe.web.uploads import LARGEST_UPLOAD, MOST_FILES, Indexing, Upload, UploadedFiles
from sememe.web.workspace import Workspace

MOST_COLUMNS, MOST_VALUES = 20, 200


@dataclass(frozen=True)
class CorpusOverview:
    name: str
    language: str | None
    lang: str | None
    documents: int
    tokens: int
    lexicon: str
    features: dict[str, str]  # The label of each id.
    columns: list[str]  # Of the documents' metadata.
    removable: bool


@dataclass(frozen=True)
class IndexingState:
    name: str
    running: bool
    steps: list[Step]
    notes: list[str]
    error: str | None


@dataclass(frozen=True)
class CorporaOverview:
    corpora: list[CorpusOverview]
    problems: list[str]  # Why any others can't be opened now.
    indexing: IndexingState | None
    folder: str | None  # Where uploads are indexed.
    lexicons: dict[str, str]  # Those that an upload may be tagged with, and what each has.
    largest_upload: int = LARGEST_UPLOAD
    most_files: int = MOST_FILES


class NewCorpus(BaseModel):
    name: str = Field(max_length=60, examples=["speeches"])
    lang: LanguageName = None
    lexicon: str | None = Field(None, description="A name from the catalogue. By default, the server's own lexicon.")
    text_column: str | None = Field(None, description="In tables and JSON Lines.")
    lines: bool = Field(False, description="Whether each line of plain text is a document.")


def corpora_routes(workspace: Workspace) -> APIRouter:
    router, corpora = APIRouter(prefix="/api", tags=["Corpus"]), workspace.corpora

    @router.get("/corpora")
    def list_corpora() -> CorporaOverview:
        """The corpora that can be searched, and how far the latest upload has been indexed."""
        indexing = _state(corpora.indexing) if corpora.indexing else None  # First, so that a finished one is listed.
        found, problems = [], []
        for name in corpora.paths():
            try:
                found.append(_overview(corpora, name))
            except SememeError as error:
                problems.append(str(error))
        lexicons = {name: listing.description.removesuffix(" (default)") for name, listing in CATALOGUE.items()}
        folder = str(corpora.folder.resolve()) if corpora.folder else None
        return CorporaOverview(found, problems, indexing, folder, lexicons)

    @router.post("/corpora", status_code=202, openapi_extra=_upload_schema())
    async def upload(request: Request) -> IndexingState:
        """Takes files, and indexes them in the background. `/api/corpora` shows the progress."""
        # FastAPI's own reading of a form stops at 1,000 files.
        async with request.form(max_files=MOST_FILES + 1) as form:
            try:
                options = NewCorpus.model_validate({key: v for key, v in form.items() if isinstance(v, str) and v})
            except ValidationError as error:
                fault = error.errors()[0]
                raise SememeError(f"The corpus's {fault['loc'][0]} is wrong. {fault['msg']}.") from None
            texts, tables = _uploads(form, "files"), _uploads(form, "metadata")
            return _state(await run_in_threadpool(start, options, texts, tables[0] if tables else None))

    def start(options: NewCorpus, texts: list[Upload], metadata: Upload | None) -> Indexing:
        lang = Language.of(options.lang).code
        layout = Layout(options.text_column, lines=options.lines, paragraphs=None, lang=lang)
        if options.lexicon and options.lexicon not in CATALOGUE:
            raise SememeError(f"There is no lexicon {excerpt(options.lexicon)}. Choose one of {', '.join(CATALOGUE)}.")

        def tagger() -> Tagger:
            other = options.lexicon and workspace.load_model(lexicon=options.lexicon, lexicon_lang=None, min_count=1)
            return Tagger(other or workspace.model, TaggingOptions(lang))

        def indexing(name: str, path: Path) -> Indexing:
            return Indexing(name, path, UploadedFiles(texts, metadata), layout, tagger)

        return corpora.add(options.name, indexing)

    @router.delete("/corpora", status_code=204)
    def remove(corpus: Annotated[str, Query(max_length=100, examples=["speeches"])]) -> None:
        """Stops the indexing of an upload, or deletes its finished index."""
        corpora.remove(corpus)

    @router.get("/values")
    def values(corpus: CorpusName = None) -> dict[str, dict[str, int]]:
        """For `id` and the first 20 columns of the metadata, up to 200 values, each with its number of documents."""
        index = corpora.open(corpus)
        columns = [*index.columns[:MOST_COLUMNS], "id"]
        return {name: dict(islice(index.values(name).items(), MOST_VALUES)) for name in columns}

    return router


def _uploads(form: FormData, key: str) -> list[Upload]:
    return [(file.filename, file.file) for file in form.getlist(key) if isinstance(file, UploadFile) and file.filename]


def _overview(corpora: Corpora, name: str) -> CorpusOverview:
    index = corpora.open(name)
    about = index.lang, index.documents, index.tokens, index.lexicon, index.features, index.columns
    return CorpusOverview(name, index.lang and index.language.name, *about, corpora.is_removable(name))


def _state(indexing: Indexing) -> IndexingState:
    return IndexingState(indexing.name, indexing.is_running, indexing.steps, indexing.notes, indexing.error)


def _upload_schema() -> dict[str, object]:
    schema, file = NewCorpus.model_json_schema(), {"type": "string", "format": "binary"}
    limits = f"Up to {MOST_FILES:,} files of {LARGEST_UPLOAD >> 20} MB in all."
    schema["properties"]["files"] = {"type": "array", "items": file, "description": limits, "examples": ["@a.txt"]}
    schema["properties"]["metadata"] = file | {"description": "A table about the documents, by id or file name."}
    schema["required"].append("files")
    return {"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": schema}}}}
