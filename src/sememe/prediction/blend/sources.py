"""The senses that are known of words: from dictionaries, from glosses, or failing those from the words' parts."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sememe.knowledge.knowledge import Knowledge
from sememe.knowledge.senses import DictionarySense
from sememe.language.detection import detect, detect_word
from sememe.language.language import Language
from sememe.prediction.anchors import Anchors
from sememe.prediction.compounds import common_head
from sememe.prediction.usage import by_usage
from sememe.term import Term, normalise

_JOINER = re.compile(r"(?<=\w\w)[._](?=\w)|(?<=\b[a-z])[._](?=\w\w)")  # Linguists write glosses such as `coconut.crab`.
# A dictionary says only what kind of name a word is, so well-known names of that kind stand for it.
_KINDS_OF_NAME = {
    re.compile(r"\b(?:given name|surname|patronymic|family name)"): ("Mary", "Peter", "Smith"),
    re.compile(r"\b(?:city|town|village|places?|municipality|river|island|region|province|district)\b"): ("London",),
}


class Source(NamedTuple):
    """A word's senses, and for each a text that can be placed in the space if the lexicon has nothing like it."""

    senses: list[DictionarySense]
    texts: list[Term]
    is_known: bool  # Whether a dictionary or a gloss gave them.


class Sources:
    def __init__(self, anchors: Anchors, knowledge: Knowledge, fast: bool) -> None:
        self._anchors, self._most = anchors, anchors.tuning.blend.most_senses
        self._knowledge = knowledge.abridged if fast else knowledge

    def of(self, terms: Sequence[Term]) -> list[Source]:
        """The words' glosses are taken to be in one language, unless they are too few to show it."""
        gloss_lang = detect(glosses) if len(glosses := [term.gloss for term in terms if term.gloss]) > 3 else None
        return [self._glossed(term, gloss_lang) if term.gloss else self._looked_up(term) for term in terms]

    def _looked_up(self, term: Term) -> Source:
        found = by_usage(
            term.word,
            Language.of(term.lang),
            self._knowledge.senses(term),
            self._knowledge.graph,
            self._anchors.tuning.senses,
        )
        if senses := [self._as_name(sense) for sense in found[: self._most]]:
            return Source(senses, [_text_of(sense, term.lang) for sense in senses], True)
        if (lemma := self._listed_lemma(term)) is not None:
            return Source([_bare_sense(lemma, "inflection")], [lemma], False)
        if self._anchors.space.reads_any_word and (head := common_head(term)) is not None:
            return Source([_bare_sense(head, "compound")], [head], False)
        return Source([], [], False)

    def _glossed(self, term: Term, lang: str | None) -> Source:
        gloss = normalise(_JOINER.sub(" ", str(term.gloss)))
        parts = [part for part in re.split(r"\s*[;,/，；、]\s*", gloss) if part]
        parts = parts[: self._most] if parts and all(part.count(" ") < 3 for part in parts) else [gloss]
        lang = lang or detect_word(gloss) or ("en" if gloss.isascii() else None)
        senses = []
        for part in parts:
            found = self._knowledge.senses(term._replace(gloss=part), lang) if lang else []
            bare = _bare_sense(Term(part, lang), "exact")
            found = [sense for sense in found if sense.source == "gloss"]
            sense = (
                found[0]._replace(match="exact", equivalents=bare.equivalents + found[0].equivalents) if found else bare
            )
            senses.append(
                sense._replace(headword=term.word, gloss=part, weight=1 / len(parts), pos=term.pos or sense.pos)
            )
        return Source(senses, [Term(part, None if lang == "en" else lang) for part in parts], True)

    def _as_name(self, sense: DictionarySense) -> DictionarySense:
        if sense.pos == "PROPN" and not any(word[:1].isupper() for word in sense.translations[:1] if self._lists(word)):
            for kind, names in _KINDS_OF_NAME.items():
                if kind.search(sense.gloss) and self._lists(names[0]):
                    return sense._replace(translations=names, synsets=())
        return sense

    def _lists(self, name: str) -> bool:
        return any(sense.pos == "PROPN" for sense in self._anchors.lexicon.lookup(Term(name, "en", "PROPN")))

    def _listed_lemma(self, term: Term) -> Term | None:
        lang = self._anchors.lang
        if term.lang != lang and (term.lang or self._anchors.space.source_lang):
            return None
        lemma = Term(Language.of(lang).lemma(term.word), lang)
        return lemma if lemma.word != term.word.lower() and self._anchors.lexicon.lookup(lemma) else None


def _text_of(sense: DictionarySense, lang: str | None) -> Term:
    """The sense in other words. An English word is its own English translation, so its foreign one says more."""
    if lang == "en" and sense.equivalents and not sense.synsets:
        return sense.equivalents[0]
    return Term((*sense.translations, sense.gloss)[0])


def _bare_sense(synonym: Term, match: str) -> DictionarySense:
    """A sense of which only another word for it is known."""
    return DictionarySense(synonym.word, None, synonym.word, (), (), 1.0, match, "", (synonym,))
