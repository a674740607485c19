"""The catalogue's dictionaries and WordNet, each fetched, compiled and opened when it is first needed."""

import threading
from collections.abc import Iterator, Mapping
from pathlib import Path

from sememe.files.downloads import Download, download, is_offline, local_copy, try_download
from sememe.knowledge.articles import Contents
from sememe.knowledge.catalogue import WORDNET, OpenDictionary, dictionaries_of
from sememe.knowledge.graph import ConceptGraph
from sememe.knowledge.index import ArticleSource, DictionaryIndex
from sememe.knowledge.word_lists import from_pairs
from sememe.language.language import Language
from sememe.lexicon.wordnet_files import wordnet_files
from sememe.progress import log


class Shelf:
    """What is at hand is settled at the first question about a language, and changes only through `fetch`."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._at_hand: dict[str, list[OpenDictionary]] = {}
        self._indexes: dict[str, DictionaryIndex | None] = {}
        self._graphs: list[ConceptGraph | None] = []
        self._has_warned = False

    def graph(self) -> ConceptGraph | None:
        with self._lock:
            if not self._graphs:
                is_whole = self._try_download(wordnet_files(), "WordNet", "en")
                paths = list(filter(None, map(local_copy, wordnet_files())))
                self._graphs.append(ConceptGraph.compile(paths) if is_whole else None)
            return self._graphs[0]

    def dictionaries(self, lang: str) -> list[OpenDictionary]:
        """The language's dictionaries that are at hand, after an attempt to download the others."""
        with self._lock:
            if lang not in self._at_hand:
                if files := _files(lang):
                    self._try_download(files, _title(lang), lang)
                self._at_hand[lang] = [dictionary for dictionary in dictionaries_of(lang) if dictionary.paths()]
            return self._at_hand[lang]

    def index(self, lang: str) -> DictionaryIndex | None:
        """The language's dictionaries, compiled. For English, that is a list of its common words, to find loans in."""
        if lang == "en" and lang not in self._indexes and (graph := self.graph()):
            self._indexes[lang] = DictionaryIndex.compile(graph.fingerprint, lang, lambda: _english(graph))
        if lang not in self._indexes:
            with self._lock:
                dictionaries = self.dictionaries(lang)
                self._indexes[lang] = (
                    DictionaryIndex.compile(self.key(lang), lang, lambda: _read_all(dictionaries, lang))
                    if dictionaries
                    else None
                )
        return self._indexes[lang]

    def key(self, lang: str) -> str:
        """Names the content of the language's dictionaries that are at hand."""
        return " ".join(
            f"{file.sha256} {path.stat().st_size}"
            for dictionary in self.dictionaries(lang)
            for file, path in zip(dictionary.files.values(), dictionary.paths(), strict=True)
        )

    def fetch(self, lang: str) -> None:
        """Download the language's dictionaries and WordNet, or raise a `SememeError`."""
        with self._lock:
            download(wordnet_files(), "WordNet")
            download(_files(lang), _title(lang))
            self._at_hand.pop(lang, None)
            self._indexes = {code: index for code, index in self._indexes.items() if index and code != lang}
            self._graphs = [graph for graph in self._graphs if graph]

    def _try_download(self, files: Mapping[str, Download], what: str, lang: str) -> bool:
        is_whole = try_download(files, what)
        if not (is_whole or self._has_warned or is_offline()):
            self._has_warned = True
            log.warning(
                "Could not download %s, so answers rest on what is at hand and may be worse. "
                "With a connection, run `sememe languages %s --fetch`.",
                what,
                lang,
            )
        return is_whole


def _files(lang: str) -> dict[str, Download]:
    return {name: file for dictionary in dictionaries_of(lang) for name, file in dictionary.files.items()}


def _title(lang: str) -> str:
    return f"the dictionaries for {lang}"


def _english(graph: ConceptGraph) -> Iterator[tuple[ArticleSource, Contents]]:
    common = (word for row in range(len(graph)) if graph.languages[row] > 1 for word in graph.members(row)[:2])
    pairs = ((word, word) for word in common if word.islower() and word.isalpha())
    yield ArticleSource(WORDNET.name, "translations"), from_pairs(pairs)


def _read_all(dictionaries: list[OpenDictionary], lang: str) -> Iterator[tuple[ArticleSource, Contents]]:
    log.info("Preparing the dictionaries for %s, once.", Language.of(lang).name)
    for dictionary in dictionaries:
        kind, contents = _read(dictionary.collection, dictionary.paths()[0])
        yield ArticleSource(dictionary.name, kind), contents


def _read(collection: str, path: Path) -> tuple[str, Contents]:
    from sememe.knowledge import dsl, stardict, word_lists

    if collection == "wiktionary":
        return "glosses", stardict.read_stardict(path)
    if collection == "omw":
        return "synsets", word_lists.read_omw(path)
    if collection == "gatitos":
        return "translations", word_lists.read_gatitos(path)
    contents = dsl.read_dsl(path)
    return ("translations", dsl.inverted(contents)) if path.name.startswith("en-") else ("glosses", contents)
