"""A language's commonest headwords with their meanings, among which similar words are sought."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import orjson
import regex

from sememe.files.storage import cached, digest
from sememe.knowledge.knowledge import Knowledge
from sememe.knowledge.senses import DictionarySense, Synsets, pooled
from sememe.language.frequencies import frequency_key
from sememe.language.language import Language
from sememe.progress import progress
from sememe.term import Term

VERSION = "4"
SIZE, ENGLISH_SIZE = 12_000, 35_000  # Each takes a few seconds: English words are the quicker to look up.
INSULTING_SHARE = 0.4  # Of a word's senses, by weight.
# Not an affix, an abbreviation, a number or a lone letter of an alphabet.
_WORD = regex.compile(r"(?!\p{LC}\p{M}*$)\p{L}(?:[ '-]?[[\p{L}\p{M}\u200c]--\p{Lu}])*", regex.VERSION1)
_INSULTING = regex.compile(r"\b(?:derogatory|disparaging|slur|(?:offensive|obscene|vulgar) (?:term|name|word|slang))")
# English words that WordNet does not mark so.
_INSULTS = frozenset(
    """arse asshole bastard bimbo bitch chink coon cunt dago dyke fag faggot fuck gook harlot homo hussy kike mick
    negress negro nigger paddy piss pussy retard shit skank slut spic squaw strumpet tranny twat wench whore wop
    yid""".split()  # noqa: SIM905
)


class Headword(NamedTuple):
    """A word in its dictionary form, with the synsets of all its senses together."""

    word: str
    is_name: bool
    is_insult: bool
    synsets: Synsets


def vocabulary(knowledge: Knowledge, lang: str | None) -> list[Headword]:
    """The commonest headwords that lead to WordNet. They are looked up once, and then kept in the cache."""

    def write(folder: Path) -> None:
        (folder / "words.json").write_bytes(orjson.dumps(list(map(tuple, _headwords(knowledge, Language.of(lang))))))

    if not (knowledge.graph and knowledge.has(lang)):
        return []
    folder = cached("vocabulary", digest(VERSION, knowledge.fingerprint(lang)), write)
    return list(map(Headword._make, orjson.loads((folder / "words.json").read_bytes())))


def common_words(knowledge: Knowledge, lang: str | None, count: int) -> list[str]:
    """The commonest words, without lone Latin letters. A noun has its capital where the language gives nouns one."""
    language = Language.of(lang)

    def likeliest(word: str) -> DictionarySense | None:
        return next(iter(knowledge.senses(Term(word, language.code), sure=True)), None)

    def spelled(word: str) -> str:
        if not (word.islower() and (best := likeliest(word))):
            return word
        if best.headword.lower() == word:
            return best.headword
        # `schiffe` is sooner a form of `Schiff` than of the rarer verb `schiffen`.
        noun = likeliest(word.capitalize()) if best.pos == "VERB" else None
        if noun and noun.pos == "NOUN" and language.frequency(noun.headword) > language.frequency(best.headword):
            return word.capitalize()
        return word

    words = [word for word in language.common_words(count) if len(word) > 1 or not word.isascii()]
    return list(map(spelled, words)) if language.capitalises_nouns else words


def is_word(text: str) -> bool:
    """Whether a string is fit to be offered as a word."""
    return _WORD.fullmatch(text) is not None


def is_insult(word: str, senses: Sequence[DictionarySense]) -> bool:
    """Whether the word is much used as a slur or an obscenity."""
    insults = (s for s in senses if _INSULTING.search(s.gloss) or _INSULTS.intersection(s.translations[:3]))
    return word in _INSULTS or sum(sense.weight for sense in insults) > INSULTING_SHARE


def _headwords(knowledge: Knowledge, language: Language) -> Iterator[Headword]:
    known = {}
    for word in progress(f"Looking up the words of {language.name}, once", _commonest(knowledge, language)):
        senses = knowledge.senses(Term(word, language.code), sure=True)
        if senses and senses[0].synsets and _key(senses[0].headword, language) == _key(word, language):
            known[word] = senses
    # Dictionaries list some plurals as headwords. `building` is no form of `build`, whose part of speech differs.
    lemmas = {(language.lower(word), senses[0].pos) for word, senses in known.items()}
    for word, senses in known.items():
        lemma, pos = language.lemma(word), senses[0].pos
        if lemma == language.lower(word) or (lemma, pos) not in lemmas or language.guesses_lemma(word):
            yield Headword(word, pos == "PROPN", is_insult(word, senses), pooled(senses))


def _commonest(knowledge: Knowledge, language: Language) -> list[str]:
    """Of spellings that share a frequency, such as `hope` and `Hope`, the plainest is kept. Chinese is simplified."""
    plainest: dict[str, str] = {}
    for word in sorted(filter(is_word, knowledge.headwords(language.code)), key=lambda word: (" " in word, len(word))):
        key = word if language.capitalises_nouns else _key(word, language)
        if key == word or key not in plainest:
            plainest[key] = key if language.code == "zh" else word
    shares = {word: _share(word, language) for word in plainest.values()}
    used = (word for word, share in shares.items() if share or not language.has_frequencies)
    return sorted(used, key=shares.__getitem__, reverse=True)[: ENGLISH_SIZE if language.code == "en" else SIZE]


def _share(word: str, language: Language) -> float:
    """The word's share of running text. The Vietnamese list has only syllables, of which the rarest then counts."""
    parts = word.split() if language.code == "vi" else [word]
    return min(language.frequency(part, rare=language.code == "en") for part in parts)


def _key(word: str, language: Language) -> str:
    return frequency_key(word, str(language.code)) if language.has_frequencies else language.lower(word)
