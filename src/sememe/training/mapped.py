"""The Thing Recognizer's space: each language's vectors trained alone, then mapped together."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from sememe.lexicon.dictionary import Dictionary
from sememe.space.maps import Origin
from sememe.space.protocol import Indices, Vectors
from sememe.space.trained import TrainedSpace
from sememe.space.translation import precision_at, translation_hits
from sememe.space.vocabulary import Vocabulary
from sememe.training.mapping import fit_map, standardise
from sememe.training.mapping_seeds import above_floor, hold_out, seed_rows, seed_words, warn_if_few
from sememe.training.prepared import TrainingTexts
from sememe.training.settings import MAPS, REFERENCE, MappingSettings, Word2VecSettings


class Alignment(NamedTuple):
    """A mapped space, with P@1, P@5 and P@10 of each map tried, on `tested` source words that it never saw."""

    space: TrainedSpace
    precision: dict[str, dict[int, float]]
    tested: int


def align(source: Vocabulary, target: Vocabulary, dictionary: Dictionary, settings: MappingSettings) -> Alignment:
    """Maps two vocabularies that have their vectors."""
    return _align(source, target, seed_rows(dictionary, source, target), settings, {})


def train_mapped(
    texts: TrainingTexts, word2vec: Word2VecSettings, settings: MappingSettings, min_count: int, threads: int | None
) -> Alignment:
    """Trains each language's vectors, and maps them. `min_count` is only recorded."""
    from sememe.training.word2vec import train_vectors

    corpora, source, target, seeds = texts
    above_floor(seeds, source, target, settings.seed_floor)  # A floor that is too high must fail before training.
    source = source.with_vectors(train_vectors(corpora[0], word2vec, threads=threads))
    target = target.with_vectors(train_vectors(corpora[1], word2vec, threads=threads))
    return _align(source, target, seeds, settings, {"word2vec": asdict(word2vec), "min_count": min_count})


def _align(
    source: Vocabulary, target: Vocabulary, seeds: Indices, settings: MappingSettings, notes: Mapping[str, Any]
) -> Alignment:
    """The map is tested on held-out words, then learned again from all the seeds."""
    x, z = standardise(source.table.vectors), standardise(target.table.vectors)
    used = above_floor(seeds, source, target, settings.seed_floor)
    warn_if_few(used, source.table.dim)
    rest, gold = hold_out(seeds, source, settings.held_out, settings.seed)
    learned = above_floor(rest, source, target, settings.seed_floor)
    precision = {}
    for name in dict.fromkeys([settings.map, *(MAPS if settings.compare else [REFERENCE])] if gold else []):
        precision[name] = _precision(x, z, learned, gold, replace(settings, map=name))
    forth, z = fit_map(x, z, used, settings)
    space = TrainedSpace(
        source.with_vectors(forth(x)),
        target.with_vectors(z),
        "mapped",
        {**notes, "mapping": asdict(settings)},
        seed_words(used, source, target),
        origin=Origin(x, forth),
    )
    return Alignment(space, precision, len(gold))


def _precision(
    x: Vectors, z: Vectors, seeds: Indices, gold: Mapping[int, set[int]], settings: MappingSettings
) -> dict[int, float]:
    forth, z = fit_map(x, z, seeds, settings)
    return precision_at(translation_hits(forth(x[list(gold)]), z, dict(enumerate(gold.values()))))
