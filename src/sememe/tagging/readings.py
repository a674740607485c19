"""Sorts a word's senses by part of speech, so that a token's class can choose among them."""

from collections.abc import Sequence

import numpy as np

from sememe.prediction.results import Prediction
from sememe.prediction.senses import WORDS_SHOWN
from sememe.space.protocol import Vectors
from sememe.tagging.classes import AUX, CLASSES, COLUMN, FUNCTION, PROPN, UNKNOWN, VERB
from sememe.tagging.words import Reading, Tags, Weighed, codes

KINDRED = 0.3  # The weight of a sense of a class that dictionaries and treebanks divide differently.


def borrowing(other_class: float) -> Vectors:
    """How much a sense of the row's class counts for a token of the column's class.

    A function word takes no sense from a noun or an adjective, and a name lends its sense to no common word.
    """
    table = np.full((len(CLASSES),) * 2, other_class, np.float32)
    table[:, FUNCTION] = 0
    table[np.ix_(FUNCTION, FUNCTION)] = other_class
    table[PROPN] = other_class**2 * (table[PROPN] > 0)
    table[[VERB, AUX], [AUX, VERB]] = other_class
    table[UNKNOWN] = KINDRED
    np.fill_diagonal(table, 1)
    return table


def shares_by_class(found: Weighed, table: Vectors, defaults: Sequence[tuple[Reading, Vectors]]) -> Weighed:
    """P(reading | class) for each reading. A default stands in for the classes in which the word has no sense."""
    shares = {tags: (reading, weights @ table) for tags, (reading, weights) in found.items()}
    for reading, classes in defaults:
        missing = classes * (sum(weights for _, weights in shares.values()) == 0)
        if missing.any():
            first, before = shares.get(reading.tags, (reading, 0))
            shares[reading.tags] = first, before + missing
    total = np.maximum(sum(weights for _, weights in shares.values()), 1e-30)
    return {tags: (reading, weights / total) for tags, (reading, weights) in shares.items()}


def predicted_readings(prediction: Prediction) -> Weighed:
    """The predictor's senses as readings, with those that differ only in part of speech joined."""
    found: Weighed = {}
    for sense in prediction.senses or ():
        if (tags := sense.meaning.tags) not in found:
            sure = [feature.confidence for feature in sense.features]
            if sense.tag:  # A compound tag is as sure as its least sure part.
                sure = [None if None in sure else min(filter(None, sure), default=0.0)]
            words = tuple(item.word for item in sense.evidence[:WORDS_SHOWN])
            reading = Reading(tags, "neighbours", words, tuple(sure)) if tags else Reading(())
            found[tags] = reading, np.zeros(len(CLASSES), np.float32)
        found[tags][1][COLUMN[sense.pos]] += sense.weight
    return found


def pool(found: Weighed, more: Weighed, share: float | Vectors) -> None:
    """Adds `more` to `found`. Tags that differ only in their marks are joined under the earlier one."""
    pooled: dict[Tags, Tags] = {codes(tags): tags for tags in found}
    for tags, (reading, weights) in more.items():
        tags = pooled.get(codes(tags), tags)
        first, before = found.get(tags, (reading, 0))
        found[tags] = first, before + share * weights


def class_weights(found: Weighed) -> Vectors | None:
    """The weight of each class among the readings, if there are any."""
    return np.sum([weights for _, weights in found.values()], axis=0) if found else None
