"""Finds the readings of words out of context. All the costly work of tagging is here, once for each distinct word."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import regex

from sememe.lexicon.model import Lexicon, Sense
from sememe.space.protocol import Vectors
from sememe.tagging.classes import AUX, CLASSES, NUM, PART, PROPN, PUNCT, UNKNOWN, VERB
from sememe.tagging.entries import Entries, Weighed, sense_tags
from sememe.tagging.guesses import Guess, Guesser
from sememe.tagging.language import language
from sememe.tagging.templates import Templates
from sememe.tagging.words import Reading, Tags, Word, codes, normalised
from sememe.term import Term, normalise
from sememe.text.languages import common_words

if TYPE_CHECKING:
    from sememe.model import Model

LONGEST_WORD = 100
MOST_READINGS = 6  # Of a word that no lexicon lists.
FUNCTION_WORD = 6.0  # The Zipf value of a word that is one in a thousand.
AGREEMENT = 0.5  # The power to which the predictor's score weighs on the neighbours' votes.
BY_FORM = 0.5  # The share of an unlisted word's readings that come from its form, and not from its lemma.
BY_LOOKALIKE = 0.1
SUPPORT = 0.5  # That to which the neighbours weigh on a listed word's senses and classes.
NAME_PRIOR = 0.1

_NUMBER = regex.compile(r"[-+±]?\p{Sc}?\p{N}+(?:[-–.,:/' ]\p{N}+)*[.%]?")
_LETTER_OR_DIGIT = regex.compile(r"[\p{L}\p{N}]")


class _Draft(NamedTuple):
    form: str
    lemma: str
    listed: Weighed
    probes: list[Term]  # What the predictor is asked.


class Analyser:
    def __init__(self, model: "Model", lang: str | None, own: Lexicon | None, templates: Templates, depth: int) -> None:
        self._lang, self._templates, self._depth = lang, templates, depth
        self._source = Entries(model.lexicon, model.lookup, templates.usage)
        self._lexicons = [Entries(own, own.lookup, templates.usage), self._source] if own else [self._source]
        self._guesser = Guesser(model, self._source, depth)
        self._language = language(lang)
        self._lexicon_lang = model.anchors.lang
        # In text of unknown language, a word may still be a form of one of the lexicon's.
        self._likeliest = language(lang or model.anchors.lang)

    def analyse(self, keys: Sequence[str]) -> list[Word]:
        drafts = [self._draft(key) for key in keys]
        listed = self._guesser.guess_listed([term for draft in drafts if draft.listed for term in draft.probes])
        others = self._guesser.guess([term for draft in drafts if not draft.listed for term in draft.probes])
        return [self._word(d, [(listed if d.listed else others)[term] for term in d.probes]) for d in drafts]

    def _draft(self, key: str) -> _Draft:
        form, _, given = key.partition("\t")
        form = normalise(form).replace("’", "'")
        if len(form) > LONGEST_WORD:
            return _Draft(form, form, {}, [])
        lower = form.lower()
        lemma = normalise(given).lower() or self._likeliest.lemma(form)
        listed = next(filter(None, (entries.weigh(form, lemma, self._lang) for entries in self._lexicons)), {})
        if not (listed or given or self._lang):
            lemma = lower
        if _NUMBER.fullmatch(form) or not _LETTER_OR_DIGIT.search(form):
            return _Draft(form, form, listed if _NUMBER.fullmatch(form) or len(form) == 1 else {}, [])
        if listed:
            entry = max(listed.values(), key=lambda item: item[1].sum())[0].evidence[0]
            return _Draft(form, lemma, listed, [Term(lower if entry.endswith("*") else entry, self._likeliest.code)])
        words = [lemma, lower] if form == lower else [lemma, lower, form]
        if form.istitle() and self._language.capitalises_nouns:
            words = [lemma.capitalize(), form, form]
        return _Draft(form, lemma, {}, [Term(word, self._lang) for word in words])

    def _word(self, draft: _Draft, guesses: list[Guess]) -> Word:
        form = draft.form
        if _NUMBER.fullmatch(form):
            found = self._of_class(NUM, "number")
            found = found if next(iter(found)) or not draft.listed else draft.listed
        elif draft.listed:
            found = self._supported(draft.listed, guesses[0]) if guesses else draft.listed
        elif form[:1].isdigit() and not self._source.class_tags("NUM"):
            found = _only(Reading(()), NUM)  # As `1848-ban` is.
        elif guesses:
            found = self._predicted(draft, guesses)
        else:
            found = _only(Reading(()), UNKNOWN if _LETTER_OR_DIGIT.search(form) else PUNCT)
        ranked = sorted(found.values(), key=lambda item: -item[1].sum())
        readings, weights = zip(*(ranked if draft.listed else ranked[:MOST_READINGS]), strict=True)
        spares = self._spares(readings, guesses[0]) if guesses else []
        patterns = self._templates.patterns(form, draft.lemma)
        return Word(draft.lemma, list(readings), normalised(np.array(weights)), spares, patterns)

    def _of_class(self, column: int, source: str) -> Weighed:
        tags = next(filter(None, (entries.class_tags(str(CLASSES[column])) for entries in self._lexicons)), ())
        return _only(Reading(tags, source if tags else None), column)

    def _supported(self, listed: Weighed, guess: Guess) -> Weighed:
        """A word's neighbours tend to share its commonest sense and class."""
        if not guess.votes:
            return listed
        classes = np.sum([weights for _, weights in guess.votes.values()], axis=0)
        classes[AUX] += classes[VERB]
        by_class = (0.05 + classes) ** SUPPORT
        return {
            tags: (reading, weights * by_class * _agreement(tags, guess) ** SUPPORT)
            for tags, (reading, weights) in listed.items()
        }

    def _predicted(self, draft: _Draft, guesses: list[Guess]) -> Weighed:
        by_lemma, by_form, *as_written = guesses
        found: Weighed = {}
        weight = BY_LOOKALIKE if self._is_lookalike(draft.form) else BY_FORM
        for guess, share in ((by_lemma, 1 - weight), (by_form, weight)):
            _add(found, self._readings(draft.form, guess), share)
        if as_written:
            _add(found, self._as_name(as_written[0]), 1)
        return found

    def _is_lookalike(self, form: str) -> bool:
        """An encoder reads the Finnish `on` as the English one, but not its lemma `olla`."""
        english = language("en").zipf(form) or 0
        return self._lang not in (None, "en") and english > max(3, (self._language.zipf(form) or 0) - 1.5)

    def _readings(self, form: str, guess: Guess) -> Weighed:
        if not guess.votes:
            return _only(Reading(()), UNKNOWN)
        classes = np.sum([weights for _, weights in guess.votes.values()], axis=0)
        if self._is_stray_function_word(form, guess):
            tags = self._source.grammatical
            return _only(Reading(tags, "grammar" if tags else None), PART)
        if not guess.likely:
            return {(): (Reading(()), classes)}
        if not self._source.is_exclusive or self._guesser.is_partial:
            reading = Reading(guess.likely, "neighbours", guess.neighbours, _confidence(guess.likely, guess))
            return {guess.likely: (reading, classes)}
        found = {
            tags: (
                reading._replace(confidence=_confidence(tags, guess)),
                weights * _agreement(tags, guess) ** AGREEMENT,
            )
            for tags, (reading, weights) in guess.votes.items()
        }
        total = sum(weights.sum() for _, weights in found.values())
        return {tags: (reading, weights / total) for tags, (reading, weights) in found.items()}

    def _is_stray_function_word(self, form: str, guess: Guess) -> bool:
        """One of a language's commonest words, in a lexicon that has few such words, or none like this one."""
        zipf = self._language.zipf(form) or 0
        return zipf >= FUNCTION_WORD and (not self._lists_function_words or (guess.zipf or zipf) < zipf - 1.5)

    @cached_property
    def _lists_function_words(self) -> bool:
        lexicon, common = self._source.lexicon, common_words(self._lexicon_lang, 40)
        return 4 * sum(bool(lexicon.lookup(Term(word))) for word in common) >= 3 * len(common)

    def _as_name(self, guess: Guess) -> Weighed:
        """A capitalised word is as likely a name as its neighbours are. Its place in the sentence is weighed later."""
        names = {
            tags: (reading, _column(PROPN) * weights[PROPN])
            for tags, (reading, weights) in guess.votes.items()
            if weights[PROPN]
        }
        _add(names, self._of_class(PROPN, "name"), 0.01 if names else NAME_PRIOR)
        return names

    def _spares(self, readings: Sequence[Reading], guess: Guess) -> list[Reading]:
        if not self._source.is_exclusive:
            options = [Reading((id_,), "neighbours", guess.neighbours) for id_ in guess.features]
        else:
            voted = sorted(guess.votes.values(), key=lambda item: -item[1].sum() * _agreement(item[0].tags, guess))
            options = [reading for reading, _ in voted]
            options += [Reading((id_,), "neighbours", guess.neighbours) for id_ in guess.features]
        taken = {codes((tag,)) for reading in readings for tag in reading.tags}
        spares = []
        for reading in options:
            if len(taken) < self._depth and codes(reading.tags) not in taken:
                taken.add(codes(reading.tags))
                spares.append(reading._replace(confidence=_confidence(reading.tags, guess)))
        return spares


