"""Dictionaries turned toward a lexicon and chained: Hungarian to English to Chinese."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path

import orjson

from sememe.errors import SememeError
from sememe.files.storage import cached, digest
from sememe.language.detection import detect, is_surely_not
from sememe.language.language import Language
from sememe.lexicon.dictionary import read_dictionary
from sememe.progress import log

VERSION = "2"
MOST_TRANSLATIONS = 24
Column = dict[str, str]  # A word in lower case, and its translations with tabs between them.


class Link:
    """One direction of a dictionary. Its words are of the language `lang`, where that is evident."""

    def __init__(self, folder: Path, side: int, name: Path) -> None:
        self._path, self.name = folder / f"{side}.json", name
        self.lang: str | None = orjson.loads((folder / "languages.json").read_bytes())[side]

    @cached_property
    def words(self) -> Column:
        return orjson.loads(self._path.read_bytes())

    def translate(self, word: str) -> list[str]:
        found = self.words.get(word.lower())
        return found.split("\t") if found else []


class Translations:
    """Columns name no language, so the one that shares more words with the lexicon is taken to lead to it.

    A dictionary that shares more with another's far column leads there instead.
    """

    def __init__(self, paths: Sequence[Path], lexicon_words: Collection[str]) -> None:
        folders = {_indexed(path): path for path in paths}
        self.fingerprint = digest(*sorted(folder.name for folder in folders))
        self._onward: dict[Link, Link | None] = {}
        waiting = [(Link(folder, 0, path), Link(folder, 1, path)) for folder, path in sorted(folders.items())]
        ends: dict[Link | None, Collection[str]] = {None: lexicon_words}
        while waiting:
            options = [(pair, side, end) for pair in waiting for side in (0, 1) for end in ends]
            shares = [_shared(pair[side].words, ends[end]) * (2 if end is None else 1) for pair, side, end in options]
            pair, side, end = options[shares.index(max(shares))]
            if not max(shares):
                raise SememeError(
                    f"No word in {pair[0].name} is in the lexicon or in another dictionary. Give a dictionary into the "
                    "lexicon's language, or several that chain to it."
                )
            waiting.remove(pair)
            link = pair[1 - side]
            self._onward[link], ends[link] = end, link.words
        self._entrances = cache(self._links_from)

    def of(self, word: str, lang: str | None) -> list[tuple[str, list[str]]]:
        """Each translation of a word, with the words that the rest of the chain gives for it."""
        found = [(link, translation) for link in self._entrances(lang) for translation in link.translate(word)]
        return [(translation, self._follow(translation, link)) for link, translation in found]

    def pairs(self) -> Iterator[tuple[str, str | None, str]]:
        """Every word and its evident language, with each word that its chain ends in."""
        for link in self._onward:
            for word in link.words:
                yield from ((word, link.lang, end) for step in link.translate(word) for end in self._follow(step, link))

    def _follow(self, word: str, link: Link) -> list[str]:
        words = [word]
        while onward := self._onward[link]:
            words, link = [w for each in words[:MOST_TRANSLATIONS] for w in onward.translate(each)], onward
        return words

    def _links_from(self, lang: str | None) -> list[Link]:
        """Hungarian `fog` must not be looked up among English words."""
        links = list(self._onward)
        if lang is None:
            return links
        if Language.of(lang).has_frequencies:
            fitting = [link for link in links if not is_surely_not(list(link.words), link.lang, lang)]
        else:
            fitting = [link for link in links if link not in self._onward.values() and link.lang != "en"]
        if not fitting:
            log.warning("No dictionary leads from %s words to the lexicon, so none is used for them.", lang)
        return fitting


def _shared(first: Collection[str], second: Collection[str]) -> float:
    small, large = sorted((first, second), key=len)
    return sum(word in large for word in small) / len(small)


def _indexed(path: Path) -> Path:
    """Parsing takes a second or two, so each file is parsed once."""

    def index(folder: Path) -> None:
        dictionary = read_dictionary(path)
        languages = []
        for side, pairs in enumerate((dictionary.pairs, dictionary.swapped().pairs)):
            column: dict[str, list[str]] = {}
            for word, translation in pairs:
                column.setdefault(word.lower(), []).append(translation)
            joined = {word: "\t".join(translations[:MOST_TRANSLATIONS]) for word, translations in column.items()}
            (folder / f"{side}.json").write_bytes(orjson.dumps(joined))
            languages.append(detect(list(column)))
        (folder / "languages.json").write_bytes(orjson.dumps(languages))

    if not path.is_file():
        raise SememeError(f"The dictionary {path} is not a file. Give the path of one with a word pair on each line.")
    return cached("dictionaries", digest(VERSION, path.suffix, path.read_bytes()), index)
