"""What the reader of every dictionary format gives."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from sememe.language.pos import universal_pos

# Names for parts of speech that only dictionaries use.
_POS = {
    "prop": "PROPN", "vit": "VERB", "vr": "VERB", "cardinal num": "NUM", "counter": "NOUN", "classifier": "NOUN",
    "circumpos": "ADP", "prep_phrase": "ADV", "m": "NOUN", "f": "NOUN", "abbr": None, "s": None, "participle": "VERB",
}  # fmt: skip
# Entries that are no words, or only spell another entry. Their senses count for little.
MARGINAL = 0.1
_MARGINAL = frozenset("suffix prefix affix infix interfix circumfix root syllable letter romanization punct".split())  # noqa: SIM905


class Definition(NamedTuple):
    """One sense as a dictionary writes it. The text is a gloss, or for a wordnet the id of a WordNet 3.0 synset."""

    text: str
    pos: str | None = None
    weight: float = 1.0


class Article(NamedTuple):
    headword: str
    definitions: list[Definition]


class Contents(NamedTuple):
    """A dictionary's articles, and the forms that lead to them: `forms[i]` belongs to article `form_articles[i]`."""

    articles: list[Article]
    forms: Sequence[str] = ()
    form_articles: Sequence[int] = ()


@lru_cache(1024)
def word_class(label: str) -> tuple[str | None, float]:
    """The Universal Dependencies tag for a dictionary's label, and the weight of senses that have the label."""
    label = label.strip(" <>.").lower()
    return _POS[label] if label in _POS else universal_pos(label[:40]), MARGINAL if label in _MARGINAL else 1.0


@lru_cache(1024)
def rank_weight(rank: int) -> float:
    """The weight of an article's sense by its position from 0, since dictionaries put the main sense first."""
    return round((1 + rank) ** -0.7, 3)
