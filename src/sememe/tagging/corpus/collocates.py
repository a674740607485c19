"""Collocates: the features or words that occur near a query's matches."""

from collections.abc import Callable
from dataclasses import dataclass
from math import copysign, log2
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sememe.arguments import check_choice, checked
from sememe.progress import log, progress
from sememe.results import Results
from sememe.tagging.corpus.context import WINDOW, Numbers, Surroundings, Window
from sememe.tagging.corpus.counts import KeyReader, added
from sememe.tagging.corpus.matches import Matcher
from sememe.tagging.corpus.statistics import association, log_dice
from sememe.tagging.corpus.store import Corpus, Where


@dataclass(slots=True)
class Collocate:
    """A feature, a tag, a lemma or a word that occurs near a query's matches, and how strongly it is drawn to them."""

    key: str
    label: str
    count: int  # Its uses near a match. One that is near two matches counts once.
    left: int  # Of those, the ones before a match.
    right: int
    total: int  # Its uses anywhere.
    expected: float  # The count if it were spread evenly.
    log_dice: float
    log_likelihood: float
    mutual_information: float  # log₂(count / expected). It is negative for a key that the matches repel.
    examples: list[str]  # The commonest lemmas near the matches that have a feature or a tag.


MEASURES: dict[str, Callable[[Collocate], float]] = {
    "log_likelihood": lambda row: copysign(row.log_likelihood, row.mutual_information),
    "log_dice": lambda row: row.log_dice,
    "mutual_information": lambda row: row.mutual_information,
    "count": lambda row: row.count,
}


@checked
def collocates(
    index: Corpus | str | Path,
    query: str,
    by: str = "feature",
    *,
    window: int = WINDOW,
    side: str = "both",
    where: Where | None = None,
    content: bool = False,
    min_count: int = 1,
    sort: str = "log_likelihood",
) -> Results[Collocate]:
    """Find the features, tags, lemmas or words that occur near the matches of a query.

    Args:
        index: The folder of an index, or the open `Corpus`.
        query: Any query that `search` takes.
        by: What to count: `feature`, `tag` (whole, such as `A5.1+`), `lemma` or `word`.
        window: How many words on each side are near. Punctuation is not counted, and a window ends with its passage.
        side: Whether to look to the `left`, to the `right` or on `both` sides.
        where: Use only the documents with these metadata, such as `{"genre": ["novel", "tale"]}`.
        content: Whether to leave function words, names and numbers out of the list. They still fill the window.
        min_count: Leave out keys that are near a match fewer times than this.
        sort: The measure to rank by: `log_likelihood`, `log_dice`, `mutual_information` or `count`.

    Returns:
        A `Collocate` for each key, the strongest first. By log-likelihood, the keys that the matches repel come last.
    """
    check_choice("measure to rank by", sort, MEASURES)
    corpus, reach = Corpus.open(index), Window.of(window, side)
    matcher = Matcher(corpus, query, where)
    reader = KeyReader(corpus, by, content, matcher.documents)
    for note in matcher.notes:
        log.info("%s", note)
    uses: list[Numbers] = [np.zeros(0, np.int64)] * 4  # Near a match, before one, after one, and anywhere.
    matches = words = window_words = 0
    with corpus.connect() as database:
        found = matcher.all_hits(database)
        for part, firsts, lasts in progress("Counting", found, total=len(corpus.parts), unit="parts"):
            tokens = reader.read(database, part)
            spans = Surroundings(firsts, lasts, tokens.is_word, tokens.passages).spans(reach)
            before, after = (_covered(*span, part.tokens) for span in spans)
            uses = list(map(added, uses, map(tokens.counts, (before | after, before, after, tokens.is_chosen))))
            matches += len(firsts)
            words += int(np.count_nonzero(tokens.is_word & tokens.is_chosen))
            window_words += int(np.count_nonzero(tokens.is_word & (before | after)))
    if not matches:
        log.warning("Nothing matches the query, so it has no collocates.")
    counts, rows = np.transpose(list(map(reader.by_key, uses))), []
    for number, (key, label, examples) in reader.described(uses[0]):
        near, left, right, total = counts[number].tolist()
        if near >= min_count:
            expected = total * max(window_words, 1) / max(words, 1)
            scores = log_dice(near, matches, total), association(near, total, window_words, words)
            rows.append(
                Collocate(key, label, near, left, right, total, expected, *scores, log2(near / expected), examples)
            )
    return Results(sorted(rows, key=lambda row: (-MEASURES[sort](row), row.key)))


def _covered(starts: Numbers, ends: Numbers, size: int) -> NDArray[np.bool_]:
    """Which of `size` tokens lie in any of the ranges."""
    return np.cumsum(np.bincount(starts, minlength=size + 1) - np.bincount(ends, minlength=size + 1))[:-1] > 0
