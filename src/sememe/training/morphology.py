"""The Thing Recognizer's representation of tagged text: `lemma#POS`, then the inflection as a token of its own."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from sememe.errors import SememeError
from sememe.files.conllu import EMPTY, Row, read_conllu
from sememe.files.text import open_text
from sememe.space.preparation import MARK, tagged_key
from sememe.term import normalise

# Features of the lemma or of its spelling, not of the form.
LEXICAL = {"Abbr", "ExtPos", "Foreign", "NumForm", "NumType", "Poss", "PronType", "Reflex", "Style", "Typo"}
# What a form has when it shows no inflection. The paper writes none of these.
UNMARKED = {"Case=Nom", "Definite=Ind", "Degree=Pos", "Mood=Ind", "Tense=Pres", "VerbForm=Fin", "Voice=Act"}
# Their values speak for themselves, but for a few that several features share.
PLAIN = {"Case", "Definite", "Degree", "Gender", "Mood", "Tense", "VerbForm", "Voice"}
SHARED = {"Abs", "Cau", "Cmp", "Com", "Equ", "Imp", "Sub", "Sup"}
NUMBERS = {"Sing": "Sg", "Plur": "Pl"}
PASSAGE = 20_000  # Characters given to spaCy at a time, as its memory grows with them.


def word_key(word: Row) -> str:
    lemma = word.form.lower() if word.lemma.strip() in (EMPTY, "") else word.lemma
    pos = word.upos.strip().upper()
    return tagged_key(normalise(lemma) or EMPTY, pos if pos.isascii() and pos.isalpha() else "X")


def represent(words: Iterable[Row]) -> list[str]:
    """`Szeretlek, kedvesem` becomes `szeret#VERB #1Sg.>2 ,#PUNCT kedves#NOUN #Poss1Sg`."""
    return [token for word in words for token in (word_key(word), inflection(word.feats)) if token]


@lru_cache(maxsize=2**14)
def inflection(feats: str) -> str:
    """One token for Universal Dependencies features; none for a form that is not inflected."""
    items = sorted(item for item in "".join(feats.split()).split("|") if "=" in item and item not in UNMARKED)
    features = dict(item.split("=", 1) for item in items)
    if features.get("Definite") == "2":  # Hungarian's -lak, -lek: the object is the second person.
        features["Person[obj]"] = features.pop("Definite")
    subject = _agreement(features, "")
    parts = [subject] if subject not in ("", "Sg") else []
    parts += [
        mark + who for mark, layer in ((">", "[obj]"), ("Poss", "[psor]")) if (who := _agreement(features, layer))
    ]
    parts += [
        v if name in PLAIN and v not in SHARED else name + v for name, v in features.items() if name not in LEXICAL
    ]
    return MARK + ".".join(parts) if parts else ""


def _agreement(features: dict[str, str], layer: str) -> str:
    person, number = features.pop(f"Person{layer}", ""), features.pop(f"Number{layer}", "")
    return person + NUMBERS.get(number, number)


def conllu_words(path: Path) -> Iterator[list[Row]]:
    tagged = False
    for count, sentence in enumerate(read_conllu(path)):
        words = sentence.words
        tagged = tagged or any(word.upos != EMPTY for word in words)
        if not tagged and count >= 100:
            break
        if words:
            yield words
    if not tagged:
        raise SememeError(f"{path} has no parts of speech in its UPOS column. Tag it, or give its plain text instead.")


def load_tagger(name: str) -> Any:
    """A spaCy pipeline by package name or folder, less the slow parts that morphology does not need."""
    try:
        import spacy
    except ImportError:
        raise SememeError(f'The tagger {name!r} needs spaCy. In a clone, run: pip install ".[spacy]"') from None
    try:
        return spacy.load(name, exclude=["parser", "ner"])
    except OSError:
        remedy = f"Give its folder, or install it: python -m spacy download {name}"
        raise SememeError(f"spaCy has no pipeline {name!r}. {remedy}") from None


def tagger_words(path: Path, tagger: Any) -> Iterator[list[Row]]:
    for document in tagger.pipe(_passages(path), batch_size=32):
        if not document.has_annotation("POS"):
            raise SememeError(f"The pipeline {tagger.meta['name']!r} gives no parts of speech. Name one with a tagger.")
        tokens = (token for token in document if not token.is_space)
        yield [Row(str(token.i + 1), token.text, token.lemma_, token.pos_, feats=str(token.morph)) for token in tokens]


def _passages(path: Path) -> Iterator[str]:
    """Lines, with a long one cut between words."""
    with open_text(path) as file:
        rest = ""
        while piece := file.readline(PASSAGE):
            cut = len(piece) if len(piece) < PASSAGE or piece.endswith("\n") else piece.rfind(" ") + 1 or len(piece)
            if passage := normalise(rest + piece[:cut]):
                yield passage
            rest = piece[cut:]
        if rest.strip():
            yield normalise(rest)
