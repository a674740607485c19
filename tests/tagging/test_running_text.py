"""Parts of speech, names, function words and compounds, with the real dictionaries and encoder."""

import runpy
from pathlib import Path

import numpy as np
import pytest

import sememe
from sememe.files.conllu import Row
from sememe.knowledge.senses import DictionarySense
from sememe.language.language import Language
from sememe.lexicon.usas import base_codes
from sememe.prediction.predictor import Predictor
from sememe.prediction.usage import by_usage
from sememe.tagging import grammar
from sememe.tagging.classes import ADJ, ADP, ADV, AUX, CCONJ, NOUN, NUM, PUNCT, VERB, by_class, only
from sememe.tagging.options import TaggingOptions
from sememe.tagging.tagger import Tagger
from sememe.tuning import TUNING

SCRIPT = Path(__file__).parents[2] / "scripts/build_grammar.py"


def tagged(model, text, lang):
    return {token.text: token for token in Tagger(model, TaggingOptions(lang, cache=False)).tag(text)}


def test_the_default_lexicon_in_english_and_chinese(labse):
    model = sememe.load()
    english = tagged(model, "The sailors had left the ship, and the dog barked at China.", "en")
    assert [english[word].pos for word in ("left", "ship", "dog", "barked")] == ["VERB", "NOUN", "NOUN", "VERB"]
    assert english["left"].lemma == "leave"
    assert [english[word].features[0].label for word in ("left", "ship", "dog")] == ["Departure", "Ship", "Animal"]
    assert not any(english[word].features for word in ("The", "had", "and"))
    assert (english["China"].pos, english["China"].features[0].label) == ("PROPN", "Country")
    chinese = tagged(model, "中国的经济发展了吗？", "zh")
    assert (chinese["中国"].pos, chinese["中国"].features[0].label) == ("PROPN", "Country")
    assert [word for word, token in chinese.items() if token.features] == ["中国", "经济", "发展"]


def test_usas_tags_are_whole_and_only_lemmas_are_predicted(labse, monkeypatch):
    asked, rank = [], Predictor.rank_senses
    monkeypatch.setattr(
        Predictor, "rank_senses", lambda self, terms, *more: asked.extend(terms) or rank(self, terms, *more)
    )
    model = sememe.load("usas")
    tokens = tagged(model, "Surullinen nainen ei osta hillopurkkia , koirat ja koirien koiralle", "fi")
    found = {word: token.features[0].id for word, token in tokens.items() if token.features}
    assert found["Surullinen"].startswith("E4.1-")
    assert (found["hillopurkkia"], found["ei"], found["ja"]) == ("O2/F1", "Z6", "Z5")
    assert tokens["koirien"].source == "dictionary"
    assert [term.word for term in asked if term.word.startswith("koir")] == ["koira"]


def test_auxiliaries_and_function_words_have_no_content(labse):
    model = sememe.load()
    german = tagged(model, "Das Haus wurde im Jahr 1900 von Bauern gebaut, und sie freuen sich.", "de")
    assert [german[word].pos for word in ("wurde", "sich")] == ["AUX", "PART"]
    assert [word for word, token in german.items() if token.features] == ["Haus", "Jahr", "Bauern", "gebaut", "freuen"]


@pytest.mark.parametrize(
    ("lang", "text", "noun"),
    [
        ("ru", "Человек пил воду, и время шло.", "время"),
        ("vi", "Tôi uống nước mỗi ngày.", "nước"),
        ("hi", "हमारा देश बहुत बड़ा है।", "देश"),
        ("id", "Saya melihat dua orang di pasar.", "orang"),
    ],
)
def test_one_of_the_commonest_nouns_is_no_particle(labse, lang, text, noun):
    token = tagged(sememe.load(), text, lang)[noun]
    assert token.pos == "NOUN" and token.features


def test_a_dictionarys_phrase_is_one_expression_unless_it_has_no_features(labse, data):
    text = "Wir sehen vor allem Hunde."
    tokens = tagged(sememe.load("usas"), text, "de")
    assert [tokens[word].expression for word in ("sehen", "vor", "allem")] == [None, 2, 2]
    assert (tokens["vor"].source, tokens["vor"].evidence) == ("dictionary", ("vor allem",))
    assert tagged(sememe.load(data / "samples/mfd2.0.dic"), text, "de")["allem"].expression is None


