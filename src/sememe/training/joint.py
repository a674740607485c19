"""CLSP's joint objective on an explicit schedule.

An epoch is cut into turns. In each, skip-gram reads a share of both corpora on all threads; then the sememe,
matching and seed terms take their steps, on one thread. So a term's weight is a setting, not a race.
"""

from pathlib import Path

import numpy as np
from scipy import sparse

from sememe.files.storage import digest
from sememe.space.protocol import Indices, Vectors
from sememe.training.checkpoint import Advance, Arrays, run_steps
from sememe.training.corpus import TrainingCorpus
from sememe.training.mapping import procrustes, standardise
from sememe.training.matching import EMPTY, match
from sememe.training.settings import JointSettings, Word2VecSettings
from sememe.training.simd import padded_zeros
from sememe.training.terms import Sememes, fit_sememes, pull_pairs
from sememe.training.word2vec import Word2Vec, run_jobs

TURNS = 20  # In an epoch.
SEED_VISITS = 500  # The seed term counts this many times in a turn. Once would be far too weak to align anything.
E_STEPS = 8  # In a whole run.
SEMEME_NEGATIVES = 7  # For each word: 0.5% of HowNet's sememes.
SEMEME_RATE = 0.1
MEETING_RATE = 0.25  # A step of this rate brings a pair to its midpoint.


class JointModel:
    """Trains the word vectors of two languages together, so that translations come to lie close.

    `seeds` has a (source row, target row) pair in each row. With `matrix`, of shape (source words, sememes), it also
    learns from the lexicon, which makes it CLSP-SE.
    """

    def __init__(
        self,
        corpora: tuple[TrainingCorpus, TrainingCorpus],
        seeds: Indices,
        matrix: sparse.csr_array | None,
        word2vec: Word2VecSettings,
        settings: JointSettings,
    ) -> None:
        self.sides = self.source, self.target = Word2Vec(corpora[0], word2vec, 0), Word2Vec(corpora[1], word2vec, 1)
        self.seeds, self.matrix, self.word2vec, self.settings = seeds, matrix, word2vec, settings
        self.matches = [np.full(min(settings.match_words, len(corpus.words)), EMPTY) for corpus in corpora]
        words, sememes = (0, 0) if matrix is None else matrix.shape
        zeros = [np.zeros(size, np.float32) for size in (sememes, words)]
        self.sememes = Sememes(padded_zeros(sememes, word2vec.dim), *zeros, *(row + 1 for row in zeros))
        self.turns = word2vec.epochs * TURNS
        self._first_joint = int(settings.warm_up * self.turns)
        self._e_steps = set(np.linspace(self._first_joint, self.turns, E_STEPS + 1, endpoint=False)[1:].astype(int))

    def train(self, threads: int | None = None, folder: Path | None = None) -> None:
        cells = b"" if self.matrix is None else np.array(self.matrix.nonzero()).tobytes()
        key = digest(self.source.key, self.target.key, repr(self.settings), self.seeds.tobytes(), cells)
        words = self.word2vec.epochs * sum(side.corpus.tokens for side in self.sides)
        run_steps(
            lambda turn, advance: self.take_turn(turn, threads, advance),
            self.turns,
            self._state(),
            words=words,
            folder=folder,
            key=key,
        )

    def take_turn(self, turn: int, threads: int | None, advance: Advance) -> None:
        epoch, part = divmod(turn, TURNS)
        run_jobs([job for side in self.sides for job in side.jobs(epoch, part, TURNS)], threads, advance)
        if turn < self._first_joint:
            return
        if turn == self._first_joint > 0:
            self._rotate_source()
        rate = self.word2vec.rate_at(turn / TURNS)
        if self.matrix is not None:
            self._fit_sememes(self.matrix, rate, np.random.default_rng((self.word2vec.seed, 2, turn)))
        if turn in self._e_steps and self.settings.match_weight:
            self._match()
        pairs, frequencies = self.matched_pairs()
        self._pull(pairs, rate * self.settings.match_weight * frequencies)
        self._pull(self.seeds, np.full(len(self.seeds), rate * self.settings.seed_weight * SEED_VISITS))

    def vectors(self, rows: int | None = None) -> list[Vectors]:
        """Each language's word vectors, or those of its commonest words."""
        return [side.vectors(self.settings.output_share, rows) for side in self.sides]

    def matched_pairs(self) -> tuple[Indices, Vectors]:
        """The (source, target) pairs of both directions, each with the relative frequency of the word that chose."""
        pairs, frequencies = [], []
        for side, matches, order in zip(self.sides, self.matches, (1, -1), strict=True):
            rows = np.flatnonzero(matches != EMPTY)
            pairs.append(np.column_stack([rows, matches[rows]][::order]))
            frequencies.append(side.corpus.counts[rows] / side.corpus.tokens)
        return np.vstack(pairs), np.concatenate(frequencies)

    def _rotate_source(self) -> None:
        """Skip-gram's loss is the same in any rotation, so the source takes the one that fits the seeds best."""
        x, z = (standardise(vectors[rows]) for vectors, rows in zip(self.vectors(), self.seeds.T, strict=True))
        rotation, dim = procrustes(x, z)[0], self.word2vec.dim
        for matrix in (self.source.parameters.inputs, self.source.parameters.outputs):
            matrix[:, :dim] = matrix[:, :dim] @ rotation

    def _match(self) -> None:
        source, target = self.vectors(self.settings.match_words)
        found = match(source, target, self.seeds, self.settings.epsilon, self.settings.mutual)
        self.matches[0][:], self.matches[1][:] = found

    def _pull(self, pairs: Indices, rates: Vectors) -> None:
        """Rates are capped so that no word overshoots the words it is paired with, however many they are."""
        partners = np.maximum(*(np.bincount(rows)[rows] for rows in pairs.T))
        capped = np.minimum(rates, MEETING_RATE / partners).astype(np.float32)
        pull_pairs(self.source.parameters, self.target.parameters, np.ascontiguousarray(pairs), capped)

    def _fit_sememes(self, matrix: sparse.csr_array, rate: float, random: np.random.Generator) -> None:
        fit_sememes(
            self.source.parameters,
            self.sememes,
            random.permutation(np.flatnonzero(np.diff(matrix.indptr))),
            matrix.indptr.astype(np.int64),
            matrix.indices.astype(np.int32),
            SEMEME_NEGATIVES,
            float(self.settings.output_share),
            rate * self.settings.sememe_weight,
            SEMEME_RATE,
            random.integers(2**64, dtype=np.uint64),
        )

    def _state(self) -> Arrays:
        state = {f"sememe_{name}": array for name, array in self.sememes._asdict().items()}
        for role, side, matches in zip(("source", "target"), self.sides, self.matches, strict=True):
            state |= {f"{role}_{name}": array for name, array in {**side.state, "matches": matches}.items()}
        return state
