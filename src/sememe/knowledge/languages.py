"""What is known of each language: its dictionaries, lemmas and word frequencies."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from sememe.arguments import checked
from sememe.errors import SememeError
from sememe.files.downloads import local_copy
from sememe.knowledge.catalogue import WORDNET, catalogue, dictionaries_of, relatives_of
from sememe.language.frequencies import LISTED, list_name
from sememe.language.language import Language
from sememe.lexicon.wordnet_files import wordnet_files
from sememe.results import Results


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


@checked
def languages(lang: str | None = None, fetch: bool = False) -> Results[LanguageSupport]:
    """Says what is known of each language, and prepares one for work offline.

    Args:
        lang: The code or name of one language. Without it, all that have a dictionary are given.
        fetch: Whether to download and compile that language's dictionaries now. Only this uses the network.

    Returns:
        For each language, its `code`, `name` and `dictionaries`, and whether it `has_lemmas` and `has_frequencies`.
    """
    codes = sorted({Language.of(code).code or "" for code in ([lang] if lang else [*catalogue(), *LISTED])})
    if fetch:
        if not lang:
            raise SememeError("--fetch needs a language, as in `sememe languages fi --fetch`.")
        if not _support(codes[0], _wordnet()).dictionaries:
            raise SememeError(
                f"No open dictionary is known for {Language.of(lang).name}, so there is nothing to fetch. "
                "Give your own with --dictionary, or give your words with English glosses."
            )
        from sememe.knowledge.knowledge import Knowledge

        Knowledge().fetch(codes[0])
    return Results(map(partial(_support, wordnet=_wordnet()), codes), language_rows)


def language_rows(supports: Iterable[LanguageSupport]) -> Iterator[Sequence[object]]:
    """Gives the headings and a row for each language, without the dictionaries of its relatives."""
    yield "code", "language", "dictionaries", "licences", "at hand", "lemmas", "frequencies"
    for code, name, dictionaries, *abilities in supports:
        own = [each for each in dictionaries if each.lang == code]
        names = dict.fromkeys(each.name.partition(" (")[0].replace("Open Multilingual Wordnet", "OMW") for each in own)
        held = {each.at_hand for each in own}
        facts = "some" if len(held) > 1 else yes_or_no(True in held), *map(yes_or_no, abilities)
        yield code, name, ", ".join(names), "; ".join(dict.fromkeys(each.licence for each in own)), *facts


def yes_or_no(is_so: object) -> str:
    return "yes" if is_so else "no"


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
