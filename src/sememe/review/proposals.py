"""The entry that a word gets if its suggestions are taken as they stand."""

from collections.abc import Sequence

from sememe.lexicon.lexicon import Meaning
from sememe.prediction.results import Prediction, likely
from sememe.tuning import TUNING


def propose(prediction: Prediction, bundles: bool, floor: float | None = None) -> list[Meaning]:
    """The likely features, or else the best one, less those whose confidence is under `floor`.

    With no floor, a word that probably has none of the lexicon's features gets none.
    """
    if prediction.listed:
        return _listed(prediction)
    if prediction.reason and floor is None:
        return []
    sure = [feature for feature in prediction.features if (feature.confidence or 0) >= (floor or 0)]
    ids = [feature.id for feature in likely(sure) or sure[:1]][: TUNING.review.most_proposed]
    if not bundles:
        return [meaning_of(id_, prediction) for id_ in ids[: TUNING.review.most_ticked if floor is None else None]]
    return _grouped(ids, [{feature.id for feature in sense.features} for sense in prediction.senses or ()])


def meaning_of(id_: str, prediction: Prediction) -> Meaning:
    """A sense of one of the predicted features, with its polarity."""
    polarity = next(feature.polarity for feature in prediction.features if feature.id == id_)
    return Meaning((id_,), polarity and id_ + polarity)


def _listed(prediction: Prediction) -> list[Meaning]:
    """The lexicon's own senses, which are the word's evidence, with their whole tags."""
    ids = {feature.id for feature in prediction.features}
    senses = [sense.meaning for sense in prediction.senses or () if sense.tag]
    senses = senses or [Meaning(sense.features) for sense in prediction.evidence]
    return list(dict.fromkeys(sense for sense in senses if not ids.isdisjoint(sense.features)))


def _grouped(ids: Sequence[str], senses: list[set[str]]) -> list[Meaning]:
    """A feature of no predicted sense joins the first. A sense that adds nothing to the earlier ones is dropped."""
    strays = set(ids).difference(*senses)
    meanings: list[Meaning] = []
    placed: set[str] = set()
    for sense in [strays.union(*senses[:1]), *senses[1:]]:
        own = tuple(id_ for id_ in ids if id_ in sense)
        if not placed.issuperset(own):
            meanings.append(Meaning(own))
            placed.update(own)
    return meanings
