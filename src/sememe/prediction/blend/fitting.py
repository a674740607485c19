"""All that `blend` learns from a lexicon, as arrays that can be cached."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sememe.parallel import beside
from sememe.prediction.anchors import Anchors, Arrays
from sememe.prediction.blend import background
from sememe.prediction.blend.gate import fit_wordhood
from sememe.prediction.blend.ridge import fit_ridge
from sememe.prediction.blend.scoring import PRIOR, blended, calibrate, neighbour_weights
from sememe.prediction.blend.topic import fit_topic
from sememe.progress import Watch, log
from sememe.space.index import Index, index_arrays, main_axes
from sememe.space.protocol import Indices, Vectors, centre_of, unit_rows
from sememe.space.search import largest, nearest

LANDMARKS = 3072
HELD_OUT = 3000
FEWEST_BACKGROUND = 200
CATEGORY_DICTIONARY = 125  # Features. LIWC-22 has 117, and the general lexicons have hundreds more.


@dataclass(frozen=True)
class Frame:
    """Coordinates in which words vary around zero. Unseen words are far from the lexicon's own centre."""

    centre: Vectors
    axes: NDArray[np.float64]

    def __call__(self, vectors: Vectors) -> Vectors:
        return unit_rows((vectors - self.centre) @ self.axes) * vectors.any(axis=1, keepdims=True)


def fit(anchors: Anchors, meanwhile: Callable[[], object]) -> Arrays:
    """The arithmetic runs in another thread, while this one does `meanwhile`."""
    import scipy.sparse  # noqa: F401  Two threads must not import SciPy's parts at once.

    def learn() -> dict[str, Arrays]:
        with watch:
            return _learn(anchors, ordinary, foreign, noise)

    if len(anchors) > LANDMARKS:
        log.info("Learning from the %s words of %s. This happens once.", f"{len(anchors):,}", anchors.lexicon.name)
    ordinary, coverage = background.ordinary_words(anchors)
    foreign = noise = ordinary[:0]
    if anchors.space.reads_any_word:
        foreign = background.placed(anchors.space, background.foreign_terms())
        noise = background.placed(anchors.space, background.gibberish_terms())
    watch = Watch()
    groups = beside(learn, meanwhile, watch.stop)
    if len(ordinary) >= FEWEST_BACKGROUND and coverage < 0.5 and _is_topical(anchors, ordinary):
        queries = Frame(**groups["frame"])
        groups["topic"] = fit_topic(anchors, queries(anchors.vectors), queries(ordinary))
    return {f"{group}.{name}": array for group, arrays in groups.items() for name, array in arrays.items()}


def _learn(anchors: Anchors, ordinary: Vectors, foreign: Vectors, noise: Vectors) -> dict[str, Arrays]:
    sample = anchors.vectors[:: -(-len(anchors) // 8000)]
    own_centre = centre_of(np.vstack([sample, ordinary]))
    axes = main_axes(np.vstack([sample, ordinary, foreign]), dropped=0.01).astype(np.float64)
    own, queries = Frame(own_centre, axes), Frame(centre_of(foreign) if len(foreign) else own_centre, axes)
    keys = np.vstack([own(part) for part in np.array_split(anchors.vectors, -(-len(anchors) // 8192))])

    held_out = np.sort(np.random.default_rng(1).permutation(len(keys))[:HELD_OUT])
    ridge, regressed = fit_ridge(keys, lambda rows: _targets(anchors, rows), LANDMARKS, held_out)
    index = index_arrays(keys)
    groups = {
        "frame": vars(queries),
        "index": {"keys": keys, **index},
        "ridge": ridge._asdict(),
        "calibration": {"weights": _calibrate(anchors, Index(keys, **index), keys, held_out, regressed)},
    }
    if len(foreign) and len(noise):
        words = np.vstack([foreign, sample[:: -(-len(sample) // 1500)]])
        groups["wordhood"] = fit_wordhood(queries(words), queries(noise))
    return groups


def _is_topical(anchors: Anchors, ordinary: Vectors) -> bool:
    """Whether unlisted words have none of the features. In a small sample of a general lexicon, they have."""
    if len(anchors.features) <= CATEGORY_DICTIONARY:
        return True
    among_entries = nearest(anchors.vectors[:: -(-len(anchors) // 300)], anchors.vectors, 2)[1][:, -1]
    from_outside = nearest(ordinary[::8], anchors.vectors, 1)[1]
    return bool((among_entries > from_outside).mean() > 0.85)


def _targets(anchors: Anchors, rows: Indices) -> Vectors:
    return anchors.incidence.vote(rows[:, None], np.ones((len(rows), 1)))


def _calibrate(
    anchors: Anchors, index: Index, keys: Vectors, held_out: Indices, regressed: Vectors
) -> NDArray[np.float64]:
    """Each held-out entry is predicted from the others, and its likeliest features are checked against its own."""
    if len(keys) < 2:
        return PRIOR
    tuning = anchors.tuning.fitting
    rows, cosines = index.nearest(keys[held_out], tuning.neighbours + 1)
    order, cosines = largest(np.where(rows == held_out[:, None], -np.inf, cosines), rows.shape[1] - 1)
    votes = anchors.incidence.vote(
        np.take_along_axis(rows, order, axis=1), neighbour_weights(cosines, tuning.temperature)
    )
    return calibrate(blended(votes, regressed, tuning), cosines[:, 0], _targets(anchors, held_out))
