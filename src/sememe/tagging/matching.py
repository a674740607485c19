"""Finds multiword expressions, by walking the templates' trie from every token."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from sememe.space.protocol import Indices, Vectors
from sememe.tagging.classes import mask
from sememe.tagging.templates import ANY_WORD, TO_CLAUSE_END, Trie

LONGEST_GAP = 3
LONGEST_MATCH = 30  # Tokens, gaps included.
MOST_STEPS = 500  # From one token. Only a file of nothing but wildcards and gaps comes near it.
ENDS_CLAUSE = mask("PUNCT", "CCONJ")
PLAUSIBLE = 0.05  # The probability at which a named word has the class that its slot asks for.
PROBABLE = 0.5  # The same for any word.


class Tokens(NamedTuple):
    """Token t is the word `words[t]`, which matches the patterns `patterns[firsts[w]:firsts[w + 1]]`."""

    words: Indices
    firsts: Indices
    patterns: Indices
    classes: Vectors  # (tokens, classes): probabilities.
    bounds: Indices


def match(trie: Trie, tokens: Tokens) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """For each token, its expression and the token at which that starts, or -1 twice.

    Where matches share a token, the longer wins, then the more literal, then the one with less in its gaps.
    """
    # NumPy makes and sorts the arrays, since Numba would take seconds to compile that.
    count = len(tokens.words)
    found = np.zeros((count, 3), np.int64)  # From each token: the best match's merit, expression and tokens as bits.
    _walk_all(trie, tokens, 1 << tokens.classes.argmax(axis=1), np.empty((MOST_STEPS, 4), np.int64), found)
    starts = np.flatnonzero(found[:, 0])
    expressions, firsts = np.full(count, -1, np.int32), np.full(count, -1, np.int32)
    _claim(starts[np.argsort(-found[starts, 0], kind="stable")], found, expressions, firsts)
    return expressions, firsts


@njit(cache=True, nogil=True)
def _walk_all(trie: Trie, tokens: Tokens, likeliest: Indices, stack: Indices, found: Indices) -> None:
    for passage in range(len(tokens.bounds) - 1):
        end = tokens.bounds[passage + 1]
        for start in range(tokens.bounds[passage], end):
            _walk(trie, tokens, likeliest, start, min(end, start + LONGEST_MATCH), stack, found)


@njit(cache=True, nogil=True)
def _claim(starts: Indices, found: Indices, expressions: NDArray[np.int32], firsts: NDArray[np.int32]) -> None:
    """Gives each match in turn its tokens, unless an earlier one has any of them."""
    for start in starts:
        is_free = True
        for offset in range(LONGEST_MATCH):
            is_free = is_free and not (found[start, 2] >> offset & 1 and expressions[start + offset] >= 0)
        for offset in range(LONGEST_MATCH if is_free else 0):
            if found[start, 2] >> offset & 1:
                expressions[start + offset], firsts[start + offset] = found[start, 1], start


@njit(cache=True, inline="always")
def _walk(
    trie: Trie,
    tokens: Tokens,
    likeliest: Indices,
    start: int,
    end: int,
    stack: Indices,
    found: Indices,
) -> None:
    stack[0, 0], stack[0, 1], stack[0, 2], stack[0, 3] = 0, start, 0, 0
    size = steps = 1
    while size:
        size -= 1
        node, after, members, skipped = stack[size, 0], stack[size, 1], stack[size, 2], stack[size, 3]
        merit = trie.merits[node] * 64 - skipped
        if trie.ends[node] >= 0 and merit > found[start, 0]:
            found[start, 0], found[start, 1], found[start, 2] = merit, trie.ends[node], members
        gap = 0
        for t in range(after, end if trie.skips[node] & TO_CLAUSE_END else min(end, after + LONGEST_GAP + 1)):
            word = tokens.words[t]
            for place in range(tokens.firsts[word], tokens.firsts[word + 1]):
                pattern = tokens.patterns[place]
                key = node << 32 | pattern
                edge = _first_edge(trie.keys, trie.firsts[node], trie.firsts[node + 1], key)
                while edge < len(trie.keys) and trie.keys[edge] == key and steps < MOST_STEPS:
                    least = PROBABLE if pattern == ANY_WORD else PLAUSIBLE
                    fits = not gap & ~trie.gaps[edge] or _is_named(trie, tokens, likeliest, after, t, trie.gaps[edge])
                    if trie.gaps[edge] & TO_CLAUSE_END:
                        fits = fits and (t + 1 == end or likeliest[t + 1] & ENDS_CLAUSE != 0)
                    elif t > after + LONGEST_GAP:
                        fits = False
                    if fits and _mass(tokens.classes, t, trie.classes[edge]) >= least:
                        stack[size, 0], stack[size, 1] = trie.children[edge], t + 1
                        stack[size, 2], stack[size, 3] = members | 1 << t - start, skipped + t - after
                        size += 1
                        steps += 1
                    edge += 1
            gap |= likeliest[t]
            if gap & ~trie.skips[node]:
                break


@njit(cache=True)
def _is_named(trie: Trie, tokens: Tokens, likeliest: Indices, start: int, end: int, gap: int) -> bool:
    """Whether the gap names each of these tokens whose class it does not allow."""
    for t in range(start, end):
        found, word = likeliest[t] & gap != 0, tokens.words[t]
        for place in range(tokens.firsts[word], tokens.firsts[word + 1] if gap >> 32 else 0):
            key = gap >> 32 << 32 | tokens.patterns[place]
            at = _first_edge(trie.gap_words, 0, len(trie.gap_words), key)
            found = found or (at < len(trie.gap_words) and trie.gap_words[at] == key)
        if not found:
            return False
    return True


@njit(cache=True, inline="always")
def _first_edge(keys: NDArray[np.int64], low: int, high: int, key: int) -> int:
    while low < high:
        middle = (low + high) >> 1
        if keys[middle] < key:
            low = middle + 1
        else:
            high = middle
    return low


@njit(cache=True, inline="always")
def _mass(classes: Vectors, token: int, allowed: int) -> float:
    total = 0.0
    for column in range(classes.shape[1]):
        total += classes[token, column] * (allowed >> column & 1)
    return total
