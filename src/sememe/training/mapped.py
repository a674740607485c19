"""The Thing Recognizer's space: each language's vectors trained alone, then mapped together."""

import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from sememe.lexicon.dictionary import Dictionary
from sememe.progress import log
from sememe.space.maps import Origin
from sememe.space.protocol import Indices, Vectors
from sememe.space.table import VectorTable
from sememe.space.trained import TrainedSpace, check_languages
from sememe.space.translation import precision_at, translation_hits
from sememe.space.vocabulary import Vocabulary
from sememe.training.mapping import fit_map, standardise
from sememe.training.mapping_seeds import above_floor, hold_out, seed_rows
from sememe.training.mapping_settings import MAPS, REFERENCE, MappingSettings
from sememe.training.prepared import PreparedText
from sememe.training.settings import Word2VecSettings


class Alignment(NamedTuple):
    """A mapped space, with P@1, P@5 and P@10 of each map tried, on `tested` source words that it never saw."""

    space: TrainedSpace
    precision: dict[str, dict[int, float]]
    tested: int


def align(source: Vocabulary, target: Vocabulary, dictionary: Dictionary, settings: MappingSettings) -> Alignment:
    check_languages(source.lang, target.lang)
    return _align(source, target, seed_rows(dictionary, source, target), settings, {})


def train_mapped(
    source: PreparedText,
    target: PreparedText,
    dictionaries: Sequence[Dictionary],
    word2vec: Word2VecSettings,
    settings: MappingSettings,
    *,
    min_count: int = 5,
    threads: int | None = None,
) -> Alignment:
    from sememe.training.word2vec import train_vectors

    check_languages(source.lang, target.lang)
    with tempfile.TemporaryDirectory(prefix="sememe-") as scratch:
        corpora, sides = [], []
        for role, text in (("source", source), ("target", target)):
            corpus, forms = text.encode(Path(scratch, role), min_count)
            log.info(f"{text.lang}: {corpus.tokens:,} tokens, {len(corpus.words):,} in the vocabulary.")
            untrained = VectorTable(corpus.words, np.empty((len(corpus.words), 0), np.float32), corpus.counts)
            corpora.append(corpus)
            sides.append(Vocabulary(text.lang, untrained, text.preparation, forms))
        # A dictionary that fits neither corpus must fail now, not after training.
        seeds = np.unique(np.vstack([seed_rows(dictionary, *sides) for dictionary in dictionaries]), axis=0)
        above_floor(seeds, sides[0], sides[1], settings.seed_floor)
        trained = [
            _with_vectors(side, train_vectors(corpus, word2vec, threads=threads))
            for side, corpus in zip(sides, corpora, strict=True)
        ]
    return _align(trained[0], trained[1], seeds, settings, {"word2vec": asdict(word2vec), "min_count": min_count})


def _align(
    source: Vocabulary, target: Vocabulary, seeds: Indices, settings: MappingSettings, notes: Mapping[str, Any]
) -> Alignment:
    """The map is tested on held-out words, then learned again from all the seeds."""
    x, z = standardise(source.table.vectors), standardise(target.table.vectors)
    used = above_floor(seeds, source, target, settings.seed_floor)
    if len(used) < source.table.dim:
        log.warning(f"{len(used)} seed pairs are few for {source.table.dim} dimensions, so the map may be poor.")
    rest, gold = hold_out(seeds, source, settings.held_out, settings.seed)
    learned = above_floor(rest, source, target, settings.seed_floor)
    precision = {}
    for name in dict.fromkeys([settings.map, *(MAPS if settings.compare else [REFERENCE])] if gold else []):
        precision[name] = _precision(x, z, learned, gold, replace(settings, map=name))
    forth, z = fit_map(x, z, used, settings)
    space = TrainedSpace(
        _with_vectors(source, forth(x)),
        _with_vectors(target, z),
        "mapped",
        {**notes, "mapping": asdict(settings)},
        [(source.table.words[left], target.table.words[right]) for left, right in used.tolist()],
        origin=Origin(x, forth),
    )
    return Alignment(space, precision, len(gold))


def _precision(
    x: Vectors, z: Vectors, seeds: Indices, gold: Mapping[int, set[int]], settings: MappingSettings
) -> dict[int, float]:
    forth, z = fit_map(x, z, seeds, settings)
    return precision_at(translation_hits(forth(x[list(gold)]), z, dict(enumerate(gold.values()))))


def _with_vectors(side: Vocabulary, vectors: Vectors) -> Vocabulary:
    return replace(side, table=VectorTable(side.table.words, vectors, side.table.counts))
