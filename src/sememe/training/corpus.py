"""A corpus as a vocabulary in memory and a file of word ids, so that its size is bounded only by the disk."""

import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, islice
from pathlib import Path

import numpy as np
import regex
from numba import njit

from sememe.errors import SememeError
from sememe.files.storage import digest
from sememe.files.text import open_text
from sememe.language.language import Language
from sememe.progress import log, progress
from sememe.term import normalise
from sememe.training.interning import LINE_END, Counts, Ids, Interner

Forms = Callable[[str], Sequence[str]]

BLOCK = 2**19  # Characters, or ids, handled at a time.
SAMPLE = 2**16  # Characters that tell raw text from split text.
CHINESE_RUN = regex.compile(r"\p{Han}+")
UNSPACED_RUN = regex.compile(r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Hiragana}][^\s\p{Latin}]*")
CLINGING_PUNCTUATION = regex.compile(r"\w[,;:!?)”，。、！？।؟،](?!\d)|\w{4}\.(?!\S)")


@dataclass(frozen=True)
class TrainingCorpus:
    """A text as the numbers of its words, stored on disk for training.

    `words` come commonest first. `path` holds their indices as int32, with LINE_END after each line.
    """

    words: list[str]
    counts: Counts
    path: Path

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @cached_property
    def tokens(self) -> int:
        return int(self.counts.sum())

    @cached_property
    def length(self) -> int:
        """Ids in the file, line ends included."""
        return self.path.stat().st_size // 4

    @property
    def fingerprint(self) -> str:
        return digest("\n".join(self.words), self.counts.tobytes(), self.read(0, BLOCK).tobytes())

    def read(self, start: int, stop: int) -> Ids:
        return np.fromfile(self.path, np.int32, count=min(stop, self.length) - start, offset=4 * start)


def encode_files(
    files: Sequence[Path],
    path: Path,
    *,
    min_count: int,
    forms: Forms | None = None,
    pretokenized: bool | None = None,
    lang: str | None = None,
) -> TrainingCorpus:
    """Encodes text files into `path`, dropping words that occur less than `min_count` times.

    Unless `pretokenized` says so, the start of each file shows whether it is already split into tokens. Split text
    is left so. Raw text is tokenised, and loses its punctuation.

    `forms` is called once for each distinct token, and gives the words that stand for it: none, one or several.
    Without it, raw text is put in lower case.
    """
    for file in filter(Path.is_file, files):  # The last of them must not fail an hour from now. A pipe reads only once.
        with open_text(file) as handle:
            handle.read(SAMPLE)
    blocks = (_split_blocks(file, pretokenized, Language.of(lang), fold=forms is None) for file in files)
    return _encode(chain.from_iterable(blocks), path, min_count, forms, ", ".join(map(str, files)))


def encode_lines(
    lines: Iterable[Sequence[str]], path: Path, *, min_count: int, name: str = "The corpus"
) -> TrainingCorpus:
    """Encodes lines of tokens that need no more preparation. A token with spaces in it counts as several."""
    texts = (" ".join(line) + "\n" for line in lines)
    return _encode(iter(lambda: "".join(islice(texts, 2000)), ""), path, min_count, None, name)


def _is_raw(sample: str, pretokenized: bool | None) -> bool:
    """Whether punctuation clings to the words, or a script runs on without spaces."""
    if pretokenized is not None:
        return not pretokenized
    clinging = len(CLINGING_PUNCTUATION.findall(sample))
    return clinging > 0.02 * len(sample.split()) or _covers(CHINESE_RUN, sample, 7) or _covers(UNSPACED_RUN, sample, 24)


def _covers(script: "regex.Pattern[str]", sample: str, longer_than: int) -> bool:
    """Whether much of the sample lies in runs of a script that are too long to be words."""
    return sum(len(run) for run in script.findall(sample) if len(run) > longer_than) > 0.2 * len(sample)


