"""A corpus's files with the preparation chosen for them: encoded for training, or written out as text."""

import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from sememe.errors import SememeError
from sememe.files.conllu import Row, is_conllu
from sememe.files.text import open_text
from sememe.language.language import Language
from sememe.lexicon.dictionary import Dictionary
from sememe.progress import log, progress
from sememe.space.preparation import Preparation, are_tagged, lemma_key, split_key
from sememe.space.protocol import Indices
from sememe.space.table import VectorTable
from sememe.space.vocabulary import Vocabulary
from sememe.training.checkpoint import IDS
from sememe.training.corpus import BLOCK, TrainingCorpus, encode_files, encode_lines
from sememe.training.interning import LINE_END
from sememe.training.mapping_seeds import seed_rows
from sememe.training.morphology import conllu_words, load_tagger, represent, tagger_words, word_key


@dataclass(frozen=True)
class PreparedText:
    """One language's training files, with the way that they are turned into words, lemmas or tagged lemmas."""

    files: Sequence[Path]
    lang: str | None
    preparation: Preparation
    tagger: Any = None
    pretokenized: bool | None = None

    @classmethod
    def choose(
        cls,
        files: Sequence[Path],
        lang: str | None,
        preparation: str | None = None,
        tagger: str | None = None,
        pretokenized: bool | None = None,
        lemmatise: bool = True,
    ) -> Self:
        """Checks the choice at once. With none, tags are used where there are any, else lemmas if `lemmatise`."""
        kinds = {_kind(file): file for file in files}
        if len(kinds) > 1:
            found = ", and ".join(f"{file} is {kind}" for kind, file in kinds.items())
            raise SememeError(f"{found}. Give files of one kind; `sememe prepare` turns CoNLL-U into tagged text.")
        ((kind, file),) = kinds.items()
        if tagger and kind != "plain text":
            raise SememeError(f"{file} is {kind}, so it needs no tagger. Leave out {tagger!r}.")
        if tagger or kind != "plain text":
            if preparation not in (None, Preparation.MORPHOLOGY):
                log.info(f"{file} has tags, so its morphology is used and not its {preparation}.")
            return cls(files, lang, Preparation.MORPHOLOGY, tagger and load_tagger(tagger), pretokenized=True)
        if preparation == Preparation.MORPHOLOGY:
            raise SememeError(f"{file} is plain text, and morphology needs tags. Give CoNLL-U, or name a spaCy tagger.")
        if preparation == Preparation.LEMMAS or (preparation is None and lemmatise):
            if Language.of(lang).has_lemmas:
                return cls(files, lang, Preparation.LEMMAS, pretokenized=pretokenized)
            missing = f"There are no lemmas for {lang!r}"
            if preparation:
                raise SememeError(f"{missing}. Use the words as they are, or tag them as CoNLL-U.")
            log.info(f"{missing}, so the words of {file} are used as they are.")
        return cls(files, lang, Preparation.WORDS, pretokenized=pretokenized)

    def encode(self, path: Path, min_count: int) -> tuple[TrainingCorpus, dict[str, list[str]]]:
        """The corpus, and the keys that a tagger gave each inflected form, commonest first."""
        if self._is_tagged_here:
            return self._encode_tagged(path, min_count)
        language = Language.of(self.lang)
        lemmas = (lambda token: [lemma_key(token, language)]) if self.preparation == Preparation.LEMMAS else None
        return encode_files(
            self.files, path, min_count=min_count, forms=lemmas, pretokenized=self.pretokenized, lang=self.lang
        ), {}

    def text(self) -> Iterator[str]:
        """The prepared text in pieces, with a space between tokens."""
        if self._is_tagged_here:
            for words in progress("Preparing", self._sentences(), unit="sentences"):
                yield " ".join(represent(words)) + "\n"
            return
        with tempfile.TemporaryDirectory() as scratch:
            corpus, _ = self.encode(Path(scratch, "ids"), min_count=1)
            tokens = np.array([*corpus.words, "\n"], object)  # LINE_END is -1, and so finds the last.
            previous = LINE_END
            for start in range(0, corpus.length, BLOCK):
                ids = corpus.read(start, start + BLOCK)
                before = np.append(previous, ids[:-1])
                spaces = np.where((before == LINE_END) | (ids == LINE_END), "", " ").astype(object)
                yield "".join((spaces + tokens[ids])[(before != LINE_END) | (ids != LINE_END)])
                previous = ids[-1]

    @property
    def _is_tagged_here(self) -> bool:
        return self.tagger is not None or is_conllu(self.files[0])

    def _sentences(self) -> Iterator[list[Row]]:
        for file in self.files:
            yield from tagger_words(file, self.tagger) if self.tagger else conllu_words(file)

    def _encode_tagged(self, path: Path, min_count: int) -> tuple[TrainingCorpus, dict[str, list[str]]]:
        analyses: Counter[tuple[str, str]] = Counter()

        def lines() -> Iterator[list[str]]:
            for words in self._sentences():
                analyses.update((word.form.lower(), word_key(word)) for word in words)
                yield represent(words)

        corpus = encode_lines(lines(), path, min_count=min_count, name=", ".join(map(str, self.files)))
        forms: dict[str, list[str]] = {}
        for (form, key), _ in analyses.most_common():
            if key in corpus.index and form != split_key(key)[0].lower():
                forms.setdefault(form, []).append(key)
        return corpus, forms


class TrainingTexts(NamedTuple):
    """The source's and the target's corpus, their vocabularies with no vectors yet, and the seed pairs as rows."""

    corpora: tuple[TrainingCorpus, TrainingCorpus]
    source: Vocabulary
    target: Vocabulary
    seeds: Indices


def encode_texts(
    texts: Sequence[PreparedText], dictionaries: Sequence[Dictionary], folder: Path, min_count: int
) -> TrainingTexts:
    """Encodes two languages' texts into a folder. A dictionary that does not fit them fails here, before training."""
    corpora, sides = [], []
    for text, name in zip(texts, IDS, strict=True):
        corpus, forms = text.encode(folder / name, min_count)
        log.info(f"{text.lang}: {corpus.tokens:,} tokens of {len(corpus.words):,} words.")
        untrained = VectorTable(corpus.words, np.empty((len(corpus.words), 0), np.float32), corpus.counts)
        corpora.append(corpus)
        sides.append(Vocabulary(text.lang, untrained, text.preparation, forms))
    source, target = sides
    seeds = np.unique(np.vstack([seed_rows(pairs, source, target) for pairs in dictionaries]), axis=0)
    return TrainingTexts((corpora[0], corpora[1]), source, target, seeds)


def _kind(file: Path) -> str:
    if not file.is_file():
        raise SememeError(
            f"{file} is not a regular file, and a corpus is read more than once. Save it to a file first."
        )
    if is_conllu(file):
        return "CoNLL-U"
    with open_text(file) as handle:
        return "tagged text" if are_tagged(handle.read(2**13).split()) else "plain text"
