import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sememe.knowledge.glosses import parse_gloss
from sememe.knowledge.knowledge import Knowledge
from sememe.knowledge.vocabulary import common_words
from sememe.language.language import Language
from sememe.term import Term


def first(word, lang, **more):
    """The match and the main translation of the word's first sense."""
    senses = Knowledge().senses(Term(word, lang, **more))
    return (senses[0].match, senses[0].translations[0]) if senses else None


@pytest.mark.parametrize(
    ("text", "translations", "reference"),
    [
        ("(transitive) to give something up, to quit (a job, a habit)", ("give up", "quit"), None),
        ("A town in the far north of Norway.", (), None),
        ("排尿: urination; micturition", ("urination", "micturition"), None),
        ("third-person singular possessive of ház", None, ("ház", "inflection", True)),
        ("(dated) Alternative spelling of kolor (“colour”)", None, ("kolor", "variant", True)),
        ("diminutive of pes: puppy", None, ("pes", "derivation", True)),
        ("form of address", ("form of address",), ("address", "variant", False)),
        ("bill of exchange", ("bill of exchange",), None),
    ],
)
def test_a_gloss_is_taken_apart(text, translations, reference):
    gloss = parse_gloss(text)
    assert (gloss.reference and gloss.reference[:3]) == reference
    assert translations in (None, gloss.translations)


def test_references_are_followed_and_never_shown(wordnet, wiktionary):
    wiktionary(
        "quechua",
        "allqu | noun | dog",
        "alqo | noun | Alternative spelling of allqu",
        "alqos | noun | plural of alqo",
        "wasis | noun | plural of wasi",
        "ping | noun | Synonym of pong",
        "pong | noun | Synonym of ping",
    )
    assert first("alqo", "qu") == first("alqos", "qu") == ("variant", "dog")
    assert first("wasis", "qu") is first("ping", "qu") is None


def test_labels_and_parts_of_speech_order_the_senses(wordnet, wiktionary):
    wiktionary("quechua", "taka | noun | (obsolete) house | hammer", "taka | adv | (rare) under")
    assert first("taka", "qu") == first("taka", "qu", pos="ADJ") == ("exact", "hammer")
    (under,) = Knowledge().senses(Term("taka", "qu", "ADV"))
    assert (under.gloss, under.weight, under.synsets) == ("under", 1, ())


def test_dictionaries_that_agree_make_one_sense_and_settle_its_synset(wordnet, wiktionary, folder):
    wiktionary("quechua", "pata | noun | house | bank")
    folder("omw/wikt-que.tab", f"# Wiktionary\tque\n{wordnet(4)}\tque:lemma\tpata\n")
    bank, house = Knowledge().senses(Term("pata", "qu"))
    assert (bank.gloss, bank.synsets[0][0], house.gloss) == ("bank", 4, "house")
    assert bank.weight + house.weight == pytest.approx(1)


def test_a_short_word_is_mainly_a_function_word_if_it_can_be(wordnet, wiktionary, folder):
    wiktionary("quechua", "a | character | The first letter of the Quechua alphabet", "a | prep | to | at | in | on")
    folder("omw/wikt-que.tab", f"{wordnet(4)}\tque:lemma\ta\n")
    assert [sense.pos for sense in Knowledge().senses(Term("a", "qu"))[:4]] == ["ADP"] * 4


def test_a_lemmatisers_guess_is_no_sure_match(folder):
    folder("wiktionary-dsl/fi-en.dsl.dz", "sydän\n\theart\n")
    assert (first("sydänastma", "fi"), first("Sydänastma", "fi")) == (("affix", "heart"), None)


def test_a_gloss_decides_the_sense(wordnet, wiktionary):
    wiktionary("quechua", "pata | noun | house | bank (of a river)")
    (sense,) = Knowledge().senses(Term("pata", "qu", gloss="bank"))
    assert (sense.source, sense.synsets[0][0]) == ("gloss", 4)


