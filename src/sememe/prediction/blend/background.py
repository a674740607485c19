"""Words that a lexicon is compared with: ordinary ones of its language, those of other languages, and gibberish."""

import random
import string

from sememe.language.language import Language
from sememe.prediction.anchors import Anchors
from sememe.space.encoder.cues import words_of_all_languages
from sememe.space.protocol import Space, Vectors
from sememe.term import Term

ORDINARY = slice(30, 8000, 3)
FOR_THRESHOLD = slice(32, 10_000, 6)  # Other words than those that are learned from.
GIBBERISH = 600
KEYBOARD = "qwertyuiop", "asdfghjkl", "zxcvbnm"


def ordinary_terms(anchors: Anchors, ranks: slice) -> list[Term]:
    """English stands in for a language that wordfreq lacks, in a space that is not bound to one."""
    lang = anchors.lang if Language.of(anchors.lang).has_frequencies or anchors.space.source_lang else "en"
    return [Term(word, lang) for word in Language.of(lang).common_keys()[ranks]]


def ordinary_words(anchors: Anchors) -> tuple[Vectors, float]:
    """Those that the lexicon does not list, and the share that it does."""
    terms = unlisted(anchors, ORDINARY)
    return placed(anchors.space, terms), 1 - len(terms) / max(1, len(ordinary_terms(anchors, ORDINARY)))


def unlisted(anchors: Anchors, ranks: slice) -> list[Term]:
    return [term for term in ordinary_terms(anchors, ranks) if not anchors.lexicon.lookup(term)]


def foreign_terms() -> list[Term]:
    numbers = [str(round(1.6**power)) for power in range(1, 36)]
    return list(map(Term, words_of_all_languages() + numbers))


def gibberish_terms() -> list[Term]:
    """Random letters, and what fingers leave on a keyboard."""
    chance = random.Random(0)
    consonants = "".join(sorted(set(string.ascii_lowercase) - set("aeiou")))
    alphabets = [string.ascii_lowercase] * 3 + [consonants, string.ascii_lowercase + string.digits, *KEYBOARD[1:]]
    words = ["".join(chance.choices(chance.choice(alphabets), k=chance.randint(5, 12))) for _ in range(GIBBERISH)]
    words += [row[start:end] for row in KEYBOARD for start in range(3) for end in range(start + 5, len(row) + 1)]
    words += [letter * (4 + number % 5) for number, letter in enumerate(string.ascii_lowercase)]
    return list(map(Term, words))


def placed(space: Space, terms: list[Term]) -> Vectors:
    """The vectors of those terms that the space can place."""
    vectors = space.embed(terms, remember="Placing ordinary words for comparison, once")
    return vectors[vectors.any(axis=1)]
