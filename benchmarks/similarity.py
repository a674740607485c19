"""Correlates `sememe similar`, and the encoder's bare cosine, with people's ratings of word pairs."""

from measure import DATA, print_table
from scipy.stats import spearmanr

import sememe
from sememe.evaluation.similarity import read_ratings

SETS = {"SimLex-999": "en", "wordsim-353": "en", "wordsim-240": "zh", "wordsim-297": "zh"}


def row(model, name, lang):
    pairs = read_ratings(DATA / "similarity" / f"{name}.txt")
    ours = [model.similar(left, right, lang)[0].similarity for left, right, _ in pairs]
    lefts, rights = (model.space.embed([sememe.Term(pair[side], lang) for pair in pairs]) for side in (0, 1))
    scores = (lefts * rights).sum(axis=1), [score or 0 for score in ours]  # A pair with an unknown word counts as 0.
    correlations = (spearmanr(score, [pair.rating for pair in pairs]).statistic for score in scores)
    return name, len(pairs), ours.count(None), *(f"{correlation:.3f}" for correlation in correlations)


if __name__ == "__main__":
    model = sememe.load()
    print_table(["Set", "Pairs", "Unknown", "LaBSE's cosine", "similar"], (row(model, *item) for item in SETS.items()))