def test_a_parted_verb_is_one_expression_if_its_particle_ends_the_clause(labse):
    usas = sememe.load("usas")
    tokens = tagged(usas, "Die Firma kündigte am Mittwoch ein neues Werkzeug an.", "de")
    assert tokens["kündigte"].evidence == tokens["an"].evidence == ("ankündigen",)
    assert (tokens["an"].expression, tokens["Werkzeug"].expression, tokens["an"].features[0].id) == (2, None, "Q2.2")
    assert tagged(usas, "Sie kündigte an einem Mittwoch.", "de")["kündigte"].expression is None


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        (
            "en",
            "Of course, he opened five traditional markets in 2013. They were shaped by their history.",
            {"course": "Z4", "traditional": "S1.1.1", "by": "Z5"},
        ),
        (
            "de",
            "Der ehemalige Minister könnte den Wecker in den Vereinigten Staaten kaufen.",
            {"ehemalige": "T2", "könnte": "A7", "Wecker": "O2/T1", "Vereinigten": "Z2"},
        ),
        ("fi", "Kahvi voi olla myös kylmää.", {"olla": "A3", "myös": "N5"}),
        ("zh", "选举于三月举行。", {"三月": "T1.3"}),
        ("tr", "Bakan yarın geleceğim dedi.", {"dedi": "Q2.1"}),
        ("hi", "वह अपने भाई को खोज रही है।", {"रही": "Z5"}),
        ("vi", "Họ sẽ tăng thuế nhiên liệu.", {"nhiên": "O1", "liệu": "O1"}),
        ("ko", "도시는 화재로 파괴되었다.", {"도시는": "M7"}),
    ],
)
def test_words_that_a_plain_lookup_would_mistag(labse, lang, text, expected):
    tokens = tagged(sememe.load("usas"), text, lang)
    assert {word: "/".join(base_codes(tokens[word].features[0].id)) for word in expected} == expected


@pytest.mark.parametrize(
    ("lang", "columns", "is_auxiliary"),
    [
        ("de", [AUX, NOUN, VERB], True),
        ("de", [AUX, NOUN, PUNCT, VERB], False),
        ("de", [AUX, NUM, PUNCT, NOUN, CCONJ, NOUN, VERB], True),
        ("de", [AUX, NOUN, CCONJ, VERB, NOUN], False),
        ("fr", [AUX, NOUN, VERB], False),
        ("fr", [AUX, ADV, VERB], True),
        ("fr", [VERB, AUX], False),
        ("hi", [VERB, AUX], True),
    ],
)
def test_an_auxiliary_needs_a_verb_where_its_language_puts_one(lang, columns, is_auxiliary):
    priors = np.array([by_class(VERB=0.6, AUX=0.4) if column == AUX else only(column) for column in columns])
    classes = priors.copy()
    grammar.find_auxiliaries(classes, priors, np.array([0, len(columns)]), lang)
    assert classes[columns.index(AUX)].argmax() == (AUX if is_auxiliary else VERB)


def test_a_common_word_has_a_common_meaning():
    east, be = (
        DictionarySense("est", pos, gloss, (gloss,), (), weight, "exact", "")
        for pos, gloss, weight in (("NOUN", "east", 0.8), ("VERB", "is", 0.2))
    )
    ranked = [by_usage(word, Language.of("fr"), [east, be], None, TUNING.senses)[0].gloss for word in ("est", "orient")]
    assert ranked == ["is", "east"]


def test_transitions_follow_the_languages_word_order():
    german, french, turkish = (grammar.transitions(lang, 1) for lang in ("de", "fr", "tr"))
    assert german[ADJ, NOUN] > 1 > german[NOUN, ADJ]
    assert french[NOUN, ADJ] > 1 > french[ADJ, NOUN]
    assert turkish[ADP, VERB] > 3 * german[ADP, VERB]


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("before before before", "dogs sleep in old barns"),
        ("after before first", "sleep dogs in barns old"),
        ("before after after", "dogs old barns in sleep"),
    ],
)
def test_a_tree_is_put_in_another_word_order(order, expected):
    words = ["dogs 2 nsubj", "sleep 0 root", "in 5 case", "old 5 amod", "barns 2 obl"]
    rows = [
        Row(str(n), form, head=head, deprel=label) for n, (form, head, label) in enumerate(map(str.split, words), 1)
    ]
    assert " ".join(row.form for row in runpy.run_path(str(SCRIPT))["reordered"](rows, order)) == expected


def test_a_neighbours_weights_stop_at_the_passages_edge():
    factors = np.random.default_rng(0).random((3, 3, 4)).astype(np.float32)
    (a, after_a, _), (b, _, before_b), (c, _, _) = factors
    found = grammar.in_context(factors, np.arange(3), np.array([0, 2, 2, 3]))
    np.testing.assert_allclose(found, [a * before_b, b * after_a, c], rtol=1e-6)
