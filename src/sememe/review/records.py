"""What a review project holds."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from sememe.lexicon.lexicon import Meaning
from sememe.prediction.results import Prediction
from sememe.term import Term


@dataclass(frozen=True)
class ProjectSettings:
    """All that reviewing and exporting need to know of the source lexicon, which may since have moved."""

    lexicon: str
    licence: str
    credit: str
    lang: str | None  # Of the new lexicon.
    bundles: bool  # Whether a sense is several features, as in HowNet, or usually one, as in Roget.
    usas: bool
    calibrated: bool  # Whether suggestions have a confidence.
    fingerprint: str  # The model's. Vectors from two models don't compare.
    drafts: int = 1  # How often words have been drafted into the project.
    model: dict[str, Any] = field(default_factory=dict)  # Arguments of `sememe.load`; paths start at the project.


@dataclass(frozen=True)
class Example:
    before: str
    form: str
    after: str


@dataclass(frozen=True)
class Candidate:
    """A word that is to get an entry."""

    term: Term
    domain: str = ""
    frequency: float = 0.0  # In a million words.
    examples: tuple[Example, ...] = ()


@dataclass(frozen=True)
class Draft:
    id: int
    candidate: Candidate
    prediction: Prediction


class Action(StrEnum):
    ACCEPT = "accept"  # With no senses, it says that no feature fits.
    SETTLE = "settle"  # Accepts with the other reviewers' decisions in view, and so ends a dispute.
    SKIP = "skip"


@dataclass(frozen=True)
class Decision:
    id: int
    word: int
    reviewer: str
    time: str  # ISO 8601, in UTC.
    action: Action
    senses: tuple[Meaning, ...]
    proposed: tuple[str, ...]  # The features that came ticked.

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(id_ for sense in self.senses for id_ in sense.features))


class State(StrEnum):
    OPEN = "open"
    SKIPPED = "skipped"
    REVIEWED = "reviewed"
    DISPUTED = "disputed"


@dataclass(frozen=True)
class ListedWord:
    """A word of the project, as a search lists it."""

    id: int
    word: str
    pos: str
    gloss: str
    state: State
