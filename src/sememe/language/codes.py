"""The one code by which the package names each language."""

from contextlib import suppress
from functools import lru_cache

from sememe.errors import SememeError
from sememe.language.frequencies import LISTED


@lru_cache(maxsize=1024)
def language_code(lang: str) -> str:
    """The shortest ISO 639 code: `hun`, `HU`, `hu_HU`, `Hungarian` and `magyar` are all `hu`."""
    if not isinstance(lang, str):
        raise SememeError(f"A language is a string such as 'hu', not the {type(lang).__name__} {lang!r}.")
    if lang in LISTED and lang != "sh":  # These are spared the import, which a lone word would notice.
        return lang
    import langcodes

    code = None
    if langcodes.tag_is_valid(lang):
        code = langcodes.Language.get(lang).prefer_macrolanguage().language
    else:
        with suppress(LookupError):
            found = langcodes.find(lang)  # It also accepts any text that begins with a name.
            if lang.strip().casefold() in (found.display_name().casefold(), found.autonym().casefold()):
                code = found.prefer_macrolanguage().language
    if code is None:
        raise SememeError(f"{lang!r} is not a language code. Use an ISO 639 code, such as en, hu, zh or yor.")
    return code
