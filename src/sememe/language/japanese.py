"""Japanese words and lemmas, from MeCab with the IPA dictionary."""

from functools import cache
from threading import Lock
from typing import Any

_BASE_FORM = 6  # Its place among the dictionary's fields.
_PIECE = 4000  # Characters given to MeCab at a time. It fails on very long input.
_IN_USE = Lock()  # One analysis overwrites the memory of the last.


def segment(text: str) -> list[str]:
    with _IN_USE:
        pieces = (text[start : start + _PIECE] for start in range(0, len(text), _PIECE))
        return [word.surface for piece in pieces for word in _tagger()(piece)]


def lemma(form: str) -> str:
    """`食べ` and `食べました` are both `食べる`."""
    with _IN_USE:
        words = [word.feature for word in _tagger()(form[:_PIECE])]
    is_one_word = words and all(fields[0] == "助動詞" for fields in words[1:])  # Auxiliaries are inflection.
    return words[0][_BASE_FORM] if is_one_word and words[0][_BASE_FORM] != "*" else form


def part_of_speech(form: str) -> str:
    """The dictionary's class, subclass and lemma for one word, joined by commas, or an empty string."""
    with _IN_USE:
        words = [(word.feature, word.is_unk) for word in _tagger()(form[:_PIECE])]
    is_one_word = words and not words[0][1] and all(fields[0] == "助動詞" for fields, _ in words[1:])
    return ",".join([*words[0][0][:2], words[0][0][_BASE_FORM]]) if is_one_word else ""


@cache
def _tagger() -> Any:
    import fugashi
    import ipadic

    return fugashi.GenericTagger(ipadic.MECAB_ARGS)
