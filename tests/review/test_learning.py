from types import SimpleNamespace

import pytest

from sememe.lexicon.lexicon import Feature
from sememe.prediction.results import Evidence, Prediction, ScoredFeature
from sememe.review.learning import Learner


@pytest.mark.parametrize(("voted", "expected"), [("bcde", 0.9 / 1.25), ("bbbb", 0.9 / 2), ("aaaa", 1.9 / 2)])
def test_only_votes_that_agree_move_the_confidence_far(voted, expected):
    learner = Learner.__new__(Learner)
    learner._project = SimpleNamespace(features={id_: Feature(id_, id_) for id_ in "abcde"})
    learner._settings = SimpleNamespace(calibrated=True)
    learner._accepted = learner._foretold = {"a": 1}
    ballot = [(0.25, Evidence("voter", None, 1, (id_,))) for id_ in voted]
    revised = learner._revised(Prediction("word", (ScoredFeature("a", "a", 0.9, 0.9),)), ballot).prediction
    assert {feature.id: feature.confidence for feature in revised.features}["a"] == pytest.approx(expected)
