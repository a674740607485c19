"""Spells out what the kernels chose: features with their labels and scores, and where they came from."""

from collections.abc import Iterator, Mapping
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sememe.lexicon.lexicon import Feature
from sememe.lexicon.usas import base_codes
from sememe.prediction.results import ScoredFeature
from sememe.space.protocol import Indices
from sememe.tagging.classes import CLASSES, normalised
from sememe.tagging.results import Analysis
from sememe.tagging.rules import DICTIONARY, Expression
from sememe.tagging.templates import Templates
from sememe.tagging.vocabulary import AnalysedWords
from sememe.tagging.words import Reading, codes, label_of

OTHER_CLASSES = 0.2  # In ranking the readings that lost, the weight of the classes that lost.


class Analyses:
    """Without `top`, a token has the features of its chosen reading. With it, the next best follow."""

    def __init__(
        self, vocabulary: AnalysedWords, templates: Templates, features: Mapping[str, Feature], top: int | None
    ) -> None:
        self.vocabulary, self._templates, self._top = vocabulary, templates, top
        self._label = cache(lambda tag: label_of(tag, features))
        self._known: dict[int, Analysis] = {}
        self._expressions: list[Expression | None] = [None]
        self._expression_numbers: dict[tuple[int, str], int] = {}

    def of_tokens(
        self, words: Indices, readings: Indices, columns: Indices, matches: NDArray[np.int32], firsts: NDArray[np.int32]
    ) -> tuple[Indices, list[Analysis], NDArray[np.int32]]:
        """Each token's place among the distinct analyses, and those in the order of their first use.

        The third result is `firsts` without the expressions that turn out to have no features.
        """
        members = np.flatnonzero(firsts >= 0)
        members = members[np.argsort(firsts[members], kind="stable")]
        openings, places, sizes = np.unique(firsts[members], return_index=True, return_counts=True)
        heads = members[places + self._templates.heads[matches[openings]]]
        numbers = map(self._number, matches[openings].tolist(), words[heads].tolist(), readings[heads].tolist())
        expressions = np.zeros(len(words), np.int64)
        expressions[members] = np.repeat(np.fromiter(numbers, np.int64, len(heads)), sizes)

        keys, examples, types = np.unique(
            expressions << 36 | readings << 5 | columns, return_index=True, return_inverse=True
        )
        order = np.argsort(examples)
        distinct = keys[order].tolist()
        for key, word in zip(distinct, words[examples[order]].tolist(), strict=True):
            if key not in self._known:
                self._known[key] = self._analysis(word, key >> 5 & 2**31 - 1, key & 31, self._expressions[key >> 36])
        return np.argsort(order)[types], [self._known[key] for key in distinct], np.where(expressions, firsts, -1)

    def _number(self, match: int, word: int, reading: int) -> int:
        """The place in `_expressions` of a template, with its head word's own tag in place of `Df`."""
        if (number := self._expression_numbers.get((match, ""))) is not None:
            return number
        expression, tag = self._templates.expression(match), ""
        if expression.source == "template" and any("Df" in tags[0] for tags in expression.senses):
            tags = self.vocabulary.read(word)[1][reading - self.vocabulary.firsts.array[word]][0]
            tag = tags[0] if tags else "?"
            spelled = (whole.replace("Df", tag) for (whole,) in expression.senses)
            senses = [("/".join(dict.fromkeys(whole.split("/"))),) for whole in spelled if base_codes(whole)]
            expression = expression._replace(senses=senses)
        elif expression.source == DICTIONARY:
            expression = self._with_senses(expression)
        if (match, tag) not in self._expression_numbers:
            self._expression_numbers[match, tag] = len(self._expressions) if expression.senses else 0
            self._expressions.append(expression)
        return self._expression_numbers[match, tag]

    def _with_senses(self, headword: Expression) -> Expression:
        """A dictionary's phrase, with the reading that it has as one word of its likeliest class."""
        vocabulary = self.vocabulary
        word = vocabulary.numbers[headword.text]
        choice = vocabulary.choices.array[word, vocabulary.factors.array[word, 0].argmax()]
        tags, *_ = vocabulary.read(word)[1][choice - vocabulary.firsts.array[word]]
        return headword._replace(senses=[tags] if tags else [])

    def _analysis(self, word: int, reading: int, column: int, expression: Expression | None) -> Analysis:
        lemmas, readings, spares = self.vocabulary.read(word)
        first, all_shares = self.vocabulary.firsts.array[word], self.vocabulary.shares.array
        ranked = [(readings[reading - first], float(all_shares[reading, column]))]
        if self._top:
            shares = all_shares[first : first + len(readings)].astype(np.float32)
            overall = shares @ normalised(self.vocabulary.factors.array[word, 0])
            scores = ((1 - OTHER_CLASSES) * shares[:, column] + OTHER_CLASSES * overall).tolist()
            ranked += sorted(zip(readings, scores, strict=True), key=lambda item: -item[1])
            ranked += [(spare, 0.0) for spare in spares]
        if expression:
            best, *others = (Reading(tags, expression.source, (expression.text,)) for tags in expression.senses)
            ranked = [(best, 1.0), *([ranked[0], *((r, 0.5) for r in others), *ranked[1:]] if self._top else [])]
        _, source, evidence, _ = next((reading for reading, _ in ranked if reading[0]), Reading(()))
        text = self.vocabulary.keys[word].partition("\t")[0]
        lemma = lemmas.get(CLASSES[column] or "", lemmas[""])
        return Analysis(text, lemma, CLASSES[column], tuple(self._scored(ranked)), source, tuple(evidence))

    def _scored(self, ranked: list[tuple[Reading, float]]) -> Iterator[ScoredFeature]:
        seen = set()
        ceiling = 1.0
        for (tags, _, _, confidence), score in ranked:
            ceiling = min(ceiling, score) if tags else ceiling
            for place, tag in enumerate(tags):
                if (key := codes((tag,)) if self._top else tag) not in seen:
                    seen.add(key)
                    sure = confidence[place] if confidence else None
                    yield ScoredFeature(tag, self._label(tag), round(ceiling, 3), sure)
                    if len(seen) == self._top:
                        return
