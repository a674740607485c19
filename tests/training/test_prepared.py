import gzip
import sys

import pytest

from sememe.errors import SememeError
from sememe.space.preparation import Preparation, split_key
from sememe.training import morphology
from sememe.training.morphology import inflection
from sememe.training.prepared import PreparedText

LOVE = "Definite=2|Mood=Ind|Number=Sing|Person=1|Tense=Pres|VerbForm=Fin|Voice=Act"
MY = "Case=Nom|Number=Sing|Number[psor]=Sing|Person[psor]=1"
WORDS = [("Szeretlek", "szeret", "VERB", LOVE), (",", ",", "PUNCT", "_"), ("kedvesem", "kedves", "NOUN", MY)]
TAGGED = "szeret#VERB #1Sg.>2 ,#PUNCT kedves#NOUN #Poss1Sg\n"


def write_conllu(path, words):
    lines = (
        f"{n}\t{form}\t{lemma}\t{pos}\t_\t{feats}\t_\t_\t_\t_\n" for n, (form, lemma, pos, feats) in enumerate(words, 1)
    )
    path.write_text("".join(lines), "utf-8")
    return path


@pytest.fixture
def plain(tmp_path):
    (tmp_path / "plain.txt").write_text("Szeretlek, kedvesem\n", "utf-8")
    return tmp_path / "plain.txt"


@pytest.mark.parametrize(
    ("feats", "token"),
    [
        ("Case=Nom|Number=Sing", ""),
        ("_", ""),
        ("PronType=Dem", ""),
        ("Number=Plur|Case=Dat", "#Pl.Dat"),
        ("Number=Sing|Person=3|Tense=Past", "#3Sg.Past"),
        ("Mood=Imp", "#MoodImp"),
        ("Tense=Imp", "#TenseImp"),
        ("Polarity=Neg", "#PolarityNeg"),
    ],
)
def test_inflection(feats, token):
    assert inflection(feats) == token


@pytest.mark.parametrize("key", ["C#", "#Dat", "#TAG", "a#1", "dog"])
def test_a_hash_alone_marks_no_part_of_speech(key):
    assert split_key(key) == (key, None)


def test_conllu_becomes_the_papers_representation(cli, tmp_path):
    words = [*WORDS, ("New York", "_", "PROPN", "_"), ("#", "#", "_", "_")]
    assert cli("prepare", write_conllu(tmp_path / "a.conllu", words)).out == TAGGED[:-1] + " new_york#PROPN ##X\n"


def test_a_tagged_corpus_remembers_its_forms(tmp_path):
    text = PreparedText.choose([write_conllu(tmp_path / "a.conllu", WORDS)], "hu")
    corpus, forms = text.encode(tmp_path / "ids", min_count=1)
    assert sorted(corpus.words) == sorted(TAGGED.split())
    assert forms == {"szeretlek": ["szeret#VERB"], "kedvesem": ["kedves#NOUN"]}


def test_tagged_text_is_taken_as_it_is(tmp_path):
    (tmp_path / "tagged.txt").write_text(TAGGED, "utf-8")
    text = PreparedText.choose([tmp_path / "tagged.txt"], "hu")
    assert (text.preparation, "".join(text.text())) == (Preparation.MORPHOLOGY, TAGGED)


def test_plain_text_is_lemmatised(cli, tmp_path):
    (tmp_path / "a.txt").write_text("The dogs barked, twice.\n\nMice were 2 inches long.", "utf-8")
    arguments = "prepare", tmp_path / "a.txt", "--lang", "en", "--output", tmp_path / "lemmas.gz"
    assert cli(*arguments).code == 0
    assert gzip.decompress((tmp_path / "lemmas.gz").read_bytes()) == b"the dog bark twice\nmouse be 2 inch long\n"
    assert "never overwritten" in cli(*arguments).err


def test_a_language_without_lemmas_keeps_its_words_unless_lemmas_were_asked_for(plain):
    assert PreparedText.choose([plain], "yo").preparation == Preparation.WORDS
    with pytest.raises(SememeError, match="no lemmas for 'yo'"):
        PreparedText.choose([plain], "yo", "lemmas")


def test_mistakes(cli, tmp_path, plain, monkeypatch):
    untagged = write_conllu(tmp_path / "a.conllu", [("dog", "_", "_", "_")])
    assert "no parts of speech" in cli("prepare", untagged).err
    assert "files of one kind" in cli("prepare", untagged, plain).err
    assert "--lang" in cli("prepare", plain).err
    with pytest.raises(SememeError, match="morphology needs tags"):
        PreparedText.choose([plain], "hu", "morphology")
    monkeypatch.setitem(sys.modules, "spacy", None)
    assert 'pip install ".[spacy]"' in cli("prepare", plain, "--tagger", "any").err


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # Raised inside spaCy's own imports.
def test_a_spacy_pipeline_tags_plain_text(cli, tmp_path, plain, monkeypatch):
    pipeline = pytest.importorskip("spacy").blank("xx")
    pipeline.to_disk(tmp_path / "blank")
    ruler = pipeline.add_pipe("attribute_ruler")
    for form, lemma, pos, feats in WORDS:
        ruler.add([[{"ORTH": form}]], {"LEMMA": lemma, "POS": pos, "MORPH": feats})
    pipeline.to_disk(tmp_path / "tagger")
    assert cli("prepare", plain, "--tagger", tmp_path / "tagger").out == TAGGED
    assert "gives no parts of speech" in cli("prepare", plain, "--tagger", tmp_path / "blank").err
    assert "spaCy has no pipeline" in cli("prepare", plain, "--tagger", tmp_path / "missing").err
    monkeypatch.setattr(morphology, "PASSAGE", 14)
    assert cli("prepare", plain, "--tagger", tmp_path / "tagger").out.split() == TAGGED.split()