def _split_blocks(file: Path, pretokenized: bool | None, language: Language, fold: bool) -> Iterator[str]:
    blocks = _blocks(file)
    first = next(blocks)
    raw = _is_raw(first[:SAMPLE], pretokenized)
    if raw and pretokenized is None:
        log.info(f"Tokenising {file}. Pass --pretokenized if it is already split into words.")
    for block in chain([first], blocks):
        if raw:
            lines = (language.lower(block) if fold else block).split("\n")
            block = "\n".join(" ".join(_words_of(item, language) for item in line.split()) for line in lines)
        yield block


def _blocks(file: Path) -> Iterator[str]:
    """The file in pieces that end between tokens, however long its lines are."""
    with open_text(file) as handle:
        rest = handle.read(BLOCK)
        while block := handle.read(BLOCK):
            cut = max(map(rest.rfind, " \t\n")) + 1 or rest.rfind("。") + 1 or len(rest)
            yield rest[:cut]
            rest = rest[cut:] + block
    yield rest + "\n"


@lru_cache(maxsize=2**17)
def _words_of(item: str, language: Language) -> str:
    return " ".join(Language.normalise(token.text) for token in language.tokenise(item) if token.is_word)


def _encode(blocks: Iterable[str], path: Path, min_count: int, forms: Forms | None, name: str) -> TrainingCorpus:
    """The text is read once, into provisional ids. Those are rewritten when the counts are known."""
    path.parent.mkdir(parents=True, exist_ok=True)
    intern = Interner()
    with tempfile.TemporaryFile(dir=path.parent) as provisional:
        with progress("Reading") as bar:
            for ids in _interned(blocks, intern):
                provisional.write(ids.data)
                bar.update(len(ids))
        expansions = [normalise(token).split() for token in intern.tokens]
        if forms:
            expansions = [
                [form for item in items for form in forms(item)] for items in progress("Preparing", expansions)
            ]
        counts = _count_words(expansions, intern.counts, min_count, name)
        index = {word: row for row, word in enumerate(counts)}
        kept = [[index[word] for word in words if word in index] for words in expansions]
        starts = np.cumsum([0, *map(len, kept)])
        rows = np.fromiter(chain.from_iterable(kept), np.int32)
        provisional.seek(0)
        with path.open("wb") as final:
            previous = LINE_END
            while data := provisional.read(4 * BLOCK):
                ids = _expand(np.frombuffer(data, np.int32), starts, rows, previous)
                final.write(ids.data)
                previous = int(ids[-1]) if len(ids) else previous
    return TrainingCorpus(list(counts), np.array(list(counts.values()), np.int64), path)


def _interned(blocks: Iterable[str], intern: Interner) -> Iterator[Ids]:
    """The ids of each block. Another thread numbers a block while this one reads the next."""
    with ThreadPoolExecutor(1) as pool:
        earlier = pool.submit(intern, "")
        for block in blocks:
            later = pool.submit(intern, block)
            yield earlier.result()
            earlier = later
        yield earlier.result()


def _count_words(expansions: list[list[str]], token_counts: Counts, min_count: int, name: str) -> dict[str, int]:
    """The words that are common enough, commonest first."""
    totals: Counter[str] = Counter()
    for words, count in zip(expansions, token_counts.tolist(), strict=True):
        for word in words:
            totals[word] += count
    if not totals:
        raise SememeError(f"{name} holds no words. Give a text file with a sentence or paragraph on each line.")
    counts = {word: count for word, count in totals.most_common() if count >= min_count}
    if len(counts) < 2:
        raise SememeError(
            f"{name} has {totals.total():,} tokens, and fewer than two words that occur {min_count} times. "
            "Give more text, or lower --min-count."
        )
    return counts


@njit(cache=True, nogil=True)
def _expand(ids: Ids, starts: Counts, rows: Ids, previous: int) -> Ids:
    """Replaces each id i by rows[starts[i]:starts[i + 1]], and drops empty lines. `previous` is the id before these."""
    length = 0
    for token in ids:
        length += 1 if token == LINE_END else starts[token + 1] - starts[token]
    expanded = np.empty(length, np.int32)
    position = 0
    for token in ids:
        if token == LINE_END:
            if (expanded[position - 1] if position else previous) != LINE_END:
                expanded[position] = LINE_END
                position += 1
            continue
        for entry in range(starts[token], starts[token + 1]):
            expanded[position] = rows[entry]
            position += 1
    return expanded[:position]
