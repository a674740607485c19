"""Finds the synsets that an English gloss means."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import exp
from operator import itemgetter
from typing import NamedTuple

from sememe.knowledge.english import FUNCTION_WORDS, HOMOGRAPHS, STOP_WORDS, WORD, derivation_bases
from sememe.knowledge.glosses import Gloss
from sememe.knowledge.graph import ConceptGraph
from sememe.knowledge.spelling import splits
from sememe.language.pos import FUNCTION_CLASSES
from sememe.tuning import TUNING

MOST_PHRASES, MOST_WORDS, MOST_CANDIDATES, MOST_KEPT = 6, 4, 20, 12
LONGEST_WORD = 30

_FITTING = {"PROPN": ("NOUN",), "NUM": ("NOUN", "ADJ"), "INTJ": None, "SYM": None, "X": None}
# Openings that say what kind of word is defined, and not what it means.
_FRAME = re.compile(
    r"(?:(?:any |one )?(?:kind|type|sort|species|variety|form|piece|act|action|state|quality|process|condition|"
    r"instance|result|fact|property|any|one)s? of(?: being)?(?: various| several)?|"
    r"(?:of or )?(?:relating|related|pertaining) to|"
    r"be|become|get|make|cause(?: to(?: be| become)?)?|have|having|do|in an?(?= .* (?:manner|way)$)) ",
    re.IGNORECASE,
)
_AGENT = re.compile(r"(?:one|someone|somebody|he|she) who\b", re.IGNORECASE)

Weights = dict[int, float]
Context = frozenset[int | None]  # The stems of a gloss's words.


class LinkedGloss(NamedTuple):
    """The weights sum to 1. `head` is the word that stood in for the gloss, if WordNet has none of its phrases."""

    synsets: Weights
    head: str | None = None


class Linker:
    """Weighs each translation's synsets by how common they are, by part of speech, and by the rest of the gloss."""

    def __init__(self, graph: ConceptGraph) -> None:
        self._graph = graph
        self._candidates = lru_cache(2**16)(self._candidates_of)
        self._stems = lru_cache(2**14)(self._stems_of)

    def link(self, gloss: Gloss, pos: str | None) -> LinkedGloss:
        if pos in FUNCTION_CLASSES or pos == "PUNCT":
            return LinkedGloss({})
        context: Context = frozenset() if gloss.phrases == (gloss.context,) else self._stems(gloss.context)
        total: Weights = {}
        heads, is_listed = [], False
        for number, phrase in enumerate(gloss.phrases[:MOST_PHRASES]):
            weight = TUNING.linking.later_phrase**number
            if candidates := self._candidates(phrase, pos):
                is_listed = True
                self._add(total, candidates, weight, context and context - self._stems(phrase))
            elif not (pos == "PROPN" and total):
                context = self._stems(gloss.context)
                heads.append(self._add_described(total, phrase, pos, TUNING.linking.described * weight, context))
        if not total and gloss.remarks:
            heads.append(self._add_described(total, gloss.remarks[0], pos, 1.0, context))
        best = dict(sorted(total.items(), key=itemgetter(1), reverse=True)[:MOST_KEPT])
        return LinkedGloss(normalised(best), None if is_listed else next(filter(None, heads), None))

    def _stems_of(self, text: str) -> Context:
        return frozenset(map(self._graph.words.stem, WORD.findall(text.lower()))) - {None}

    def _candidates_of(self, phrase: str, pos: str | None) -> Sequence[tuple[int, float]]:
        lower = phrase.lower()
        is_content = pos == "ADV" or (pos in ("NOUN", "VERB", None) and lower in HOMOGRAPHS) or phrase[1:].isupper()
        if lower in FUNCTION_WORDS and not is_content:
            return ()
        fitting = _FITTING.get(pos, (pos,)) if pos else None
        weights = {}
        for row, own, weight, _ in self._graph.senses(phrase):
            if pos and self._graph.is_name(row) != (pos == "PROPN"):
                weight *= 0.2
            weights[row] = weight if fitting is None or own in fitting else weight * TUNING.linking.other_pos
        return sorted(normalised(weights).items(), key=itemgetter(1), reverse=True)[:MOST_CANDIDATES]

    def _add(self, total: Weights, candidates: Sequence[tuple[int, float]], weight: float, context: Context) -> None:
        if context and len(candidates) > 1:
            signatures, rarity, scored = self._graph.signatures, self._graph.rarity, []
            for row, prior in candidates:
                if shared := context.intersection(signatures[row]):
                    prior *= exp(
                        TUNING.linking.overlap
                        * min(TUNING.linking.most_overlap, sum([rarity[stem] for stem in shared]))
                    )
                scored.append((row, prior))
            weight /= sum([score for _, score in scored])
            candidates = scored
        for row, score in candidates:
            total[row] = total.get(row, 0.0) + weight * score

    def _add_described(
        self, total: Weights, phrase: str, pos: str | None, weight: float, context: Context
    ) -> str | None:
        """Add the synsets of a phrase's head word and, with less weight, of its other words. Return the head."""
        phrase = _AGENT.sub("person who", phrase)
        if frame := _FRAME.match(phrase):
            phrase = phrase[frame.end() :]
            pos = (
                "ADJ"
                if pos in ("VERB", "ADV") and frame[0].startswith(("be", "in"))
                else None
                if pos != "NOUN"
                else pos
            )
        chunks = self._chunks(WORD.findall(phrase))
        if not chunks:
            return None
        # A verb phrase begins with its head. Any other ends its first run of content words with it.
        first = chunks[0]
        head = first[0] if pos == "VERB" else first[-1]
        others = [word for chunk in chunks for word in chunk if word != head][: MOST_WORDS - 1]
        if pos == "PROPN":
            head, others = head.lower(), []
        share = weight / (1 + TUNING.linking.modifier * len(others))
        self._add(total, self._candidates(head, "NOUN" if pos == "PROPN" else pos), share, context - self._stems(head))
        for word in others:
            self._add(total, self._candidates(word, None), share * TUNING.linking.modifier, context - self._stems(word))
        return head

    def _parts(self, word: str) -> list[str]:
        """The words of WordNet that one which it lacks is made of: `dogmeat`, `decompiled`, `half-open`."""
        if "-" in word:
            return [part for part in word.split("-") if self._candidates(part, None)]
        if len(word) > LONGEST_WORD:
            return []
        bases = list(derivation_bases(word))
        further = [[base] for step in bases for base in derivation_bases(step)]
        options = [*([base] for base in bases), *further, *map(list, splits(word, 3, 4))]
        return next((parts for parts in options if all(map(self._is_common_word, parts))), [])

    def _is_common_word(self, word: str) -> bool:
        senses = self._graph.senses(word)
        return bool(senses) and senses[0].weight >= 0.5 and word not in STOP_WORDS

    def _chunks(self, tokens: list[str]) -> list[list[str]]:
        """WordNet's words and phrases among the tokens, longest first, in runs that function words end."""
        chunks: list[list[str]] = [[]]
        position = 0
        while position < len(tokens) and position < 20:
            token = tokens[position].lower()
            if token in STOP_WORDS or (chunks[-1] and token.endswith("ed")):
                chunks.append([])
            length = 1
            if token not in STOP_WORDS:
                for length in (3, 2, 1):
                    phrase = " ".join(tokens[position : position + length])
                    if position + length <= len(tokens) and self._graph.senses(phrase):
                        chunks[-1].append(phrase)
                        break
                else:
                    chunks[-1] += self._parts(token) if tokens[position].islower() or "-" in token else []
            position += length
        return [chunk for chunk in chunks if chunk]


def normalised(weights: Weights) -> Weights:
    total = sum(weights.values())
    return {row: weight / total for row, weight in weights.items()}
