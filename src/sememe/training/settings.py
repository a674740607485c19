"""The settings of training. This module is light, so that the command line can show their defaults."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Word2VecSettings:
    model: Literal["skipgram", "cbow"] = "skipgram"
    dim: int = 200
    window: int = 5
    negative: int = 5
    sample: float = 1e-4
    epochs: int = 5
    learning_rate: float | None = None
    subwords: bool = False
    seed: int = 1

    @property
    def rate(self) -> float:
        """The first learning rate, which falls linearly to zero. Word2vec's own, unless one is given."""
        return self.learning_rate or (0.05 if self.model == "cbow" else 0.025)
