"""Scores how well each head suits each WordNet sense, for build_roget.py.

A head suits a sense if it lists the words around that sense: its synonyms, relatives, parents and definition.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

import simplemma
from roget_wordnet import Meanings
from wordfreq import word_frequency, zipf_frequency

Entry = tuple[str, str]  # A word and its section.
Listed = dict[Entry, dict[str, float]]  # The weight of each of an entry's heads.

UNWANTED_USAGES = {"archaism", "disparagement", "ethnic slur", "obscenity", "slang"}
EDIBLE = {"Fruit", "Vegetables", "Condiment", "Grain"}
GOOD_FIT = 1.0  # The score from which a head is believed where the thesaurus does not list the word.
FAIR_FIT = 0.6  # The same, where it does.
MOST_SENSES = 3  # Of one word in one section.


@cache
def gloss_word(token: str) -> tuple[str, float]:
    """A word of a definition as a lemma, with a weight that is lower the commoner the word is."""
    lemma = simplemma.lemmatize(token, lang="en")
    return lemma, min(1.0, max(0.0, (5.9 - zipf_frequency(lemma, "en")) / 1.2))


class Fit:
    """Finds the heads of a word's WordNet senses, once `learn` has shown it the heads of the other words."""

    def __init__(self, wordnet: Meanings, tables: dict[str, dict[str, Any]]) -> None:
        """`tables` has `kinds`, `vague_kinds` and `topics`, as in roget_heads.toml but with the heads' ids."""
        self.wordnet = wordnet
        self.kinds = {self.find(name): head for head, names in tables["kinds"].items() for name in names}
        self.vague = {self.find(name): head for head, names in tables["vague_kinds"].items() for name in names}
        self.topics = {name.replace("_", " "): head for head, names in tables["topics"].items() for name in names}
        self.children = defaultdict(list)
        for row, meaning in enumerate(wordnet.meanings):
            for parent in meaning.parents:
                self.children[parent].append(row)
        self.around = cache(self._around)
        self.kind = cache(lambda row: self.nearest(row, self.kinds))
        self.shares: dict[tuple[str, str | None], dict[str, float]] = {}

    def find(self, name: str) -> int:
        """The synset that `fish/food/2` names."""
        word, file, *rank = name.split("/")
        senses = self.wordnet.senses[word.replace("_", " "), "V" if file.startswith("verb.") else "N"]
        return [row for row in senses if self.wordnet.meanings[row].file == file][int(rank[0]) - 1 if rank else 0]

    def nearest(self, row: int, heads: dict[int, str]) -> str | None:
        """The head of the synset or of its nearest ancestor that has one."""
        level = [row]
        while level and not any(other in heads for other in level):
            level = [parent for other in level for parent in self.wordnet.meanings[other].parents]
        return next((heads[other] for other in level if other in heads), None)

    def _around(self, row: int) -> dict[tuple[str, str | None], float]:
        """The words around a sense, weighted. Those of its definition have no known section."""
        meanings = self.wordnet.meanings
        meaning = meanings[row]
        grandparents = [other for parent in meaning.parents for other in meanings[parent].parents]
        links = [([row], 1.3), (meaning.derived, 0.9), (meaning.parents, 0.7), (meaning.related, 0.7)]
        words: dict[tuple[str, str | None], float] = defaultdict(float)
        for others, weight in [*links, (grandparents, 0.2), (self.children[row][:20], 0.4)]:
            others = list(dict.fromkeys(others))
            for other in others:
                section, members = meanings[other].section, meanings[other].members
                for word in members:
                    rank = self.wordnet.senses[word, section].index(other)
                    words[word, section] += weight / math.sqrt(len(others)) / len(members) ** 0.25 / (1 + rank) ** 0.4
        for place, token in enumerate(re.findall("[a-z]{3,}", meaning.gloss)):
            lemma, weight = gloss_word(token)
            words[lemma, None] += 0.55 * weight / (1 + place / 8)
        return words

    def learn(self, listed: Listed) -> None:
        """Takes the heads of every word as the evidence for `scores`. A large head counts for a little less."""
        sizes = Counter(head for heads in listed.values() for head in heads)
        totals: dict[tuple[str, str | None], Counter[str]] = defaultdict(Counter)
        for (word, section), heads in listed.items():
            totals[word, section].update(heads)
            totals[word, None].update(heads)
        self.shares = {}
        for key, heads in totals.items():
            total = heads.total()
            self.shares[key] = {h: (w / total) ** 0.7 * (60 / (20 + sizes[h])) ** 0.15 for h, w in heads.items()}

    def scores(self, row: int, word: str) -> dict[str, float]:
        """How well each head suits a sense, by all the evidence but the word's own."""
        scores: dict[str, float] = defaultdict(float)
        for key, weight in self.around(row).items():
            if key[0] != word and weight:
                for head, share in self.shares.get(key, {}).items():
                    scores[head] += weight * share
        meaning = self.wordnet.meanings[row]
        for topic in meaning.topics:
            if head := self.topics.get(self.wordnet.meanings[topic].members[0]):
                scores[head] += 0.9
        if head := next(filter(None, map(self.kind, meaning.derived)), None):
            scores[head] += 0.8
        return scores

    def current_senses(self, word: str, section: str) -> Iterator[tuple[int, int]]:
        """A word's synsets with their ranks, without those that WordNet marks as dated, slang or offensive."""
        for rank, row in enumerate(self.wordnet.senses.get((word, section), [])):
            usages = self.wordnet.meanings[row].usages
            if all(UNWANTED_USAGES.isdisjoint(self.wordnet.meanings[usage].members) for usage in usages):
                yield rank, row

    def heads(self, word: str, section: str, own: dict[str, float]) -> dict[str, float]:
        """The heads of a word's current senses, weighted by how common the sense is and how well the head fits.

        `own` has the heads under which the thesaurus lists the word. Each sense takes the one head that suits it best.
        """
        found: Counter[str] = Counter()
        total = sum(own.values())
        senses = list(self.current_senses(word, section))
        for rank, row in senses:
            head, score = self.kind(row), 3.0
            if head is None:
                scores = self.scores(row, word)
                for listed, weight in own.items():
                    scores[listed] = (scores[listed] + 0.2 * weight / total) * (1.5 + weight / total)
                head, score = max(scores.items(), key=lambda item: item[1], default=(None, 0.0))
                if score < (FAIR_FIT if head in own else GOOD_FIT):
                    vague = self.nearest(row, self.vague) if rank == 0 else None
                    if not vague and (rank > 0 or score < (0.3 if head in own else 0.6)):
                        continue
                    head, score = (vague, GOOD_FIT) if vague else (head, score)
            if head in EDIBLE and self.wordnet.meanings[senses[0][1]].file == "plant" and rank < 3:
                found[head] += 2  # WordNet often has the plant before the food: `cucumber`.
            elif rank == 0 or head in found or (score > 0.9 if head in own else rank == 1 and score > 2):
                found[head] += min(score, 1.5) / (1 + rank) ** 1.2
        best = found.most_common(MOST_SENSES)
        return {head: weight for head, weight in best if weight >= best[0][1] / 9}

    def section_share(self, word: str, section: str) -> float:
        """Roughly how often a word is used in a section, from its inflected forms and its number of senses."""
        share = math.sqrt(len(self.wordnet.senses.get((word, section), [])) or 0.1)
        if section == "V":
            stem = word.removesuffix("e")
            forms = {f"{stem}ed", f"{stem}ing", *self.wordnet.forms.get((word, section), [])}
            inflected = math.fsum(word_frequency(form, "en") for form in forms)
            return share * min(2.5, 0.05 + 1.2 * inflected / (word_frequency(word, "en") + 1e-9))
        if section == "N":
            plural = word_frequency(re.sub("(?<=[^aeiou])y$", "ie", word) + "s", "en")
            return share * min(1.2, 0.85 + 3 * plural / (word_frequency(word, "en") + 1e-9))
        return share * (1.0 if section == "Adj" else 0.6)
