"""Trains one language's word vectors on an encoded corpus."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from sememe.files.storage import digest
from sememe.parallel import cores
from sememe.space.protocol import Vectors
from sememe.training.checkpoint import Advance, Arrays, run_steps
from sememe.training.corpus import TrainingCorpus
from sememe.training.kernels import Parameters, input_vectors, train_windows, workspace
from sememe.training.sampling import NOISE_POWER, alias_table, draw_windows, keep_thresholds
from sememe.training.settings import Word2VecSettings
from sememe.training.simd import padded_zeros
from sememe.training.subwords import composition

Job = Callable[[], int]

CHUNK = 2**16  # Ids in one job: some hundredths of a second, so that Ctrl-C is prompt.
FEWEST_CHUNKS = 20  # An epoch of a small corpus is still cut up, so that the learning rate falls smoothly.
SMALLEST_CHUNK = 500
CHUNKS_A_STEP = 512  # A checkpoint can only be made between steps.


class Word2Vec:
    """One language's input and output vectors, and the jobs that train them. Each job has its own fixed seed.

    A job's random numbers depend only on the seed and on its place in the run, so a resumed run draws the same ones.
    Models that share a seed differ by their `stream`.
    """

    def __init__(self, corpus: TrainingCorpus, settings: Word2VecSettings, stream: int = 0) -> None:
        self.corpus, self.settings = corpus, settings
        self.chunks = max(-(-corpus.length // CHUNK), min(FEWEST_CHUNKS, corpus.length // SMALLEST_CHUNK))
        self._seed = (settings.seed, stream)
        self._keep = keep_thresholds(corpus.counts, settings.sample)
        self._noise = alias_table(corpus.counts**NOISE_POWER)
        starts, pieces = composition(corpus.words, settings.subwords)
        inputs = padded_zeros(int(pieces.max()) + 1, settings.dim)
        np.random.default_rng(self._seed).random(dtype=np.float32, out=inputs)
        inputs -= 0.5
        inputs *= 2 / settings.dim
        inputs[:, settings.dim :] = 0
        self.parameters = Parameters(inputs, padded_zeros(len(corpus.words), settings.dim), starts, pieces)

    @property
    def key(self) -> str:
        """A digest of the corpus and the settings, which tells whether a checkpoint belongs to this run."""
        return digest(self.corpus.fingerprint, repr(self.settings))

    @property
    def state(self) -> Arrays:
        return {"inputs": self.parameters.inputs, "outputs": self.parameters.outputs}

    def jobs(self, epoch: int, part: int, parts: int) -> list[Job]:
        """Cuts an epoch into `parts`, and returns the jobs of one part. Each job trains on a chunk of the corpus.

        The chunks are shuffled, so that in a corpus sorted by topic the last topic does not weigh most.
        """
        random = np.random.default_rng((*self._seed, epoch + 1))
        order, states = random.permutation(self.chunks), random.integers(2**64, size=self.chunks, dtype=np.uint64)
        return [
            partial(self._train, int(order[place]), self.settings.rate_at(epoch + place / self.chunks), states[place])
            for place in range(part * self.chunks // parts, (part + 1) * self.chunks // parts)
        ]

    def vectors(self, output_share: float = 0.0, rows: int | None = None) -> Vectors:
        """Returns input vector + output_share × output vector for every word, or for the `rows` commonest."""
        outputs = self.parameters.outputs[:rows]
        vectors = input_vectors(self.parameters, len(outputs))
        if output_share:
            vectors += np.float32(output_share) * outputs
        return np.ascontiguousarray(vectors[:, : self.settings.dim])

    def _train(self, chunk: int, rate: float, state: np.uint64) -> int:
        """Trains on one chunk of the corpus, and returns how many tokens it has."""
        settings, length = self.settings, self.corpus.length
        ids = self.corpus.read(chunk * length // self.chunks, (chunk + 1) * length // self.chunks)
        sampling = settings.window, settings.negative, settings.reuse_negatives
        windows = draw_windows(ids, self._keep, self._noise, *sampling, state)
        scratch = workspace(settings.window, settings.dim)
        train_windows(self.parameters, windows, settings.window, settings.model == "cbow", rate, *scratch)
        return int(np.count_nonzero(ids >= 0))


def run_jobs(jobs: Iterable[Job], threads: int | None, advance: Advance) -> None:
    """Runs jobs in order on `threads` threads, or on all cores, and reports the words that each has read."""
    with ThreadPoolExecutor(threads or cores()) as pool:
        for words in pool.map(lambda job: job(), jobs):
            advance(words)


def train_vectors(
    corpus: TrainingCorpus, settings: Word2VecSettings, *, threads: int | None = None, folder: Path | None = None
) -> Vectors:
    """Trains word2vec, and returns a vector for each of `corpus.words`.

    With one thread, the same seed gives the same result. If `folder` is given, checkpoints are kept there, and an
    interrupted run resumes from them.
    """
    model = Word2Vec(corpus, settings)
    parts = -(-model.chunks // CHUNKS_A_STEP)

    def step(number: int, advance: Advance) -> None:
        run_jobs(model.jobs(*divmod(number, parts), parts), threads, advance)

    words = settings.epochs * corpus.tokens
    run_steps(step, settings.epochs * parts, model.state, words=words, folder=folder, key=model.key)
    return model.vectors()
