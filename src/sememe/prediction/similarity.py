"""How alike two words are, and which words are most like one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sememe.errors import SememeError
from sememe.knowledge.lookup import SURE_MATCHES
from sememe.knowledge.senses import DictionarySense, pooled
from sememe.knowledge.vocabulary import is_insult, is_word, vocabulary
from sememe.language.language import Language
from sememe.language.pos import FUNCTION_CLASSES
from sememe.prediction.blend.confidence import NONE_FITS
from sememe.prediction.predictor import CANDIDATES, Predictor
from sememe.prediction.protocol import ONLY_NEAR
from sememe.prediction.reading import read_terms
from sememe.prediction.results import Prediction, likely
from sememe.progress import log
from sememe.space.preparation import split_key
from sememe.space.protocol import Vectors
from sememe.space.search import largest, nearest
from sememe.term import Term

MOST = 1000
FUNCTION_WORD = 0.7  # The share of a word's senses from which it is taken for grammar alone.
SEARCHED = 5000  # The common words that are placed in the space, where no dictionary lists a language's words.


@dataclass(slots=True)
class Resemblance:
    """How alike two words are. The field names are the keys of the JSON output."""

    word: str
    lang: str | None
    other: str
    other_lang: str | None
    similarity: float | None  # From 0 to 1. None if either word is unknown.
    features: tuple[str, ...] = ()  # The ids of the likely features that both have,
    labels: tuple[str, ...] = ()  # and their labels.
    gloss: str | None = None  # The dictionary's words for the sense of `other` that is most like `word`.
    reason: str | None = None  # Why there is no similarity.


class _Placed(NamedTuple):
    term: Term
    prediction: Prediction
    vector: Vectors
    senses: list[DictionarySense]  # Those that lead to WordNet.

    @property
    def unknown(self) -> str | None:
        """Why nothing can be said of the word, if that is so."""
        reason = self.prediction.reason
        return f"{self.term.word!r} is unknown ({reason})." if reason not in (None, NONE_FITS, ONLY_NEAR) else None

    @property
    def lemmas(self) -> set[str]:
        """The word, and those that it is a form or a spelling of."""
        sure = (sense.headword for sense in self.senses if sense.match in (*SURE_MATCHES, "affix"))
        return set(map(Language.of(self.term.lang).fold, [self.term.word, *sure]))


def compare(
    predictor: Predictor, word: str | Term, other: str | Term, lang: str | None, other_lang: str | None
) -> Resemblance:
    """Gives the similarity of two words, and the features that they share."""
    first, second = _asked(predictor, word, lang), _asked(predictor, other, other_lang or lang)
    if reason := first.unknown or second.unknown:
        return Resemblance(first.term.word, first.term.lang, second.term.word, second.term.lang, None, reason=reason)
    return _resemblances(predictor, first, [second])[0]


def most_similar(
    predictor: Predictor, word: str | Term, lang: str | None, target: str | None, top: int
) -> list[Resemblance]:
    """Gives the words of the `target` language that are most like a word, without its own forms."""
    if top > MOST:
        raise SememeError(f"At most {MOST:,} similar words can be given, not {top:,}.")
    asked = _asked(predictor, word, lang)
    senses = predictor.knowledge.senses(asked.term)
    if asked.unknown or sum(s.weight for s in senses if s.pos in FUNCTION_CLASSES and not s.synsets) > FUNCTION_WORD:
        log.warning("%s", asked.unknown or f"{asked.term.word!r} is a function word, with no meaning to compare.")
        return []
    target = Language.of(target).code or asked.term.lang or predictor.anchors.lang
    count = predictor.tuning.similarity.shortlist + 2 * top
    words = _near_in_meaning(predictor, asked, target, count) or _near_in_space(predictor, asked, target, count)
    others = [other for other in _placed(predictor, [Term(word, target) for word in words]) if not other.unknown]
    if asked.term.lang in (target, None):
        lemmas = asked.lemmas
        others = [other for other in others if lemmas.isdisjoint(other.lemmas)]
    found = sorted(_resemblances(predictor, asked, others), key=lambda resemblance: -(resemblance.similarity or 0))
    return found[:top]


def resemblance_table(resemblances: Iterable[Resemblance]) -> Iterator[Sequence[object]]:
    """Gives the headings and a row for each pair of words."""
    yield "word", "other", "similarity", "shared features", "meaning"
    for each in resemblances:
        words = (f"{word} ({lang or '?'})" for word, lang in ((each.word, each.lang), (each.other, each.other_lang)))
        score = "(none)" if each.similarity is None else f"{each.similarity:.2f}"
        yield *words, score, "; ".join(each.labels), each.reason or each.gloss


def _asked(predictor: Predictor, word: str | Term, lang: str | None) -> _Placed:
    """Reads and places a word that the caller gave, and says so if its meaning is a guess."""
    ((_, term),) = read_terms([word], lang, predictor.lexicon, predictor.space, predictor.knowledge)
    (asked,) = _placed(predictor, [term])
    if not asked.unknown and predictor.knowledge.graph and predictor.space.reads_any_word:
        if asked.prediction.source == "guess":
            log.info("No dictionary has %r, so its meaning is guessed from its spelling.", term.word)
        elif asked.senses and asked.senses[0].match not in SURE_MATCHES:
            parts = dict.fromkeys(sense.headword for sense in asked.senses[:3])
            log.info("No dictionary has %r, so its meaning is guessed from %s.", term.word, ", ".join(map(repr, parts)))
    return asked


def _placed(predictor: Predictor, terms: list[Term]) -> list[_Placed]:
    senses = ([sense for sense in predictor.knowledge.senses(term) if sense.synsets] for term in terms)
    return list(map(_Placed, terms, *predictor.predict_placed(terms, CANDIDATES), senses)) if terms else []


def _resemblances(predictor: Predictor, asked: _Placed, others: list[_Placed]) -> list[Resemblance]:
    """similarity = (1 − s) · cosine in the space + s · √(cosine in the concept space), where both words have senses."""
    found, graph, share = [], predictor.knowledge.graph, predictor.tuning.similarity.concept_share
    own, meaning = _features(predictor, asked), pooled(asked.senses)
    for other in others:
        score, gloss = float(asked.vector @ other.vector), other.senses[0].gloss if other.senses else None
        if graph and asked.senses and other.senses:
            whole, *parts = graph.cosines(meaning, [pooled(other.senses), *(sense.synsets for sense in other.senses)])
            score = (1 - share) * score + share * float(whole) ** 0.5
            gloss = other.senses[np.argmax(np.multiply(parts, [sense.weight for sense in other.senses]))].gloss
        theirs = _features(predictor, other)
        shared = {id_: label for id_, label in own.items() if theirs.get(id_) == label}  # Opposite poles share none.
        words = asked.term.word, asked.term.lang, other.term.word, other.term.lang
        found.append(Resemblance(*words, round(min(1.0, max(0.0, score)), 4), (*shared,), (*shared.values(),), gloss))
    return found


def _features(predictor: Predictor, word: _Placed) -> dict[str, str]:
    features = () if word.prediction.reason else likely(word.prediction.features, predictor.tuning.senses)
    return {feature.id: feature.label for feature in features}


def _near_in_meaning(predictor: Predictor, asked: _Placed, lang: str | None, count: int) -> list[str]:
    """The headwords nearest in the concept space. The lexicon's nearest entries stand in for a word with no senses."""
    knowledge = predictor.knowledge
    entries = (Term(item.word, item.lang or predictor.anchors.lang) for item in asked.prediction.evidence)
    senses = asked.senses or [sense for entry in entries for sense in knowledge.senses(entry, sure=True)]
    if not (knowledge.graph and (meaning := pooled(senses))):
        return []
    # A name is offered only for a name, and an insult for an insult.
    names, insults = senses[0].pos == "PROPN", is_insult(asked.term.word, asked.senses)
    words = [word for word in vocabulary(knowledge, lang) if word.is_name <= names and word.is_insult <= insults]
    rows, _ = largest(knowledge.graph.cosines(meaning, [word.synsets for word in words])[None], count)
    return [words[row].word for row in rows[0]]


def _near_in_space(predictor: Predictor, asked: _Placed, lang: str | None, count: int) -> list[str]:
    """The nearest of a table's words, or else of the language's commonest and of the lexicon's."""
    anchors, language = predictor.anchors, Language.of(lang)
    if not (words := [split_key(key)[0] for key in predictor.space.words(lang)[: 10 * SEARCHED]]):
        words = language.common_words(SEARCHED) + predictor.knowledge.headwords(lang)[:SEARCHED]
        words += anchors.words if lang == anchors.lang else []
    words = [word for word in dict.fromkeys(filter(is_word, words)) if language.lemma(word) == language.lower(word)]
    if not (words := [word for word in words if lang != asked.term.lang or word != language.lemma(asked.term.word)]):
        raise SememeError(f"No words of {language.name} are at hand. Give a --dictionary, or search --in another.")
    terms = [Term(word, lang) for word in words]
    keys = anchors.embed(terms, remember=f"Placing the words of {language.name}, once")
    query = anchors.embed([asked.term])
    return [words[row] for row in nearest(query, keys, count)[0][0] if keys[row].any()]
