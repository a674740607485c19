"""Finds a word's cognate in a related language's dictionaries, such as French `abriter` for Seychellois `abrite`.

The sound correspondences are learned from words of the two languages that have like glosses and like spellings.
The same search finds the source of a loanword.
"""

from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from heapq import nlargest
from itertools import accumulate, islice
from pathlib import Path

import orjson

from sememe.files.storage import cached, digest
from sememe.knowledge.graph import ConceptGraph
from sememe.knowledge.index import DictionaryIndex
from sememe.knowledge.meanings import Stems, by_stem, meanings_of
from sememe.knowledge.spelling import bare
from sememe.tuning import TUNING

VERSION = "1"
SHORTEST, LONGEST = 4, 20  # Letters of a word whose cognate is sought.
MOST_PAIRS, FEWEST_PAIRS = 4000, 40
LARGEST_GROUP = 150  # More words than this that share a word of their glosses are not related by it.
TRIAL = 400  # Words that are held out, to see how probable a cognate must be.
BEAM, MOST_OUTPUTS = 12, 6
SMOOTHING = 2  # The number of examples that a letter's behaviour in general is worth, beside those in its context.

Counts = dict[str, dict[str, int]]  # What a letter became, by the letter alone and with its neighbours.


class Correspondences:
    """Turns a bare spelling into one of the relative's, a letter at a time."""

    def __init__(self, counts: Counts, least: float, relative: DictionaryIndex) -> None:
        self._counts, self._least, self.relative = counts, least, relative
        self._outputs: dict[str, list[tuple[str, float]]] = {}

    @staticmethod
    def between(index: DictionaryIndex, relative: DictionaryIndex, graph: ConceptGraph | None) -> "Correspondences":
        """What the two indexes show, which is learned on first use and then kept in the cache."""

        def build(folder: Path) -> None:
            learned = _learn(meanings_of(index, graph).words, meanings_of(relative, graph).words, relative)
            (folder / "counts.json").write_bytes(orjson.dumps(learned))

        names = index.folder.name, relative.folder.name, graph.fingerprint if graph else ""
        stored = cached("knowledge", digest("cognates", VERSION, repr(TUNING.lookup), *names), build) / "counts.json"
        counts, least = orjson.loads(stored.read_bytes())
        return Correspondences(counts, least, relative)

    def cognates(self, key: str) -> list[tuple[float, str]]:
        """The relative's bare spellings that the word may correspond to, each with its probability, likeliest first."""
        if not (self._counts and SHORTEST <= len(key) <= LONGEST):
            return []
        beam = {"": 1.0}
        for context in _contexts(key):
            grown: dict[str, float] = {}
            for output, chance in self._outputs_of(context):
                for start, score in beam.items():
                    if score * chance < self._least:
                        break
                    grown[start + output] = grown.get(start + output, 0) + score * chance
            ranked = sorted(grown, key=grown.__getitem__, reverse=True)
            fits = self.relative.has if context[1] == "$" else self.relative.has_start
            beam = {start: grown[start] for start in islice(filter(fits, ranked), BEAM)}
        found = [(score * self._commonness(spelling), spelling) for spelling, score in beam.items()]
        return sorted((item for item in found if item[0] >= self._least), reverse=True)

    def _commonness(self, key: str) -> float:
        """A word that several dictionaries have as a headword is a likelier cognate than a rare word or a mere form."""
        postings = self.relative.postings(key)
        origins = {self.relative.article(posting.article).origin for posting in postings if posting.is_headword}
        return len(origins) / len(self.relative.origins) or 0.1

    def _outputs_of(self, context: str) -> list[tuple[str, float]]:
        if context not in self._outputs:
            chances = {context[1].strip("^$"): 1.0}
            for names in _levels(context):
                seen = sum((Counter(self._counts.get(name, {})) for name in names), Counter[str]())
                total = seen.total() + SMOOTHING
                chances = {
                    each: (seen[each] + SMOOTHING * chances.get(each, 0)) / total for each in {**chances, **seen}
                }
            self._outputs[context] = nlargest(MOST_OUTPUTS, chances.items(), key=lambda item: item[1])
        return self._outputs[context]


def _learn(words: Stems, others: Stems, relative: DictionaryIndex) -> tuple[Counts, float]:
    """The counts, and the least probability at which cognates still prove related to held-out words often enough."""
    pairs = list(_pairs(words, others))
    if len(pairs) < FEWEST_PAIRS:
        return {}, 1.0
    held_out = set(islice(words, 0, None, max(4, len(words) // TRIAL)))
    trial = Correspondences(_counts([p for p in pairs if p[0] not in held_out]), TUNING.lookup.least_cognate, relative)
    outcomes = []
    for key in held_out:
        for chance, spelling in trial.cognates(key)[:1]:
            headwords = [relative.article(posting.article).headword for posting in relative.postings(spelling)]
            stems = [others.get(bare(relative.speller.folded(headword)), ()) for headword in headwords]
            outcomes.append((chance, any(not words[key].isdisjoint(each) for each in stems)))
    outcomes.sort(reverse=True)
    gains = accumulate(is_related - TUNING.lookup.cognate_precision for _, is_related in outcomes)
    following = [*(chance for chance, _ in outcomes[1:]), TUNING.lookup.least_cognate]
    gain, least = max(zip(gains, following, strict=False), default=(0.0, 1.0))
    return (_counts(pairs), least) if gain >= 1 else ({}, 1.0)


def _contexts(key: str) -> list[str]:
    """Each letter between its neighbours. The word's start and end count as letters, as they can gain some."""
    padded = f"^^{key}$$"
    return [padded[start : start + 3] for start in range(len(key) + 2)]


def _levels(context: str) -> list[list[str]]:
    """The names under which a letter is counted, from the most general."""
    return [[context[1]], [f"{context[:2]}_", f"_{context[1:]}"], [context]]


def _pairs(words: Stems, others: Stems) -> Iterator[tuple[str, str]]:
    """Each word with the likest spelling among the other language's words of its meaning, if that is like enough."""
    groups = by_stem(others)
    for key, stems in islice(words.items(), 0, None, 1 + len(words) // MOST_PAIRS):
        related = sorted(
            {other for stem in stems if len(group := groups.get(stem, [])) <= LARGEST_GROUP for other in group}
        )
        own = set(key)
        nearest = nlargest(4, related, key=lambda other: len(own.intersection(other)) / (len(key) + len(other)))
        if nearest and len(key) > 2:
            likeness, other = max((SequenceMatcher(None, key, other).ratio(), other) for other in nearest)
            if likeness >= TUNING.lookup.cognate_likeness:
                yield key, other


def _counts(pairs: list[tuple[str, str]]) -> Counts:
    counts: dict[str, Counter[str]] = {}
    for key, other in pairs:
        for context, output in zip(_contexts(key), _aligned(key, other), strict=True):
            for names in _levels(context):
                for name in names:
                    counts.setdefault(name, Counter())[output] += 1
    return {name: dict(outputs) for name, outputs in counts.items()}


def _aligned(key: str, other: str) -> list[str]:
    """What the start, each letter and the end of the word became. An added letter goes with the one before it."""
    outputs = [""] * (len(key) + 2)
    for _, start, end, other_start, other_end in SequenceMatcher(None, key, other).get_opcodes():
        for step, letter in enumerate(other[other_start:other_end]):
            outputs[len(key) + 1 if start == len(key) else min(start + step + 1, end)] += letter
    return outputs
