"""The predictor against the Thing Recognizer's sections 5.1 and 5.2, written out plainly."""

from itertools import combinations

import numpy as np
import pytest

from sememe.lexicon.dictionary import Dictionary
from sememe.lexicon.lexicon import Sense, build_lexicon
from sememe.model import Model
from sememe.prediction import prototypes
from sememe.space.protocol import unit_rows
from sememe.space.table import VectorTable
from sememe.space.table_space import TableSpace
from sememe.space.trained import TrainedSpace
from sememe.space.vocabulary import Vocabulary
from sememe.training.mapped import align
from sememe.training.mapping import standardise
from sememe.training.settings import MAPS, MappingSettings

RANDOM = np.random.default_rng(0)
ENGLISH = standardise(RANDOM.normal(size=(80, 8)).astype(np.float32))
HUNGARIAN = np.float32(ENGLISH @ RANDOM.normal(size=(8, 8)) + 0.3 * RANDOM.normal(size=(80, 8)))
CATEGORIES = {f"of{size}": RANDOM.choice(60, size, replace=False).tolist() for size in (1, 2, 4, 5, 9, 23)}
SENSES = [Sense(f"en{row}", (name,)) for name, rows in CATEGORIES.items() for row in [*rows, "-absent"]]
LEXICON = build_lexicon("toy", SENSES, {})


def side(lang, vectors):
    return Vocabulary(lang, VectorTable([f"{lang}{row}" for row in range(len(vectors))], vectors))


def agglomerate(vectors, rows):
    """Joins the two clusters whose union adds least to the squared error, until four words a cluster are left."""

    def error(cluster):
        return np.square(vectors[cluster] - vectors[cluster].mean(axis=0)).sum()

    if len(rows) < 5:
        return [rows]
    clusters = [[row] for row in rows]
    while len(clusters) > np.ceil(len(rows) / prototypes.CLUSTER_SIZE):
        a, b = min(combinations(clusters, 2), key=lambda ab: error(ab[0] + ab[1]) - error(ab[0]) - error(ab[1]))
        clusters = [cluster for cluster in clusters if cluster not in (a, b)] + [a + b]
    return clusters


def reference(query, vectors, carry=unit_rows):
    """The indexed labels by their nearness to the query, and then joined."""
    labels = [(name, vectors[c].mean(axis=0)) for name, rows in CATEGORIES.items() for c in agglomerate(vectors, rows)]
    cosines = carry(np.array([mean for _, mean in labels])) @ query
    joined = {}
    for label in np.argsort(-cosines):
        joined.setdefault(labels[label][0], cosines[label])
    return joined


def check(prediction, expected):
    assert [feature.id for feature in prediction.features] == list(expected)[:4]
    assert [feature.score for feature in prediction.features] == pytest.approx(list(expected.values())[:4], abs=1e-3)


@pytest.fixture
def model():
    return Model(LEXICON, TableSpace(side("en", ENGLISH), "toy", "toy"), "prototypes", cache=False)


def test_features_are_the_nearest_means_of_clusters(model):
    for row, prediction in enumerate(model.predict([f"en{row}" for row in range(55, 65)], top=4, listed=False), 55):
        check(prediction, reference(ENGLISH[row], ENGLISH))


@pytest.mark.parametrize("name", MAPS)
def test_features_are_built_in_the_english_space_and_then_mapped(tmp_path, name):
    seeds = Dictionary([(f"en{row}", f"hu{row}") for row in range(60)])
    align(side("en", ENGLISH), side("hu", HUNGARIAN), seeds, MappingSettings(name)).space.save(tmp_path)
    space = TrainedSpace.load(tmp_path)
    english, carry = standardise(ENGLISH), space.origin.map
    assert carry(english) == pytest.approx(space.source.table.vectors, abs=1e-5)
    for row, prediction in enumerate(Model(LEXICON, space, "prototypes").predict(["hu70", "hu71"], top=4), 70):
        check(prediction, reference(space.target.table.vectors[row], english, carry))


def test_the_evidence_is_a_word_of_the_nearest_cluster(model):
    (prediction,) = model.predict([f"en{CATEGORIES['of1'][0]}"], top=1, listed=False)
    assert (prediction.features[0].id, prediction.evidence[0].word) == ("of1", prediction.word)


def test_a_category_too_large_for_one_tree_keeps_each_word_once(model, monkeypatch):
    monkeypatch.setattr(prototypes, "LARGEST_TREE", 10)
    clusters = np.flatnonzero(model.scorer.cluster_features == list(CATEGORIES).index("of23"))
    words = [model.anchors.words[row] for cluster in clusters for row in model.scorer.members.row(cluster)]
    assert sorted(words) == sorted(f"en{row}" for row in CATEGORIES["of23"])
