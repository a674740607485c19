import pytest
import wordfreq

from sememe import Term, load_lexicon
from sememe.language.detection import detect, detect_word, is_in_other_script, is_surely_not, words_of
from sememe.language.frequencies import frequency_list
from sememe.language.language import Language


@pytest.mark.parametrize("name", ["hun", "HU", "hu_HU", "Hungarian", "magyar"])
def test_a_language_is_resolved_once(name):
    assert Language.of(name) is Language.of("hu")


@pytest.mark.parametrize(
    ("lang", "written", "listed"),
    [
        ("tr", "İyi", "iyi"),
        ("tr", "IŞIK", "ışık"),
        ("en", "DON’T", "don't"),
        ("en", "friend\xadship", "friendship"),
        ("en", "well‑being", "well-being"),
        ("en", "❤️", "❤"),
        ("el", "ΆΝΘΡΩΠΟΣ", "άνθρωπος"),
        ("ro", "şi", "și"),
    ],
)
def test_spellings_of_one_word_fold_alike(lang, written, listed):
    assert Language.of(lang).fold(written) == Language.of(lang).fold(listed)


def test_turkish_keeps_its_two_letters_apart():
    assert Language.of("tr").fold("SIK") != Language.of("tr").fold("sik")


@pytest.mark.parametrize(
    ("lang", "word"), [("sr", "и"), ("ro", "şi"), ("zh", "國家"), ("hr", "kuća"), ("no", "og"), ("tr", "IŞIK")]
)
def test_common_words_are_found_however_they_are_written(lang, word):
    assert Language.of(lang).zipf(word) > 5


def test_common_words_are_spelled_as_people_write_them():
    assert "άνθρωπος" in Language.of("el").common_words(2000)
    german = set(Language.of("de").common_words(3000))
    assert german >= {"große", "Straße", "weiß", "dass", "Wasser", "muss", "aussehen", "Einfluss", "Fußball"}


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("Die Katze", "de"),
        ("Le chat dort", "fr"),
        ("The man runs.", "en"),
        ("Ово је моја кућа", "sr"),
        ("私は猫が好きです", "ja"),
        ("Mae hi'n bwrw glaw yn drwm yng Nghaerdydd heddiw", "cy"),
        ("dog Katze perro kutya", None),
        ("dog hammer apple", None),
        ("dog pig hen ram", None),
        ("piano pizza taxi radio", None),
        ("hund hammer æble", "da"),
        ("Das Kind", "de"),
        ("12 :) http://example.org", None),
    ],
)
def test_detection(text, lang):
    assert detect(words_of(text)) == lang


def test_a_language_that_the_identifier_lacks_is_not_taken_for_its_relative(data):
    sorbian = [line.partition("\t")[0] for line in (data / "gold/usas-dsb.tsv").read_text("utf-8").splitlines()]
    assert detect(sorbian) is None


def test_a_lone_word_is_of_the_language_in_which_it_is_commonest():
    assert list(map(detect_word, ["Gift", "kutya", "独木舟", "น้ำ", "qwzrt"])) == ["en", "hu", "zh", "th", None]


@pytest.mark.parametrize(
    ("words", "detected", "lang", "differs"),
    [
        ("auga casa pan leite can gato porta carne", "pt", "gl", False),
        ("casa gato leite", "pt", "gl", False),
        ("die kill death murder", "en", "de", True),
        ("die kill death murder", "en", "cy", True),
        ("die kill death murder", "en", "yo", True),
        ("kuća pas mačka", "hr", "sr", False),
    ],
)
def test_a_short_list_is_foreign_only_if_it_does_not_fit(words, detected, lang, differs):
    assert is_surely_not(words.split(), detected, lang) == differs


def test_a_tiny_lexicon_that_fits_several_languages_is_english_and_still_serves_the_others():
    lexicon = load_lexicon({"animal": ["dog"], "tool": ["hammer"], "fruit": ["apple"]})
    assert lexicon.language == "en"
    assert all(lexicon.lookup(Term("hammer", lang)) for lang in ("en", "da", "de"))


def test_a_word_in_another_script_is_not_of_the_language_of_its_list():
    cases = [("独木舟", "en"), ("café", "en"), ("12", "en"), ("собачонка", "ru"), ("кућа", "sr"), ("犬", "ja")]
    assert [word for word, lang in cases if is_in_other_script(word, lang)] == ["独木舟"]


@pytest.mark.parametrize(("code", "rare"), [("hu", False), ("hu", True), ("ca", True)])
def test_frequency_lists_are_wordfreqs(code, rare):
    assert frequency_list(code, rare) == wordfreq.get_frequency_dict(code, "best" if rare else "small")
