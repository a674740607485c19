"""A test across languages from 4lang's Hungarian column, on concepts that neither lexicon nor seeds have."""

import random
from dataclasses import replace

from sememe.errors import SememeError
from sememe.evaluation.gold import Gold, evaluate, gold_sets
from sememe.evaluation.metrics import Scores
from sememe.lexicon.dictionary import Dictionary
from sememe.lexicon.fourlang import translation_pairs
from sememe.lexicon.load import load_lexicon
from sememe.prediction.predictor import Predictor
from sememe.progress import log
from sememe.space.preparation import split_key
from sememe.space.protocol import Space
from sememe.space.table import fold

LEXICONS = ("4lang", "4lang2")

Concepts = dict[str, set[str]]  # Each Hungarian test word, with all the English names of its concepts.


def choose_concepts(count: int, seed: int) -> Concepts:
    """Samples Hungarian words of 4lang to test on, and gives each one's English names."""
    names: Concepts = {}
    for english, hungarian in translation_pairs().pairs:
        names.setdefault(hungarian, set()).add(fold(english))
    defined = sorted({sense.word for sense in load_lexicon(LEXICONS[0], "hu").senses} & names.keys())
    if count > len(defined) // 2:
        raise SememeError(f"4lang defines {len(defined):,} Hungarian words. Test on half at most, not {count:,}.")
    return {word: names[word] for word in random.Random(seed).sample(defined, count)}


def without_concepts(dictionary: Dictionary, concepts: Concepts) -> Dictionary:
    """Keeps the pairs in which neither word names a test concept, in either language."""
    names = set(map(fold, concepts)).union(*concepts.values())
    pairs = [pair for pair in dictionary.pairs if names.isdisjoint(map(fold, pair))]
    return replace(dictionary, pairs=pairs)


def evaluate_crosslingual(model: Predictor, concepts: Concepts) -> Scores:
    """Scores the predictions for the Hungarian test words, from a lexicon that lacks their English names."""
    if model.lexicon.name not in LEXICONS:
        raise SememeError(f"{model.lexicon.name} has no Hungarian column. Use --lexicon {' or '.join(LEXICONS)}.")
    unseen = _unseen(concepts, model.space)
    if not unseen:
        raise SememeError(
            f"{model.space.name} had all {len(concepts):,} test concepts as seeds. "
            "Train a space on the pairs from `sememe evaluate crosslingual --write-seeds FILE`."
        )
    if len(unseen) < len(concepts):
        log.warning(f"{len(concepts) - len(unseen):,} test words are left out, as the space had them as seeds.")
    english = set().union(*concepts.values())
    rest = model.lexicon.with_senses(sense for sense in model.lexicon.senses if fold(sense.word) not in english)
    hungarian = gold_sets(load_lexicon(model.lexicon.name, "hu"))
    gold: Gold = {term: features for term, features in hungarian.items() if term.word in unseen}
    return evaluate(model.with_lexicon(rest), gold, listed=False)


def _unseen(concepts: Concepts, space: Space) -> Concepts:
    seeds = space.trained.seeds if space.trained else ()
    seen = {fold(split_key(key)[0]) for pair in seeds for key in pair}
    return {word: names for word, names in concepts.items() if seen.isdisjoint([fold(word), *names])}
