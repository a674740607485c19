"""Tags running text with the lexicon as it stands: reviewed entries come before the source's predictions."""

from functools import cache

from sememe.language.codes import language_code
from sememe.prediction.predictor import Predictor
from sememe.review.export import as_lexicon
from sememe.review.project import Project
from sememe.tagging.options import TaggingOptions
from sememe.tagging.results import TaggedToken
from sememe.tagging.tagger import Tagger


class TextTagger:
    def __init__(self, model: Predictor, project: Project | None = None) -> None:
        self._model, self._project = model, project
        self._made_for: tuple[str | None, int] | None = None
        self._tagger: Tagger | None = None
        self._plain = cache(lambda lang: Tagger(model, TaggingOptions(lang, cache=model.cache)))

    def tag(self, text: str, lang: str | None = None) -> list[TaggedToken]:
        lang = language_code(lang) if lang else None
        tagger = self._with_entries(self._project, lang) if self._project else None
        return (tagger or self._plain(lang)).tag(text)

    def _with_entries(self, project: Project, lang: str | None) -> Tagger | None:
        if lang and project.settings.lang not in (None, lang):
            return None
        state = lang, project.value("SELECT max(revision) FROM words")
        if state != self._made_for:
            own = as_lexicon(project)[0]
            # The next decision would make a cache of the analysed words stale.
            settings = TaggingOptions(lang, own_lexicon=own, cache=False)
            self._made_for, self._tagger = state, Tagger(self._model, settings) if own.senses else None
        return self._tagger
