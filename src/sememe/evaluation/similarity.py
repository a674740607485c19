"""Word similarity: how well cosines agree with people's ratings of word pairs."""

import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import stats

from sememe.files.problems import Problems
from sememe.files.tables import open_table
from sememe.space.protocol import unit_rows
from sememe.space.vocabulary import Vocabulary
from sememe.term import normalise

COLUMNS = {
    "left": ("word1", "w1", "worda", "first"),
    "right": ("word2", "w2", "wordb", "second"),
    "rating": ("simlex999", "score", "similarity", "sim", "rating", "human", "mean"),
}
NUMBER = re.compile(r"[-+]?\d*[.,]?\d+(?:[eE][-+]?\d{1,2})?")
FEWEST = 3


class RatedPair(NamedTuple):
    """Two words, and how similar people found them."""

    left: str
    right: str
    rating: float


class Similarity(NamedTuple):
    """Correlations over the `tested` pairs, whose words are both in the vocabulary. NaN where they are undefined."""

    spearman: float
    pearson: float
    tested: int
    listed: int


def read_ratings(path: Path) -> list[RatedPair]:
    """Reads rows of two words and a number, as in WordSim-353, or a table with headings, as in SimLex-999."""
    problems, pairs = Problems(path), []
    with open_table(path, COLUMNS) as table:
        places = [table.columns.get(role, place) for place, role in enumerate(COLUMNS)]
        for line, cells in table.rows:
            cells = cells[0].split() if len(cells) == 1 else cells
            left, right, rating = (cells[place] if place < len(cells) else "" for place in places)
            if left and right and NUMBER.fullmatch(rating):
                pairs.append(RatedPair(normalise(left), normalise(right), float(rating.replace(",", "."))))
            elif not "".join(cells).startswith("#"):
                problems.add(line, " ".join(cells), "is not two words and a rating")
    if not pairs:
        raise problems.nothing_usable("rated pairs", "Put two words and a number on each line.")
    problems.report()
    return pairs


def evaluate_similarity(vocabulary: Vocabulary, pairs: Sequence[RatedPair]) -> Similarity:
    """Correlates cosines with ratings. The CLSP paper reports Spearman's figure, and its program Pearson's."""
    found = [(vocabulary.find(pair.left), vocabulary.find(pair.right), pair.rating) for pair in pairs]
    known = [entry for entry in found if None not in entry]
    if len(known) >= FEWEST:
        *rows, ratings = map(np.array, zip(*known, strict=True))
        cosines = np.einsum("ij,ij->i", *(unit_rows(vocabulary.table.vectors[side]) for side in rows))
        if np.ptp(cosines) > 1e-6 and np.ptp(ratings) > 0:
            correlations = (float(measure(cosines, ratings).statistic) for measure in (stats.spearmanr, stats.pearsonr))
            return Similarity(next(correlations), next(correlations), len(known), len(pairs))
    return Similarity(math.nan, math.nan, len(known), len(pairs))


def likeliest_side(sides: Sequence[Vocabulary], pairs: Sequence[RatedPair]) -> Vocabulary:
    """Picks the vocabulary that has the most of the pairs' words. Of equals, it picks the last."""
    return max(reversed(sides), key=lambda side: sum(word in side for pair in pairs for word in pair[:2]))
