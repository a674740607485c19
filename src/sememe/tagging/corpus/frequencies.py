"""Frequency lists, with each key's range and dispersion over the documents."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import duckdb
import numpy as np
from scipy.sparse import coo_array, csr_array

from sememe.arguments import checked
from sememe.progress import progress
from sememe.results import Results
from sememe.tagging.corpus.context import Numbers
from sememe.tagging.corpus.counts import KeyReader, added
from sememe.tagging.corpus.store import Corpus, Where


@dataclass(slots=True)
class Frequency:
    """How often a feature, a tag, a lemma or a word is used, and how evenly."""

    key: str
    label: str
    count: int
    per_million: float
    documents: int  # Its range: the number of documents that use it.
    dispersion: float  # Gries's DP. 0 is as even as can be, and near 1 is all in one small document.
    juilland_d: float | None  # 1 is even, and 0 is all in one document. None for a corpus of one document.
    examples: list[str]  # The commonest lemmas that have a feature or a tag.


class FrequencyList(NamedTuple):
    words: int
    rows: list[Frequency]


@checked
def frequencies(
    index: Corpus | str | Path, by: str = "feature", *, where: Where | None = None, content: bool = False
) -> Results[Frequency]:
    """List how often each feature, tag, lemma or word of an index is used, and how evenly over its documents.

    Args:
        index: The folder of an index, or the open `Corpus`.
        by: What to count: `feature`, `tag` (whole, such as `A5.1+`), `lemma` or `word`.
        where: Count only the documents with these metadata, such as `{"genre": ["novel", "tale"]}`.
        content: Whether to leave out function words, names and numbers, from the counts and from the size.

    Returns:
        A `Frequency` for each key that occurs, the commonest first.
    """
    corpus = Corpus.open(index)
    return Results(frequency_list(corpus, by, corpus.condition(where), content).rows)


def frequency_list(corpus: Corpus, by: str, documents: str, content: bool) -> FrequencyList:
    """The frequencies in the documents that fit an SQL condition, and their number of words.

    Dispersion needs each key's total first, so the tokens are read twice.
    """
    reader = KeyReader(corpus, by, content, documents)
    uses: Numbers = np.zeros(0, np.int64)
    sizes = np.zeros(corpus.documents, np.int64)
    with corpus.connect() as database:
        for part in progress("Counting", corpus.parts, unit="parts"):
            tokens = reader.read(database, part)
            uses = added(uses, tokens.counts())
            np.add.at(sizes, tokens.documents[tokens.is_word & tokens.is_content & tokens.is_chosen], 1)
        totals, words = reader.by_key(uses), int(sizes.sum())
        sums = np.zeros((4, len(totals)))
        for document, key, count in _by_document(corpus, reader, database, len(totals)):
            # DP = ½ Σ |share of the uses − share of the words|. The excesses and the shortfalls are equal.
            excess = np.maximum(0, count / totals[key] - sizes[document] / max(words, 1))
            rate = count / np.maximum(sizes[document], 1)
            sums += [np.bincount(key, values, len(totals)) for values in (None, excess, rate, rate**2)]
    texts = int(np.count_nonzero(sizes))
    ranges, dispersions, rates, squares = sums.tolist()
    rows = []
    for number, (key_, label, examples) in reader.described(uses):
        total = int(totals[number])
        spread = int(ranges[number]), round(dispersions[number], 12), _juilland(rates[number], squares[number], texts)
        rows.append(Frequency(key_, label, total, 1e6 * total / max(words, 1), *spread, examples))
    return FrequencyList(words, sorted(rows, key=lambda row: (-row.count, row.key)))


def _by_document(
    corpus: Corpus, reader: KeyReader, database: duckdb.DuckDBPyConnection, keys: int
) -> Iterator[tuple[Numbers, Numbers, Numbers]]:
    """Batches of (document, key, count). A part's last document is held back, since it may go on in the next."""
    held, keys_of_uses = [np.empty(0, np.int64)] * 3, reader.keys_of_uses()
    for part in corpus.parts:
        tokens = reader.read(database, part)
        types, documents = tokens.types[tokens.is_counted], tokens.documents[tokens.is_counted]
        if len(types):
            shape = documents[-1] - documents[0] + 1, tokens.uses.shape[0]
            by_type = csr_array((np.ones(len(types), np.int64), (documents - documents[0], types)), shape)
            found = (by_type @ tokens.uses).tocoo()
            new = found.row + documents[0], keys_of_uses[found.col], found.data
            document, key, count = map(np.concatenate, zip(held, new, strict=True))
            summed = coo_array((count, (document, key)), (corpus.documents, keys)).tocsr().tocoo()
            columns, is_last = (summed.row, summed.col, summed.data), summed.row == documents[-1]
            held = [column[is_last] for column in columns]
            yield summed.row[~is_last], summed.col[~is_last], summed.data[~is_last]
    yield held[0], held[1], held[2]


def _juilland(rates: float, squares: float, documents: int) -> float | None:
    """D = 1 − (σ / μ) / √(n − 1), from the sums of a key's relative frequencies in n documents and of their squares."""
    if documents < 2:
        return None
    return round(max(0.0, 1 - (max(0, documents * squares / rates**2 - 1) / (documents - 1)) ** 0.5), 6)
