"""Turns the articles that a word leads to into its senses."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from sememe.knowledge.english import FUNCTION_WORDS, HOMOGRAPHS
from sememe.knowledge.glosses import Gloss, parse_gloss
from sememe.knowledge.graph import ConceptGraph
from sememe.knowledge.index import DictionaryIndex, StoredArticle
from sememe.knowledge.linking import Linker
from sememe.knowledge.lookup import MATCHES, Hit, listed
from sememe.knowledge.senses import DictionarySense

TRUST = {"glosses": 1.0, "translations": 0.6, "synsets": 0.7}  # The weight of a dictionary, by its kind.
COMMONNESS = 0.3  # Senses in no order are weighed by the number of languages that have the concept, to this power.
SHOWN = 90  # Characters of a gloss.
DEEPEST = 2  # References that are followed in a row.


class SenseReader:
    """Without a concept graph, senses have glosses and translations but no synsets, and wordnets say nothing."""

    def __init__(self, graph: ConceptGraph | None) -> None:
        self._graph = graph
        self._linker = Linker(graph) if graph else None
        self._parse = lru_cache(2**15)(parse_gloss)
        self._glossed = lru_cache(2**15)(self._from_gloss)

    def of_hits(self, index: DictionaryIndex, hits: Sequence[Hit], depth: int = 0) -> list[DictionarySense]:
        """The senses of each article. A dictionary's weight is shared among its senses for each part of the word."""
        groups: dict[tuple[str, int], list[tuple[Hit, StoredArticle, list[DictionarySense]]]] = {}
        for hit in hits:
            article = index.article(hit.article)
            if senses := list(self._of_article(index, article, depth)):
                groups.setdefault((article.origin.name, hit.part), []).append((hit, article, senses))
        found = []
        for group in groups.values():
            total = sum([hit.weight * sense.weight for hit, _, senses in group for sense in senses])
            best = max([hit.weight for hit, _, _ in group])
            # A dictionary that has only marginal senses of the word must not outweigh one that has its main sense.
            scale = TRUST[group[0][1].origin.kind] * best / max(total, 0.6 * best)
            for hit, _, senses in group:
                for sense in senses:
                    match = hit.match if sense.match == "exact" else max(hit.match, sense.match, key=MATCHES.index)
                    found.append(sense._replace(weight=sense.weight * hit.weight * scale, match=match))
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
        assert self._graph
        members = self._graph.members(row)
        if first and members[0] != first:
            members.sort(key=lambda member: member.lower() != first)
        pos = "PROPN" if self._graph.is_name(row) else self._graph.pos(row)
        gloss = _shortened(f"{members[0]}, {self._graph.gloss(row).partition(';')[0]}")
        return DictionarySense(headword, pos, gloss, tuple(members), ((row, 1.0),), weight, match, source)

    def _of_article(self, index: DictionaryIndex, article: StoredArticle, depth: int) -> Iterator[DictionarySense]:
        (source, kind), headword, definitions = article
        for text, pos, weight in definitions:
            if kind == "synsets":
                if self._graph and (row := self._graph.row_of(text)) is not None:
                    yield self.of_synset(headword, row, self._commonness(row), "exact", source)
                continue
            gloss = self._parse(text)
            if reference := gloss.reference:
                hits = listed(index, reference.headword, reference.kind) if depth < DEEPEST else []
                hits = [hit for hit in hits if index.article(hit.article).headword != headword]
                senses = self.of_hits(index, hits, depth + 1)
                senses = [sense for sense in senses if sense.pos == pos] or senses
                if senses and not (reference.gloss and reference.is_certain and "“" in text):
                    scale = weight * gloss.weight / sum([sense.weight for sense in senses])
                    yield from (sense._replace(weight=sense.weight * scale) for sense in senses)
                    continue
                if reference.is_certain:
                    text, weight = reference.gloss, weight * gloss.weight
            if sense := self.of_gloss(headword, text, pos, source, weight):
                yield sense

    def _commonness(self, row: int) -> float:
        assert self._graph
        return (1 + self._graph.languages[row]) ** COMMONNESS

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


def _shortened(text: str) -> str:
    if len(text) <= SHOWN:
        return text
    text = text[:SHOWN].rpartition(" ")[0].rstrip(",;:") or text[:SHOWN]
    return text + "…" + ")" * (text.count("(") > text.count(")"))
