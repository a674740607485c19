"""A lexicon's entries in the concept space, where the senses of any dictionary can find them."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np
import orjson

from sememe.knowledge.english import FUNCTION_WORDS, HOMOGRAPHS
from sememe.knowledge.knowledge import Knowledge
from sememe.knowledge.senses import DictionarySense, Synsets
from sememe.parallel import batches
from sememe.prediction.anchors import Anchors, Arrays, Incidence, pos_bit
from sememe.progress import progress
from sememe.space.protocol import Indices, Vectors
from sememe.space.search import largest_above
from sememe.term import Term

BLOCK_SCORES = 2**19  # Cosines held at a time. So few stay in the processor's cache.
LEAST_VALUE = 0.03  # Smaller parts of a unit vector hardly move a cosine, and are most of the work.
LEAST_COSINE = 0.05  # An entry that is no nearer shares only a remote hypernym or a common word.
MOST_POSTINGS = 1500  # A dimension that more entries have says little, and would take most of the time.


class ConceptIndex:
    """Entry i is the word `rows[i]` of the anchors, in the parts of speech `bits[i]`.

    Its vector is the weighted sum of those of its synsets, which the dictionaries of the lexicon's language give.
    """

    def __init__(self, anchors: Anchors, knowledge: Knowledge) -> None:
        self._graph = knowledge.graph
        name = f"concept index {LEAST_VALUE} {knowledge.fingerprint(anchors.lang)}"
        self._arrays = anchors.remember(name, lambda: _index(anchors, knowledge))
        self.rows: Indices = self._arrays["rows"]
        self.bits: Indices = self._arrays["bits"]

    def nearest(self, senses: Sequence[DictionarySense], k: int) -> tuple[Indices, Vectors]:
        """The `k` entries nearest to each sense, and their cosines. Where there are fewer, the rest are zero."""
        rows = {synsets: row for row, synsets in enumerate(dict.fromkeys([(), *(sense.synsets for sense in senses)]))}
        entries, cosines = np.zeros((len(rows), k), np.intp), np.zeros((len(rows), k), np.float32)
        if len(rows) > 1 and self._graph and len(self.rows):
            blocks = batches(list(rows)[1:], max(1, BLOCK_SCORES // len(self.rows)))
            found = (largest_above(self._cosines(block), k, LEAST_COSINE) for block in blocks)
            entries[1:], cosines[1:] = map(np.concatenate, zip(*found, strict=True))
        places = [rows[sense.synsets] for sense in senses]
        return entries[places], cosines[places]

    def _cosines(self, senses: list[Synsets]) -> Vectors:
        """Two sparse products. They do without SciPy, whose import a lone word would notice."""
        assert self._graph
        data, indices, indptr, (_, width) = self._graph.vectors
        rows, shares = map(np.array, zip(*chain.from_iterable(senses), strict=True))
        parts, cells = Incidence(indptr, indices, width).cells(rows)
        owners = np.repeat(np.arange(len(senses)), list(map(len, senses)))[parts]
        keys, places = np.unique(owners * width + indices[cells], return_inverse=True)
        (owners, dimensions), sums = np.divmod(keys, width), np.bincount(places, shares[parts] * data[cells])
        values = sums / np.sqrt(np.bincount(owners, sums**2))[owners]
        kept, postings = values >= LEAST_VALUE, Incidence(self._arrays["starts"], self._arrays["entries"], 0)
        lengths, cells = postings.spans(dimensions[kept])
        bins, products = np.repeat(owners[kept] * len(self.rows), lengths), self._arrays["values"].take(cells)
        bins += postings.columns.take(cells)
        products *= np.repeat(values[kept].astype(np.float32), lengths)
        cosines = np.zeros((len(senses), len(self.rows)), np.float32)
        np.add.at(cosines.ravel(), bins, products)
        return cosines

    @cached_property
    def translations(self) -> dict[str, list[int]]:
        """The entries that each English word in lower case translates, in a lexicon of another language."""
        return orjson.loads(self._arrays["translations"].tobytes())


def _index(anchors: Anchors, knowledge: Knowledge) -> Arrays:
    entries: list[tuple[int, int]] = []
    cells: list[tuple[int, int, float]] = []  # An entry, a synset and its weight.
    translations: dict[str, list[int]] = defaultdict(list)
    rows = range(len(anchors) if knowledge.has(anchors.lang) else 0)
    for row in progress(f"Finding the words of {anchors.lexicon.name} in dictionaries, once", rows):
        lang = anchors.langs[row] or anchors.lang
        for pos in dict.fromkeys(sense.pos for sense in anchors.senses(row)):
            synsets, english = _meaning(Term(anchors.words[row], lang, pos), knowledge)
            cells += [(len(entries), *item) for item in synsets]
            for word in english:
                translations[word].append(len(entries))
            entries += [(row, pos_bit(pos))] * bool(synsets or english)
    table = np.array(entries, np.intp).reshape(-1, 2)
    arrays: Arrays = {
        "rows": table[:, 0],
        "bits": table[:, 1],
        "translations": np.frombuffer(orjson.dumps(translations), np.uint8),
    }
    return arrays | _postings(cells, len(entries), knowledge)


def _meaning(term: Term, knowledge: Knowledge) -> tuple[list[tuple[int, float]], set[str]]:
    """An entry's synsets with their weights, and its English translations. The name `Hope` says nothing of hope."""
    if term.lang == "en" and (graph := knowledge.graph):  # This spares the glosses, which take most of the time.
        if term.word.lower() in FUNCTION_WORDS and term.word.lower() not in HOMOGRAPHS:
            return [], set()
        return graph.synsets(term.word, term.pos) or ([] if term.pos == "PROPN" else graph.synsets(term.word)), set()
    senses = [s for s in knowledge.senses(term, sure=True) if term.pos != "PROPN" or s.pos in ("PROPN", None)]
    synsets = [(synset, sense.weight * share) for sense in senses for synset, share in sense.synsets]
    return synsets, {word.lower() for sense in senses[:3] for word in sense.translations[:2]}


def _postings(cells: list[tuple[int, int, float]], count: int, knowledge: Knowledge) -> Arrays:
    """For each dimension of the concept space, the entries that have it and their values."""
    if not (graph := knowledge.graph):
        return {}
    from scipy.sparse import csr_array, diags_array

    entries, synsets, weights = np.array(cells).reshape(-1, 3).T
    places = entries.astype(np.int32), synsets.astype(np.int32)
    vectors = csr_array((weights.astype(np.float32), places), (count, len(graph))) @ graph.vectors.to_scipy()
    norms = np.sqrt(np.maximum(vectors.power(2).sum(axis=1), 1e-12))
    is_telling = np.bincount(vectors.indices, minlength=vectors.shape[1]) <= MOST_POSTINGS
    columns = (diags_array(1 / norms) @ vectors @ diags_array(is_telling.astype(np.float32))).tocsc()
    columns.data[columns.data < LEAST_VALUE] = 0
    columns.eliminate_zeros()
    return {
        "starts": columns.indptr.astype(np.intp),
        "entries": columns.indices,
        "values": columns.data.astype(np.float32),
    }
