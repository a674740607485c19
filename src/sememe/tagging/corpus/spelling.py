"""A language's letter case and normal form, as functions in SQL."""

from functools import cache

import duckdb

from sememe.language.language import Language

LAST_TRIED = 0x52F  # The end of the Latin, Greek and Cyrillic alphabets.


def lowered(word: str, language: Language) -> str:
    """The word as lists show it: in lower case, with plain apostrophes and hyphens."""
    return language.lower(language.normalise(word))


def define_spelling(database: duckdb.DuckDBPyConnection, language: Language) -> None:
    """Define `lowered(word)`, and `folded(word)`, which is `Language.fold`.

    Calling Python is slow, so it is called only for the words on which SQL's own `lower` would differ.
    """
    for name, function in {"folded": language.fold, "lowered": lambda word: lowered(word, language)}.items():
        database.create_function(f"python_{name}", function, ["VARCHAR"], "VARCHAR")
        database.execute(f"""
            CREATE MACRO {name}(word) AS
            CASE WHEN regexp_full_match(word, '[{_plain_characters(language)}]*') THEN lower(word)
            ELSE python_{name}(word) END
        """)


@cache
def _plain_characters(language: Language) -> str:
    words = (f"a{chr(code)}" for code in range(ord("!"), LAST_TRIED + 1) if code < 127 or chr(code).isalpha())
    plain = (word[1] for word in words if language.fold(word) == word.lower() == lowered(word, language))
    return "".join(f"\\x{{{ord(letter):x}}}" for letter in plain if len(letter.lower()) == 1) + "一-鿿가-힣"
