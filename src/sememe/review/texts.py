"""Tags running text with the lexicon as it stands: reviewed entries come before the source's predictions."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache
from threading import Lock

from sememe.errors import SememeError
from sememe.language.language import Language
from sememe.prediction.predictor import Predictor
from sememe.review.decisions import outcomes_of
from sememe.review.export import as_lexicon
from sememe.review.outcomes import Outcome
from sememe.review.project import Project
from sememe.tagging.documents import text_passages
from sememe.tagging.options import TaggingOptions
from sememe.tagging.results import TaggedToken, append_tokens
from sememe.tagging.tagger import Tagger
from sememe.tagging.words import codes
from sememe.term import SURROGATE


@dataclass(frozen=True)
class TaggedText:
    """The tokens of a whole text, and the language that it was read as. Offsets count code points."""

    tokens: list[TaggedToken]
    lang: str | None
    language: str | None  # Its name.


class TextTagger:
    """Tags a text as `sememe tag` would tag it in a file. Threads may share it, and take turns."""

    def __init__(self, model: Predictor, project: Project | None = None) -> None:
        self._model, self._project, self._lock = model, project, Lock()
        self._plain = cache(lambda lang: Tagger(model, TaggingOptions(lang, cache=model.cache)))
        self._reviewed: _Reviewed | None = None

    def tag(self, text: str, lang: str | None = None) -> TaggedText:
        if SURROGATE.search(text):
            raise SememeError("The text has a lone surrogate, which is half a character. Paste it again.")
        starts, passages = zip(*text_passages(text), strict=True)
        with self._lock:
            lang = next(self._plain(Language.of(lang).code).with_languages(passages)).lang
            reviewed = self._reviewed_in(lang)
            batches = ((reviewed and reviewed.tagger) or self._plain(lang)).stream(passages)
            tagged = [tokens for batch in batches for tokens in batch.tokens()]
        tokens: list[TaggedToken] = []
        for start, own in zip(starts, tagged, strict=True):
            append_tokens(tokens, map(reviewed.applied, own) if reviewed else own, start)
        return TaggedText(tokens, lang, lang and Language.of(lang).name)

    def _reviewed_in(self, lang: str | None) -> "_Reviewed | None":
        if self._project is None or (lang and self._project.settings.lang not in (None, lang)):
            return None
        state = lang, self._project.value("SELECT max(revision) FROM words")
        if self._reviewed is None or self._reviewed.state != state:
            self._reviewed = _Reviewed(self._model, self._project, state)
        return self._reviewed


class _Reviewed:
    """A project's entries at one revision, for text of one language."""

    def __init__(self, model: Predictor, project: Project, state: tuple[str | None, int]) -> None:
        self.state, self._fold = state, Language.of(state[0] or project.settings.lang).fold
        own = as_lexicon(project)[0]
        # The next decision would make a cache of the analysed words stale.
        self.tagger = Tagger(model, TaggingOptions(state[0], own_lexicon=own, cache=False)) if own.senses else None
        self._outcomes = defaultdict[str, list[tuple[str, Outcome]]](list)  # By spelling, with each part of speech.
        found = outcomes_of(project)
        for id_, word, pos in project.rows("SELECT id, word, pos FROM words WHERE revision > 0"):
            if found[id_].entry or found[id_].rejected:
                self._outcomes[self._fold(word)].append((pos, found[id_]))

    def applied(self, token: TaggedToken) -> TaggedToken:
        """The token without the features that reviewers have refused its form, or else its lemma."""
        for word in (token.text, token.lemma) if token.expression is None else ():
            homographs = self._outcomes.get(self._fold(word), ())
            own = [outcome for pos, outcome in homographs if not (pos and token.pos) or pos == token.pos]
            if any(outcome.entry and outcome.entry.senses for outcome in own):
                break  # The tagger has used that entry.
            if own:
                kept = tuple(f for f in token.features if any(_allows(outcome, f.id) for outcome in own))
                if kept or not (token.features or any(outcome.entry for outcome in own)):
                    return replace(token, features=kept)
                return replace(token, features=(), source="entry", evidence=(word,))
        return token


def _allows(outcome: Outcome, tag: str) -> bool:
    """For a word with no senses: an entry says that no feature fits, and without one only some were rejected."""
    return not outcome.entry and outcome.rejected.isdisjoint(codes((tag,)))
