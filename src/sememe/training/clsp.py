"""From two corpora, a dictionary and a lexicon to a trained space: BiLex, CLSP-WR and CLSP-SE."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from scipy import sparse

from sememe.errors import SememeError
from sememe.lexicon.dictionary import Dictionary
from sememe.lexicon.lexicon import Lexicon
from sememe.lexicon.wildcards import expand
from sememe.progress import log
from sememe.space.protocol import Indices, unit_rows
from sememe.space.table import VectorTable
from sememe.space.trained import TrainedSpace, check_languages
from sememe.space.vocabulary import Vocabulary
from sememe.training.checkpoint import IDS
from sememe.training.corpus import TrainingCorpus
from sememe.training.joint import JointModel
from sememe.training.mapping import canonical, standardise
from sememe.training.mapping_seeds import above_floor, seed_rows
from sememe.training.prepared import PreparedText
from sememe.training.retrofitting import retrofit, toward_centroids
from sememe.training.settings import JOINT_METHODS, Preset


def train_joint(
    source: PreparedText,
    target: PreparedText,
    dictionaries: Sequence[Dictionary],
    lexicon: Lexicon | None,
    method: str,
    preset: Preset,
    *,
    folder: Path,
    seed_floor: int = 0,
    threads: int | None = None,
) -> TrainedSpace:
    """`folder` takes the encoded corpora and the checkpoints. All inputs are checked before training begins."""
    check_languages(source.lang, target.lang)
    check_method(method, lexicon, source.lang)
    (source_corpus, source_side), (target_corpus, target_side) = (
        encode_side(text, folder / name, preset.min_count) for text, name in zip((source, target), IDS, strict=True)
    )
    seeds = np.unique(np.vstack([seed_rows(pairs, source_side, target_side) for pairs in dictionaries]), axis=0)
    seeds = above_floor(seeds, source_side, target_side, seed_floor)
    if len(seeds) < preset.word2vec.dim:
        log.warning(f"{len(seeds)} seed pairs are few for {preset.word2vec.dim} dimensions. Thousands work better.")
    features, matrix = sememe_matrix(lexicon, source_side) if lexicon and method != "bilex" else ([], None)
    learned = matrix if method == "clsp-se" else None
    model = JointModel((source_corpus, target_corpus), seeds, learned, preset.word2vec, preset.joint)
    model.train(threads, folder)
    source_table, target_table, sememes = _tables(model, features)
    space = TrainedSpace(
        replace(source_side, table=source_table),
        replace(target_side, table=target_table),
        "bilex" if learned is None else method,
        asdict(preset) | {"seed_floor": seed_floor, "lexicon": lexicon.name if lexicon and features else None},
        [(source_corpus.words[left], target_corpus.words[right]) for left, right in seeds.tolist()],
        sememes,
    )
    return retrofitted(space, matrix, preset.joint.shared_sememes) if method == "clsp-wr" else space


def check_method(method: str, lexicon: Lexicon | None, source_lang: str | None) -> None:
    if method not in JOINT_METHODS:
        raise SememeError(f"There is no joint method {method!r}. Choose one of {', '.join(JOINT_METHODS)}.")
    if method == "bilex":
        return
    if lexicon is None:
        raise SememeError(f"{method} learns from a lexicon. Name one with --lexicon, or use --method bilex.")
    if not {source_lang, None} & set(lexicon.languages):
        raise SememeError(
            f"{lexicon.name} has words of {', '.join(map(str, lexicon.languages))}, but the source corpus is in "
            f"{source_lang}. The source is the lexicon's language: swap the corpora, or choose another lexicon."
        )


def encode_side(text: PreparedText, path: Path, min_count: int) -> tuple[TrainingCorpus, Vocabulary]:
    """The corpus, and its vocabulary with no vectors yet, in which seeds and lexicon words can be looked up."""
    corpus, forms = text.encode(path, min_count)
    log.info(f"{text.lang}: {corpus.tokens:,} tokens of {len(corpus.words):,} words.")
    untrained = VectorTable(corpus.words, np.empty((len(corpus.words), 0), np.float32), corpus.counts)
    return corpus, Vocabulary(text.lang, untrained, text.preparation, forms)


def sememe_matrix(lexicon: Lexicon, vocabulary: Vocabulary) -> tuple[list[str], sparse.csr_array]:
    """The ids of the features that the vocabulary's words have, and the paper's M: (words, features), senses merged."""
    senses = [sense for sense in expand(lexicon).senses if sense.lang in (None, vocabulary.lang)]
    columns: dict[str, int] = {}
    cells = {
        (row, columns.setdefault(feature, len(columns)))
        for sense in senses
        if (row := vocabulary.find(sense.word, sense.pos)) is not None
        for feature in sense.features
    }
    if not cells:
        raise SememeError(
            f"None of the words of {lexicon.name}, such as {lexicon.senses[0].word!r}, is in the {vocabulary.lang} "
            "corpus's vocabulary. The source corpus must be in the lexicon's language; check it, or lower --min-count."
        )
    shape = len(vocabulary.table), len(columns)
    matrix = sparse.csr_array((np.ones(len(cells), np.float32), tuple(np.array(sorted(cells)).T)), shape=shape)
    log.info(f"{lexicon.name} gives {len(columns):,} features to {np.count_nonzero(matrix.sum(axis=1)):,} of them.")
    return list(columns), matrix


def retrofitted(space: TrainedSpace, matrix: sparse.csr_array, shared: int) -> TrainedSpace:
    """CLSP-WR from a BiLex space. As in the paper, only the source language moves."""
    table = space.source.table
    vectors = unit_rows(retrofit(table.vectors, matrix, shared))
    if np.allclose(vectors, table.vectors, atol=1e-6):
        log.warning(f"No two words share {shared} features, so nothing was retrofitted. Try --shared-sememes 1.")
    return replace(space, source=replace(space.source, table=replace(table, vectors=vectors)), method="clsp-wr")


def _tables(model: JointModel, features: list[str]) -> tuple[VectorTable, VectorTable, VectorTable | None]:
    """The source words, the target words and the sememes, after the finishing steps that the settings ask for."""
    settings = model.settings
    source, target = map(standardise if settings.refine else unit_rows, model.vectors())
    sememes = model.sememes.vectors[:, : model.word2vec.dim]
    pairs: Indices = np.unique(np.vstack([model.seeds, model.matched_pairs()[0]]), axis=0)
    # With fewer pairs than dimensions, the map would drop every direction that the pairs don't span.
    if settings.refine and len(pairs) >= model.word2vec.dim:
        forth, back = canonical(source[pairs[:, 0]], target[pairs[:, 1]])
        source, target, sememes = unit_rows(source @ forth), unit_rows(target @ back), sememes @ forth
    if model.matrix is not None and settings.centroid_pull:
        source = toward_centroids(source, model.matrix, settings.centroid_pull)
    return (
        VectorTable(model.source.corpus.words, source, model.source.corpus.counts),
        VectorTable(model.target.corpus.words, target, model.target.corpus.counts),
        None if model.matrix is None else VectorTable(features, sememes),
    )
