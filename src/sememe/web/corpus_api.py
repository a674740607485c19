"""Frequency lists, concordances, collocates and keyness, a page at a time or as files to download."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields
from functools import lru_cache, partial, wraps
from pathlib import Path
from threading import Lock
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, ConfigDict, Field

from sememe.errors import SememeError
from sememe.files.problems import excerpt
from sememe.files.sheets import write_sheet
from sememe.progress import Watch
from sememe.results import field_rows
from sememe.tagging.corpus import charts
from sememe.tagging.corpus.collocates import MEASURES, Collocate, collocates
from sememe.tagging.corpus.conditions import query_for
from sememe.tagging.corpus.context import WIDEST_WINDOW, WINDOW
from sememe.tagging.corpus.frequencies import Frequency, frequencies
from sememe.tagging.corpus.keyness import Key, keyness, side_names
from sememe.tagging.corpus.query import LONGEST_QUERY
from sememe.tagging.corpus.search import CONTEXT, Concordance, Plot, Search, line_rows
from sememe.tagging.corpus.store import Corpus, IndexChangedError, parse_where
from sememe.web.api import CorpusName, file_response
from sememe.web.workspace import Workspace

Counted = TypeVar("Counted", Frequency, Collocate, Key)
CHARTED = 20
PICTURES = ("png", "svg", "pdf")
_DRAWING = Lock()  # Matplotlib's settings are global.

Documents = Annotated[tuple[str, ...], Field(max_length=100, description="Chooses documents, as `column=value`.")]


class Paged(BaseModel):
    model_config = ConfigDict(frozen=True)

    corpus: CorpusName = None
    limit: int = Field(50, ge=0, le=1000)
    offset: int = Field(0, ge=0, lt=2**62)
    format: Literal["json", "xlsx", "csv", "tsv", "png", "svg", "pdf"] = Field(
        "json", description="Any but `json` gives a file, of all the rows or of their chart."
    )


class Queried(Paged):
    query: str = Field(max_length=LONGEST_QUERY, description="As for `sememe search`.", examples=['"the" []'])
    where: Documents = ()
    window: int = Field(WINDOW, ge=1, le=WIDEST_WINDOW, description="The words on each side that count as near.")
    side: Literal["both", "left", "right"] = "both"


class Listed(Paged):
    by: Literal["feature", "tag", "lemma", "word"] = "feature"
    content: bool = Field(False, description="Leaves out function words, names and numbers.")
    order: str = Field("", description="A number of the rows to sort by, falling, or rising after a minus sign.")
    containing: str = Field("", max_length=100, description="Keeps the rows whose key or label has this in it.")


class SearchOptions(Queried):
    sort: str = Field("", max_length=100, description="`left`, `right`, `match`, or places such as `R1,L1`.")
    near: str = Field("", max_length=LONGEST_QUERY, description="A test that a token in the window must pass.")
    context: int = Field(CONTEXT, ge=0, le=2000, description="Characters on each side.")


class FrequencyOptions(Listed):
    where: Documents = ()


class CollocateOptions(Queried, Listed):
    min_count: int = Field(1, ge=1)


class KeynessOptions(Listed):
    reference: str | None = Field(None, description="Another corpus. Without it, `group` is compared with the rest.")
    group: Documents = Field((), examples=[["id=1"]])
    against: Documents = ()
    content: bool = Field(True, description="Leaves out function words, names and numbers.")


@dataclass(frozen=True)
class Page(Generic[Counted]):
    total: int
    rows: list[Counted]
    queries: list[str]  # For each row, the query that finds what it counted.
    notes: list[str]


def corpus_routes(workspace: Workspace) -> APIRouter:
    router, corpora = APIRouter(prefix="/api", tags=["Corpus"]), workspace.corpora

    def searching(options: SearchOptions) -> tuple[Corpus, Search]:
        corpus, chosen = corpora.open(options.corpus), options.model_dump(include={"sort", "near", "window", "side"})
        return corpus, Search(corpus, options.query, parse_where(options.where), options.context, **chosen)

    @router.get("/search", response_model=Concordance)
    @_again_if_changed
    def search(options: Annotated[SearchOptions, Query()]) -> Concordance | Response:
        """A page of a query's matches, each in its context."""
        corpus, found = searching(options)
        if options.format == "json":
            return found.page(options.limit, options.offset)
        draw = partial(charts.draw_plot, found, options.query)
        return _download(corpus, "concordance", options, line_rows(found, corpus.columns), draw)

    @router.get("/plot")
    @_again_if_changed
    def plot(options: Annotated[SearchOptions, Query()]) -> Plot:
        """Where a query's matches lie in the documents that have the most."""
        return searching(options)[1].plot(options.limit)

    @router.get("/frequencies", response_model=Page[Frequency])
    @_again_if_changed
    def list_frequencies(options: Annotated[FrequencyOptions, Query()]) -> Page[Frequency] | Response:
        """How often each feature or word is used, and how evenly."""
        corpus = corpora.open(options.corpus)
        job = _Job.of(frequencies, corpus, by=options.by, where=parse_where(options.where), content=options.content)
        return _listed(corpus, Frequency, job, options, charts.draw_frequencies)

    @router.get("/collocates", response_model=Page[Collocate])
    @_again_if_changed
    def list_collocates(options: Annotated[CollocateOptions, Query()]) -> Page[Collocate] | Response:
        """The features or words that occur near a query's matches."""
        corpus = corpora.open(options.corpus)
        chosen = options.model_dump(include={"query", "by", "window", "side", "content", "min_count"})
        job = _Job.of(collocates, corpus, where=parse_where(options.where), **chosen)
        measure = options.order if options.order in MEASURES else "log_likelihood"
        return _listed(corpus, Collocate, job, options, partial(charts.draw_collocates, options.query, measure))

    @router.get("/keyness", response_model=Page[Key])
    @_again_if_changed
    def list_keys(options: Annotated[KeynessOptions, Query()]) -> Page[Key] | Response:
        """What one corpus or group of documents uses more, or less, than another."""
        corpus, reference = corpora.open(options.corpus), corpora.open(options.reference) if options.reference else None
        group, against = parse_where(options.group), parse_where(options.against)
        job = _Job.of(keyness, corpus, reference, options.by, group=group, against=against, content=options.content)
        names = side_names(corpus.path, reference.path if reference else None, group, against)
        return _listed(corpus, Key, job, options, partial(charts.draw_keyness, names))

    return router


