"""The entry that a word gets if its suggestions are taken as they stand."""

from collections.abc import Sequence

from sememe.evaluation.metrics import chosen_features
from sememe.lexicon.lexicon import Meaning
from sememe.prediction.results import Prediction

MOST_PROPOSED = 9
MOST_TICKED_SENSES = 3  # A gloss such as `go` makes a dozen likely, and unticking is as much work as ticking.


def propose(prediction: Prediction, bundles: bool, floor: float | None = None) -> list[Meaning]:
    """The likely features, or else the best one, less those whose confidence is under `floor`.

    With no floor, a word that probably has none of the lexicon's features gets none.
    """
    if prediction.listed:  # Its evidence is the lexicon's own senses.
        return list(dict.fromkeys(Meaning(sense.features) for sense in prediction.evidence))
    if prediction.reason and floor is None:
        return []
    sure = [feature for feature in prediction.features if (feature.confidence or 0) >= (floor or 0)]
    ids = chosen_features(sure)[:MOST_PROPOSED]
    if not bundles:
        return [Meaning((id_,)) for id_ in ids[: MOST_TICKED_SENSES if floor is None else None]]
    return _grouped(ids, [{feature.id for feature in sense.features} for sense in prediction.senses or ()])


def meaning_of(id_: str, prediction: Prediction) -> Meaning:
    """A sense of one feature."""
    return Meaning((id_,))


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
