"""How a corpus's words became a space's keys. A space stores this, to treat its queries the same way."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sememe.language.language import Language

MARK = "#"


class Preparation(StrEnum):
    """The values are part of the trained folder's format."""

    WORDS = "words"  # As they stand: `kutyáknak`.
    LEMMAS = "lemmas"  # Lemmatised without a tagger: `kutya`.
    MORPHOLOGY = "morphology"  # From a tagger, with the inflection as a token of its own: `kutya#NOUN #Pl.Dat`.


def lemma_key(word: str, language: "Language") -> str:
    return "_".join(language.lemma(word).split())


def tagged_key(lemma: str, pos: str) -> str:
    return f"{'_'.join(lemma.split())}{MARK}{pos}"


def split_key(key: str) -> tuple[str, str | None]:
    """The lemma and the part of speech of `vár#VERB`. `vár`, `C#` and the inflection `#Dat` have no part of speech."""
    lemma, _, pos = key.rpartition(MARK)
    return (lemma, pos) if lemma and pos.isascii() and pos.isupper() else (key, None)


def are_tagged(keys: Sequence[str]) -> bool:
    """Whether tokens or keys have the form `dog#NOUN`. Up to half of them are inflections, which don't."""
    return 3 * sum(split_key(key)[1] is not None for key in keys) > len(keys)
