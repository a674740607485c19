"""A lexicon's words placed in a space: what every predictor learns from."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import compress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

from sememe.errors import SememeError
from sememe.files.arrays import open_array
from sememe.files.storage import cached, digest
from sememe.language.pos import UNIVERSAL_TAGS
from sememe.lexicon.lexicon import Lexicon, Sense
from sememe.lexicon.polarity import SIGNS, polarity_of
from sememe.lexicon.wildcards import expanded_senses
from sememe.prediction.placing import place_entries, worth_placing
from sememe.progress import log
from sememe.space.index import Index, index_arrays
from sememe.space.protocol import Indices, Space, Vectors
from sememe.term import Term
from sememe.tuning import TUNING, Tuning

Arrays = dict[str, NDArray[Any]]
VERSION = "11"  # Raise it when any predictor's results change: every cache of theirs is keyed by it.


class Incidence(NamedTuple):
    """Which words have which features: a sparse matrix in compressed rows. SciPy's takes too long to import."""

    starts: Indices
    columns: Indices
    width: int

    def row(self, row: int) -> list[int]:
        return self.columns[self.starts[row] : self.starts[row + 1]].tolist()

    def cells(self, rows: Indices) -> tuple[Indices, Indices]:
        """For each cell of the given rows: its row's position in `rows`, and its own position in `columns`."""
        lengths, cells = self.spans(rows)
        return np.repeat(np.arange(len(rows)), lengths), cells

    def spans(self, rows: Indices) -> tuple[Indices, Indices]:
        """How many cells each of the rows has, and the positions of them all in `columns`."""
        lengths = self.starts[rows + 1] - self.starts[rows]
        cells = np.repeat(self.starts[rows + 1] - np.cumsum(lengths), lengths)
        cells += np.arange(len(cells))
        return lengths, cells

    def sums(self, vectors: NDArray[np.floating]) -> NDArray[np.floating]:
        """For each column, the sum of the vectors of the rows that have it."""
        sums = np.zeros((self.width, vectors.shape[1]), vectors.dtype)
        for row, vector in enumerate(vectors):
            sums[self.row(row)] += vector
        return sums

    def vote(self, rows: Indices, weights: NDArray[np.floating], values: Vectors | None = None) -> Vectors:
        """votes[i, f] = Σ_k weights[i, k] · M[rows[i, k], f], where the cells of M are `values`, or else 1."""
        owners, cells = self.cells(rows.ravel())
        amounts = weights.ravel()[owners] if values is None else weights.ravel()[owners] * values[cells]
        bins = owners // rows.shape[1] * self.width + self.columns[cells]
        return np.bincount(bins, amounts, len(rows) * self.width).reshape(len(rows), self.width).astype(np.float32)


class Voters(NamedTuple):
    """For each word, rows of the anchors, the parts of speech in which each counts as bits, and their weights."""

    rows: Indices
    bits: Indices
    weights: Vectors


