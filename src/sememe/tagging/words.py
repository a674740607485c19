"""What is known of a word out of context: the unit of work, of the cache and of a cluster's traffic."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import orjson

from sememe.lexicon.lexicon import Feature
from sememe.lexicon.polarity import label_in
from sememe.lexicon.usas import base_codes
from sememe.space.protocol import Vectors

Tags = tuple[str, ...]  # The features of one sense. A whole USAS tag is one.
Record = tuple[bytes, bytes]  # A packed `Word`: its text as JSON, and its numbers.
FACTOR_ROWS = 3


class Reading(NamedTuple):
    """One way to tag a word. With no tags, it is the choice to leave the word untagged."""

    tags: Tags
    source: str | None = None
    evidence: tuple[str, ...] = ()
    confidence: tuple[float | None, ...] = ()  # For each tag, where the predictor gives one.


Weighed = dict[Tags, tuple[Reading, Vectors]]  # Each reading, with its weight in each class.


class Word(NamedTuple):
    """A word's readings, and what decides among them."""

    lemmas: dict[str, str]  # By class. The key "" has the lemma of all the others.
    readings: list[Reading]
    factors: Vectors  # (FACTOR_ROWS, classes): the weights of its own classes, the next word's and the previous word's.
    shares: Vectors  # (readings, classes): P(reading | word, class).
    spares: list[Reading]  # Unlikely features, the best first, for a caller who asks for the top N.
    patterns: list[int]  # The words of templates that it matches.

    def pack(self) -> Record:
        text = [self.lemmas, self.patterns, list(map(tuple, self.readings)), list(map(tuple, self.spares))]
        numbers = np.concatenate([self.factors, self.shares]).astype("<f2")
        # orjson's bytes keep their whole buffer of 4 KB, however short they are. A copy does not.
        return bytes(memoryview(orjson.dumps(text))), numbers.tobytes()


def word_key(form: str, lemma: str | None) -> str:
    """A word with a lemma from a treebank is another word than its bare form. No token holds a tab."""
    return f"{form}\t{lemma}" if lemma else form


@lru_cache(maxsize=2**16)
def codes(tags: Tags) -> Tags:
    """The lexicon's features behind some tags."""
    return tuple(code for tag in tags for code in base_codes(tag) or (tag,))


def label_of(tag: str, features: Mapping[str, Feature]) -> str:
    """A compound tag has the labels of all its parts, each agreeing with its polarity."""
    if tag in features:
        return features[tag].label
    return " / ".join(label_in(features[code], tag) if code in features else code for code in codes((tag,)))