def analyse_exactly(keys: Sequence[str], lexicons: Sequence[Lexicon], lang: str | None) -> list[Word]:
    """Each word has every feature of its entry, and no others."""
    words = []
    for key in keys:
        form = normalise(key.partition("\t")[0])
        senses = next(filter(None, (_as_liwc_finds(form, lexicon, lang) for lexicon in lexicons)), [])
        tags = tuple(dict.fromkeys(tag for sense in senses for tag in sense_tags(sense)))
        reading = Reading(tags, "entry", (senses[0].word + "*" * senses[0].prefix,)) if senses else Reading(())
        weights = _column(UNKNOWN if _LETTER_OR_DIGIT.search(form) else PUNCT)
        words.append(Word(form.lower(), [reading], weights[None], [], []))
    return words


def _as_liwc_finds(form: str, lexicon: Lexicon, lang: str | None) -> list[Sense]:
    """In the `liwc` package the shortest matching stem decides, even over an entry for the whole word."""
    # No entry holds a null character, so only a stem can match.
    stems = (Term(form[:length] + "\0", lang) for length in range(1, min(len(form), LONGEST_WORD) + 1))
    return next(filter(None, map(lexicon.lookup, stems)), None) or lexicon.lookup(Term(form, lang))


def _agreement(tags: Tags, guess: Guess) -> float:
    """The predictor's mean score for the features behind the tags, as a share of its best."""
    best = max(next(iter(guess.features.values()))[0], 1e-9)
    scores = [max(guess.features.get(code, (0.0, None))[0], 0) / best for code in codes(tags)]
    return 0.02 + sum(scores) / len(scores)


def _confidence(tags: Tags, guess: Guess) -> tuple[float | None, ...]:
    """A compound tag is as sure as its least sure part."""
    parts = [[guess.features.get(code, (0.0, None))[1] for code in codes((tag,))] for tag in tags]
    return tuple(None if None in part else round(min(filter(None, part), default=0.0), 3) for part in parts)


def _add(found: Weighed, more: Weighed, share: float) -> None:
    pooled = {codes(tags): tags for tags in found}
    for tags, (reading, weights) in more.items():
        tags = pooled.get(codes(tags), tags)
        first, before = found.get(tags, (reading, 0))
        found[tags] = first, before + share * weights


def _column(column: int) -> Vectors:
    return (np.arange(len(CLASSES)) == column).astype(np.float32)


def _only(reading: Reading, column: int) -> Weighed:
    return {reading.tags: (reading, _column(column))}
