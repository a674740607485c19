"""How often features occur. An expression counts once, and a share is of the words: all tokens but punctuation."""

from sememe.tagging.corpus.store import Corpus, Part

IS_WORD = r"regexp_matches(word, '[\p{L}\p{N}]')"


def uses_of_types(corpus: Corpus, part: Part) -> str:
    """SQL for a row for each document and type, with the type's columns, its `uses` and its `words`."""
    tokens, passages, types = (corpus.table(name, part) for name in ("tokens", "passages", "types"))
    return f"""(
        SELECT *, tokens * ({IS_WORD})::INTEGER AS words
        FROM (
            SELECT document, type, count(*) AS tokens, count(*) FILTER (expression = 0) AS uses
            FROM {tokens} JOIN {passages} USING (passage) GROUP BY ALL
        ) JOIN {types} USING (type)
    )"""
