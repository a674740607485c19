"""What is known of each language: its dictionaries, lemmas and word frequencies."""

from typing import NamedTuple

from sememe.errors import SememeError
from sememe.files.downloads import local_copy
from sememe.knowledge.catalogue import WORDNET, catalogue, dictionaries_of, relatives_of
from sememe.language.frequencies import LISTED, list_name
from sememe.language.language import Language
from sememe.lexicon.wordnet_files import wordnet_files


class DictionaryStatus(NamedTuple):
    """A source for a language. `lang` is its own language, which may be a close relative, and `size` is in bytes."""

    name: str
    lang: str
    licence: str
    credit: str
    size: int
    at_hand: bool


class LanguageSupport(NamedTuple):
    """WordNet is the last of the `dictionaries` of any language that has some, since it joins them to a lexicon."""

    code: str
    name: str
    dictionaries: list[DictionaryStatus]
    has_lemmas: bool
    has_frequencies: bool


def languages() -> list[LanguageSupport]:
    """Every language that has a dictionary, by its code. This never uses the network."""
    wordnet = _wordnet()
    return [
        _support(code, wordnet) for code in sorted({Language.of(code).code or "" for code in [*catalogue(), *LISTED]})
    ]


def language_support(lang: str, fetch: bool = False) -> LanguageSupport:
    """What is known of the language with this code or name.

    With `fetch`, its dictionaries are first downloaded and compiled for work offline, or a `SememeError` is raised.
    """
    code = Language.of(lang).code or ""
    if fetch:
        if not _support(code, _wordnet()).dictionaries:
            raise SememeError(
                f"No open dictionary is known for {Language.of(code).name}, so there is nothing to fetch. "
                "Give your own with --dictionary, or give your words with English glosses."
            )
        from sememe.knowledge.knowledge import Knowledge

        Knowledge().fetch(code)
    return _support(code, _wordnet())


def _support(code: str, wordnet: DictionaryStatus) -> LanguageSupport:
    language = Language.of(code)
    found = [
        DictionaryStatus(each.name, lang, each.licence, each.credit.credit, each.size, bool(each.paths()))
        for lang in (code, *relatives_of(code))
        for each in dictionaries_of(lang)
    ]
    name = language.name.removesuffix(f" ({code})")
    if name.startswith("Unknown") and found:  # The code is one for local use, and only Wiktionary names the language.
        name = found[0].name.partition("(")[2].removesuffix(")")
    dictionaries = [*found, wordnet] if found or code == "en" else []
    return LanguageSupport(code, name, dictionaries, language.has_lemmas, list_name(code) is not None)


def _wordnet() -> DictionaryStatus:
    files = wordnet_files()
    size = sum(file.size for file in files.values())
    return DictionaryStatus(WORDNET.name, "en", WORDNET.licence, WORDNET.credit, size, all(map(local_copy, files)))
