"""What a prediction is. The field names are the keys of the JSON output."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, Self

from sememe.lexicon.lexicon import Feature, Meaning, Sense
from sememe.lexicon.polarity import polar_label, polarity_of, poles_of
from sememe.tuning import TUNING, SenseTuning

UNCALIBRATED = 0.5  # Where there is no confidence, a likely feature scores at least this share of the best one.
_poles_of = lru_cache(2**14)(poles_of)  # A lexicon has few distinct tags, and a word dozens of items of evidence.


@dataclass(slots=True)
class ScoredFeature:
    """A feature with the strength of the evidence for it."""

    id: str
    label: str
    score: float
    confidence: float | None  # A probability, or None from a method that has none.
    polarity: str | None = None  # `+` or `-`, for a USAS feature that has poles. The label agrees with it.


@dataclass(slots=True)
class Evidence:
    """A lexicon word behind a prediction, and the ids of its features."""

    word: str
    lang: str | None
    similarity: float
    features: tuple[str, ...]
    gloss: str | None = None  # The dictionary sense that led to it: `kutya: dog, a domestic animal`.
    poles: tuple[str, ...] = ()  # Those of its USAS features that have a polarity, each with its sign: `E4.1-`.

    @classmethod
    def of(cls, sense: Sense, similarity: float, gloss: str | None = None) -> Self:
        return cls(sense.entry, sense.lang, similarity, sense.features, gloss, _poles_of(sense.features, sense.tag))


@dataclass(slots=True)
class PredictedSense:
    """Features that belong to one meaning of the word."""

    features: tuple[ScoredFeature, ...]
    evidence: tuple[Evidence, ...]
    weight: float  # Its share of the evidence.
    pos: str | None = None
    tag: str | None = None  # Its whole USAS tag.
    gloss: str | None = None  # The dictionary's words for it, if a dictionary gave it.
    listed: bool = False  # Whether the lexicon itself has this very sense for the word.

    def __post_init__(self) -> None:
        """Two senses of a word may lie at opposite poles of one feature."""
        if self.tag and ("+" in self.tag or "-" in self.tag):
            self.features = tuple(_as_in(feature, self.tag) for feature in self.features)

    @property
    def meaning(self) -> Meaning:
        return Meaning(tuple(feature.id for feature in self.features), self.tag)


@dataclass(slots=True)
class Prediction:
    """The features of one word, the best first, and what they rest on."""

    word: str  # The input, verbatim.
    features: tuple[ScoredFeature, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    listed: bool = False  # Whether the features are the lexicon's own for this word.
    reason: str | None = None  # Why there are no features, or why those that are given are all unlikely.
    senses: tuple[PredictedSense, ...] | None = None  # Only when asked for.
    lang: str | None = None  # The language that the word was read as.
    source: Literal["lexicon", "dictionary", "guess"] | None = None  # What it rests on. A gloss counts as a dictionary.


def _as_in(feature: ScoredFeature, tag: str) -> ScoredFeature:
    if (pole := polarity_of(feature.id, tag)) in (None, feature.polarity):
        return feature
    return replace(feature, label=polar_label(Feature(feature.id, feature.label), pole), polarity=pole)


def likely(features: Sequence[ScoredFeature], tuning: SenseTuning = TUNING.senses) -> Sequence[ScoredFeature]:
    """Of ranked features, those that are likely, or else the best few unless even they are very unlikely."""
    if not features or (best := features[0].confidence) is None:
        return [feature for feature in features if feature.score > UNCALIBRATED * max(features[0].score, 0)]
    least = min(tuning.likely, max(tuning.unlikely, best * tuning.rival))
    return [feature for feature in features if (feature.confidence or 0) >= least]
