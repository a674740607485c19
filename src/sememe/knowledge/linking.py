"""Finds the synsets that an English gloss means."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import exp
from typing import NamedTuple

from sememe.knowledge.english import FUNCTION_WORDS, HOMOGRAPHS, STOP_WORDS, WORD
from sememe.knowledge.glosses import Gloss
from sememe.knowledge.graph import ConceptGraph

OVERLAP = 4.5  # A synset's odds grow by e to this power for each rare word that it shares with the gloss.
MOST_OVERLAP = 2.0
OTHER_POS = 0.02  # The weight of a synset of another part of speech.
LATER_PHRASE = 0.75  # Each phrase of a gloss counts this much less than the one before.
DESCRIBED = 0.5  # The weight of a phrase that WordNet lacks, and whose words stand in for it.
MODIFIER = 0.6  # The weight of such a phrase's other words, beside its head.
MOST_PHRASES, MOST_WORDS, MOST_CANDIDATES = 6, 4, 20

CLOSED_CLASSES = frozenset(["DET", "PRON", "ADP", "CCONJ", "SCONJ", "PART", "AUX", "PUNCT"])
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


class LinkedGloss(NamedTuple):
    """The weights sum to 1. `head` is the word that stood in for the gloss, if WordNet has none of its phrases."""

    synsets: Weights
    head: str | None = None


class Linker:
    """Weighs each translation's synsets by how common they are, by part of speech, and by the rest of the gloss."""

    def __init__(self, graph: ConceptGraph) -> None:
        self._graph = graph
        self._candidates = lru_cache(2**16)(self._candidates_of)

    def link(self, gloss: Gloss, pos: str | None) -> LinkedGloss:
        if pos in CLOSED_CLASSES:
            return LinkedGloss({})
        context = self._stems(gloss.context)
        total: Weights = {}
        heads, is_listed = [], False
        for number, phrase in enumerate(gloss.phrases[:MOST_PHRASES]):
            weight = LATER_PHRASE**number
            if candidates := self._candidates(phrase, pos):
                is_listed = True
                self._add(total, candidates, weight, context - self._stems(phrase))
            elif not (pos == "PROPN" and total):
                heads.append(self._add_described(total, phrase, pos, DESCRIBED * weight, context))
        if not total and gloss.remarks:
            heads.append(self._add_described(total, gloss.remarks[0], pos, 1.0, context))
        return LinkedGloss(normalised(total), None if is_listed else next(filter(None, heads), None))

    def _stems(self, text: str) -> set[int | None]:
        return set(map(self._graph.words.stem, WORD.findall(text.lower()))) - {None}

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
            weights[row] = weight if fitting is None or own in fitting else weight * OTHER_POS
        return sorted(normalised(weights).items(), key=lambda item: -item[1])[:MOST_CANDIDATES]

    def _add(
        self, total: Weights, candidates: Sequence[tuple[int, float]], weight: float, context: set[int | None]
    ) -> None:
        if context and len(candidates) > 1:
            signatures, rarity, scored = self._graph.signatures, self._graph.rarity, []
            for row, prior in candidates:
                if shared := context.intersection(signatures[row]):
                    prior *= exp(OVERLAP * min(MOST_OVERLAP, sum([rarity[stem] for stem in shared])))
                scored.append((row, prior))
            weight /= sum([score for _, score in scored])
            candidates = scored
        for row, score in candidates:
            total[row] = total.get(row, 0.0) + weight * score

    def _add_described(
        self, total: Weights, phrase: str, pos: str | None, weight: float, context: set[int | None]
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
        share = weight / (1 + MODIFIER * len(others))
        self._add(total, self._candidates(head, "NOUN" if pos == "PROPN" else pos), share, context - self._stems(head))
        for word in others:
            self._add(total, self._candidates(word, None), share * MODIFIER, context - self._stems(word))
        return head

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
                    chunks[-1] += [part for part in token.split("-") if part != token and self._candidates(part, None)]
            position += length
        return [chunk for chunk in chunks if chunk]


def normalised(weights: Weights) -> Weights:
    total = sum(weights.values())
    return {row: weight / total for row, weight in weights.items()}
