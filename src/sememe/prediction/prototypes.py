"""The Thing Recognizer's predictor (its section 5.1): a feature is the means of the clusters of its words."""

from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar

import numpy as np

from sememe.prediction.anchors import Anchors, Arrays, Incidence
from sememe.prediction.protocol import Encoding, Queries, Ranking
from sememe.progress import progress
from sememe.space.index import cosines_to, on_grid
from sememe.space.protocol import Indices, Vectors, unit_rows
from sememe.space.search import largest
from sememe.term import Term

SMALLEST_SPLIT = 5  # The paper clusters the categories of five or more words.
CLUSTER_SIZE = 4  # The paper does not say where it cuts the tree. This is the mean size at our cut.
LARGEST_TREE = 3000  # A tree's cost is quadratic, so a larger category is halved first.
EVIDENCE = 10


class Prototypes:
    """Cluster c has the feature `cluster_features[c]`, the words `members.row(c)` and the vector `centroids[c]`.

    A feature's score is the cosine of its nearest cluster, which joins the indexed labels after look-up.
    In a mapped space, clusters and their means are made from the source's own vectors, and the means are then mapped.
    """

    is_calibrated: ClassVar[bool] = False
    uses_knowledge: ClassVar[bool] = False
    is_partial = False

    def __init__(self, anchors: Anchors, *_: object) -> None:
        self._anchors = anchors
        arrays = anchors.remember("prototypes", lambda: _fit(anchors))
        self.centroids: Vectors = arrays["centroids"]
        self.cluster_features: Indices = arrays["features"]
        self.members = Incidence(arrays["starts"], arrays["members"], len(anchors))
        self._coarse: Vectors = arrays["coarse"]
        self._first = np.unique(self.cluster_features, return_index=True)[1]

    def place(self, terms: Sequence[Term], encodings: Sequence[Encoding] = ()) -> Queries:
        return Queries(terms, self._anchors.space.embed(terms))

    def rank(self, queries: Queries, top: int) -> Ranking:
        vectors = queries.vectors
        coarse = on_grid(vectors) @ self._coarse.T
        best, peaks = largest(np.maximum.reduceat(coarse, self._first, axis=1), top)
        ends = np.append(self._first[1:], len(self.centroids))
        clusters = np.array(
            [
                [self._first[f] + row[self._first[f] : ends[f]].argmax() for f in fs]
                for row, fs in zip(coarse, best, strict=True)
            ]
        )
        order, scores = largest(cosines_to(vectors, self.centroids, clusters), peaks.shape[1])
        clusters = np.take_along_axis(clusters, order, axis=1)
        witnesses = [self._witnesses(vector, row[:EVIDENCE]) for vector, row in zip(vectors, clusters, strict=True)]
        rows = np.array(witnesses)
        return Ranking(self.cluster_features[clusters], scores, rows, cosines_to(vectors, self._anchors.vectors, rows))

    def _witnesses(self, vector: Vectors, clusters: Indices) -> Indices:
        """The nearest word of each cluster."""
        owners, cells = self.members.cells(clusters)
        words = self.members.columns[cells]
        order = np.lexsort((-np.einsum("kd,d->k", self._anchors.vectors[words], vector), owners))
        return words[order[np.searchsorted(owners, np.arange(len(clusters)))]]


def _fit(anchors: Anchors) -> Arrays:
    words, _ = anchors.incidence.cells(np.arange(len(anchors)))
    order = np.argsort(anchors.incidence.columns, kind="stable")
    columns, starts = np.unique(anchors.incidence.columns[order], return_index=True)
    categories = zip(columns, np.split(words[order], starts[1:]), strict=True)
    vectors, carry = _own_space(anchors)
    clusters = [
        (column, cluster)
        for column, rows in progress("Clustering the features, once", categories, total=len(columns), unit="features")
        for cluster in _clusters(vectors, rows)
    ]
    centroids = carry(np.array([vectors[rows].mean(axis=0) for _, rows in clusters]))
    return {
        "centroids": centroids,
        "coarse": on_grid(centroids),
        "features": np.array([column for column, _ in clusters]),
        "starts": np.cumsum([0, *(len(rows) for _, rows in clusters)]),
        "members": np.concatenate([rows for _, rows in clusters]),
    }


def _own_space(anchors: Anchors) -> tuple[Vectors, Callable[[Vectors], Vectors]]:
    """The words' vectors before any mapping, and what takes their means to unit rows of the shared space."""
    space = anchors.space.trained
    if space and space.origin and set(anchors.langs) == {space.source_lang}:
        return space.unmapped(space.origin).embed(list(map(anchors.term, range(len(anchors))))), space.origin.map
    return anchors.vectors, unit_rows


def _clusters(vectors: Vectors, rows: Indices) -> Iterator[Indices]:
    """Ward's agglomerative clustering of the unit vectors of one category's words."""
    from scipy.cluster.hierarchy import fcluster, ward
    from scipy.spatial.distance import squareform

    points = vectors[rows]
    if len(rows) < SMALLEST_SPLIT:
        yield rows
    elif len(rows) > LARGEST_TREE:
        centred = points - points.mean(axis=0)
        main_axis = np.linalg.eigh(centred.T @ centred).eigenvectors[:, -1]
        for half in np.array_split(rows[np.argsort(centred @ main_axis, kind="stable")], 2):
            yield from _clusters(vectors, half)
    else:
        distances = np.sqrt(np.maximum(2 - 2 * squareform(points @ points.T, checks=False), 0))
        labels = fcluster(ward(distances), -(-len(rows) // CLUSTER_SIZE), "maxclust")
        yield from (rows[labels == label] for label in np.unique(labels))
