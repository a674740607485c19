"""A lexicon's features as clusters in a space: the Thing Recognizer's Table 1 and Figure 1."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sememe.errors import SememeError
from sememe.lexicon.lexicon import Lexicon
from sememe.prediction.anchors import Anchors
from sememe.prediction.predictor import Predictor
from sememe.prediction.prototypes import Prototypes
from sememe.space.protocol import Space
from sememe.term import Term, normalise


class Size(NamedTuple):
    """How large a lexicon is at one stage of its preparation."""

    categories: int
    words: int
    listings: int  # A word counts once for each of its categories. This is what the paper calls words.


def sizes(lexicon: Lexicon, space: Space | None) -> dict[str, Size]:
    """Measures a lexicon as it is listed. With a space, also measures the part that the space has, and its clusters."""
    words = len({(sense.word, sense.lang) for sense in lexicon.senses})
    stages = {"as listed": Size(len(lexicon.features), words, lexicon.word_counts().total())}
    if space is not None:
        anchors = Anchors(lexicon, space)
        words, columns = len(set(zip(anchors.words, anchors.langs, strict=True))), anchors.incidence.columns
        stages["in the space"] = Size(len(np.unique(columns)), words, len(columns))
        stages["clustered"] = Size(len(Prototypes(anchors).centroids), words, len(columns))
    return stages


def draw_nearest_features(model: Predictor, words: Sequence[str], lang: str | None, top: int, path: Path) -> None:
    """Draws the words, each joined to the nearest cluster of each of its best features."""
    from sememe.evaluation.pictures import draw_tsne

    terms = [Term(word, lang) for word in dict.fromkeys(map(normalise, words))]
    vectors = model.space.embed(terms)
    prototypes = Prototypes(model.anchors)
    column = {feature.id: number for number, feature in enumerate(model.anchors.features)}
    points: dict[int, int] = {}  # The place of each cluster among the points.
    links = []
    for row, prediction in enumerate(model.predict(terms, top=top, listed=False)):
        if not prediction.features:
            raise SememeError(f"{prediction.word!r} can't be drawn: {prediction.reason}. Leave it out.")
        for feature in prediction.features:
            clusters = np.flatnonzero(prototypes.cluster_features == column[feature.id])
            nearest = int(clusters[np.argmax(prototypes.centroids[clusters] @ vectors[row])])
            links.append((row, points.setdefault(nearest, len(terms) + len(points))))
    labels = [model.anchors.features[prototypes.cluster_features[cluster]].label for cluster in points]
    draw_tsne(
        np.vstack([vectors, prototypes.centroids[list(points)]]),
        [*(term.word for term in terms), *labels],
        ["word"] * len(terms) + [f"feature of {model.lexicon.name}"] * len(points),
        path,
        links=links,
        title=f"Words and their {top} nearest features",
    )
