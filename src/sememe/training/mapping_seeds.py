"""A dictionary's pairs as rows of two tables, and the part of them that is held out to test a map."""

import zlib
from pathlib import Path

import numpy as np

from sememe.errors import SememeError
from sememe.files.tables import open_table
from sememe.lexicon.dictionary import Dictionary, read_dictionary
from sememe.lexicon.fourlang import is_fourlang, translation_pairs
from sememe.lexicon.wordlists import WORD_COLUMNS
from sememe.progress import log
from sememe.space.protocol import Indices
from sememe.space.vocabulary import Vocabulary

PAPER_FLOOR = 3e-6  # The paper's 10,000 occurrences, in some three billion tokens.
FEWEST = 2
FEWEST_HELD_OUT = 5


def load_seed_dictionary(spec: str | Path) -> Dictionary:
    """A file, or `4lang` for the English and Hungarian names of its concepts, which are the paper's seeds."""
    path = Path(spec)
    if str(spec) == "4lang":
        return translation_pairs()
    if path.is_file():  # A pipe can be read only once.
        with open_table(path, WORD_COLUMNS) as table:
            if is_fourlang(table):  # As a plain table, it would give `kenye1r` for kenyér.
                return translation_pairs(path)
    return read_dictionary(path)


def seed_rows(dictionary: Dictionary, source: Vocabulary, target: Vocabulary) -> Indices:
    """A (source, target) pair a row, whichever way round the dictionary's columns are."""
    pairs: dict[tuple[int, int], None] = {}
    for left, right in dictionary.oriented(source, target).pairs:
        readings = [(a, b) for a in source.readings(left) for b in target.readings(right)]
        # In tagged tables, a noun is paired with a noun, and a verb with a verb.
        pairs |= dict.fromkeys([(a, b) for a, b in readings if source.pos(a) == target.pos(b)] or readings[:1])
    if len(pairs) < FEWEST:
        raise SememeError(
            f"Only {len(pairs)} of the {len(dictionary.pairs):,} pairs in {dictionary.name} is in both vocabularies. "
            "A map needs hundreds: give a larger dictionary."
        )
    log.info(f"{dictionary.name} gives {len(pairs):,} pairs that are in both vocabularies.")
    return np.array(list(pairs), np.intp)


def above_floor(seeds: Indices, source: Vocabulary, target: Vocabulary, floor: int | None) -> Indices:
    """The pairs in which both words occur `floor` times. A rare word's vector is mostly noise."""
    kept = seeds
    for column, side in enumerate((source, target)):
        if side.table.counts is not None:
            least = PAPER_FLOOR * side.table.counts.sum() if floor is None else floor
            kept = kept[side.table.counts[kept[:, column]] >= least]
        elif floor:
            raise SememeError(f"--seed-floor {floor} needs counts, which the {side.lang} vectors lack. Leave it out.")
    if len(kept) < FEWEST:
        raise SememeError(f"{len(kept)} of {len(seeds):,} seed pairs are frequent enough. Lower --seed-floor.")
    return kept


def warn_if_few(seeds: Indices, dim: int) -> None:
    """Notes that there are fewer seed pairs than the space has dimensions."""
    if len(seeds) < dim:
        log.warning(f"{len(seeds)} seed pairs are few for {dim} dimensions. Thousands work better.")


def seed_words(seeds: Indices, source: Vocabulary, target: Vocabulary) -> list[tuple[str, str]]:
    """The pairs as the keys that a trained space stores."""
    return [(source.table.words[left], target.table.words[right]) for left, right in seeds.tolist()]


def hold_out(seeds: Indices, source: Vocabulary, words: int, seed: int) -> tuple[Indices, dict[int, set[int]]]:
    """The seeds to learn from, and the translations of up to `words` source rows that are in none of them.

    Words are chosen by their spelling, so that spaces from different texts are tested on much the same ones.
    """
    rows = np.unique(seeds[:, 0]).tolist()
    rows.sort(key=lambda row: zlib.crc32(f"{source.table.words[row]} {seed}".encode()))
    chosen = rows[: min(words, len(rows) // 5)]
    tested = np.isin(seeds[:, 0], chosen if len(chosen) >= min(words, FEWEST_HELD_OUT) else [])
    gold: dict[int, set[int]] = {}
    for row, translation in seeds[tested].tolist():
        gold.setdefault(row, set()).add(translation)
    return seeds[~tested], gold
