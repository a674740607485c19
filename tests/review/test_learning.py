import numpy as np
import pytest

from sememe.lexicon.lexicon import Feature, Meaning
from sememe.prediction.results import PredictedSense, Prediction, ScoredFeature
from sememe.review.decisions import Choice, decide
from sememe.review.drafts import add_drafts, read_drafts_of
from sememe.review.learning import Learner
from sememe.review.likeness import Likeness
from sememe.review.project import Project
from sememe.review.records import Action, Candidate, ProjectSettings
from sememe.term import Term
from sememe.tuning import TUNING


def test_likeness_is_the_weighted_sum_of_three_cosines():
    words = [Candidate(Term(word, gloss=gloss)) for word, gloss in [("aaa", "x y"), ("aaa", "z"), ("bbb", "x w")]]
    vectors = np.array([[1, 0], [0, 1], [-1, 0]], np.float32)
    rows = Likeness([], vectors[:0], TUNING.review)(words, vectors)
    meaning, gloss, spelling = TUNING.review.likeness
    assert rows[0] @ rows.T == pytest.approx([1, spelling, gloss / 2 - meaning], abs=0.04)


@pytest.fixture
def project(tmp_path):
    """200 unrelated words, each drafted as `a` at 90% and `b` at 10%. The last one is glossed like the first."""
    features = ScoredFeature("a", "a", 0.9, 0.9), ScoredFeature("b", "b", 0.1, 0.1)
    senses = tuple(PredictedSense((own,), (), own.score) for own in features)
    words = {id_: Candidate(Term(chr(0x4E00 + id_), gloss=f"g{id_ % 199}")) for id_ in range(1, 201)}
    vectors = np.random.default_rng(0).normal(size=(199, 256))[np.arange(200) % 199]
    with Project.create(tmp_path / "own.sememe") as project:
        project.describe(ProjectSettings("own", "", "", None, False, False, True, ""), [Feature(i, i) for i in "abc"])
        add_drafts(project, words, [Prediction("word", features, senses=senses)] * 200, vectors)
        yield project


def learned(project, entries, word):
    decide(project, "Anna", [Choice(id_, 0, Action.ACCEPT, [Meaning((own,))]) for id_, own in entries.items()])
    return Learner(project).revise_drafts(read_drafts_of(project, [word]))[0].prediction


def test_confidence_comes_to_what_the_project_has_seen(project):
    prediction = learned(project, {id_: "aab"[id_ % 3] for id_ in range(2, 152)}, 180)
    assert [feature.confidence for feature in prediction.features] == pytest.approx([2 / 3, 1 / 3], abs=0.07)
    assert 0.15 < prediction.senses[1].weight < 0.5  # It was 0.1.


def test_an_entry_lends_a_feature_that_was_never_suggested(project):
    assert learned(project, {1: "c"}, 200).features[0].id == "c"
