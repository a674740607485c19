"""Open English WordNet: its files, and their content as arrays.

A YAML parser needs a minute for these 54 MB. The files are pinned and regular, so each field is found by a pattern.
"""

import gzip
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sememe.errors import SememeError
from sememe.files.downloads import Download

NAME = "Open English WordNet 2024"
PARTS_OF_SPEECH = ("NOUN", "VERB", "ADJ", "ADV")

_DATA = Path(__file__).with_name("data")
_POS = {"n": 0, "v": 1, "a": 2, "s": 2, "r": 3}
_SYNSET_RELATIONS = (
    "hypernym", "instance_hypernym", "similar", "attribute", "domain_topic", "exemplifies",
    "mero_part", "mero_member", "mero_substance",
)  # fmt: skip
_SENSE_RELATIONS = ("derivation", "pertainym", "participle", "antonym")

Numbers = NDArray[np.int32]


@cache
def wordnet_files() -> dict[str, Download]:
    """The files by their name in the data folder."""
    rows = (line.split("\t") for line in (_DATA / "wordnet.tsv").read_text("utf-8").splitlines()[1:])
    return {f"knowledge/{name}": Download(url, sha256, int(size)) for name, url, sha256, size in rows}


@dataclass(frozen=True)
class WordNet:
    """Synsets are numbered by row. A sense is a word in one synset; a word's senses come together, in their order."""

    ids: list[str]
    definitions: list[str]
    members: list[list[str]]
    pos: Numbers  # Positions in `PARTS_OF_SPEECH`.
    files: Numbers  # The lexicographer file of each synset, such as `noun.animal`, as a number.
    languages: Numbers  # In how many languages Wiktionary has a word for the synset: a sign of how common it is.
    offsets: dict[str, int]  # The row for an id of WordNet 3.0.
    relations: dict[str, Numbers]  # Pairs of rows, with the shape (2, n).
    sense_words: list[str]
    sense_rows: Numbers
    sense_ranks: Numbers  # From 0, among the word's senses of the same part of speech.
    forms: list[tuple[str, str, int]]  # An irregular form, its lemma and its part of speech.

    def sense_weights(self) -> NDArray[np.float32]:
        """How common each sense is, up to a factor for its word: by its rank, and by how common its synset is."""
        is_first = [self.members[row][0] == word for word, row in zip(self.sense_words, self.sense_rows, strict=True)]
        languages = self.languages[self.sense_rows] * np.where(is_first, 1, 0.3)
        return (np.sqrt(1 + languages) / (1 + self.sense_ranks)).astype(np.float32)


def read_wordnet(paths: Sequence[Path]) -> WordNet:
    """Read the YAML files and the map from the Interlingual Index to WordNet 3.0."""
    try:
        return _read(paths)
    except (LookupError, ValueError) as error:
        raise SememeError(
            f"WordNet's files in {paths[0].parent} are damaged, or are not those of {NAME} ({error!r}). "
            "Copy them again, or delete them to have them downloaded."
        ) from error


def _read(paths: Sequence[Path]) -> WordNet:
    synset_files = [_text(path) for path in paths if path.suffix == ".yaml" and not path.name.startswith("entries")]
    text = "".join(synset_files)
    starts, ids = _found(r"\n(\d{8}-.):", text)
    rows = {id_: row for row, id_ in enumerate(ids)}
    relations = {}
    for name in _SYNSET_RELATIONS:
        places, blocks = _found(rf"\n  {name}:((?:\n  - .*)+)", text)
        relations[name] = _pairs(starts.searchsorted(places) - 1, [block.split()[1::2] for block in blocks], rows)
    places, numbers = _found(r"\n  ili: i(\d+)", text)
    concepts = dict(zip(numbers, (starts.searchsorted(places) - 1).tolist(), strict=True))
    counts = gzip.decompress((_DATA / "wordnet-languages.gz").read_bytes())
    languages = np.zeros(len(ids), np.int32)
    languages[list(concepts.values())] = [counts[n] if n < len(counts) else 0 for n in map(int, concepts)]
    old_ids = re.findall(r"\ni(\d+)\t(\S+)", "".join(_text(path) for path in paths if path.suffix == ".tab"))
    pos = np.array([_POS[id_[-1]] for id_ in ids], np.int32)

    entries = "".join(_text(path) for path in paths if path.name.startswith("entries"))
    word_places, words = _found(r"\n(\S.*):", entries)
    words = list(map(_unquoted, words))
    sense_places, synsets = _found(r" synset: (\S+)", entries)
    sense_rows = np.array([rows[id_] for id_ in synsets], np.int32)
    owners = word_places.searchsorted(sense_places) - 1
    keys = dict(zip(re.findall(r" id: (.*)", entries), sense_rows.tolist(), strict=True))
    for name in _SENSE_RELATIONS:  # A sense's `synset` is its last field but for rare ones.
        places, blocks = _found(rf" {name}:((?:\n      - .*)+)", entries)
        targets = [block.split("\n      - ")[1:] for block in blocks]
        relations[name] = _pairs(sense_rows[sense_places.searchsorted(places)], targets, keys)
    places, blocks = _found(r"\n    form:((?:\n    - .*)+)", entries)
    forms = [
        (_unquoted(form), words[owners[sense]], int(pos[sense_rows[sense]]))
        for sense, block in zip(sense_places.searchsorted(places), blocks, strict=True)
        for form in block.split("\n    - ")[1:]
    ]
    return WordNet(
        ids=ids,
        definitions=[
            _unquoted(found.replace("\n    ", " "))
            for found in re.findall(r"\n  definition:\n  - (.*(?:\n    .*)*)", text)
        ],
        members=[
            list(map(_unquoted, block.split("\n  - ")))
            for block in re.findall(r"\n  members:\n  - (.*(?:\n  - .*)*)", text)
        ],
        pos=pos,
        files=np.cumsum(list(map(len, synset_files))).searchsorted(starts, "right").astype(np.int32),
        languages=languages,
        offsets={id_.replace("s", "a"): concepts[number] for number, id_ in old_ids if number in concepts},
        relations=relations,
        sense_words=[words[owner] for owner in owners.tolist()],
        sense_rows=sense_rows,
        sense_ranks=_ranks(owners * len(PARTS_OF_SPEECH) + pos[sense_rows]),
        forms=forms,
    )


def _text(path: Path) -> str:
    return "\n" + path.read_text("utf-8")


def _found(pattern: str, text: str) -> tuple[NDArray[np.int64], list[str]]:
    """Where the pattern matches, and what its group holds there."""
    places, groups = [], []
    for match in re.finditer(pattern, text):
        places.append(match.start())
        groups.append(match[1])
    return np.array(places, np.int64), groups


def _pairs(sources: NDArray[np.integer], targets: Iterable[list[str]], rows: dict[str, int]) -> Numbers:
    lists = zip(sources.tolist(), targets, strict=True)
    pairs = [(source, rows[name]) for source, names in lists for name in names if name in rows]
    return np.array(pairs, np.int32).reshape(-1, 2).T


def _ranks(groups: NDArray[np.integer]) -> Numbers:
    """The position of each item within its run of equal values."""
    positions = np.arange(len(groups))
    firsts = np.where(np.diff(groups, prepend=-1) != 0, positions, 0)
    return (positions - np.maximum.accumulate(firsts)).astype(np.int32)


def _unquoted(scalar: str) -> str:
    return scalar[1:-1].replace("''", "'") if scalar[0] == "'" else scalar
