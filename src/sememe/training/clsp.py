"""From two corpora, a dictionary and a lexicon to a trained space: BiLex, CLSP-WR and CLSP-SE."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from sememe.errors import SememeError
from sememe.lexicon.lexicon import Lexicon
from sememe.lexicon.load import load_lexicon
from sememe.lexicon.wildcards import expand
from sememe.progress import log
from sememe.space.protocol import Indices, Vectors, unit_rows
from sememe.space.table import VectorTable
from sememe.space.trained import TrainedSpace
from sememe.space.vocabulary import Vocabulary
from sememe.training.joint import JointModel
from sememe.training.mapping import canonical, standardise
from sememe.training.mapping_seeds import above_floor, seed_words, warn_if_few
from sememe.training.prepared import TrainingTexts
from sememe.training.retrofitting import retrofit, toward_centroids
from sememe.training.settings import Preset


def train_joint(
    texts: TrainingTexts, lexicon: Lexicon | None, method: str, preset: Preset, folder: Path, threads: int | None
) -> TrainedSpace:
    """`folder` takes the checkpoints. All inputs are checked before training begins."""
    corpora, source, target, seeds = texts
    seeds = above_floor(seeds, source, target, preset.seed_floor)
    warn_if_few(seeds, preset.word2vec.dim)
    features, matrix = sememe_matrix(lexicon, source) if lexicon else ([], None)
    model = JointModel(corpora, seeds, matrix if method == "clsp-se" else None, preset.word2vec, preset.joint)
    model.train(threads, folder)
    source_vectors, target_vectors, sememes = _finished(model)
    space = TrainedSpace(
        source.with_vectors(source_vectors),
        target.with_vectors(target_vectors),
        method,
        asdict(preset) | {"lexicon": lexicon.name if lexicon else None},
        seed_words(seeds, source, target),
        VectorTable(features, sememes) if method == "clsp-se" else None,
    )
    return retrofitted(space, matrix, preset.joint.shared_sememes) if method == "clsp-wr" else space


def source_lexicon(given: Any, method: str, source_lang: str) -> Lexicon:
    """Loads the lexicon that clsp-wr or clsp-se learns from, which must be in the source's language."""
    if given is None:
        raise SememeError(f"{method} learns from a lexicon. Name one with --lexicon, or use --method bilex.")
    lexicon = load_lexicon(given)
    if not {source_lang, None} & set(lexicon.languages):
        raise SememeError(
            f"{lexicon.name} has words of {', '.join(map(str, lexicon.languages))}, but the source corpus is in "
            f"{source_lang}. The source is the lexicon's language: swap the corpora, or choose another lexicon."
        )
    return lexicon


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
    return replace(space, source=space.source.with_vectors(vectors), method="clsp-wr")


def _finished(model: JointModel) -> tuple[Vectors, Vectors, Vectors]:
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
    return source, target, sememes
