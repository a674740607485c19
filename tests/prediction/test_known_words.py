"""The default method on real dictionaries: what a user sees with no options."""

import numpy as np
import pytest

import sememe
from sememe import Term
from sememe.knowledge.knowledge import Knowledge
from sememe.lexicon.lexicon import Sense, build_lexicon
from sememe.prediction import placing, predictor
from sememe.prediction.blend.legibility import legibility
from sememe.space.encoder.space import EncoderSpace
from sememe.space.load import load_space


def labels(features):
    return [feature.label for feature in features]


@pytest.fixture
def no_encoder(labse, monkeypatch):
    monkeypatch.setattr(EncoderSpace, "_folder", property(lambda _: pytest.fail("The encoder was prepared.")))


def test_a_false_friend_means_what_its_dictionary_says(labse):
    (known,), (guessed,) = (sememe.load(knowledge=on).predict("pain", "fr") for on in (True, False))
    assert (known.source, labels(known.features), known.evidence[0].gloss) == ("dictionary", ["Food"], "pain: bread")
    assert guessed.source == "guess" and guessed.features[0].confidence < 0.5
    assert "pain" not in [item.word for item in guessed.evidence]


def test_senses_are_the_dictionarys(labse):
    (avocat,) = sememe.load().predict("avocat", "fr", senses=True)
    glosses = [sense.gloss for sense in avocat.senses]
    assert labels(avocat.features) == ["Lawyer"] and "lawyer" in glosses[0] and "avocat: avocado" in glosses
    assert all(sense.evidence[0].gloss for sense in sememe.load().predict("Schloss", "de", senses=True)[0].senses)


def test_a_language_that_the_encoder_cannot_read_gets_no_guesses(labse):
    model = sememe.load()
    assert legibility(model.space, model.knowledge, "qu") < 0.25 < 0.5 < legibility(model.space, model.knowledge, "fr")
    daughter, unknown = model.predict([Term("ususi", "qu"), Term("hin'ulh", "mzh")])
    assert daughter.features[0].label == "Offspring" and "daughter" in daughter.evidence[0].gloss
    assert not unknown.features and unknown.reason


def test_a_predicted_feature_has_its_polarity(labse):
    sad, happy = (p.features[0] for p in sememe.load("usas").predict(["traurig", "fröhlich"], "de"))
    assert [(f.id, f.polarity, f.label) for f in (sad, happy)] == [("E4.1", "-", "Sad"), ("E4.1", "+", "Happy")]


def test_an_unknown_word_with_a_capital_is_a_name(labse):
    assert sememe.load("usas").predict("Kiljusalmi", "fi")[0].features[0].id in ("Z1", "Z2")


def test_five_seed_words_are_a_category(labse):
    seeds = {"prices": ["inflation", "taxes", "wages", "unemployment", "budget"]}
    seeds["health"] = ["health", "doctor", "hospital", "disease", "medicine"]
    words = ["economy", Term("Wirtschaft", "de"), "nurse", "table", "cloud", "mother", Term("Wolke", "de")]
    found = [[feature.id for feature in p.features] for p in sememe.load(seeds).predict(words, "en")]
    assert found == [["prices"], ["prices"], ["health"], [], [], [], []]


def test_known_words_need_no_encoder(no_encoder):
    assert labels(sememe.load(fast=True).predict("pain", "fr")[0].features) == ["Food"]
    assert sememe.load().predict("handcuffs", "en")[0].features[0].label == "Restraint"


def test_fast_encodes_neither_the_gloss_of_a_function_word_nor_an_english_loan(labse, monkeypatch):
    model = sememe.load(fast=True)
    model.predict("xyzzyféle", "hu")  # What is measured once for a language needs the encoder.
    monkeypatch.setattr(EncoderSpace, "encode", lambda _, terms: pytest.fail(f"{terms} were encoded."))
    *_, loan = model.predict(["miatt", "alapján", "egymást", "brothers"], "hu")
    assert labels(loan.features)[0] == "Family, kinship"


def test_fast_reads_the_main_senses_of_each_class(labse):
    knowledge = Knowledge()
    whole, main = (each.senses(Term("partie", "fr")) for each in (knowledge, knowledge.abridged))
    assert len(main) < len(whole) and main[0].translations == whole[0].translations
    assert {sense.pos for sense in main} == {"NOUN", "VERB", "ADJ", "ADV"}


