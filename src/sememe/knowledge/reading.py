"""Turns the articles that a word leads to into its senses."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import groupby
from operator import itemgetter

from sememe.knowledge.english import FUNCTION_WORDS, HOMOGRAPHS
from sememe.knowledge.glosses import Gloss, parse_gloss
from sememe.knowledge.graph import ConceptGraph
from sememe.knowledge.index import ArticleSource, DictionaryIndex, StoredArticle
from sememe.knowledge.linking import Linker
from sememe.knowledge.lookup import MATCHES, Hit, listed
from sememe.knowledge.senses import DictionarySense, merged
from sememe.knowledge.spelling import letters
from sememe.language.pos import FUNCTION_CLASSES
from sememe.tuning import TUNING

SHOWN = 90  # Characters of a gloss.
PART_SENSES = 6  # That are kept of each part of a compound.
SHORT = 4  # Letters of a word that is mostly used as a function word, if it can be one.
DEEPEST = 2  # References that are followed in a row.

_Definition = tuple[str, str | None, float]


class SenseReader:
    """Without a concept graph, senses have glosses and translations but no synsets, and wordnets say nothing.

    With `most`, only so many of an article's senses are read in each part of speech.
    """

    def __init__(self, graph: ConceptGraph | None, most: int | None = None) -> None:
        self._graph, self._most = graph, most
        self._linker = Linker(graph) if graph else None
        self._parse = lru_cache(2**15)(parse_gloss)
        self._glossed = lru_cache(2**15)(self._from_gloss)
        self._synset = lru_cache(2**15)(self._describe_synset)
        self._of_word = lru_cache(2**12)(self._senses_of_word)  # The forms of a lemma have the same hits.
        self._of_part = lru_cache(2**13)(self._senses_of_part)

    def of_hits(self, index: DictionaryIndex, hits: Sequence[Hit], depth: int = 0) -> list[DictionarySense]:
        """The senses of the articles. Those of each part of a compound or phrase share the weight of its best hit."""
        parts: dict[int, list[Hit]] = {}
        for hit in hits:
            parts.setdefault(hit.part, []).append(hit)
        if len(parts) == 1:
            return list(self._of_word(index, tuple(hits), depth))
        found = []
        for part in parts.values():
            best = max(hit.weight for hit in part)
            senses = self._of_part(
                index, tuple(Hit(hit.article, hit.match, round(hit.weight / best, 3)) for hit in part)
            )
            found += [sense.weighed(best * sense.weight) for sense in senses]
        return found

    def _senses_of_part(self, index: DictionaryIndex, hits: tuple[Hit, ...]) -> list[DictionarySense]:
        """A part's main senses. One that is a function word, such as `de` in a French phrase, counts for little."""
        senses = merged(self._of_word(index, hits, 0))[:PART_SENSES]
        factor = 0.1 if senses and senses[0].pos in FUNCTION_CLASSES else 1.0
        return [sense.weighed(sense.weight * factor) for sense in senses]

    def _senses_of_word(self, index: DictionaryIndex, hits: tuple[Hit, ...], depth: int) -> list[DictionarySense]:
        """Each dictionary's weight is shared among its senses."""
        groups: dict[ArticleSource, list[tuple[float, Hit, DictionarySense]]] = {}
        for hit in hits:
            article = index.article(hit.article)
            weighed = [(hit.weight * sense.weight, hit, sense) for sense in self._of_article(index, article, depth)]
            groups.setdefault(article.origin, []).extend(weighed)
        found = []
        is_grammatical = any(_is_short_function_word(sense) for group in groups.values() for _, _, sense in group)
        for (_, kind), group in groups.items():
            best = max([hit.weight for _, hit, _ in group], default=1.0)
            trust = 1.0 if kind == "glosses" else getattr(TUNING.linking, kind)
            if is_grammatical and kind == "synsets":  # Wordnets lack function words, and have only their lookalikes.
                trust /= TUNING.linking.function_word**2
            # A dictionary that has only marginal senses of the word must not outweigh one that has its main sense.
            scale = trust * best / max(sum([weight for weight, _, _ in group]), 0.6 * best)
            for weight, hit, sense in sorted(group, key=itemgetter(0), reverse=True):
                match = hit.match if sense.match == "exact" else max(hit.match, sense.match, key=MATCHES.index)
                if is_grammatical and _is_short_function_word(sense):
                    weight *= TUNING.linking.function_word
                found.append(sense.weighed(weight * scale, match))
        return found

    def of_gloss(
        self, headword: str, text: str, pos: str | None, source: str, weight: float = 1.0
    ) -> DictionarySense | None:
        """The sense that an English gloss describes, or None if it says nothing."""
        found = self._glossed(self._parse(text), pos)
        return found and DictionarySense(headword, *found[1:5], weight * found.weight, "exact", source)

    def of_synset(
        self, headword: str, row: int, weight: float, match: str, source: str, first: str = ""
    ) -> DictionarySense:
        """The sense that is one synset. `first` is the member to put first, in lower case."""
        return DictionarySense(headword, *self._synset(row, first), ((row, 1.0),), weight, match, source, (), True)

    def _describe_synset(self, row: int, first: str) -> tuple[str, str, tuple[str, ...]]:
        assert self._graph
        members = self._graph.members(row)
        if first and members[0] != first:
            members.sort(key=lambda member: member.lower() != first)
        pos = "PROPN" if self._graph.is_name(row) else self._graph.pos(row)
        return pos, _shortened(f"{members[0]}, {self._graph.gloss(row).partition(';')[0]}"), tuple(members)

    def _of_article(self, index: DictionaryIndex, article: StoredArticle, depth: int) -> Iterator[DictionarySense]:
        (source, kind), headword, definitions = article
        if kind == "synsets":
            rows = (self._graph.row_of(text) for text, _, _ in definitions if self._graph)
            weights = {row: self._commonness(row) for row in rows if row is not None}
            for row in nlargest(self._most, weights, weights.__getitem__) if self._most else weights:
                yield self.of_synset(headword, row, weights[row], "exact", source)
            return
        for text, pos, weight in _leading(definitions, self._most) if kind == "glosses" else definitions:
            gloss = self._parse(text)
            if reference := gloss.reference:
                hits = listed(index, reference.headword, reference.kind) if depth < DEEPEST else []
                hits = [hit for hit in hits if index.article(hit.article).headword != headword]
                if " " in reference.headword:  # German `im` stands for `in dem`, and not for `indem`.
                    hits = [hit for hit in hits if " " in index.article(hit.article).headword]
                senses = self.of_hits(index, hits, depth + 1)
                senses = [sense for sense in senses if sense.pos == pos] or senses
                if senses and not (reference.gloss and reference.is_certain and "“" in text):
                    scale = weight * gloss.weight / sum([sense.weight for sense in senses])
                    yield from (sense.weighed(sense.weight * scale) for sense in senses)
                    continue
                if reference.is_certain:
                    text, weight = reference.gloss, weight * gloss.weight
            if sense := self.of_gloss(headword, text, pos, source, weight):
                if kind == "translations" and sense.synsets:
                    sense = sense.weighed(sense.weight * self._commonness(sense.synsets[0][0]))
                yield sense

    def _commonness(self, row: int) -> float:
        assert self._graph
        return (1 + self._graph.languages[row]) ** TUNING.linking.commonness

    def _from_gloss(self, gloss: Gloss, pos: str | None) -> DictionarySense | None:
        if not gloss.phrases and not gloss.remarks:
            return None
        translations, text = gloss.translations, gloss.text
        if pos is None and gloss.is_verb:
            pos = "VERB"
        elif pos is None and translations and translations[0] not in HOMOGRAPHS and not translations[0][1:].isupper():
            pos = FUNCTION_WORDS.get(translations[0].lower())
        synsets, head = self._linker.link(gloss, pos) if self._linker else ({}, None)
        if pos == "PROPN":
            translations = tuple(word for word in translations if not word.islower() and " in " not in word)
        elif head and head not in translations:
            translations += (head,)
        return DictionarySense(
            "", pos, _shortened(text), translations, tuple(synsets.items()), gloss.weight, "exact", ""
        )


def _leading(definitions: list[_Definition], most: int | None) -> list[_Definition]:
    """The weightiest few of each part of speech. Of a list in no order, whose weights are equal, that is all."""
    if not most or len(definitions) <= most:
        return definitions
    kept = []
    for _, group in groupby(definitions, itemgetter(1)):
        run = list(group)
        least = nlargest(most, map(itemgetter(2), run))[-1]
        kept += [definition for definition in run if definition[2] >= least]
    return kept


def _is_short_function_word(sense: DictionarySense) -> bool:
    return sense.pos in FUNCTION_CLASSES and letters(sense.headword) <= SHORT


def _shortened(text: str) -> str:
    text = text.removesuffix(".") if text.count(".") == 1 else text
    if len(text) <= SHOWN:
        return text
    text = text[:SHOWN].rpartition(" ")[0].rstrip(",;:") or text[:SHOWN]
    return text + "…" + ")" * (text.count("(") > text.count(")"))