def _again_if_changed(route: Callable[..., Any]) -> Callable[..., Any]:
    """An index that is replaced in the middle of a request is opened again."""

    @wraps(route)
    def patient(options: Paged) -> Any:
        try:
            return route(options)
        except IndexChangedError:
            return route(options)

    return patient


@dataclass(frozen=True)
class _Job:
    """A call of a counting function. Two are equal if their arguments are, the corpora's contents included."""

    spelled: str
    call: Callable[[], Sequence[Any]] = field(compare=False)

    @classmethod
    def of(cls, function: Callable[..., Sequence[Any]], *arguments: object, **options: object) -> "_Job":
        return cls(repr(call := partial(function, *arguments, **options)), call)


@lru_cache(maxsize=4)  # So that turning a page, sorting and downloading do not count again.
def _counted(job: _Job) -> tuple[Sequence[Any], list[str]]:
    with Watch() as watch:
        return job.call(), watch.notes


def _listed(
    corpus: Corpus, kind: type[Counted], job: _Job, options: Listed, draw: Callable[[Sequence[Counted], Path], None]
) -> Page[Counted] | Response:
    rows, notes = _counted(job)
    if wanted := corpus.language.fold(options.containing):
        rows = [row for row in rows if wanted in corpus.language.fold(f"{row.key} {row.label}")]
    if name := options.order.removeprefix("-"):
        if name not in (numbers := [each.name for each in fields(kind) if each.type in (int, float, float | None)]):
            raise SememeError(f"The rows can't be ordered by {excerpt(name)}. Choose one of {', '.join(numbers)}.")
        rows = sorted(rows, key=lambda row: getattr(row, name) or 0, reverse=name == options.order)
    if options.format != "json":
        title = {Frequency: "frequencies", Collocate: "collocates", Key: "keyness"}[kind]
        charted = rows[options.offset : options.offset + CHARTED]
        return _download(corpus, title, options, field_rows(rows, kind), partial(draw, charted))
    shown = list(rows[options.offset : options.offset + options.limit])
    return Page(len(rows), shown, [query_for(corpus, options.by, row.key, options.content) for row in shown], notes)


def _download(
    corpus: Corpus, title: str, options: Paged, rows: Iterable[Sequence[object]], draw: Callable[[Path], None]
) -> Response:
    def write(folder: Path) -> Path:
        path = folder / f"{corpus.path.name.removesuffix('.index')}-{title}.{options.format}"
        if options.format in PICTURES:
            with _DRAWING:
                draw(path)
        else:
            write_sheet(path, rows)
        return path

    return file_response(write)
