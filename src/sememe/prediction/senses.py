"""Groups a word's features into senses, by whether they keep company elsewhere in the lexicon."""

from collections.abc import Sequence
from statistics import fmean

from sememe.lexicon.model import Lexicon, Sense
from sememe.prediction.results import Evidence, PredictedSense, Prediction, ScoredFeature

COMPANY = 0.1  # The share of the rarer feature's senses that have the other one too.


class SenseSplitter:
    def __init__(self, lexicon: Lexicon) -> None:
        self._senses_with: dict[str, set[int]] = {id_: set() for id_ in lexicon.features}
        for number, sense in enumerate(lexicon.senses):
            for id_ in sense.features:
                self._senses_with[id_].add(number)
        self._company: dict[tuple[str, str], float] = {}
        self._merged = len({(s.word, s.lang, s.pos) for s in lexicon.senses}) == len(lexicon.senses)

    def split(self, prediction: Prediction, listing: Sequence[Sense]) -> tuple[PredictedSense, ...]:
        """A listed word keeps the lexicon's own senses, unless the lexicon has merged every word's."""
        features = {feature.id: feature for feature in prediction.features}
        if listing and (len(listing) > 1 or not self._merged):
            found = dict.fromkeys(tuple(id_ for id_ in sense.features if id_ in features) for sense in listing)
            groups = [[features[id_] for id_ in ids] for ids in found if ids]
        else:
            groups = self._groups(prediction.features)
        strengths = [max(max(feature.score for feature in group), 1e-9) for group in groups]
        return tuple(
            PredictedSense(tuple(group), _evidence(group, prediction.evidence), round(strength / sum(strengths), 4))
            for group, strength in zip(groups, strengths, strict=True)
        )

    def _groups(self, features: Sequence[ScoredFeature]) -> list[list[ScoredFeature]]:
        """Average-link clustering, which stops where no two groups keep company."""
        groups = [[feature] for feature in features]
        while len(groups) > 1:
            pairs = ((first, second) for second in range(len(groups)) for first in range(second))
            company, first, second = max((self._between(groups[i], groups[j]), i, j) for i, j in pairs)
            if company < COMPANY:
                break
            groups[first] += groups.pop(second)
        return [sorted(group, key=features.index) for group in groups]

    def _between(self, first: list[ScoredFeature], second: list[ScoredFeature]) -> float:
        return fmean(self._keep_company(a.id, b.id) for a in first for b in second)

    def _keep_company(self, first: str, second: str) -> float:
        if (first, second) not in self._company:
            a, b = self._senses_with[first], self._senses_with[second]
            # In a merged lexicon, any one shared entry may be an accident of polysemy.
            self._company[first, second] = max(0, len(a & b) - 0.5 * self._merged) / max(1, min(len(a), len(b)))
        return self._company[first, second]


def _evidence(group: list[ScoredFeature], evidence: Sequence[Evidence]) -> tuple[Evidence, ...]:
    """The words that have the sense's features, those that have little else first."""
    ids = {feature.id for feature in group}
    related = [item for item in evidence if not ids.isdisjoint(item.features)]
    return tuple(sorted(related, key=lambda item: -len(ids & {*item.features}) / len(ids | {*item.features})))