@pytest.mark.parametrize(
    ("language", "lang", "line", "word", "match"),
    [
        ("yoruba", "yo", "ajá | noun | dog", "AJÁ", "exact"),
        ("yoruba", "yo", "ọ̀kẹ́ | noun | dog", "ọkẹ", "variant"),
        ("yoruba", "yo", "ọ̀kẹ́ | noun | dog", "oke", "variant"),
        ("hawaiian", "haw", "ʻīlio | noun | dog", "’īlio", "exact"),
        ("quechua", "qu", "allqu | noun | dog | = allqukuna", "allqukuna", "inflection"),
        ("french", "fr", "chien | noun | dog", "chiens", "inflection"),
        ("french", "fr", "animal | noun | dog", "d'animal", "affix"),
        ("arabic", "ar", "كلب | noun | dog", "كَلْبٌ", "exact"),
        ("arabic", "ar", "كلبة | noun | dog", "ولكلبتهن", "affix"),
        ("korean", "ko", "개 | noun | dog", "개들에게는", "affix"),
        ("hebrew", "he", "זרבלם | noun | dog", "וְהַזַרְבְּלָמִים", "affix"),
        ("yoruba", "yo", "aja | noun | dog | = ajá", "ajá", "exact"),
        ("ukrainian", "uk", "собака | noun | dog", "соба́ка", "exact"),
        ("cantonese", "yue", "獵犬 | noun | dog", "猎犬", "exact"),
        ("quechua", "qu", "allqu | noun | dog", "hatun allqu", "phrase"),
        ("quechua", "qu", "allqucha | noun | dog", "allkucha", "spelling"),
        ("mauritian-creole", "crs", "lisyen | noun | dog", "lisyen", "relative"),
    ],
)
def test_a_word_is_found_with_its_kind_of_match(wiktionary, language, lang, line, word, match):
    wiktionary(language, line)
    assert first(word, lang) == (match, "dog")


def test_a_loose_match_comes_only_when_there_is_no_better(wiktionary):
    wiktionary("yoruba", "ọkọ | noun | husband", "oko | noun | farm", "Oko | name | Oko (a town)")
    assert [sense.gloss for sense in Knowledge().senses(Term("oko", "yo"))] == ["farm", "Oko (a town)"]
    assert first("Oko", "yo") == ("exact", "Oko")
    assert first("okomi", "qu") is first("oko", None) is None


def test_affixes_and_compounds_are_learned_from_the_dictionary(wiktionary):
    things = dict(
        zip(
            ["baku", "dimo", "fela", "gusi", "hano", "jipe", "kolu"],
            ["dog", "cat", "fish", "bird", "tree", "rock", "milk"],
            strict=True,
        )
    )
    wiktionary(
        "quechua",
        *(f"{word} | noun | {thing}" for word, thing in things.items()),
        *(f"ma{word}ti | adj | like a {thing}" for word, thing in things.items()),
        *(f"{a}{b} | noun | odd {things[b]}" for a, b in zip(things, list(things)[1:], strict=False)),
        "wasina | noun | house",
    )
    assert first("mawasinati", "qu") == ("derivation", "house")
    assert first("bakuwasina", "qu") == ("compound", "house")
    assert first("Bakuwasina", "qu") is None  # A name.


def test_a_cognate_is_found_by_the_correspondences_of_known_words(wiktionary):
    stems = [
        a + b + c for a in ("ba", "lo", "mi", "tu") for b in ("ra", "no", "si", "pu") for c in ("d", "l", "m", "t")
    ]
    glosses = {stem: "".join(reversed(stem)) for stem in stems}  # Any will do, if each word has its own.
    wiktionary("haitian-creole", *(f"k{stem}e | verb | {gloss}" for stem, gloss in glosses.items()))
    wiktionary(
        "french", "calculer | verb | to count", *(f"c{stem}er | verb | {gloss}" for stem, gloss in glosses.items())
    )
    assert first("kalkule", "ht") == ("cognate", "count")
    assert first("zalkuno", "ht") is first("Kalkule", "ht") is None


