"""The settings of mapping. This module is light, so that the command line can show their defaults."""

from dataclasses import dataclass

REFERENCE = "least-squares"
MAPS = ("canonical", "orthogonal", "piecewise", REFERENCE)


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
