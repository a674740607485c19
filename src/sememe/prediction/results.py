"""What a prediction is. The field names are the keys of the JSON output."""

from dataclasses import dataclass


@dataclass(slots=True)
class ScoredFeature:
    id: str
    label: str
    score: float
    confidence: float | None  # A probability, or None from a method that has none.


@dataclass(slots=True)
class Evidence:
    """A lexicon word behind a prediction, and the ids of its features."""

    word: str
    lang: str | None
    similarity: float
    features: tuple[str, ...]


@dataclass(slots=True)
class PredictedSense:
    """Features that belong to one meaning of the word."""

    features: tuple[ScoredFeature, ...]
    evidence: tuple[Evidence, ...]
    weight: float  # Its share of the evidence.


@dataclass(slots=True)
class Prediction:
    word: str  # The input, verbatim.
    features: tuple[ScoredFeature, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    listed: bool = False  # Whether the features are the lexicon's own for this word.
    reason: str | None = None  # Why there are no features, or why those asked for by number are all unlikely.
    senses: tuple[PredictedSense, ...] | None = None  # Only when asked for.


@dataclass(slots=True)
class Match:
    """A word that has the features asked for. Its score and confidence are those of the weakest of them."""

    word: str
    score: float
    confidence: float | None
    listed: bool
