"""Tells whether a word belongs to a partial lexicon at all, such as a category dictionary: its "none of these"."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from sememe.language.language import Language
from sememe.prediction.anchors import Anchors, Arrays
from sememe.prediction.blend import background
from sememe.prediction.blend.calibration import sigmoid
from sememe.prediction.blend.gate import classify
from sememe.prediction.blend.ridge import Ridge
from sememe.prediction.blend.scoring import neighbour_weights
from sememe.prediction.protocol import Queries
from sememe.space.index import on_grid
from sememe.space.protocol import Vectors, unit_rows
from sememe.term import Term


class Topic:
    """Sums three signs, each in standard deviations of ordinary words, which also set the threshold.

    The signs are the word's best discriminant, a classifier of entries against ordinary words, and the nearest entry
    in the concept space. The first works from a few seed words. The others count more as the entries grow in number.
    """

    def __init__(self, anchors: Anchors, arrays: Arrays, place: Callable[[list[Term]], Queries], key: str) -> None:
        self._anchors, self._tuning = anchors, anchors.tuning.topic
        self._ridge, self._discriminants = Ridge(arrays["landmarks"], arrays["weights"]), arrays["discriminants"]
        size = len(anchors) / len(anchors.features)
        self._maturity = size / (size + self._tuning.half_grown)
        self._scale = anchors.remember(f"topic {key} {self._tuning}", lambda: self._scaled(place))

    def __call__(self, queries: Queries, best: Vectors) -> tuple[NDArray[np.floating], NDArray[np.bool_]]:
        """The probability that each word belongs to the lexicon, and whether it comes near to passing.

        A listed translation is a reason by itself. `best` has the score of each word's best feature.
        """
        clues, tuning = queries.clues, self._tuning
        assert clues is not None
        by_senses = np.minimum(1, tuning.translations * clues.sureness * (clues.priors * clues.listed).sum(axis=1))
        margins = self._signs(queries) @ self._scale["weights"] - self._scale["threshold"]
        # The vector of a word that was not encoded is made of entries, and so would always pass.
        is_encoded = clues.literal.any(axis=1) | (clues.trust > 0)
        by_signs = (
            sigmoid(tuning.steepness * np.array([margins, margins + self._leeway(queries.terms, best)])) * is_encoded
        )
        strict, lenient = 1 - (1 - by_senses) * (1 - by_signs)
        return strict, lenient >= 0.5

    def with_centres(self, scores: Vectors, vectors: Vectors) -> Vectors:
        """Draws the scores toward the discriminants, which choose better among categories that have few entries."""
        by_centres = neighbour_weights(self._discriminated(vectors), self._tuning.temperature)
        return scores + np.float32(self._tuning.centre_share * (1 - self._maturity)) * (by_centres - scores)

    def _leeway(self, terms: Sequence[Term], best: Vectors) -> NDArray[np.floating]:
        """A rare word is placed less sharply than the common ones that set the threshold, and a foreign one still less.

        A few seed words give no leeway, as their threshold is close to ordinary words already.
        """
        tuning, lang = self._tuning, self._anchors.lang
        is_foreign = np.array([term.lang not in (None, lang) for term in terms], np.intp)
        most, rare, common, decided = np.array([tuning.leeway, tuning.rare, tuning.common, tuning.decided])[
            :, is_foreign
        ]
        zipfs = np.array([Language.of(term.lang or lang).zipf(term.word) or np.inf for term in terms])
        return self._maturity * most * np.clip((common - zipfs) / (common - rare), 0, 1) * (best >= decided)

    def _discriminated(self, vectors: Vectors) -> Vectors:
        """(words, features): how far each word lies toward the feature's entries, in standard deviations."""
        return (on_grid(vectors) @ self._discriminants).astype(np.float32)

    def _signs(self, queries: Queries) -> NDArray[np.floating]:
        clues, vectors = queries.clues, queries.vectors
        assert clues is not None
        closeness = clues.sureness * (clues.priors * clues.closeness).sum(axis=1)
        return np.column_stack([self._discriminated(vectors).max(axis=1), self._ridge(vectors)[:, 0], closeness])

    def _scaled(self, place: Callable[[list[Term]], Queries]) -> Arrays:
        tuning = self._tuning
        queries = place(background.unlisted(self._anchors, background.FOR_THRESHOLD))
        signs = self._signs(queries)[queries.vectors.any(axis=1)]
        weights = np.array([1, *[tuning.other_signs * self._maturity] * 2]) / np.maximum(signs.std(axis=0), 0.01)
        weights /= max((signs @ weights).std(), 1e-6)
        # A few narrow categories have fewer ordinary words than the share that may pass.
        least = np.median(signs @ weights) + tuning.least_margin
        return {
            "weights": weights,
            "threshold": np.array([max(np.quantile(signs @ weights, 1 - tuning.false_positives), least)]),
        }


def fit_topic(anchors: Anchors, entries: Vectors, ordinary: Vectors) -> Arrays:
    """The classifier, and Fisher's discriminant for each feature: its entries' centre, whitened by ordinary words."""
    centres = anchors.incidence.sums(entries.astype(np.float64))
    covariance = np.cov(ordinary, rowvar=False, bias=True)
    shrunk = covariance + np.eye(len(covariance)) * covariance.diagonal().mean()
    directions = np.linalg.solve(shrunk, unit_rows(centres).T)
    spreads = np.sqrt(np.einsum("df,de,ef->f", directions, covariance, directions, optimize=True))
    return classify(entries, ordinary)[0]._asdict() | {"discriminants": directions / np.maximum(spreads, 1e-9)}
