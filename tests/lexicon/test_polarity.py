import pytest

from sememe import load_lexicon
from sememe.lexicon.lexicon import Sense, build_lexicon
from sememe.lexicon.writers import write_lexicon
from sememe.prediction.results import Evidence, PredictedSense, ScoredFeature
from sememe.tagging.words import label_of

LABELS = {"E4.1": "Happy/sad: Happy", "S2": "People", "F2": "Drinks"}
SAD = Sense("mourner", ("E4.1", "S2"), "en", "NOUN", "E4.1-/S2")
SOBER = Sense("sober", ("F2",), "en", "ADJ", "F2-")
MOOD = Sense("mood", ("E4.1",), "en", "NOUN", "E4.1")
LEXICON = build_lexicon("toy", [SAD, SOBER, MOOD], LABELS)


@pytest.mark.parametrize(
    ("tag", "label"),
    [("E4.1-/S2", "Sad / People"), ("E4.1++", "Happy"), ("E4.1", "Happy/sad: Happy"), ("F2-", "Drinks (negative)")],
)
def test_a_tag_is_labelled_by_its_pole(tag, label):
    assert label_of(tag, LEXICON.features) == label


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
def test_an_export_names_the_pole_which_does_not_become_the_name_of_the_feature(tmp_path, suffix):
    path = tmp_path / f"out.{suffix}"
    write_lexicon(LEXICON, path)
    row = next(line for line in path.read_text("utf-8").splitlines() if "mourner" in line)
    assert "Sad" in row and "Happy" not in row
    assert load_lexicon(path).features == LEXICON.features
    write_lexicon(LEXICON.with_senses([SAD]), path)
    assert load_lexicon(path).features["E4.1"].label == "Happy/Sad"


def test_a_sense_and_its_evidence_have_their_own_pole():
    sense = PredictedSense((ScoredFeature("E4.1", "Happy", 1, 1, "+"),), (Evidence.of(SAD, 1),), 1, tag="E4.1-")
    assert (sense.features[0].label, sense.features[0].polarity, sense.evidence[0].poles) == ("Sad", "-", ("E4.1-",))
