"""The Thing Recognizer's sanity check (its Table 3): how many of a word's own features come back among its best N."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from sememe.errors import SememeError
from sememe.evaluation.gold import hold_out
from sememe.lexicon.lexicon import Lexicon
from sememe.lexicon.wildcards import expand
from sememe.prediction.predictor import Predictor
from sememe.progress import progress
from sememe.term import Term

DEPTHS = (1, 5, 10, 20)


class Recall(NamedTuple):
    """The paper's measures of the best N features, as shares of one."""

    rw: float  # Words with all their features retrieved.
    rw_possible: float  # The same, among the words that have at most N.
    rf: float  # Features retrieved.
    rf_possible: float  # The same, of at most N a word.
    mrr: float  # The mean of i / rank over each word's i-th hit, with one zero for a word that has no hit.


# Novák and Novák (2018), by N. Their third set joins Roget and LDOCE, for which USAS stands in here.
PUBLISHED = {
    "4lang": {
        1: Recall(0.1508, 0.8504, 0.2694, 0.9455, 0.9455),
        5: Recall(0.5472, 0.6574, 0.7614, 0.8445, 0.9586),
        10: Recall(0.7049, 0.7080, 0.8756, 0.8785, 0.9237),
        20: Recall(0.8187, 0.8187, 0.9316, 0.9316, 0.8922),
    },
    "4lang2": {
        1: Recall(0.4411, 0.8818, 0.5079, 0.9266, 0.9266),
        5: Recall(0.8688, 0.8775, 0.9138, 0.9226, 0.9456),
        10: Recall(0.9339, 0.9339, 0.9597, 0.9597, 0.9276),
        20: Recall(0.9648, 0.9648, 0.9793, 0.9793, 0.9163),
    },
    "roget+usas": {
        1: Recall(0.3354, 0.3590, 0.7421, 0.8426, 0.8426),
        5: Recall(0.6557, 0.7482, 0.7017, 0.8079, 0.9080),
        10: Recall(0.7433, 0.8349, 0.7481, 0.8419, 0.8877),
        20: Recall(0.8117, 0.8896, 0.8118, 0.8897, 0.8645),
    },
}
PUBLISHED["roget-pos+usas"] = PUBLISHED["roget+usas"]


class SanityCheck(NamedTuple):
    """The recall at each depth. As in the paper, only the `listed` words that the space has are `tested`."""

    recall: dict[int, Recall]
    tested: int
    listed: int


def recall_at(answers: Iterable[tuple[Sequence[str], Collection[str]]], depth: int) -> Recall:
    """Measures the best `depth` features. `answers` has each word's ranked features and its own features."""
    words = whole = small = wanted = possible = 0
    reciprocals: list[float] = []
    found = 0
    for ranking, gold in answers:
        ranks = [rank for rank, feature in enumerate(ranking[:depth], 1) if feature in gold]
        words += 1
        whole += len(ranks) == len(gold)
        small += len(gold) <= depth
        found += len(ranks)
        wanted += len(gold)
        possible += min(len(gold), depth)
        reciprocals += [hit / rank for hit, rank in enumerate(ranks, 1)] or [0.0]
    ratios = [(whole, words), (whole, small), (found, wanted), (found, possible), (sum(reciprocals), len(reciprocals))]
    return Recall(*(part / total if total else 0.0 for part, total in ratios))


def sanity_check(model: Predictor, held_out: float | None = None, seed: int = 0) -> SanityCheck:
    """Measures recall on the model's own words, or on a share or number of words that it is rebuilt without."""
    tested = model.lexicon
    if held_out:
        rest, _ = hold_out(tested, held_out, seed)
        kept = set(rest.senses)
        tested = tested.with_senses(sense for sense in tested.senses if sense not in kept)
        model = model.with_lexicon(rest)
    gold = _entries(tested, model)
    predictions = progress("Evaluating", model.stream(gold, top=max(DEPTHS), listed=False), total=len(gold))
    rankings = ([feature.id for feature in prediction.features] for prediction in predictions)
    answers = [(ranking, features) for ranking, features in zip(rankings, gold.values(), strict=True) if ranking]
    if not answers:
        raise SememeError(f"{model.space.name} has none of the {len(gold):,} words to test. Hold out more of them.")
    return SanityCheck({depth: recall_at(answers, depth) for depth in DEPTHS}, len(answers), len(gold))


def _entries(lexicon: Lexicon, model: Predictor) -> dict[Term, set[str]]:
    """Senses are merged as far as the space can't tell them apart."""
    by_pos = model.space.uses_pos
    languages = set(model.anchors.langs)
    gold: dict[Term, set[str]] = {}
    for sense in expand(lexicon).senses:
        term = Term(sense.word, sense.lang or model.space.source_lang, sense.pos if by_pos else None)
        if term.lang in languages:
            gold.setdefault(term, set()).update(sense.features)
    return gold
