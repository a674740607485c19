"""The spaCy component: `nlp.add_pipe("sememe", config={"lexicon": "usas"})`. spaCy finds it by its entry point."""

from functools import cached_property
from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from sememe.methods import DEFAULT_LEXICON, DEFAULT_METHOD, DEFAULT_SPACE

if TYPE_CHECKING:
    from sememe.tagging.tagger import Tagger

DEFAULTS = {"sememe_features": (), "sememe_labels": (), "sememe_source": None, "sememe_evidence": ()}


class Component:
    """Tags spaCy's own tokens, by the lemmas and parts of speech that earlier components have set."""

    def __init__(self, lexicon: str, space: str, method: str, lang: str | None, top: int | None, fast: bool) -> None:
        self._model, self._settings = (lexicon, space, method), (lang, top, fast)

    def __call__(self, doc: Doc) -> Doc:
        from sememe.tagging.results import GivenToken, Passage

        _add_extensions()
        words = [token for token in doc if not token.is_space]
        given = [GivenToken(token.text, token.idx, token.lemma_ or None, token.pos_ or None) for token in words]
        expressions: dict[int, list[int]] = {}
        ((tagged,),) = (batch.tokens() for batch in self._tagger.stream([Passage(doc.text, tokens=given)]))
        for token, found in zip(words, tagged, strict=True):
            token._.sememe_features = tuple(feature.id for feature in found.features)
            token._.sememe_labels = tuple(feature.label for feature in found.features)
            token._.sememe_source, token._.sememe_evidence = found.source, found.evidence
            if found.expression is not None:
                expressions.setdefault(found.expression, []).append(token.i)
        doc.spans["sememe"] = [
            Span(doc, members[0], members[-1] + 1, ";".join(doc[members[0]]._.sememe_features))
            for members in expressions.values()
        ]
        return doc

    def __getstate__(self) -> dict[str, object]:
        """Each process of `nlp.pipe` opens its own model."""
        return {name: value for name, value in vars(self).items() if name != "_tagger"}

    @cached_property
    def _tagger(self) -> "Tagger":
        from sememe.model import load
        from sememe.tagging.options import TaggingOptions
        from sememe.tagging.tagger import Tagger

        lang, top, fast = self._settings
        return Tagger(load(*self._model), TaggingOptions(lang, top, fast=fast))


@Language.factory(
    "sememe",
    default_config={
        "lexicon": DEFAULT_LEXICON,
        "space": DEFAULT_SPACE,
        "method": DEFAULT_METHOD,
        "lang": None,
        "top": None,
        "fast": False,
    },
    assigns=["doc.spans", *(f"token._.{name}" for name in DEFAULTS)],
)
def make_component(
    nlp: Language, name: str, lexicon: str, space: str, method: str, lang: str | None, top: int | None, fast: bool
) -> Component:
    """Makes the component from spaCy's config. The language is the pipeline's, unless `lang` is given."""
    _add_extensions()
    return Component(lexicon, space, method, lang or (None if nlp.lang in ("xx", "mul") else nlp.lang), top, fast)


def _add_extensions() -> None:
    for name, default in DEFAULTS.items():
        if not Token.has_extension(name):
            Token.set_extension(name, default=default)