class Anchors:
    """Row i is the word `term(i)`, with `vectors[i]` and `senses(i)`. `incidence.row(i)` has the features of them all.

    `lang` is the lexicon's main language, stated or evident.
    With `cache` off nothing is written, which suits a lexicon that is used once.
    """

    def __init__(self, lexicon: Lexicon, space: Space, cache: bool = True, tuning: Tuning = TUNING) -> None:
        self.lexicon, self.space, self.tuning = lexicon, space, tuning
        self.features = list(lexicon.features.values())
        self._key = digest(VERSION, lexicon.fingerprint, space.fingerprint) if cache else None
        self._arrays = self.remember("anchors", self._place)
        self.vectors: Vectors = self._arrays["vectors"]
        self.incidence = Incidence(self._arrays["starts"], self._arrays["columns"], len(self.features))
        # These three have a value for each cell of `incidence`.
        self.pos_bits: NDArray[np.int32] = self._arrays["pos_bits"]
        self.prominence: Vectors = self._arrays["prominence"]  # Lower for the features of later senses.
        self.polarity: Vectors = self._arrays["polarity"]  # That of the first sense with the feature: 1, 0 or -1.
        self.lang, self.words, self.langs, self._tags = orjson.loads(self._arrays["terms"].tobytes())
        self.feature_ids = lru_cache(2**15)(self._feature_ids)

    def __len__(self) -> int:
        return len(self.vectors)

    def term(self, row: int) -> Term:
        return Term(self.words[row], self.langs[row], self._tags[row])

    def senses(self, row: int) -> list[Sense]:
        """The lexicon's senses for a row's word, in their order."""
        start, end = self._arrays["sense_starts"][row : row + 2]
        senses = map(self.lexicon.senses.__getitem__, self._arrays["senses"][start:end].tolist())
        return [sense._replace(word=self.words[row], prefix=False) if sense.prefix else sense for sense in senses]

    def _feature_ids(self, row: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The ids of a row's features, and those of them that have a polarity, each with its sign."""
        ids = tuple([self.features[column].id for column in self.incidence.row(row)])
        signs = self.polarity[self.incidence.starts[row] : self.incidence.starts[row + 1]].tolist()
        return ids, tuple([id_ + "-+"[sign > 0] for id_, sign in zip(ids, signs, strict=True) if sign])

    def vote(self, voters: Voters, values: Vectors | None = None) -> Vectors:
        """Sums the voters' features by their prominence, each only in its own parts of speech and times `values`."""
        words, places = np.nonzero(voters.weights)
        owners, cells = self.incidence.cells(voters.rows[words, places])
        amounts = (
            voters.weights[words, places][owners] * self.prominence[cells] * (1 if values is None else values[cells])
        )
        amounts *= self.pos_bits[cells] & voters.bits[words, places][owners] != 0
        shape = len(voters.rows), self.incidence.width
        bins = words[owners] * shape[1] + self.incidence.columns[cells]
        return np.bincount(bins, amounts, shape[0] * shape[1]).reshape(shape).astype(np.float32)

    def row_of(self, sense: Sense) -> int | None:
        """The row that has one of the lexicon's senses. For a wildcard it is that of the commonest word."""
        if sense.prefix:
            return self._stem_rows.get(sense)
        term = Term(sense.word, sense.lang or self.space.source_lang)
        return self.row(term)

    @cached_property
    def _stem_rows(self) -> dict[Sense, int]:
        rows = np.repeat(np.arange(len(self)), np.diff(self._arrays["sense_starts"])).tolist()
        senses = map(self.lexicon.senses.__getitem__, self._arrays["senses"].tolist())
        return {sense: row for sense, row in reversed(list(zip(senses, rows, strict=True))) if sense.prefix}

    def embed(self, terms: Sequence[Term], remember: str = "") -> Vectors:
        """Places words so that they compare with the anchors. Those of other languages get their language's cue."""
        return self.space.embed(terms, cued={term.lang for term in terms} - {None, self.lang}, remember=remember)

    def row(self, term: Term) -> int | None:
        """The row of a word that is written exactly so."""
        return self._rows.get((term.word, term.lang), self._rows.get((term.word, None)))

    @cached_property
    def _rows(self) -> dict[tuple[str, str | None], int]:
        return {key: row for row, key in enumerate(zip(self.words, self.langs, strict=True))}

    @cached_property
    def index(self) -> Index:
        return Index(self.vectors, **self.remember("index", lambda: index_arrays(self.vectors)))

    def remember(self, name: str, build: Callable[[], Arrays]) -> Arrays:
        """Arrays that depend only on the lexicon, the space and `name`: built once, then memory-mapped."""
        if self._key is None:
            return build()

        def write(folder: Path) -> None:
            for stem, array in build().items():
                np.save(folder / f"{stem}.npy", array)

        folder = cached("lexicons", digest(self._key, name), write)
        try:
            return {path.stem: open_array(path) for path in folder.glob("*.npy")}
        except (ValueError, EOFError) as error:
            raise SememeError(f"The cache {folder} is damaged ({error}). Delete it, and it is made anew.") from error

    def _place(self) -> Arrays:
        by_pos = self.space.uses_pos
        entries: dict[Term, list[int]] = {}
        for number, sense in expanded_senses(self.lexicon):
            term = Term(sense.word, sense.lang or self.space.source_lang, sense.pos if by_pos else None)
            entries.setdefault(term, []).append(number)
        entries = self._in_known_languages(entries)
        stated = Counter(term.lang for term in entries).most_common(1)[0][0] or self.lexicon.language
        entries = {term: entries[term] for term in worth_placing(list(entries), self.space, stated)}
        vectors = place_entries(list(entries), self.space, stated, f"Placing the words of {self.lexicon.name}, once")
        placed = vectors.any(axis=1)
        terms = list(compress(entries, placed.flat))
        self._check_coverage(len(terms), list(entries))
        lang = Counter(term.lang for term in terms).most_common(1)[0][0]
        lang = lang or self.lexicon.language
        column = {feature.id: number for number, feature in enumerate(self.features)}
        cells = [_merged([self.lexicon.senses[number] for number in entries[term]]) for term in terms]
        bits, ranks, signs = zip(*(cell for row in cells for cell in row.values()), strict=True)
        return {
            "vectors": vectors if placed.all() else vectors[placed],
            "starts": np.cumsum([0, *map(len, cells)]),
            "columns": np.array([column[id_] for row in cells for id_ in row], np.intp),
            "pos_bits": np.array(bits, np.int32),
            "prominence": np.array(ranks, np.float32) ** -0.5,
            "polarity": np.array(signs, np.float32),
            "sense_starts": np.cumsum([0, *(len(entries[term]) for term in terms)]),
            "senses": np.array([number for term in terms for number in entries[term]], np.int32),
            "terms": np.frombuffer(orjson.dumps([lang, *list(zip(*terms, strict=True))[:3]]), np.uint8),
        }

    def _in_known_languages(self, entries: dict[Term, list[int]]) -> dict[Term, list[int]]:
        """A bilingual lexicon in a trained space: the space's source language is the one that it was made for."""
        own = {term: senses for term, senses in entries.items() if term.lang == self.space.source_lang}
        return own if own and self.space.source_lang else entries

    def _check_coverage(self, placed: int, terms: list[Term]) -> None:
        if not placed:
            raise SememeError(
                f"None of the {len(terms):,} words of {self.lexicon.name}, such as {terms[0].word!r}, is in "
                f"{self.space.name}. Choose a space that has the lexicon's language, or set --lexicon-lang."
            )
        if placed < 0.9 * len(terms):
            log.info(f"{self.space.name} has {placed:,} of the {len(terms):,} words of {self.lexicon.name}.")


def pos_bit(pos: str | None) -> int:
    """An unknown part of speech has every bit."""
    return 1 << UNIVERSAL_TAGS.index(pos) if pos in UNIVERSAL_TAGS else -1


def _merged(senses: list[Sense]) -> dict[str, tuple[int, int, int]]:
    """Each feature, with the parts of speech of the senses that have it, their best rank and the first's polarity."""
    cells: dict[str, tuple[int, int, int]] = {}
    ranks: Counter[str | None] = Counter()
    for sense in senses:
        ranks[sense.pos] += 1
        for id_ in sense.features:
            bits, rank, sign = cells.get(id_) or (0, len(senses), SIGNS[polarity_of(id_, sense.tag)])
            cells[id_] = bits | pos_bit(sense.pos), min(rank, ranks[sense.pos]), sign
    return cells
