"""The public face of the library."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from sememe.lexicon.lexicon import Lexicon
from sememe.lexicon.load import load_lexicon
from sememe.methods import DEFAULT_LEXICON, DEFAULT_METHOD, DEFAULT_SPACE
from sememe.prediction.finding import SEARCHED_FEATURES, best_matches, feature_ids
from sememe.prediction.predictor import Predictor
from sememe.prediction.reading import Words
from sememe.prediction.results import Match
from sememe.space.load import load_space
from sememe.space.protocol import Space

if TYPE_CHECKING:
    from sememe.tagging.options import TaggingOptions
    from sememe.tagging.results import TaggedToken
    from sememe.tagging.tagger import Tagger


class Model(Predictor):
    """A predictor with the jobs that are built on it. Get one from `load`."""

    def rank_words(
        self, features: str | Iterable[str], words: Words, lang: str | None = None, top: int | None = None
    ) -> list[Match]:
        """The words likely to have all the features, which are ids or labels, the likeliest first."""
        ids = feature_ids(self.lexicon, [features] if isinstance(features, str) else features)
        return best_matches(self.stream(words, lang, top and SEARCHED_FEATURES), ids, top)

    def tag(self, text: str, lang: str | None = None, top: int | None = None) -> "list[TaggedToken]":
        """The tokens of running text, each with the features of its sense in context, or else the best `top`."""
        from sememe.tagging.options import TaggingOptions
        from sememe.tagging.tagger import Tagger

        options = TaggingOptions(lang, top, cache=self.cache)
        return self._taggers.setdefault(options, Tagger(self, options)).tag(text)

    @cached_property
    def _taggers(self) -> "dict[TaggingOptions, Tagger]":
        return {}


def load(
    lexicon: str | Path | Lexicon = DEFAULT_LEXICON,
    space: str | Path | Space = DEFAULT_SPACE,
    method: str = DEFAULT_METHOD,
    *,
    dictionaries: Iterable[str | Path] = (),
    lexicon_lang: str | None = None,
    min_count: int = 1,
) -> Model:
    """`lexicon` is a name from `sememe lexicons` or a path; `space` an encoder's name, a folder or a vector file."""
    if not isinstance(lexicon, Lexicon):
        lexicon = load_lexicon(lexicon, lexicon_lang, min_count)
    return Model(
        lexicon, load_space(space) if isinstance(space, str | Path) else space, method, dictionaries=dictionaries
    )
