"""The settings of training. This module is light, so that the command line can show their defaults."""

from dataclasses import dataclass
from typing import Literal

JOINT_METHODS = ("bilex", "clsp-wr", "clsp-se")
REFERENCE = "least-squares"
MAPS = ("canonical", "orthogonal", "piecewise", REFERENCE)
MIN_COUNT = 5
# The least and the most that each number may be, in commands and in Python. A whole least means a whole number.
RANGES: dict[str, tuple[float, float | None]] = {
    **dict.fromkeys(("epochs", "min_count", "shared_sememes", "commonest", "match_words"), (1, None)),
    **dict.fromkeys(("rounds", "held_out", "seed_floor"), (0, None)),
    **dict.fromkeys(("seed_weight", "match_weight", "sememe_weight", "centroid_pull"), (0.0, None)),
    **dict.fromkeys(("sample", "warm_up"), (0.0, 1.0)),
    "dim": (1, 4096),
    "window": (1, 1000),
    "negative": (1, 100),
    "learning_rate": (1e-9, 1.0),
    "epsilon": (-1.0, 1.0),
    "seed": (0, 2**32 - 1),
    "threads": (1, 1024),
    "pieces": (1, 256),
    "max_words": (2, None),
}


@dataclass(frozen=True)
class Word2VecSettings:
    """The settings of one language's word vectors, named as in word2vec."""

    model: Literal["skipgram", "cbow"] = "skipgram"
    dim: int = 200
    window: int = 5
    negative: int = 5
    sample: float = 1e-4
    epochs: int = 5
    learning_rate: float | None = None
    subwords: bool = False
    seed: int = 1
    decay_power: int = 1  # The rate falls as 1 − tᵖ, while t goes from 0 to 1.
    reuse_negatives: bool = False  # It is quicker, and lines two languages up a little less well.

    @property
    def rate(self) -> float:
        """The first learning rate, which falls to zero. Word2vec's own, unless one is given."""
        return self.learning_rate or (0.05 if self.model == "cbow" else 0.025)

    def rate_at(self, epochs_done: float) -> float:
        return self.rate * (1 - (epochs_done / self.epochs) ** self.decay_power)


@dataclass(frozen=True)
class JointSettings:
    """The terms that join two languages. docs/clsp.md gives their formulas and their schedule."""

    output_share: float = 0.0  # A word's vector is u + output_share × v.
    warm_up: float = 0.25  # The share of training before the spaces are rotated together and the terms begin.
    seed_weight: float = 0.01  # λs
    match_weight: float = 1000.0  # λm
    epsilon: float = 0.3  # A word with no cosine above this is matched to the empty word.
    mutual: bool = True  # Match only the words that choose each other by CSLS.
    match_words: int = 15_000  # The commonest words of each language take part in matching.
    sememe_weight: float = 10.0
    shared_sememes: int = 2  # Words with this many in common are synonyms.
    refine: bool = True  # End with a linear map that keeps the directions which the languages share.
    centroid_pull: float = 0.6  # How far clsp-se finally moves a source word toward the words of its sememes.


@dataclass(frozen=True)
class MappingSettings:
    """How one language's vectors are mapped onto another's, and how the map is tested."""

    map: str = "canonical"
    rounds: int = 3  # Of self-learning, for the canonical and orthogonal maps.
    commonest: int = 10_000  # The words of each language that self-learning pairs.
    pieces: int = 8
    seed_floor: int | None = None  # The count that each word of a seed pair needs; by default, the paper's rate.
    held_out: int = 500  # Source words, but at most a fifth of them.
    compare: bool = False  # Whether to test every map, and not only the chosen one and the reference.
    seed: int = 1


@dataclass(frozen=True)
class Preset:
    """A whole set of settings for joint training, such as those of the paper."""

    word2vec: Word2VecSettings
    joint: JointSettings
    min_count: int
    seed_floor: int = 0  # The count that each word of a seed pair needs.


# A few epochs learn more if the rate stays high for longer.
EMBED_WORD2VEC = Word2VecSettings(decay_power=2, reuse_negatives=True)
MAPPED_WORD2VEC = Word2VecSettings(model="cbow", dim=300, epochs=10)

PRESETS = {
    "default": Preset(Word2VecSettings(epochs=10, learning_rate=0.05, subwords=True), JointSettings(), MIN_COUNT),
    "paper": Preset(
        Word2VecSettings(sample=1e-5, epochs=30, learning_rate=0.025),
        JointSettings(
            output_share=1.0,
            warm_up=0.0,
            seed_weight=0.01,
            match_weight=1000.0,
            epsilon=0.5,
            mutual=False,
            match_words=50_000,
            sememe_weight=1.0,
            refine=False,
            centroid_pull=0.0,
        ),
        min_count=50,
    ),
}
