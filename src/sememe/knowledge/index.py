"""Dictionaries compiled into files that open at once. Glosses are stored as text, and read when a word is asked for."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import orjson

from sememe.files.arrays import Ragged, open_trie, save_trie
from sememe.files.storage import cached, digest
from sememe.knowledge.articles import MARGINAL, Contents
from sememe.knowledge.spelling import Speller, bare

VERSION = "2"
LONGEST = 100  # Characters of a headword.
MOST_LEMMAS = 30  # A form of more articles than this is a table's heading or an auxiliary verb.
_BATCH = 50_000


class ArticleSource(NamedTuple):
    """The dictionary that an article is from. `kind` is `glosses`, `translations` (in no order) or `synsets`."""

    name: str
    kind: str


class Posting(NamedTuple):
    """A spelling, folded, that leads to an article: its headword, or else one of its listed forms."""

    article: int
    is_headword: bool
    spelling: str


class StoredArticle(NamedTuple):
    origin: ArticleSource
    headword: str
    definitions: list[tuple[str, str | None, float]]


class DictionaryIndex:
    """The articles of one language's dictionaries, found by the bare spelling of a headword or a form."""

    def __init__(self, folder: Path, lang: str | None) -> None:
        self.folder, self.lang = folder, lang
        self.speller = Speller(lang)
        self._keys, self._articles = open_trie(folder / "keys"), Ragged(folder / "articles")
        self.article, self.postings = lru_cache(2**12)(self._article), lru_cache(2**12)(self._postings)
        self.origins = [ArticleSource(*origin) for origin in orjson.loads((folder / "origins.json").read_bytes())]

    @staticmethod
    def compile(
        key: str, lang: str | None, read: Callable[[], Iterable[tuple[ArticleSource, Contents]]]
    ) -> "DictionaryIndex":
        """The index of what `read` gives, which is called only if the cache has nothing under `key`."""
        name = digest(VERSION, key, str(lang))
        return DictionaryIndex(cached("knowledge", name, lambda folder: _write(read(), Speller(lang), folder)), lang)

    def __len__(self) -> int:
        return len(self._articles)

    def _article(self, number: int) -> StoredArticle:
        origin, headword, definitions = orjson.loads(self._articles[number])
        return StoredArticle(self.origins[origin], headword, definitions)

    def _postings(self, key: str) -> list[Posting]:
        """All that has this bare spelling."""
        lines = (line.split("\t") for line in self._keys.keys(key + "\t"))
        return sorted(Posting(int(number), kind == "h", spelling or key) for _, kind, number, spelling in lines)

    def has(self, key: str) -> bool:
        """Whether a headword or a form has this bare spelling."""
        return self.has_start(key + "\t")

    def has_start(self, start: str) -> bool:
        """Whether any bare spelling begins so."""
        return next(self._keys.iterkeys(start), None) is not None

    def sample_forms(self, count: int) -> Iterator[tuple[str, int]]:
        """Up to about `count` listed forms of single words, as their bare spelling and their article."""
        for number in range(0, len(self._keys), 1 + len(self._keys) // count):
            key, kind, article, spelling = self._keys.restore_key(number).split("\t")
            if kind == "f" and " " not in spelling:
                yield key, int(article)

    @cached_property
    def headwords(self) -> list[str]:
        return list(dict.fromkeys(self.article(number).headword for number in range(len(self))))


def _write(dictionaries: Iterable[tuple[ArticleSource, Contents]], speller: Speller, folder: Path) -> None:
    origins: list[ArticleSource] = []
    articles, starts = bytearray(), [0]
    lines: list[str] = []
    for origin, contents in dictionaries:
        numbers: dict[int, int] = {}
        for place, (headword, definitions) in enumerate(contents.articles):
            if definitions and 0 < len(headword) <= LONGEST:
                numbers[place] = len(starts) - 1
                articles += orjson.dumps([len(origins), headword, list(map(tuple, definitions))])
                starts.append(len(articles))
        lines += _lines([contents.articles[place].headword for place in numbers], [*numbers.values()], "h", speller)
        counts = Counter(contents.forms)
        # The forms of a letter are words that begin with it, and those of a root are words derived from it.
        numbers = {
            place: n for place, n in numbers.items() if contents.articles[place].definitions[0].weight > MARGINAL
        }
        targets = [
            numbers.get(place, -1) if counts[form] <= MOST_LEMMAS else -1
            for form, place in zip(contents.forms, contents.form_articles, strict=True)
        ]
        lines += _lines(list(contents.forms), targets, "f", speller)
        origins.append(origin)
    Ragged.save(folder / "articles", np.frombuffer(articles, np.uint8), np.array(starts))
    save_trie(folder / "keys", lines)
    (folder / "origins.json").write_bytes(orjson.dumps(list(map(tuple, origins))))


def _lines(words: list[str], articles: list[int], kind: str, speller: Speller) -> Iterator[str]:
    for start in range(0, len(words), _BATCH):
        folded = speller.folded("\0".join(word.replace("\0", "") for word in words[start : start + _BATCH]))
        rows = zip(bare(folded).split("\0"), folded.split("\0"), articles[start : start + _BATCH], strict=True)
        for key, spelling, number in rows:
            if key and number >= 0:
                yield f"{key}\t{kind}\t{number}\t{'' if spelling == key else spelling.strip()}"
