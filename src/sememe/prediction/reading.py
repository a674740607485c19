"""Reads the words that a caller gives: their normal form, part of speech and language."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice

from sememe.errors import SememeError
from sememe.knowledge.knowledge import Knowledge
from sememe.language.detection import announce, detect, detect_word, is_in_other_script
from sememe.language.language import Language
from sememe.language.pos import universal_pos
from sememe.lexicon.lexicon import Lexicon
from sememe.progress import log
from sememe.space.preparation import split_key
from sememe.space.protocol import Space
from sememe.term import SURROGATE, Term

Words = str | Term | Iterable[str | Term]

LOOKED_AHEAD = 2000
SHORTEST_LIST = 4  # Fewer words are each read by themselves.


def read_terms(
    words: Words, lang: str | None, lexicon: Lexicon, space: Space, knowledge: Knowledge
) -> Iterator[tuple[str, Term]]:
    """Each word as it was given, and as it is read.

    Its language is its own, or `lang`, or that of the whole list. Failing those it is the lexicon's if that lists the
    word, and otherwise the language in which the word is commonest. A trained space takes it for its target's.
    """
    if not isinstance(words, str | Iterable) or isinstance(words, bytes):
        raise SememeError(f"The words must be a string or a list of strings, not {type(words).__name__}.")
    given = map(_as_term, [words] if isinstance(words, str | Term) else words)
    first = list(islice(given, LOOKED_AHEAD))
    stated = Language.of(lang).code
    lang = stated or (None if space.source_lang else list_language(first))

    @lru_cache(maxsize=2**16)
    def read(term: Term) -> Term:
        term = _cleaned(term, None if lang and not stated and is_in_other_script(term.word, lang) else lang)
        if term.lang:
            return term
        if senses := lexicon.lookup(term):
            return term._replace(lang=senses[0].lang or lexicon.language)
        if space.source_lang:
            return term._replace(lang=space.trained.target.lang) if space.trained else term
        if term.gloss or (knowledge.has_own(None) and knowledge.senses(term, sure=True)):
            return term
        found = detect_word(term.word)
        return term._replace(lang=found or ("en" if knowledge.senses(term._replace(lang="en"), sure=True) else None))

    return ((term.word, read(term)) for term in chain(first, given))


def list_language(terms: Sequence[Term]) -> str | None:
    """Detects the language of a list's words that name none, and says what was chosen."""
    words = list(dict.fromkeys(term.word for term in terms if not term.lang))
    if len(words) < SHORTEST_LIST:
        return None
    if lang := detect(words):
        announce("The list", lang)
    else:
        log.warning("The words are not clearly of one language, so each is read by itself. Give --lang if they are.")
    return lang


def _as_term(word: object) -> Term:
    term = word if isinstance(word, Term) else Term(word) if isinstance(word, str) else None
    if term is None or not isinstance(term.word, str):
        raise SememeError(f"{word!r} is not a word. Pass strings; with pandas, read with keep_default_na=False.")
    if SURROGATE.search(term.word):
        raise SememeError(f"{term.word!r} is not valid text. Put the words in a file, and use --input.")
    return term


def _cleaned(term: Term, lang: str | None) -> Term:
    word, pos = Language.normalise(term.word), term.pos and universal_pos(term.pos)
    lemma, tag = split_key(word)
    if tag and (typed := universal_pos(tag)):  # `fog#VERB`
        word, pos = lemma, typed
    return Term(word, Language.of(term.lang).code or lang, pos or None, term.gloss)
