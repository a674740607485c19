"""Builds the concept graph's files, and the concept space, from WordNet."""

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from sememe.files.arrays import Ragged, save_trie
from sememe.knowledge.english import WORD
from sememe.knowledge.graph import EnglishWords, offset_number
from sememe.lexicon.wordnet_files import PARTS_OF_SPEECH, WordNet, read_wordnet
from sememe.progress import log
from sememe.tuning import TUNING


def build_graph(paths: Sequence[Path], folder: Path) -> None:
    log.info("Preparing WordNet, once.")
    wordnet = read_wordnet(paths)
    words = _save_words(wordnet, folder)
    texts = ["\t".join([gloss, *members]) for gloss, members in zip(wordnet.definitions, wordnet.members, strict=True)]
    Ragged.save_bytes(folder / "texts", [text.encode() for text in texts])
    hypernyms = _links(wordnet, "hypernym", "instance_hypernym")
    Ragged.save(folder / "hypernyms", hypernyms.indices, hypernyms.indptr)
    np.save(folder / "pos", wordnet.pos.astype(np.uint8))
    np.save(folder / "languages", wordnet.languages.astype(np.uint8))
    np.save(folder / "names", np.diff(_links(wordnet, "instance_hypernym").indptr).astype(np.uint8))
    offsets = np.array(list(map(offset_number, wordnet.offsets)), np.int32)
    np.save(folder / "offsets", np.sort(offsets))
    np.save(folder / "offset-rows", np.array(list(wordnet.offsets.values()), np.int32)[offsets.argsort()])

    members = _bags(map(" ".join, wordnet.members), words)
    own = _binary(members + _bags(wordnet.definitions, words))
    near = hypernyms + _links(wordnet, "domain_topic", "similar", "pertainym", "attribute")
    signatures = _binary(own + (near + hypernyms @ hypernyms) @ members)
    Ragged.save(folder / "signatures", signatures.indices.astype(np.int32), signatures.indptr)
    np.save(folder / "rarity", _idf(signatures) / np.float32(np.log(1 + len(texts))))

    vectors = _concept_space(wordnet, hypernyms, own, members)
    np.save(folder / "vectors-data", vectors.data.astype(np.float32, copy=False))
    np.save(folder / "vectors-indices", vectors.indices.astype(np.int32, copy=False))
    np.save(folder / "vectors-indptr", vectors.indptr.astype(np.int32, copy=False))
    np.save(folder / "vectors-shape", vectors.shape)


def _save_words(wordnet: WordNet, folder: Path) -> EnglishWords:
    lower = [word.lower() for word in wordnet.sense_words]
    trie = save_trie(folder / "words", lower)
    numbers = np.array(list(map(trie.get, lower)))
    order = numbers.argsort(kind="stable")
    starts = numbers[order].searchsorted(np.arange(len(trie) + 1))
    signs = np.array([1 if a == b else -1 for a, b in zip(lower, wordnet.sense_words, strict=True)], np.float32)
    Ragged.save(folder / "senses", wordnet.sense_rows[order], starts)
    Ragged.save(folder / "weights", (signs * wordnet.sense_weights())[order], starts)
    classes = np.zeros(len(trie), np.uint8)
    np.bitwise_or.at(classes, numbers, (1 << wordnet.pos[wordnet.sense_rows]).astype(np.uint8))
    np.save(folder / "classes", classes)
    forms = (f"{form.lower()}\t{lemma.lower()}\t{PARTS_OF_SPEECH[pos]}" for form, lemma, pos in wordnet.forms)
    save_trie(folder / "forms", forms)
    return EnglishWords(folder)


def _concept_space(
    wordnet: WordNet, hypernyms: sparse.csr_array, own: sparse.csr_array, members: sparse.csr_array
) -> sparse.csr_array:
    """Three blocks of columns side by side: related synsets, the words of glosses, and the lexicographer file."""
    count, tuning = len(wordnet.ids), TUNING.concepts
    level = ancestors = sparse.eye_array(count, dtype=np.float32, format="csr")
    for height in range(1, tuning.levels + 1):
        level = _binary(level @ hypernyms)
        ancestors = ancestors + tuning.level_decay**height * level
    related = _links(wordnet, "derivation", "pertainym", "participle", "similar", "attribute")
    related = _binary(related + _links(wordnet, "derivation").T)
    wholes = _links(wordnet, "domain_topic") + _links(wordnet, "mero_part", "mero_member", "mero_substance").T
    synsets = ancestors + tuning.related * related + tuning.opposite * _links(wordnet, "antonym")
    synsets += tuning.whole * wholes
    words = own + (tuning.hypernym_words * hypernyms + tuning.related_words * _unit(related)) @ own
    words += tuning.hyponym_words * _unit(hypernyms.T.tocsr()) @ members
    files = _matrix(np.arange(count), wordnet.files, (count, wordnet.files.max() + 1))
    blocks = [
        share * _unit(part, _idf(part)) for share, part in zip(tuning.parts, (synsets, words, files), strict=True)
    ]
    joined = sparse.hstack(blocks, format="csr")
    joined.sort_indices()
    return _unit(joined)


def _links(wordnet: WordNet, *relations: str) -> sparse.csr_array:
    sources, targets = np.hstack([wordnet.relations[name] for name in relations])
    return _matrix(sources, targets, (len(wordnet.ids),) * 2)


def _bags(texts: Iterable[str], words: EnglishWords) -> sparse.csr_array:
    """A row for each text, with a one for each stem in it."""
    tokens = [WORD.findall(text.lower()) for text in texts]
    stems = {token: -1 if (stem := words.stem(token)) is None else stem for token in set(chain.from_iterable(tokens))}
    columns = np.fromiter(map(stems.__getitem__, chain.from_iterable(tokens)), np.int32)
    rows = np.repeat(np.arange(len(tokens), dtype=np.int32), list(map(len, tokens)))
    return _matrix(rows[columns >= 0], columns[columns >= 0], (len(tokens), len(words.numbers)))


def _matrix(rows: NDArray[Any], columns: NDArray[Any], shape: tuple[int, ...]) -> sparse.csr_array:
    return _binary(sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape))


def _binary(matrix: sparse.csr_array) -> sparse.csr_array:
    matrix.data[:] = 1
    return matrix


def _idf(matrix: sparse.csr_array) -> NDArray[np.float32]:
    counts = np.bincount(matrix.indices, minlength=matrix.shape[1])
    return np.log((1 + matrix.shape[0]) / np.maximum(counts, 1)).astype(np.float32)


def _unit(matrix: sparse.csr_array, column_weights: NDArray[np.float32] | None = None) -> sparse.csr_array:
    """Scale the columns, and then each row to unit length, in place."""
    if column_weights is not None:
        matrix.data *= column_weights[matrix.indices]
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    matrix.data /= np.repeat(lengths, np.diff(matrix.indptr))
    return matrix
