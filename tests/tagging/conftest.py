import pytest

import sememe
from sememe.tagging.corpus.indexing import build_index
from sememe.tagging.options import TaggingOptions
from sememe.tagging.results import Passage
from sememe.tagging.tagger import Tagger

# Each word's tags, and its place among the axes: animal, food, motion, person, money, river, grammar.
WORDS = {
    "dog": ("NOUN L2", "1 0 0 0 0 0 0"),
    "wolf": ("NOUN L2", ".9 0 0 .1 0 0 0"),
    "chicken": ("NOUN L2/F1", ".7 .7 0 0 0 0 0"),
    "bread": ("NOUN F1", "0 1 0 0 0 0 0"),
    "cigarette": ("NOUN F3", "0 .8 0 .3 .3 0 0"),
    "run": ("VERB M1", "0 0 1 0 0 0 0"),
    "walk": ("VERB M1;NOUN K1", "0 0 .9 .1 0 0 0"),
    "stub": ("VERB A1", "0 0 .7 0 0 0 .3"),
    "man": ("NOUN S2.2m", "0 0 0 1 0 0 0"),
    "person": ("NOUN S2", ".1 0 0 .9 0 0 0"),
    "good": ("ADJ A5.1+", "0 .4 0 .4 .4 0 0"),
    "money": ("NOUN I1", "0 0 0 0 1 0 0"),
    "river": ("NOUN W3", "0 0 0 0 0 1 0"),
    "bank": ("NOUN I1 W3", "0 0 0 0 .2 .2 .2"),
    "the": ("DET Z5", "0 0 0 0 0 0 1"),
    "out": ("ADV M6", "0 0 .4 0 0 0 .9"),
    "Anna": ("PROPN Z1", "0 0 0 .7 0 0 .7"),
    "two": ("NUM N1", "0 0 0 0 .5 0 .8"),
}
UNLISTED = {"puppy": ".99 0 0 0 0 0 .1", "kutya": ".99 0 .1 0 0 0 0", "kenyér": "0 .99 0 0 0 .1 0"}
TEMPLATES = "stub*_VERB {Np} out_ADV\tO4.6-\nhot_* dog*_NOUN\tF1\n*_NOUN shortage*_*\tDf/N5-\n"


@pytest.fixture
def files(tmp_path):
    """A lexicon in the manner of USAS, its vectors and its templates."""
    lexicon, vectors, templates = (tmp_path / name for name in ("small.tsv", "small.vec", "small-mwe.tsv"))
    rows = [(word, *entry.split(" ", 1)) for word, (entries, _) in WORDS.items() for entry in entries.split(";")]
    lexicon.write_text("lemma\tpos\tsemantic_tags\n" + "".join("\t".join(row) + "\n" for row in rows))
    places = {word: vector for word, (_, vector) in WORDS.items()} | UNLISTED
    vectors.write_text(f"{len(places)} 7\n" + "".join(f"{word} {v}\n" for word, v in places.items()), "utf-8")
    templates.write_text("mwe_template\tsemantic_tags\n" + TEMPLATES)
    return lexicon, vectors, templates


@pytest.fixture
def options(files):
    lexicon, vectors, templates = files
    return "--lexicon", lexicon, "--space", vectors, "--templates", templates, "--method", "neighbours", "--lang", "en"


@pytest.fixture
def tagger_with(files):
    model = sememe.load(*files[:2], "neighbours", lexicon_lang="en")
    return lambda **settings: Tagger(model, TaggingOptions(**{"lang": "en", "templates": files[2:], **settings}))


@pytest.fixture
def passages():
    tale, news = {"genre": "tale", "year": "-1"}, {"genre": "news", "year": "2"}
    return [
        Passage("The man runs. The dog and the chicken walk out.", "a", 1, tale),
        Passage("Anna stubs the cigarette out, the person", "a", 2, tale, opens_document=False),
        Passage("runs to the hot dogs.", "a", 3, tale, opens_document=False),
        Passage("", "empty", 1, news),
        Passage("Good bread, good money; the Qzxw's man can't run", "b'\"", 1, news),
    ]


@pytest.fixture
def corpus(tagger_with, passages, tmp_path):
    return build_index(tagger_with(), passages, tmp_path / "it's [a]=*.index")
