"""Reads the catalogue's plain lists: the Open Multilingual Wordnet's tab files, and GATITOS's word pairs."""

import re
from collections.abc import Iterable
from pathlib import Path

from sememe.knowledge.articles import Article, Contents, Definition, rank_weight

_LEMMA = re.compile(r"^(\d{8}-[nvasr])\t(?:\w+:)?lemma(?::brokenplural)?\t([^\t\n]+)", re.MULTILINE)
_NO_WORD = ("GAP!", "PSEUDOGAP!")  # MultiWordNet's marks for a concept that Italian has no word for.
_REMARK = re.compile(r"\s*\([^()]*\)")
MAX_WORDS = 6  # GATITOS also has a few whole sentences.


def read_omw(path: Path) -> Contents:
    articles: dict[str, list[Definition]] = {}
    for offset, lemma in _LEMMA.findall(path.read_text("utf-8")):
        if lemma not in _NO_WORD:
            # The Chinese Open Wordnet writes an adjective's or adverb's particle after a plus: 美丽+的.
            articles.setdefault(lemma.partition("+")[0].replace("_", " ").strip(), []).append(Definition(offset))
    return Contents([Article(*article) for article in articles.items()])


def read_gatitos(path: Path) -> Contents:
    """Translators sometimes give alternatives, optional letters and remarks: `sanz(e)`, `sali (verb)`."""
    pairs = []
    for line in path.read_text("utf-8").splitlines():
        words, _, english = line.partition("\t")
        if english and english.count(" ") < MAX_WORDS:
            spellings = f"{_REMARK.sub('', words)};{re.sub(r'(?<=[^ ])[(]([^ ()]{1,3})[)]', lambda m: m[1], words)}"
            pairs += [(word.strip(), english.strip()) for word in re.split("[;/,]", spellings) if "(" not in word]
    return from_pairs(pairs, ranked=False)


def from_pairs(pairs: Iterable[tuple[str, str]], ranked: bool = True) -> Contents:
    """Articles from words and their translations.

    If `ranked`, a word's first translation is its main one, unless the file merely has them in alphabetical order.
    """
    articles: dict[str, list[str]] = {}
    for word, translation in dict.fromkeys(pairs):
        articles.setdefault(word, []).append(translation)
    lists = [[text.lower() for text in texts] for texts in articles.values() if len(texts) > 2]
    ranked = ranked and sum(texts == sorted(texts) for texts in lists) <= 5 + len(lists) / 2
    return Contents(
        [
            Article(word, [Definition(text, None, rank_weight(rank * ranked)) for rank, text in enumerate(texts)])
            for word, texts in articles.items()
        ]
    )
