"""What a word's first and last letters say of its part of speech, as learned from the language's dictionaries."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import orjson
from numpy.typing import NDArray

from sememe.files.storage import cached, digest
from sememe.knowledge.index import DictionaryIndex
from sememe.knowledge.lookup import listed
from sememe.knowledge.spelling import bare

VERSION = "1"
OPEN_CLASSES = ("NOUN", "VERB", "ADJ", "ADV")
WORDS = 12_000  # That are counted.
LONGEST_ENDING, LONGEST_BEGINNING = 5, 3
SMOOTHING = 4  # Words that are added to an affix's counts, spread as those of the next shorter affix are.


class AffixClasses:
    """The counts are made on first use, and then kept in the cache."""

    def __init__(self, index: DictionaryIndex) -> None:
        def build(folder: Path) -> None:
            (folder / "counts.json").write_bytes(orjson.dumps(_count(index)))

        folder = cached("affix-classes", digest(VERSION, index.folder.name), build)
        self._speller = index.speller
        self._counts: dict[str, list[float]] = orjson.loads((folder / "counts.json").read_bytes())
        overall = np.add(self._counts.get("", [0] * len(OPEN_CLASSES)), 1.0)
        self._overall = overall / overall.sum()
        self._shares = lru_cache(2**14)(self._shares_given)

    def ratios(self, words: Sequence[str]) -> NDArray[np.float64]:
        """For each word and each of `OPEN_CLASSES`, how much likelier the class is for words that end and begin so."""
        keys = (bare(self._speller.folded(word)) for word in words)
        ratios = np.array([list(map(self._shares, _longest_affixes(key))) for key in keys]) / self._overall
        return ratios[:, 0] * ratios[:, 1] ** 0.5  # In a short word the two overlap.

    def _shares_given(self, affix: str) -> list[float]:
        """The classes' shares among the words that have the affix, drawn toward those of the next shorter one."""
        if affix == "-":
            return self._overall.tolist()
        shorter = self._shares(_shorter(affix))
        counts = self._counts.get(affix, [0] * len(shorter))
        total = sum(counts) + SMOOTHING
        return [(count + SMOOTHING * share) / total for count, share in zip(counts, shorter, strict=True)]


def _longest_affixes(key: str) -> tuple[str, str]:
    """The ending and the beginning, such as `-ness` and `kin-`."""
    return "-" + key[1:][-LONGEST_ENDING:], key[:-2][:LONGEST_BEGINNING] + "-"


def _shorter(affix: str) -> str:
    return "-" + affix[2:] if affix[0] == "-" else affix[:-2] + "-"


def _count(index: DictionaryIndex) -> dict[str, list[float]]:
    counts: dict[str, list[float]] = defaultdict(lambda: [0.0] * len(OPEN_CLASSES))
    for key, articles in _examples(index):
        classes = {pos for number in articles for _, pos, _ in index.article(number).definitions}
        if columns := [column for column, pos in enumerate(OPEN_CLASSES) if pos in classes]:
            affixes = [""]
            for affix in _longest_affixes(key):
                while affix != "-":
                    affixes.append(affix)
                    affix = _shorter(affix)
            for affix in affixes:
                for column in columns:
                    counts[affix][column] += round(len(columns) ** -2, 2)  # A word of one class tells most.
    return {affix: row for affix, row in counts.items() if sum(row) > 1}


def _examples(index: DictionaryIndex) -> Iterator[tuple[str, list[int]]]:
    """Words with their articles: common ones, or for want of a frequency list any headwords and forms."""
    language = index.speller.language
    for word in language.common_keys(2 * WORDS)[300::2]:
        hits = listed(index, word) or listed(index, language.lemma(word))
        yield bare(index.speller.folded(word)), [hit.article for hit in hits]
    if not language.has_frequencies:
        yield from ((key, [article]) for key, article in index.sample_forms(WORDS // 2))
        for number in range(0, len(index), 1 + 2 * len(index) // WORDS):
            if " " not in (word := index.article(number).headword):
                yield bare(index.speller.folded(word)), [number]
