"""The user's own dictionaries, in either column order and chained: Hungarian to German to English."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import orjson

from sememe.errors import SememeError
from sememe.files.storage import cached, digest, file_digest
from sememe.knowledge.articles import Contents
from sememe.knowledge.dsl import inverted, is_dsl, read_dsl
from sememe.knowledge.glosses import parse_gloss
from sememe.knowledge.index import VERSION, ArticleSource, DictionaryIndex
from sememe.knowledge.stardict import is_stardict, read_stardict, stardict_files
from sememe.knowledge.word_lists import from_pairs
from sememe.language.frequencies import LISTED, zipfs_in_all_lists
from sememe.language.language import Language

SAMPLE = 400  # Words of each column, from which its language is judged.
ENGLISH = 0.7  # A column is English if this share of its words is, and the other has fewer.


class Column(NamedTuple):
    """One side of a dictionary. `lang` is None where the words do not show it."""

    lang: str | None
    sample: list[str]


class Direction:
    """A dictionary read from one of its two sides."""

    def __init__(self, dictionary: "OwnDictionary", side: int) -> None:
        self.dictionary, self._side = dictionary, side
        self.source, self.target = dictionary.columns[side], dictionary.columns[1 - side]
        self.index = cache(self._index)
        self.fits = cache(self._fits)

    def _index(self, lang: str | None) -> DictionaryIndex:
        """The articles, with their headwords spelled by the rules of `lang`."""
        origin = ArticleSource(self.dictionary.path.name, "glosses")
        key = f"{self.dictionary.key} {origin.name} {self._side}"
        return DictionaryIndex.compile(key, lang, lambda: [(origin, self.dictionary.read()[self._side])])

    def _fits(self, lang: str | None) -> bool:
        """Whether words of `lang` may be looked up on this side. Hungarian `fog` must not be among English words."""
        from sememe.language.detection import is_surely_not

        if lang is None or lang == self.source.lang:
            return True
        if lang in ("en", self.target.lang) or self.source.lang == "en":
            return False
        return not is_surely_not(self.source.sample, self.source.lang, lang)


class OwnDictionary:
    """A StarDict or DSL dictionary, or a file of word pairs."""

    def __init__(self, path: Path) -> None:
        if not path.exists():
            raise SememeError(
                f"The dictionary {path} does not exist. Give a file of word pairs, a StarDict or a DSL file."
            )
        self.path = path
        files = stardict_files(path) if is_stardict(path) else [path]
        self.key = digest(VERSION, "".join(path.suffixes), *map(_content_hash, files))
        self.read = cache(self._read)
        stored = cached("knowledge", self.key, self._describe) / "columns.json"
        self.columns = [Column(*column) for column in orjson.loads(stored.read_bytes())]
        self.directions = [Direction(self, 0), Direction(self, 1)]

    def _read(self) -> tuple[Contents, Contents]:
        if is_stardict(self.path) or is_dsl(self.path):
            contents = read_dsl(self.path) if is_dsl(self.path) else read_stardict(self.path)
            if not any(article.definitions for article in contents.articles):
                raise SememeError(f"{self.path} has no headword with a meaning. Check that it is a dictionary.")
            return contents, inverted(contents)
        from sememe.lexicon.dictionary import read_dictionary

        pairs = read_dictionary(self.path)
        return from_pairs(pairs.pairs), from_pairs(pairs.swapped().pairs)

    def _describe(self, folder: Path) -> None:
        from sememe.language.detection import detect

        articles = [article for article in self.read()[0].articles if article.definitions]
        articles = articles[:: max(1, len(articles) // SAMPLE)]
        glosses = [phrase for article in articles for phrase in parse_gloss(article.definitions[0].text).phrases[:1]]
        samples = [[article.headword for article in articles], glosses]
        shares = list(map(_english_share, samples))
        columns = []
        for sample, share, other in zip(samples, shares, shares[::-1], strict=True):
            lang = "en" if share >= ENGLISH and share > other else detect(sample)
            columns.append((None if lang == "en" and share < other else lang, sample))
        (folder / "columns.json").write_bytes(orjson.dumps(columns))


def directions_of(paths: Iterable[Path]) -> list[Direction]:
    dictionaries = {dictionary.key: dictionary for dictionary in map(OwnDictionary, paths)}
    return [direction for dictionary in dictionaries.values() for direction in dictionary.directions]


def _english_share(sample: Sequence[str]) -> float:
    english = Language.of("en")
    words = [word for phrase in sample for word in phrase.split()]
    # English text has stray foreign words, which must not count where they are much commoner in their own language.
    zipfs = zipfs_in_all_lists(words)
    is_foreign = zipfs.max(axis=1) > np.maximum(zipfs[:, LISTED.index("en")], 3) + 1.5
    shares = [
        english.frequency(word, rare=True) if word.isascii() and not foreign else 0
        for word, foreign in zip(words, is_foreign, strict=True)
    ]
    # Of two columns whose words English all has, the one with the commoner words is the English one.
    return sum((share > 1e-7) + 0.01 * (share > 1e-5) for share in shares) / max(1, len(words))


def _content_hash(path: Path) -> bytes:
    try:
        return file_digest(path)
    except OSError as error:
        raise SememeError(f"Cannot read {path}: {error.strerror}. Give the path of a readable file.") from None
