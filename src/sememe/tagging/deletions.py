"""Keeps a word that the user deleted from a list of `find`'s from being predicted back into their counts."""

from collections.abc import Sequence
from dataclasses import replace

from sememe.language.language import Language
from sememe.lexicon.found import remembered_list
from sememe.lexicon.lexicon import Lexicon
from sememe.progress import log
from sememe.tagging.results import Analysis
from sememe.term import Term


class Deletions:
    """The words that the lexicons once listed and no longer do."""

    def __init__(self, lexicons: Sequence[Lexicon], language: Language) -> None:
        self._language, self._lexicons = language, [lexicon for lexicon in lexicons if lexicon.list_ids]
        lists = [remembered_list(id_) for lexicon in self._lexicons for id_ in lexicon.list_ids]
        self._words = {language.fold(word) for words in lists for word in words or () if not self._is_listed(word)}
        self._is_unknown = None in lists
        if self._is_unknown:
            log.warning(
                "%s was made by `find` on another machine, so the words that were deleted from it are not known. "
                "Only its entries and their inflections are counted. To predict others, remove its column list_id.",
                self._lexicons[0].name,
            )

    def applied(self, analyses: list[Analysis]) -> list[Analysis]:
        """Takes the features from each deleted word, and from those of its inflections that are not listed."""
        if not (self._words or self._is_unknown):
            return analyses
        return [replace(a, features=(), source=None, evidence=()) if self.has(a) else a for a in analyses]

    def has(self, analysis: Analysis) -> bool:
        """Says whether a token is a deleted word, or might be one if the deletions are not known."""
        if analysis.source == "template":
            return False
        forms = map(self._language.fold, (analysis.text, analysis.lemma))
        is_suspect = not self._words.isdisjoint(forms) or (self._is_unknown and analysis.source != "entry")
        return is_suspect and not self._is_listed(analysis.text)

    def _is_listed(self, word: str) -> bool:
        return any(lexicon.lookup(Term(word, self._language.code)) for lexicon in self._lexicons)
