"""Knowledge: a word's senses, from the user's glosses and dictionaries and from the catalogue's."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from sememe.files.storage import digest
from sememe.knowledge import index as indexes
from sememe.knowledge.affix_classes import AffixClasses
from sememe.knowledge.catalogue import WORDNET, Credit, relatives_of
from sememe.knowledge.chains import MOST_PIVOTS, Chains, through
from sememe.knowledge.english import FUNCTION_WORDS, HOMOGRAPHS
from sememe.knowledge.glosses import parse_gloss
from sememe.knowledge.graph import ConceptGraph
from sememe.knowledge.index import DictionaryIndex
from sememe.knowledge.lookup import SURE_MATCHES
from sememe.knowledge.loose_lookup import Finder
from sememe.knowledge.own import Direction, directions_of
from sememe.knowledge.phrases import particle_verbs_of, phrases_of
from sememe.knowledge.reading import SenseReader
from sememe.knowledge.relatives import Relatives
from sememe.knowledge.senses import DictionarySense, merged
from sememe.knowledge.shelf import Shelf
from sememe.language.language import Language
from sememe.language.word_order import VERB_SECOND
from sememe.progress import log
from sememe.term import Term
from sememe.tuning import TUNING

VERSION = "4"  # Of the way in which senses are found and weighed.
REMEMBERED = 2**12  # Words. The tagger and the predictor ask for the same ones in turn.
_KINDRED = ({"VERB", "AUX"}, {"CCONJ", "SCONJ"}, {"DET", "PRON"}, {"NOUN", "PROPN"})


class Knowledge:
    """Answers from dictionaries. Nothing is opened until it is needed, and threads may share one instance.

    `dictionaries` are the user's own: word pairs, StarDict or DSL. With `catalogue=False`, the catalogue's
    dictionaries and WordNet are left out.
    """

    def __init__(self, dictionaries: Sequence[Path] = (), catalogue: bool = True) -> None:
        self.dictionaries, self.catalogue = tuple(map(Path, dictionaries)), catalogue
        self._shelf = Shelf()
        self._most_senses: int | None = None
        self._unreached: set[str | None] = set()
        self._relatives = Relatives(self._shelf)
        self._finder = cache(lambda index: Finder(index, self.graph))
        self._senses = lru_cache(REMEMBERED)(self._merged_senses)
        self._merged = lru_cache(REMEMBERED)(merged)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy that is sent to another process opens the files there."""
        return Knowledge, (self.dictionaries, self.catalogue)

    @property
    def graph(self) -> ConceptGraph | None:
        """WordNet, or None if it is left out or could not be downloaded."""
        return self._shelf.graph() if self.catalogue else None

    @cached_property
    def abridged(self) -> "Knowledge":
        """A quicker one, which reads only the main senses of long articles. Cache nothing from it by `fingerprint`."""
        other = Knowledge(self.dictionaries, self.catalogue)
        other._shelf, other._relatives, other._finder = self._shelf, self._relatives, self._finder
        other._directions, other._most_senses = self._directions, TUNING.linking.abridged
        return other

    def senses(self, term: Term, gloss_lang: str = "en", sure: bool = False) -> list[DictionarySense]:
        """The word's senses, likeliest first, or an empty list if nothing is known of it.

        A gloss says which sense is meant, so it alone gives the senses, and dictionaries only help to choose their
        synsets. A gloss in another language than English is looked up in that language's dictionaries. A part of speech
        narrows the senses if it leaves any. A word of no language is looked up only in the user's dictionaries.
        With `sure`, only the word itself, its inflections and its variants count.
        """
        is_plain = not (sure or term.gloss)
        return list((is_plain and self._senses(term, gloss_lang, True)) or self._senses(term, gloss_lang, sure))

    def _merged_senses(self, term: Term, gloss_lang: str, sure: bool) -> list[DictionarySense]:
        word = _text(term.word)
        found = self._from_dictionaries(word, term.lang, sure) if word else []
        found = [sense for sense in found if not sure or sense.match in SURE_MATCHES]
        if term.pos:
            found = _narrowed(found, term.pos)
        if term.gloss and (glossed := self._from_gloss(word, _text(term.gloss), term.pos, gloss_lang)):
            return merged([glossed], [sense for sense in found if sense.match in SURE_MATCHES])
        return self._merged(tuple(found))

    def has(self, lang: str | None) -> bool:
        """Whether any dictionary is at hand for the language."""
        if lang == "en" and self.graph:
            return True
        return self.has_own(lang) or (
            self.catalogue and any(map(self._shelf.dictionaries, _with_relatives(lang, False)))
        )

    def has_own(self, lang: str | None) -> bool:
        """Whether words of the language are looked up in any of the user's dictionaries."""
        return bool(self._entrances(lang))

    def headwords(self, lang: str | None) -> list[str]:
        """Every headword of the language's dictionaries."""
        words = [word for index in self._indexes(lang) for word in index.headwords]
        if lang == "en" and (graph := self.graph):
            words += [word for row in range(len(graph)) for word in graph.members(row)]
        return list(dict.fromkeys(words))

    def phrases(self, lang: str | None) -> list[str]:
        """The headwords that running text has as several words, and that have a meaning and a class of their own."""
        found = (phrase for index in self._indexes(lang) for phrase in phrases_of(index)) if lang != "en" else ()
        return list(dict.fromkeys(found))

    def particle_verbs(self, lang: str | None) -> list[tuple[str, str]]:
        """Each particle and verb that make one headword, in a language that parts them in a main clause."""
        indexes = self._indexes(lang) if lang in VERB_SECOND else []
        return list(dict.fromkeys(pair for index in indexes for pair in particle_verbs_of(index)))

    def sample(self, lang: str | None, n: int) -> list[tuple[str, str]]:
        """Up to `n` headwords, each with its main English translation. The same dictionaries give the same sample.

        Names, phrases and words that English spells alike are left out, as any encoder can match those.
        """
        pairs: dict[str, str] = {}
        for word in self._scattered_headwords(lang, 30 * n):
            if len(pairs) == n:
                break
            if " " not in word.strip() or lang == "vi":
                sense = next(iter(self.senses(Term(word, lang))), None)
                if sense and sense.match == "exact" and sense.pos != "PROPN" and sense.translations:
                    english = sense.translations[0]
                    if english.isascii() and english.lower() != word.lower() and word[0] != "-":
                        pairs[word] = english
        return list(pairs.items())

    def affix_classes(self, lang: str | None) -> AffixClasses | None:
        """What a word's affixes say of its part of speech, if the catalogue has a dictionary to learn that from."""
        index = self._shelf.index(lang) if self.catalogue and lang and lang != "en" else None
        return AffixClasses(index) if index else None

    def credits(self, lang: str | None) -> list[Credit]:
        """The name, licence and credit of each of the catalogue's sources that is used for the language."""
        if not self.catalogue:
            return []
        found = [dictionary.credit for code in _with_relatives(lang) for dictionary in self._shelf.dictionaries(code)]
        return list(dict.fromkeys(found + [WORDNET] * bool(self.graph)))

    def fingerprint(self, lang: str | None) -> str:
        """A key for caching what is computed from the language's senses. It changes whenever they may."""
        graph = self.graph
        own = [direction.dictionary.key for direction in self._directions]
        public = map(self._shelf.key, _with_relatives(lang) if self.catalogue else ())
        return digest(
            VERSION,
            repr((TUNING.lookup, TUNING.linking)),
            indexes.VERSION,
            str(lang),
            graph.fingerprint if graph else "",
            *public,
            *own,
        )

    def fetch(self, lang: str) -> None:
        """Download and compile all that the language needs, for work offline. A failure raises a `SememeError`."""
        for code in _with_relatives(lang):
            self._shelf.fetch(code)
            if (index := self._shelf.index(code)) and code == lang != "en":
                _ = self._finder(index).formation
        for name in ("_reader", "_chains", "abridged"):  # They may have been made without WordNet.
            self.__dict__.pop(name, None)
        self._senses.cache_clear()
        self._shelf.graph()
        self._relatives.correspondences(lang)

    @cached_property
    def _reader(self) -> SenseReader:
        return SenseReader(self.graph, self._most_senses)

    @cached_property
    def _chains(self) -> Chains:
        return Chains(self._directions, self._reader, self._sure_senses)

    @cached_property
    def _directions(self) -> list[Direction]:
        return directions_of(self.dictionaries)

    def _entrances(self, lang: str | None) -> list[Direction]:
        return [direction for direction in self._directions if direction.fits(lang)]

    def _indexes(self, lang: str | None) -> list[DictionaryIndex]:
        found = [direction.index(lang) for direction in self._entrances(lang)]
        return found + list(
            filter(None, [self._shelf.index(lang) if self.catalogue and lang and lang != "en" else None])
        )

    def _scattered_headwords(self, lang: str | None, count: int) -> Iterator[str]:
        """Headwords from all over the dictionaries, by steps of the golden ratio."""
        found = self._indexes(lang)
        total = sum(map(len, found))
        for step in range(min(count, 3 * total)):
            number = int(step * 0.6180339887498949 % 1 * total)
            for index in found:
                if 0 <= number < len(index):
                    yield index.article(number).headword
                number -= len(index)

    def _from_dictionaries(self, word: str, lang: str | None, sure: bool) -> list[DictionarySense]:
        """A sure match, in the user's dictionaries or the catalogue's, leaves out any loose one."""
        public = self._from_catalogue(word, lang, sure)
        if not (entrances := self._entrances(lang)):
            if self.dictionaries and not sure and lang not in self._unreached:
                self._unreached.add(lang)
                log.warning("None of your dictionaries leads from %s, so none is used for it.", Language.of(lang).name)
            return public
        found = [(each, self._finder(each.index(lang)).whole_word(word)) for each in entrances]
        if any(hits for _, hits in found):
            public = [sense for sense in public if sense.match in SURE_MATCHES]
        elif not sure and not any(sense.match in SURE_MATCHES for sense in public):
            found = [
                (each, self._finder(each.index(lang)).look_up(word)) for each in entrances if each.source.lang != "en"
            ]
        found = [(each, hits) for each, hits in found if hits]
        # A word of no stated language is taken for English only if no other column has it.
        found = [(each, hits) for each, hits in found if each.source.lang != "en"] or found
        own = [sense for each, hits in found for sense in self._chains.senses(each, lang, hits)]
        if lang == "en" and public:  # The way back from another language could only blur an English word's senses.
            equivalents = tuple(dict.fromkeys(term for sense in own for term in sense.equivalents))
            return [sense._replace(equivalents=equivalents) for sense in public]
        return _scaled(own, TUNING.linking.own_share) + _scaled(public, 1 - TUNING.linking.own_share)

    def _from_gloss(self, word: str, text: str, pos: str | None, lang: str) -> DictionarySense | None:
        if lang == "en":
            return self._reader.of_gloss(word, text, pos, "gloss")
        terms = tuple(Term(phrase, lang, pos) for phrase in parse_gloss(text).phrases[:MOST_PIVOTS])
        own = DictionarySense(word, pos, text, tuple(term.word for term in terms), (), 1.0, "exact", "gloss", terms)
        return through(own, [sense for term in terms for sense in self.senses(term)]) if terms else None

    def _sure_senses(self, term: Term) -> list[DictionarySense]:
        return merged(
            [sense for sense in self._from_catalogue(term.word, term.lang, True) if sense.match in SURE_MATCHES]
        )

    def _from_catalogue(self, word: str, lang: str | None, sure: bool) -> list[DictionarySense]:
        if not (self.catalogue and lang):
            return []
        if lang == "en":
            return self._from_wordnet(word)
        index = self._shelf.index(lang)
        hits = (self._finder(index).whole_word if sure else self._finder(index).look_up)(word) if index else []
        if not sure and not (hits and hits[0].match in SURE_MATCHES):
            index, hits = self._relatives.look_up(word, lang, hits) or (index, hits)
        return self._reader.of_hits(index, hits) if index else []

    def _from_wordnet(self, word: str) -> list[DictionarySense]:
        if not (graph := self.graph):
            return []
        lower = word.lower()
        found = [
            self._reader.of_synset(lemma, row, weight, "exact" if lemma == lower else "inflection", WORDNET.name, lemma)
            for row, _, weight, lemma in graph.senses(word)
        ]
        if not found and lower not in FUNCTION_WORDS and word == lower and lower[:1].isalpha():
            described = self._reader.of_gloss(word, word, None, WORDNET.name)
            match = "phrase" if " " in word else "compound" if "-" in word else "derivation"
            return [described.weighed(1.0, match)] if described and described.synsets else []
        if lower in FUNCTION_WORDS and not word[1:].isupper():
            share = 0.5 if lower in HOMOGRAPHS else 0.95
            own = DictionarySense(lower, FUNCTION_WORDS[lower], lower, (lower,), (), share, "exact", "English grammar")
            return [own, *_scaled(found, 1 - share)]
        return found


def _text(text: str) -> str:
    """Without NUL and lone surrogates, which no index can hold."""
    return Language.normalise(text.encode(errors="replace").decode().replace("\0", ""))


def _scaled(senses: Sequence[DictionarySense], share: float) -> list[DictionarySense]:
    total = sum(sense.weight for sense in senses)
    return [sense.weighed(sense.weight * share / total) for sense in senses]


def _narrowed(senses: list[DictionarySense], pos: str) -> list[DictionarySense]:
    for fitting in ({pos}, *(kindred for kindred in _KINDRED if pos in kindred)):
        if found := [sense for sense in senses if sense.pos is None or sense.pos in fitting]:
            return found
    return senses


def _with_relatives(lang: str | None, distant: bool = True) -> list[str]:
    return [lang, *relatives_of(lang, distant)] if lang else []
