"""Trains one language's word vectors on an encoded corpus."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from sememe.errors import SememeError
from sememe.progress import progress
from sememe.space.protocol import Vectors
from sememe.text.corpus import Corpus
from sememe.training.kernels import train_windows, workspace
from sememe.training.sampling import NOISE_POWER, alias_table, draw_windows, keep_thresholds
from sememe.training.settings import Word2VecSettings
from sememe.training.simd import padded_zeros
from sememe.training.subwords import composition

Job = Callable[[], int]

CHUNK = 2**16  # Ids in one job: some hundredths of a second, so that Ctrl-C is prompt.
MIN_CHUNKS = 16  # An epoch of a small corpus is still cut up, so that the learning rate falls smoothly.


class Word2Vec:
    """Input and output vectors, and the jobs that train them. A job's randomness depends only on its place."""

    def __init__(self, corpus: Corpus, settings: Word2VecSettings, stream: int = 0) -> None:
        self.corpus, self.settings = corpus, settings
        self._seed = (settings.seed, stream)
        self._keep = keep_thresholds(corpus.counts, settings.sample)
        self._noise = alias_table(corpus.counts**NOISE_POWER)
        self.composition = composition(corpus.words, settings.subwords)
        self._pieces = self.composition.indptr.astype(np.int64), self.composition.indices.astype(np.int32)
        self.inputs = padded_zeros(self.composition.shape[1], settings.dim)
        self.outputs = padded_zeros(len(corpus.words), settings.dim)
        uniform = np.random.default_rng(self._seed).random((len(self.inputs), settings.dim), np.float32)
        self.inputs[:, : settings.dim] = (2 * uniform - 1) / settings.dim

    def jobs(self, epoch: int) -> list[Job]:
        """An epoch's work. The chunks are shuffled, so that a corpus sorted by topic does not end on one."""
        length = self.corpus.length
        chunks = max(-(-length // CHUNK), min(MIN_CHUNKS, length // 1000), 1)
        random = np.random.default_rng((*self._seed, epoch + 1))
        states = random.integers(2**64, size=chunks, dtype=np.uint64)
        return [
            partial(
                self._train_chunk,
                chunk * length // chunks,
                (chunk + 1) * length // chunks,
                self.settings.rate * (1 - (epoch + turn / chunks) / self.settings.epochs),
                states[turn],
            )
            for turn, chunk in enumerate(random.permutation(chunks).tolist())
        ]

    def vectors(self) -> Vectors:
        """The words' input vectors."""
        return (self.composition @ self.inputs)[:, : self.settings.dim]

    def _train_chunk(self, start: int, stop: int, rate: float, state: np.uint64) -> int:
        settings = self.settings
        ids = self.corpus.read(start, stop)
        windows = draw_windows(ids, self._keep, self._noise, settings.window, settings.negative, state)
        scratch = workspace(settings.window, settings.dim)
        cbow = settings.model == "cbow"
        train_windows(self.inputs, self.outputs, *self._pieces, windows, settings.window, cbow, rate, *scratch)
        return int(np.count_nonzero(ids >= 0))


def run_jobs(jobs: Iterable[Job], threads: int | None, advance: Callable[[int], object]) -> None:
    """Runs jobs in order on `threads` threads, or on all cores, and reports the words that each has read."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with ThreadPoolExecutor(threads or cores) as pool:
        for words in pool.map(lambda job: job(), jobs):
            advance(words)


def train_vectors(corpus: Corpus, settings: Word2VecSettings, *, threads: int | None = None) -> Vectors:
    """A row for each of `corpus.words`. With one thread, the seed fixes the result."""
    model = Word2Vec(corpus, settings)
    with progress("Training", total=settings.epochs * corpus.tokens) as bar:
        for epoch in range(settings.epochs):
            run_jobs(model.jobs(epoch), threads, bar.update)
    vectors = model.vectors()
    if not np.isfinite(vectors).all():
        raise SememeError(f"Training diverged at the learning rate {settings.rate}. Lower --learning-rate.")
    return vectors