def test_a_gloss_in_another_language_goes_through_its_dictionaries(wordnet, wiktionary):
    wiktionary("portuguese", "cão | noun | dog")
    (sense,) = Knowledge().senses(Term("mwanambwa", "seh", gloss="cão (animal)"), gloss_lang="pt")
    assert (sense.translations, sense.synsets[0][0], sense.equivalents) == (("dog",), 1, (Term("cão", "pt"),))


def test_without_wordnet_there_are_glosses_but_no_synsets(wiktionary):
    wiktionary("quechua", "allqu | noun | dog")
    knowledge = Knowledge()
    (sense,) = knowledge.senses(Term("allqu", "qu"))
    assert (knowledge.graph, sense.translations, sense.synsets) == (None, ("dog",), ())
    assert (knowledge.has("qu"), knowledge.has("en"), knowledge.has("mzh")) == (True, False, False)


def test_what_is_known_of_a_language_follows_its_files(wordnet, wiktionary, folder):
    wiktionary("quechua", "allqu | noun | dog", "Qusqu | name | Cusco", "bank | noun | bank")
    knowledge = Knowledge()
    before = knowledge.fingerprint("qu")
    assert (knowledge.sample("qu", 5), knowledge.headwords("qu")) == ([("allqu", "dog")], ["allqu", "Qusqu", "bank"])
    assert [name for name, _, _ in knowledge.credits("qu")] == ["Wiktionary (Quechua)", "Open English WordNet 2024"]
    assert Knowledge().fingerprint("qu") == before != Knowledge(catalogue=False).fingerprint("qu")
    folder("gatitos/qu_en.tsv", "wasi(y)\thouse\n")
    assert Knowledge().fingerprint("qu") != before
    assert first("wasi", "qu") == first("wasiy", "qu") == ("exact", "house")
    assert Knowledge(catalogue=False).senses(Term("wasi", "qu")) == []


def test_threads_and_copies_give_the_same_answers(wordnet, wiktionary):
    wiktionary("quechua", "allqu | noun | dog")
    knowledge, term = Knowledge(), Term("allqu", "qu")
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(knowledge.senses, [term] * 8))
    assert answers[0] and answers == [pickle.loads(pickle.dumps(knowledge)).senses(term)] * 8


def test_any_word_and_gloss_give_weights_that_sum_to_one(wordnet, wiktionary):
    wiktionary("quechua", "allqu | noun | dog | = allqus", "pata | noun | bank")
    knowledge = Knowledge()
    pieces = st.sampled_from(["allqu", "pata", "dog", "bank", " of ", "to ", *" -'(),;\t\0\ud800é"]) | st.text(
        max_size=3
    )
    texts = st.lists(pieces, max_size=6).map("".join)

    @settings(max_examples=200, suppress_health_check=list(HealthCheck))
    @given(texts, st.sampled_from(["qu", "en", None]), st.sampled_from([None, "VERB", "PROPN"]), st.none() | texts)
    def check(word, lang, pos, gloss):
        senses = knowledge.senses(Term(word, lang, pos, gloss))
        for weights in [[sense.weight for sense in senses], *([w for _, w in sense.synsets] for sense in senses)]:
            assert not weights or sum(weights) == pytest.approx(1)

    check()


def test_a_german_noun_is_told_by_its_capital(wordnet, folder, stardicts, monkeypatch):
    glosses = {"Steuer": "tax", "Schiff": "ship", "Habe": "belongings"}
    glosses |= {"steuern": "steer", "schiffen": "rain", "haben": "have"}
    articles = [(w, f"<i>{'noun' if w.istitle() else 'verb'}</i><br><ol><li>{g}</li></ol>") for w, g in glosses.items()]
    for name, content in stardicts.parts(articles).items():
        folder(f"wiktionary/german{name[1:]}", content)
    found = [first(word, "de")[1] for word in ("Steuern", "steuern", "schiff", "habe", "Habe")]
    assert found == ["tax", "steer", "ship", "have", "belongings"]
    monkeypatch.setattr(Language, "common_words", lambda *_: ["habe", "d", "schiff", "schiffe"])
    assert common_words(Knowledge(), "de", 4) == ["habe", "Schiff", "Schiffe"]