def test_without_wordnet_a_dictionary_reaches_words_that_it_lacks(labse, tmp_path):
    """The encoder can't read the made-up entries, so only their translations show what the features mean."""
    meanings = {
        "beast": "dog cat horse cow sheep goat pig wolf fox bear lion mouse",
        "food": "bread cheese soup rice cake butter sugar milk meat salad pasta sauce",
    }
    pairs = [(feature, english) for feature, words in meanings.items() for english in words.split()]
    entries = ["q" + "".join(letters) for letters in np.random.default_rng(0).choice(list("aiukpwsh"), (24, 6))]
    rows = [(entry, *pair) for entry, pair in zip(entries, pairs, strict=True)]
    (tmp_path / "pairs.tsv").write_text("".join(f"{entry}\t{english}\n" for entry, _, english in rows))
    lexicon = build_lexicon("made-up", [Sense(entry, (feature,), "qu") for entry, feature, _ in rows], {})
    model = predictor.Predictor(lexicon, load_space(), dictionaries=[tmp_path / "pairs.tsv"], knowledge=False)
    words = ["tiger", "donkey", "rabbit", "elephant", "pizza", "biscuit", "honey", "sandwich"]
    assert [p.features[0].id for p in model.predict(words, "en", 1)] == ["beast"] * 4 + ["food"] * 4


@pytest.fixture
def german(labse, tmp_path):
    """A German lexicon, and a dictionary that calls a window a tiger, which the lexicon does not list."""
    pairs = "dog Hund, cat Katze, horse Pferd, bread Brot, cheese Käse, cake Kuchen, window Tiger"
    (tmp_path / "pairs.tsv").write_text(pairs.replace(", ", "\n").replace(" ", "\t"), "utf-8")
    lexicon = {"beast": ["Hund", "Katze", "Pferd"], "food": ["Brot", "Käse", "Kuchen"]}
    return sememe.load(lexicon, lexicon_lang="de", dictionaries=tmp_path / "pairs.tsv", knowledge=False)


def test_without_wordnet_an_english_word_is_drawn_toward_a_translation_that_is_no_entry(german):
    clues = german.scorer.place([Term("window", "en"), Term("Tiger", "de")]).clues
    assert clues.literal[0] @ clues.spelled[1] > 0.99


def test_without_wordnet_an_inflected_form_is_read_itself(german):
    clues = german.scorer.place([Term("horses", "en")]).clues
    assert clues.senses[0][0].headword == "horse" and clues.spelled.any()


@pytest.mark.parametrize("fast", [False, True])
def test_overlapping_batches_give_the_answers_of_one(labse, monkeypatch, fast):
    words = "kutya kutyák xyzzyféle házban kutya zongorista brothers miatt kutyák fut almafák".split() * 2  # noqa: SIM905
    together = sememe.load(fast=fast).predict(words, "hu", senses=True)
    monkeypatch.setattr(predictor, "BATCH", 2)
    assert sememe.load(fast=fast).predict(words, "hu", senses=True) == together


def test_shipped_vectors_are_the_encoders(labse):
    space, terms = load_space(), [Term(word, "en") for word in ("handcuff", "London", "quickly", "ice cream")]
    shipped, encoded = space.embed(terms), space.encode(terms)
    assert not np.array_equal(shipped, encoded) and (shipped * encoded).sum(axis=1).min() > 0.98


def test_a_long_phrase_lies_amid_its_words(labse):
    space, words = load_space(), ["go to the cinema", "cinema", "the", "dog", "winter", "money", "sing"]
    vectors = placing.place_entries([Term(word, "en") for word in words], space, "en", "Placing", most=0)
    assert words[1 + (vectors[1:] @ vectors[0]).argmax()] == "cinema"


def test_a_huge_lexicon_is_learned_from_its_commonest_words(monkeypatch):
    monkeypatch.setattr(placing, "MANY_WORDS", 2)
    monkeypatch.setattr(placing, "MOST_WORDS", 2)
    terms = [Term(word, "en") for word in ("anhinga", "water", "of the", "dog")]
    assert placing.worth_placing(terms, load_space(), "en") == [terms[1], terms[3]]
