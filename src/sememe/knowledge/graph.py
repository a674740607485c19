"""The concept graph: WordNet's synsets, which join every dictionary to every lexicon."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sememe.files.arrays import Ragged, open_array, open_numbers, open_trie
from sememe.files.storage import cached, digest
from sememe.knowledge.english import STOP_WORDS, regular_lemmas
from sememe.knowledge.senses import Synsets
from sememe.lexicon.wordnet_files import PARTS_OF_SPEECH
from sememe.tuning import TUNING

if TYPE_CHECKING:
    from scipy.sparse import csr_array

VERSION = "1"
_WEIGHT = attrgetter("weight")


class SparseRows(NamedTuple):
    """The parts of a matrix in compressed sparse row form."""

    data: NDArray[Any]
    indices: NDArray[Any]
    indptr: NDArray[Any]
    shape: tuple[int, int]

    def to_scipy(self) -> "csr_array":
        from scipy.sparse import csr_array

        return csr_array((self.data, self.indices, self.indptr), self.shape)


class EnglishSense(NamedTuple):
    """A synset that an English word can mean. `lemma` differs from the word if that is an inflected form."""

    row: int
    pos: str
    weight: float
    lemma: str


class EnglishWords:
    """WordNet's words in lower case, each with a number, and the way to them from inflected forms."""

    def __init__(self, folder: Path) -> None:
        self.numbers = open_trie(folder / "words")
        self._forms = open_trie(folder / "forms")
        self._classes = open_numbers(folder / "classes")  # A bit for each part of speech.
        self.stem, self.lemmas = lru_cache(2**17)(self._stem), lru_cache(2**10)(self._lemmas)

    def _lemmas(self, form: str) -> list[tuple[str, str]]:
        """The lemmas that a form in lower case is inflected from, each with its part of speech."""
        found = [(lemma, pos) for _, lemma, pos in (key.split("\t") for key in self._forms.keys(form + "\t"))]
        for lemma, pos in regular_lemmas(form):
            number = self.numbers.get(lemma)
            is_word = number is not None and self._classes[number] >> PARTS_OF_SPEECH.index(pos) & 1
            if is_word and all(pos != other for _, other in found):
                found.append((lemma, pos))
        return found

    def _stem(self, token: str) -> int | None:
        """The number under which a word of a gloss is compared with others. A stop word has none."""
        if token in STOP_WORDS:
            return None
        lemmas = [lemma for lemma, pos in self.lemmas(token) if len(lemma) > 2 and pos != "ADJ"]
        return self.numbers.get(lemmas[0] if lemmas else token)


