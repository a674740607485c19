"""Measures of keyness and association, each as its authors define it."""

from math import erfc, log, log2, sqrt


def log_likelihood(a: int, b: int, size_a: int, size_b: int) -> float:
    """Rayson and Garside's G² = 2 Σ O ln(O / E), for `a` and `b` uses in corpora of those sizes."""
    rate = (a + b) / (size_a + size_b)
    return max(0.0, 2 * sum(count * log(count / (rate * size)) for count, size in ((a, size_a), (b, size_b)) if count))


def p_value(g2: float) -> float:
    """The chance of so large a G², by the χ² distribution with one degree of freedom."""
    return erfc(sqrt(g2 / 2))


def log_ratio(a: int, b: int, size_a: int, size_b: int) -> float:
    """Hardie's log₂ of the ratio of the relative frequencies, where a count of zero is taken as a half.

    In a small corpus, half a use may be more than the other corpus's rate predicts. So a key that one side never uses
    counts as at most half as frequent there.
    """
    ratio = log2(((a or 0.5) / size_a) / ((b or 0.5) / size_b))
    return min(ratio, -1.0) if not a else max(ratio, 1.0) if not b else ratio


def log_dice(together: int, first: int, second: int) -> float:
    """Rychlý's 14 + log₂(2 f(x, y) / (f(x) + f(y)))."""
    return 14 + log2(2 * together / (first + second))


def association(near: int, total: int, window_words: int, words: int) -> float:
    """Dunning's G² over all four cells: a key or another word, inside the windows or outside."""
    window_words = max(window_words, near)  # An emoticon has features, and is no word.
    outside = max(words - window_words, total - near)
    others = window_words - near, outside - (total - near)
    return log_likelihood(near, total - near, window_words, outside) + log_likelihood(*others, window_words, outside)
