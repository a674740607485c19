"""Chooses among a word's readings, by its part of speech and by what the words around it are about."""

import numpy as np
from numba import njit

from sememe.prediction.anchors import Anchors, Arrays
from sememe.space.protocol import Indices, Vectors, unit_rows
from sememe.tagging.classes import NOUN, UNKNOWN
from sememe.tagging.vocabulary import Readings

TOPIC_DIM = 64
WINDOW = 12  # Tokens on each side.
TOPIC_WEIGHT = 3.0


def feature_topics(anchors: Anchors) -> Vectors:
    """A short unit vector for each feature: the way in which its words differ from the lexicon's average word."""

    def fit() -> Arrays:
        words, _ = anchors.incidence.cells(np.arange(len(anchors)))
        order = np.argsort(anchors.incidence.columns, kind="stable")
        columns, starts = np.unique(anchors.incidence.columns[order], return_index=True)
        centroids = np.zeros((len(anchors.features), anchors.vectors.shape[1]), np.float32)
        centroids[columns] = [anchors.vectors[rows].mean(axis=0) for rows in np.split(words[order], starts[1:])]
        centroids[columns] = unit_rows(centroids[columns] - centroids[columns].mean(axis=0))
        axes = np.linalg.svd(centroids, full_matrices=False).Vh[:TOPIC_DIM]
        return {"topics": unit_rows(centroids @ axes.T)}

    return anchors.remember(f"topics {TOPIC_DIM}", fit)["topics"]


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})
def choose(words: Indices, bounds: Indices, classes: Vectors, known: Readings) -> tuple[Indices, Indices]:
    """Each token's reading, and its likeliest class with that reading.

    The score of the reading r is Σ_c classes[t, c] · shares[r, c] · exp(weight · reading_topics[r] · context), where
    the context is the direction of the topics of the other words nearby. The weight is TOPIC_WEIGHT · P(noun), since
    the senses of other classes seldom follow the topic. With topics of no dimensions, only the classes decide.
    """
    firsts, shares, word_topics, reading_topics = known
    readings, chosen_classes = np.empty(len(words), np.intp), np.empty(len(words), np.intp)
    context = np.zeros(word_topics.shape[1], np.float32)
    for passage in range(len(bounds) - 1):
        start, end = bounds[passage], bounds[passage + 1]
        for t in range(start, end):
            word = words[t]
            best, best_score, scale = firsts[word], -1.0, 0.0
            if len(context) and firsts[word + 1] - firsts[word] > 1:
                context[:] = 0
                for other in range(max(start, t - WINDOW), min(end, t + WINDOW + 1)):
                    if words[other] != word:
                        for d in range(len(context)):
                            context[d] += word_topics[words[other], d]
                scale = (
                    TOPIC_WEIGHT * (classes[t, NOUN] + classes[t, UNKNOWN]) / max(np.sqrt(_dot(context, context)), 1.0)
                )
            for reading in range(firsts[word], firsts[word + 1]):
                score = _dot(classes[t], shares[reading])
                if scale:
                    score *= np.exp(scale * _dot(context, reading_topics[reading]))
                if score > best_score:
                    best, best_score = reading, score
            readings[t], best_score = best, -1.0
            for column in range(classes.shape[1]):
                if classes[t, column] * shares[best, column] > best_score:
                    chosen_classes[t], best_score = column, classes[t, column] * shares[best, column]
    return readings, chosen_classes


@njit(cache=True, inline="always")
def _dot(left: Vectors, right: Vectors) -> float:
    total = np.float32(0)
    for d in range(len(left)):
        total += left[d] * right[d]
    return float(total)
