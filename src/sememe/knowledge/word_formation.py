"""Learns from a language's own dictionaries how it inflects, derives and compounds its words.

Two words are taken to be related if their glosses share a word. A rule that changes a word's beginning or end is
kept if, wherever it leads from one known word to another, it mostly leads to a related one.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import orjson

from sememe.files.storage import cached, digest
from sememe.knowledge.graph import ConceptGraph
from sememe.knowledge.index import DictionaryIndex
from sememe.knowledge.meanings import Stems, by_stem, meanings_of
from sememe.knowledge.spelling import bare, letters, splits

VERSION = "1"
SHORTEST_STEM, LONGEST_PREFIX, LONGEST_SUFFIX = 3, 5, 8
MOST_RULES, LEAST_SUPPORT, LEAST_PRECISION = 1500, 3, 0.2
SAMPLE = 12_000  # Words on which rules are tried, and forms from which they are learned.
LARGEST_GROUP = 40  # More words than this that share a word of their glosses are not related by it.

Change = tuple[str, str, str, str]  # The prefix and suffix that are taken off, and those that are put on.


class AffixRule(NamedTuple):
    prefix: str
    suffix: str
    precision: float
    inflects: bool  # Whether it was learned from listed forms more than from pairs of headwords.


class WordFormation:
    """A language's affix rules, and how well the first and the last part of its compounds and phrases predict them."""

    def __init__(self, rules: list[tuple[Change, float, bool]], compounds: list[float], phrases: list[float]) -> None:
        self.compounds, self.phrases = compounds, phrases
        self._rules: dict[str, dict[str, list[AffixRule]]] = {}
        for (prefix, suffix, *added), precision, inflects in sorted(rules, key=lambda rule: -rule[1]):
            self._rules.setdefault(suffix, {}).setdefault(prefix, []).append(
                AffixRule(added[0], added[1], precision, inflects)
            )

    @staticmethod
    def of(index: DictionaryIndex, graph: ConceptGraph | None) -> "WordFormation":
        """What the index shows, which is learned on first use and then kept in the cache."""

        def build(folder: Path) -> None:
            (folder / "rules.json").write_bytes(orjson.dumps(_learn(index, graph)))

        stored = (
            cached("knowledge", digest(VERSION, index.folder.name, graph.fingerprint if graph else ""), build)
            / "rules.json"
        )
        return WordFormation(*orjson.loads(stored.read_bytes()))

    def changes(self, key: str) -> Iterator[tuple[str, str, str, list[AffixRule]]]:
        """Each prefix, stem and suffix that rules see in a bare spelling, with those rules, the most precise first."""
        for end in range(len(key), max(0, len(key) - LONGEST_SUFFIX - 1), -1):
            if by_prefix := self._rules.get(key[end:]):
                for start in range(min(LONGEST_PREFIX + 1, end)):
                    if (rules := by_prefix.get(key[:start])) and letters(stem := key[start:end]) >= SHORTEST_STEM:
                        yield key[:start], stem, key[end:], rules


def _learn(
    index: DictionaryIndex, graph: ConceptGraph | None
) -> tuple[list[tuple[Change, float, bool]], list[float], list[float]]:
    keys, words, phrases = meanings_of(index, graph)
    forms = [(form, keys[article]) for form, article in index.sample_forms(SAMPLE) if keys[article] in words]
    inflections = Counter(filter(None, (_change(form, headword) for form, headword in forms)))
    counts = inflections + Counter(filter(None, (_change(*pair) for pair in _related_pairs(words))))
    common = [change for change, count in counts.most_common(MOST_RULES) if count >= LEAST_SUPPORT]
    sample = [*islice(words.items(), 0, None, 1 + len(words) // SAMPLE)]
    precisions = _precisions(common, sample + [(form, words[headword]) for form, headword in forms], words)
    rules = [(change, round(p, 3), 2 * inflections[change] > counts[change]) for change, p in precisions.items()]
    solid = [(stems, parts) for key, stems in sample if (parts := _split(key, words))]
    spaced = [(stems, [*map(bare, spelling.split())]) for spelling, stems in phrases.items()]
    return rules, _predictiveness(solid, words), _predictiveness(spaced, words)


def _related_pairs(words: Stems) -> Iterable[tuple[str, str]]:
    groups = by_stem(words)
    pairs: dict[tuple[str, str], None] = {}  # A set's order, which differs by run, would break ties between rules.
    for stem in sorted(groups, key=lambda stem: stem[::-1]):
        if len(pairs) < 5 * SAMPLE and len(group := groups[stem]) <= LARGEST_GROUP:
            cores = [(word, word[1:4] if len(word) > 4 else word[:3]) for word in group]
            pairs |= {(a, b): None for b, core in cores for a in group if core in a and a != b and len(b) <= len(a) + 3}
    return pairs


def _change(word: str, base: str) -> Change | None:
    """What turns the word into the base, keeping as much as possible of its middle."""
    for lost in range(min(5, len(base))):
        for start in range(min(lost, 3) + 1):
            stem = base[start : len(base) - lost + start]
            if (place := word.find(stem)) >= 0 and letters(stem) >= SHORTEST_STEM:
                prefix, suffix = word[:place], word[place + len(stem) :]
                is_short = len(prefix) <= LONGEST_PREFIX and len(suffix) <= LONGEST_SUFFIX
                return (prefix, suffix, base[:start], base[start + len(stem) :]) if is_short and word != base else None
    return None


def _precisions(changes: list[Change], sample: list[tuple[str, set[str]]], words: Stems) -> dict[Change, float]:
    formation = WordFormation([(change, 0, False) for change in sorted(changes)], [], [])
    tried: Counter[Change] = Counter()
    related: Counter[Change] = Counter()
    for key, stems in sample:
        for prefix, stem, suffix, rules in formation.changes(key):
            for rule in rules:
                if other := words.get(rule.prefix + stem + rule.suffix):
                    change = prefix, suffix, rule.prefix, rule.suffix
                    tried[change] += 1
                    related[change] += not stems.isdisjoint(other)
    return {
        change: share for change, count in tried.items() if (share := related[change] / (count + 2)) >= LEAST_PRECISION
    }


def _split(key: str, words: Stems) -> tuple[str, str] | None:
    pairs = splits(key, SHORTEST_STEM, SHORTEST_STEM)
    return next(((first, last) for first, last in pairs if last in words and first in words), None)


def _predictiveness(compounds: Sequence[tuple[set[str], Sequence[str]]], words: Stems) -> list[float]:
    """The share of compounds that are related to their first part, and to their last. Few examples lean to the last."""
    known = [(stems, parts) for stems, parts in compounds if len(parts) == 2 and all(part in words for part in parts)]
    counts = [sum(not stems.isdisjoint(words[parts[side]]) for stems, parts in known) for side in (0, 1)]
    return [(count + 1 + side) / (len(known) + 10) for side, count in enumerate(counts)]