class ConceptGraph:
    """Synsets by row, with their words, glosses, hypernyms and vectors."""

    def __init__(self, folder: Path) -> None:
        self.fingerprint = folder.name
        self._folder = folder
        self.words = EnglishWords(folder)
        self._texts, self._hypernyms = Ragged(folder / "texts"), Ragged(folder / "hypernyms")
        self._senses, self._weights = Ragged(folder / "senses"), Ragged(folder / "weights")
        self._pos, self._names = open_numbers(folder / "pos"), open_numbers(folder / "names")
        self._offsets, self._offset_rows = open_numbers(folder / "offsets"), open_numbers(folder / "offset-rows")
        self.signatures = Ragged(folder / "signatures")  # The stems that a gloss of each synset is likely to have.
        self.rarity = open_numbers(folder / "rarity")  # The inverse document frequency of each stem, from 0 to 1.
        self.languages = open_numbers(folder / "languages")  # How many languages have a word for each synset.
        self.senses = lru_cache(2**14)(self._senses_of)

    @staticmethod
    def compile(paths: Sequence[Path]) -> "ConceptGraph":
        """The graph of WordNet's files, which is built on first use and then kept in the cache."""

        def build(folder: Path) -> None:
            from sememe.knowledge.graph_building import build_graph

            build_graph(paths, folder)

        return ConceptGraph(cached("concepts", graph_key(paths), build))

    def __len__(self) -> int:
        return len(self._pos)

    @cached_property
    def vectors(self) -> SparseRows:
        """The concept space: a TF-IDF row of unit length for each synset."""
        data, indices, indptr, shape = (open_array(self._folder / f"vectors-{part}") for part in SparseRows._fields)
        return SparseRows(data, indices, indptr, (int(shape[0]), int(shape[1])))

    def cosines(self, meaning: Synsets, others: Sequence[Synsets]) -> NDArray[np.float32]:
        """The cosine in the concept space of one weighted set of synsets with each of the others."""
        from scipy.sparse import csr_array

        rows, shares = zip(*chain(meaning, *others), strict=True)
        starts = np.cumsum([0, len(meaning), *map(len, others)], dtype=np.int32)
        weights = csr_array((np.array(shares, "f4"), np.array(rows, "i4"), starts), (len(starts) - 1, len(self)))
        sums = weights @ self.vectors.to_scipy()
        norms = np.sqrt(sums.power(2).sum(axis=1))
        return (sums @ sums[[0]].toarray()[0] / (norms * norms[0]))[1:]

    def members(self, row: int) -> list[str]:
        """The synset's English words, the most typical first."""
        return str(self._texts[row], "utf-8").split("\t")[1:]

    def gloss(self, row: int) -> str:
        return str(self._texts[row], "utf-8").partition("\t")[0]

    def pos(self, row: int) -> str:
        """NOUN, VERB, ADJ or ADV. Names are nouns here, and `is_name` tells them apart."""
        return PARTS_OF_SPEECH[self._pos[row]]

    def hypernyms(self, row: int) -> list[int]:
        """The synsets that this one is a kind of, or an instance of."""
        return self._hypernyms[row].tolist()

    def is_name(self, row: int) -> bool:
        """Whether the synset is one person, place or thing, such as Paris."""
        return bool(self._names[row])

    def synsets(self, word: str, pos: str | None = None) -> list[tuple[int, float]]:
        """The rows that an English word or its inflected form can mean, likeliest first, with weights that sum to 1."""
        senses = self.senses(word)
        if pos:
            senses = [s for s in senses if s.pos == pos or (pos == "PROPN" and self.is_name(s.row))]
        total = sum(sense.weight for sense in senses)
        return [(sense.row, sense.weight / total) for sense in senses]

    def row_of(self, offset: str) -> int | None:
        """The row of a synset of WordNet 3.0, such as `02084071-n`."""
        number = offset_number(offset)
        place = bisect_left(self._offsets, number)
        return self._offset_rows[place] if place < len(self._offsets) and self._offsets[place] == number else None

    def _senses_of(self, word: str) -> Sequence[EnglishSense]:
        lower = word.lower()
        found = self._listed(lower, lower != word, 1.0, None)
        for lemma, pos in self.words.lemmas(lower):
            found += self._listed(lemma, lower != word, TUNING.linking.inflected, pos)
        if not found and (" " in lower or "-" in lower):
            for spelling in (lower.replace("-", " "), lower.replace(" ", "-"), lower.replace("-", "").replace(" ", "")):
                found = found or self._listed(spelling, lower != word, 1.0, None)
        found.sort(key=_WEIGHT)
        return sorted({sense.row: sense for sense in found}.values(), key=_WEIGHT, reverse=True)

    def _listed(self, lemma: str, has_capital: bool, factor: float, pos: str | None) -> list[EnglishSense]:
        if (number := self.words.numbers.get(lemma)) is None:
            return []
        found = []
        for row, weight in zip(self._senses[number], self._weights[number], strict=True):
            if pos in (None, own := PARTS_OF_SPEECH[self._pos[row]]):
                # The sign of a stored weight tells whether WordNet spells the word with a capital.
                case = 1.0 if (weight < 0) == has_capital else TUNING.linking.other_case[has_capital]
                found.append(EnglishSense(row, own, abs(weight) * factor * case, lemma))
        return found


def graph_key(paths: Sequence[Path]) -> str:
    return digest(VERSION, repr(TUNING.concepts), *(f"{path.name} {path.stat().st_size}" for path in paths))


def offset_number(offset: str) -> int:
    return int(offset[:8]) * 4 + "nvar".index(offset[9].replace("s", "a"))
