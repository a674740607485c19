"""Tags a corpus part by part. A part is named after its content, so a rerun makes only those that are missing."""

import shutil
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import accumulate
from pathlib import Path

import orjson
from filelock import FileLock, Timeout

from sememe.errors import SememeError
from sememe.files.outputs import sole_writer
from sememe.files.storage import atomic, digest
from sememe.parallel import batches
from sememe.progress import log, progress
from sememe.tagging.corpus.parts import SIZE, PartDraft, build_entries, build_part
from sememe.tagging.corpus.store import ENTRIES, FORMAT, MANIFEST, PARTS, Corpus, Part
from sememe.tagging.corpus.workers import Workers, workers_at
from sememe.tagging.languages import main_language
from sememe.tagging.monolingual import LanguageTagger
from sememe.tagging.results import INDEX_MARK, Passage
from sememe.tagging.tagger import Tagger, by_size
from sememe.tagging.words import Record

PART_CHARACTERS = 2**21
MOST_COLUMNS = 2**12
LOCK = ".lock"


def build_index(tagger: Tagger, passages: Iterable[Passage], path: Path, cluster: str | None = None) -> Corpus:
    """An earlier index at `path` stays whole until this one is. `cluster` is the address of a Dask scheduler."""
    plan = _Plan(tagger, passages)
    with workers_at(cluster, tagger) as workers, _held(path), progress("Indexing", unit="tokens") as bar:
        missing = ((folder, draft) for name, draft in plan if not (folder := path / PARTS / name).exists())
        built = 0
        for window in batches(missing, workers.width):
            for (folder, _), files in zip(window, _tagged([d for _, d in window], tagger, workers), strict=True):
                _write(folder, files)
                built += 1
                bar.update(int(files[SIZE]))
        if not plan.names:
            raise SememeError("There is no text to index. Give files that hold some.")
        if built < len(plan.names):
            log.info("%d of the %d parts were there already.", len(plan.names) - built, len(plan.names))
        parts = [Part(name, int((path / PARTS / name / SIZE).read_bytes())) for name in plan.names]
        lexicon = tagger.predictor.lexicon
        labels = dict(tagger.features(plan.languages).values())
        about = lexicon.name, lexicon.licence, lexicon.credit, main_language(plan.languages), labels
        corpus = Corpus(path, *about, list(plan.columns), plan.documents, parts)
        for name, content in ((ENTRIES, build_entries(lexicon)), (MANIFEST, corpus.manifest())):
            with atomic(path / name) as scratch:
                scratch.write_bytes(content)
        for unused in {*(path / PARTS).iterdir(), *path.glob(".*.partial")} - {path / PARTS / n for n in plan.names}:
            if unused.is_dir():
                shutil.rmtree(unused)
    return corpus


def discard_unfinished(path: Path) -> None:
    """Delete an index that was never finished, unless a run is writing it now."""
    if (path / INDEX_MARK).exists() and not (path / MANIFEST).exists():
        with suppress(Timeout):
            FileLock(path / LOCK).acquire(timeout=0).lock.release()
            shutil.rmtree(path)


class _Plan:
    """Cuts the passages into named parts, and notes what the manifest needs."""

    def __init__(self, tagger: Tagger, passages: Iterable[Passage]) -> None:
        self._tagger, self._passages = tagger, tagger.with_languages(passages)
        self.names: list[str] = []
        self.columns: dict[str, None] = {}
        self.documents = 0
        self.languages: Counter[str | None] = Counter()

    def __iter__(self) -> Iterator[tuple[str, PartDraft]]:
        options = self._tagger.options
        for number, passages in enumerate(by_size(self._passages, PART_CHARACTERS)):
            passages[0].opens_document |= number == 0
            documents = list(accumulate((p.opens_document for p in passages), initial=self.documents - 1))[1:]
            self.documents = documents[-1] + 1
            for passage in passages:
                passage.sentence = None
                if passage.opens_document:
                    self.columns |= dict.fromkeys(passage.metadata)
            if len(self.columns) > MOST_COLUMNS:
                raise SememeError(f"The documents have over {MOST_COLUMNS:,} kinds of metadata. Leave some out.")
            self.languages.update(languages := [passage.lang for passage in passages])
            taggers = [self._tagger.of(lang).fingerprint for lang in dict.fromkeys(languages)]
            method = repr((FORMAT, taggers, options.top, options.pretokenized, options.fast))
            content = orjson.dumps([documents, passages], default=tuple)
            self.names.append(f"{number:06d}-{digest(method, content)}")
            yield self.names[-1], PartDraft(number, passages, documents)


def _tagged(drafts: list[PartDraft], tagger: Tagger, workers: Workers) -> Iterator[dict[str, bytes]]:
    """Only this process knows which words are new, so each is analysed once, however many workers meet it."""
    words = [tagger.distinct_words(draft.passages) for draft in drafts]
    records = {
        lang: tagger.of(lang).records(
            set().union(*(own.get(lang, ()) for own in words)),
            partial(_analysed, workers, tagger.of(lang)) if workers.are_elsewhere else None,
        )
        for lang in dict.fromkeys(lang for own in words for lang in own)
    }
    needed = ({lang: {key: records[lang][key] for key in keys} for lang, keys in own.items()} for own in words)
    return workers.map(build_part, zip(drafts, needed, strict=True))


def _analysed(workers: Workers, tagger: LanguageTagger, tasks: Iterable[list[str]]) -> Iterator[dict[str, Record]]:
    return workers.map(analyse, ((tagger.lang, tagger.fingerprint, keys) for keys in tasks))


def analyse(tagger: Tagger, lang: str | None, fingerprint: str, keys: list[str]) -> dict[str, Record]:
    """A worker's task. It refuses if it would analyse the words differently from the process that asks."""
    if tagger.of(lang).fingerprint != fingerprint:
        raise SememeError("Its model is not the same. Give it the same files and version of sememe.")
    return tagger.of(lang).analyse(keys)


def _write(folder: Path, files: dict[str, bytes]) -> None:
    with atomic(folder) as scratch:
        scratch.mkdir()
        for name, content in files.items():
            (scratch / name).write_bytes(content)


@contextmanager
def _held(path: Path) -> Iterator[None]:
    if path.exists() and not (path / INDEX_MARK).exists():
        if path.is_file() or (any(path.iterdir()) and not (path / MANIFEST).exists()):
            raise SememeError(f"{path} exists, and is not an index. Name a new folder.")
        if (path / MANIFEST).exists():
            Corpus.open(path)  # A copy may have lost its hidden files, but another program's folder is refused.
    path.mkdir(parents=True, exist_ok=True)
    (path / INDEX_MARK).touch()
    with sole_writer(path / LOCK, path):
        yield
