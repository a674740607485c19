"""Gives each passage the language of its document."""

from collections import Counter
from collections.abc import Container, Sequence
from itertools import pairwise

from sememe.errors import SememeError
from sememe.files.problems import excerpt
from sememe.files.tables import heading_key
from sememe.language.detection import SAMPLE, announce, detect, words_of
from sememe.language.language import Language
from sememe.lexicon.wordlists import NO_VALUE, WORD_COLUMNS
from sememe.progress import log
from sememe.tagging.results import Passage

GLANCE = 40  # Words of a document that show whether it is in the language of those around it.
USUAL = 0.7  # The share of them that must then be common words of that language.
MOST_NOTES = 5


class DocumentLanguages:
    """A document's language is `lang`, or its `lang` column, or else detected. Notes say what was detected.

    A short document is taken to be in the language of those around it, unless it is surely in another.
    `possible` limits what may be detected, for a space that has only two languages.
    """

    def __init__(self, lang: str | None, possible: Container[str | None] | None = None) -> None:
        self._given, self._possible = lang, possible
        self._current: str | None = None
        self._usual: str | None = None
        self._noted: set[str | None] = set()

    def assign(self, passages: Sequence[Passage]) -> None:
        """Sets `lang` in a run of passages. Its first document may continue the last of the run before."""
        if self._given:
            for passage in passages:
                passage.lang = self._given
            return
        documents = _documents(passages)
        stated = list(map(_stated, documents))
        unstated = [_opening(document) for document, lang in zip(documents, stated, strict=True) if not lang]
        sample = [word for words in unstated[:: 1 + len(unstated) // GLANCE] for word in words]
        self._usual = self._detect(sample) or self._usual
        openings = iter(unstated)
        for number, (document, lang) in enumerate(zip(documents, stated, strict=True)):
            words = [] if lang else next(openings)
            if number or document[0].opens_document or self._current is None:
                self._current = lang or self._detected(words, document[0].document)
            for passage in document:
                passage.lang = self._current

    def _detected(self, words: list[str], document: str) -> str | None:
        language, glance = Language.of(self._usual), words[:GLANCE]
        is_usual = self._usual and sum(map(language.knows, glance)) >= USUAL * len(glance)
        lang = self._usual if is_usual and len(words) < GLANCE else self._detect(words) or self._usual
        if words and lang not in self._noted and len(self._noted) < MOST_NOTES:
            subject = f"The document {excerpt(document)}" if self._noted else "The text"
            self._noted.add(lang)
            if lang:
                announce(subject, lang)
            else:
                log.warning("%s is not clearly in one language. Give its language with --lang.", subject)
        return lang

    def _detect(self, words: list[str]) -> str | None:
        lang = detect(words)
        return lang if self._possible is None or lang in self._possible else None


def main_language(counts: Counter[str | None]) -> str | None:
    """The language of most passages."""
    return next((lang for lang, _ in counts.most_common() if lang), None)


def _documents(passages: Sequence[Passage]) -> list[Sequence[Passage]]:
    starts = [place for place, passage in enumerate(passages) if passage.opens_document or not place]
    return [passages[start:end] for start, end in pairwise([*starts, len(passages)])]


def _opening(document: Sequence[Passage]) -> list[str]:
    words: list[str] = []
    for passage in document:
        words += words_of(passage.text, SAMPLE - len(words))
        if len(words) >= SAMPLE:
            break
    return words


def _stated(document: Sequence[Passage]) -> str | None:
    for heading, value in document[0].metadata.items():
        if value not in NO_VALUE and value != "und" and heading_key(heading) in WORD_COLUMNS["lang"]:
            try:
                return Language.of(value).code
            except SememeError as error:
                place = f"The document {excerpt(document[0].document)}, in its column {excerpt(heading)}"
                raise SememeError(f"{place}: {error} Or give all documents one --lang.") from None
    return None
