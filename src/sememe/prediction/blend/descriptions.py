"""Scores features by what the lexicon says of them: their titles, descriptions, questions and hierarchy.

Such an inventory is fine-grained, and its example words are few. A lexicographer gives a sense one or two of its
features, so they compete: the weighted evidence goes through a softmax.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from math import log, sqrt

import numpy as np
import orjson

from sememe.knowledge.knowledge import Knowledge
from sememe.knowledge.senses import DictionarySense
from sememe.language.language import Language
from sememe.lexicon.lexicon import parent_id
from sememe.prediction.anchors import Anchors, Arrays, Incidence
from sememe.prediction.blend.calibration import sigmoid
from sememe.prediction.blend.scoring import neighbour_weights
from sememe.prediction.placing import place_entries
from sememe.prediction.protocol import Clues, Queries
from sememe.space.protocol import Vectors, unit_rows
from sememe.term import Term

LONGEST_SUMMARY = 120  # Characters of a description that are encoded.
_WORD = re.compile(r"[^\W\d_]+")
_PREAMBLE = re.compile(
    r"Use this domain for (general )?(\w+ )?(related to|referring to|that refer to|describing|for|that)? ?"
)


class Descriptions:
    """The features of a lexicon that describes them, placed in the space and indexed by their words."""

    def __init__(
        self, anchors: Anchors, knowledge: Knowledge, frame: Callable[[Vectors], Vectors], keys: Vectors
    ) -> None:
        self._anchors, self._knowledge, self._tuning = anchors, knowledge, anchors.tuning.descriptions
        self._lemma = lru_cache(2**16)(Language.of(anchors.lang).lemma)
        name = f"descriptions {anchors.tuning.fitting} {self._tuning.parent_share}"
        self._arrays = anchors.remember(name, lambda: self._placed(frame, keys) | self._indexed())
        self._sizes = np.log(np.bincount(anchors.incidence.columns, minlength=len(anchors.features)).clip(1))[None]
        self._postings = Incidence(self._arrays["starts"], self._arrays["columns"], len(anchors.features))

    def shares(self, queries: Queries, scores: Vectors) -> Vectors:
        """Each feature's share of each word, given the `scores` that the lexicon's entries give: (words, features)."""
        logits = sum(
            weight * part for weight, part in zip(self._tuning.weights, self.evidence(queries, scores), strict=True)
        )
        return neighbour_weights(np.asarray(logits, np.float32), 1)

    def confidence(self, shares: Vectors) -> Vectors:
        """For ranked shares. The best one is calibrated, and the others keep their proportion to it."""
        slope, offset = self._tuning.calibration
        best = np.clip(shares[:, :1], 1e-9, 0.999)
        return (sigmoid(slope * np.log(best / (1 - best)) + offset) * shares / shares[:, :1]).astype(np.float32)

    def evidence(self, queries: Queries, scores: Vectors) -> list[Vectors]:
        """The eight kinds of evidence that `DescriptionTuning.weights` lists, each (words, features) or one row."""
        clues = queries.clues
        assert clues is not None
        scores = np.maximum(scores, 0)
        by_entries = np.log(scores / np.maximum(scores.sum(axis=1, keepdims=True), 1e-9) + self._tuning.floor)
        vectors = np.where(clues.literal.any(axis=1, keepdims=True), clues.literal, queries.vectors)
        shared, titled, kind, name = np.zeros((4, *scores.shape), np.float32)
        for row, term in enumerate(queries.terms):
            phrases = [self._words(text) for sense in clues.senses[row] for text in self._texts(sense)]
            phrases = phrases or [self._words(term.word)] * (term.lang == self._anchors.lang)
            shared[row] = self._overlap([word for phrase in phrases for word in phrase])
            for phrase in phrases:
                titled[row, self._titles.get(" ".join(phrase).removeprefix("to "), [])] = 1
            for column, weight in self._kinds(clues, row):
                kind[row, column] += weight
            if term.gloss and term.gloss.istitle() and not any(sense.synsets for sense in clues.senses[row]):
                name[row] = self._overlap(["name"])
        near = [vectors @ self._arrays[part].T for part in ("examples", "summaries")]
        return [by_entries, *near, np.sqrt(shared), titled, np.minimum(kind, 1), name, self._sizes]

    def _texts(self, sense: DictionarySense) -> Sequence[str]:
        """What the sense is called in the lexicon's language."""
        own = [term.word for term in sense.equivalents if term.lang in (None, self._anchors.lang)]
        return own[:1] or sense.translations[:2]

    def _words(self, text: str) -> list[str]:
        return list(map(self._lemma, _WORD.findall(text.lower())))

    def _overlap(self, words: list[str]) -> Vectors:
        """The TF-IDF cosine of some words to all that is written of each feature."""
        counts = Counter(self._vocabulary[word] for word in words if word in self._vocabulary)
        rows = np.array([list(counts)], np.intp)
        weights = (1 + np.log([list(counts.values())])) * self._arrays["rarity"][rows]
        return self._postings.vote(rows, weights / max(float(np.linalg.norm(weights)), 1e-9), self._arrays["values"])[0]

    def _kinds(self, clues: Clues, row: int) -> Iterator[tuple[int, float]]:
        """The features whose title is a hypernym of the word: Fish, for a squirrelfish."""
        for sense, prior in zip(clues.senses[row], clues.priors[row].tolist(), strict=False):
            for synset, share in sense.synsets:
                yield from ((column, prior * share * weight) for column, weight in self._titles_above(synset))

    @cached_property
    def _titles_above(self) -> Callable[[int], list[tuple[int, float]]]:
        @lru_cache(2**16)
        def above(synset: int) -> list[tuple[int, float]]:
            graph, level, found = self._knowledge.graph, [synset], []
            for height in range(self._tuning.levels if graph else 0):
                assert graph is not None
                level = [hypernym for row in level for hypernym in graph.hypernyms(row)]
                titles = (
                    column for row in level for word in graph.members(row) for column in self._titles.get(word, ())
                )
                found += [(column, self._tuning.level_decay**height) for column in titles]
            return found

        return above

    @cached_property
    def _vocabulary(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(orjson.loads(self._arrays["words"].tobytes()))}

    @cached_property
    def _titles(self) -> dict[str, list[int]]:
        return orjson.loads(self._arrays["titles"].tobytes())

    def _placed(self, frame: Callable[[Vectors], Vectors], keys: Vectors) -> Arrays:
        """The centre of each feature's examples, drawn toward its parent's, and the vector of its description."""
        anchors, lexicon = self._anchors, self._anchors.lexicon
        centres = unit_rows(anchors.incidence.sums(keys))
        columns = {id_: column for column, id_ in enumerate(lexicon.features)}
        parents = [columns[parent_id(id_, columns) or id_] for id_ in columns]
        examples = unit_rows(centres + self._tuning.parent_share * centres[parents])
        texts = [
            Term(_summary(lexicon.descriptions.get(id_, "")) or label, anchors.lang) for id_, label in anchors.features
        ]
        summaries = place_entries(texts, anchors.space, anchors.lang, f"Placing the descriptions of {lexicon.name}", 0)
        return {"examples": examples, "summaries": frame(summaries).astype(np.float32)}

    def _indexed(self) -> Arrays:
        """For each word, the features in whose title, description, questions or examples it stands."""
        lexicon, features = self._anchors.lexicon, self._anchors.features
        texts = {id_: [label, label, lexicon.descriptions.get(id_, "")] for id_, label in features}
        for sense in lexicon.senses:
            for id_ in sense.features:
                texts[id_].append(sense.word)
        bags = [Counter(self._words(" ".join(own))) for own in texts.values()]
        uses = Counter(word for bag in bags for word in bag)
        rarity = {word: 1 + log((1 + len(bags)) / (1 + count)) for word, count in uses.items()}
        postings: dict[str, list[tuple[int, float]]] = {word: [] for word in uses}
        titles = defaultdict(list)
        for column, (bag, feature) in enumerate(zip(bags, features, strict=True)):
            weights = {word: (1 + log(count)) * rarity[word] for word, count in bag.items()}
            norm = sqrt(sum(weight**2 for weight in weights.values()))
            for word, weight in weights.items():
                postings[word].append((column, weight / norm))
            for title in {" ".join(self._words(part)) for part in feature.label.split(",")} - {""}:
                titles[title].append(column)
        cells = np.array([cell for own in postings.values() for cell in own]).reshape(-1, 2)
        return {
            "words": np.frombuffer(orjson.dumps(list(uses)), np.uint8),
            "titles": np.frombuffer(orjson.dumps(titles), np.uint8),
            "rarity": np.array(list(rarity.values()), np.float32),
            "starts": np.cumsum([0, *map(len, postings.values())]),
            "columns": cells[:, 0].astype(np.intp),
            "values": cells[:, 1].astype(np.float32),
        }


def _summary(description: str) -> str:
    """The first sentence, without the words with which every one of SIL's begins."""
    sentence = re.split(r"[.?](?:\s|$)|\n", description, maxsplit=1)[0]
    return _PREAMBLE.sub("", sentence, count=1)[:LONGEST_SUMMARY].strip()
