"""The papers' figures, with labels in any script."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.manifold import TSNE

from sememe.errors import SememeError
from sememe.files.figures import COLOURS, picture
from sememe.space.protocol import Vectors

MARKERS = "os^Dv*"


def draw_tsne(
    vectors: Vectors,
    labels: Sequence[str],
    groups: Sequence[str],
    path: Path,
    *,
    links: Sequence[tuple[int, int]] = (),
    title: str = "",
) -> None:
    """Draws a point for each vector, in the colour of its group, and a line for each pair of rows in `links`."""
    if len(vectors) < 3:
        raise SememeError(f"A picture needs three points, and there are {len(vectors)}. Give more words.")
    perplexity = min(30.0, max(1.0, (len(vectors) - 1) / 4))
    tsne = TSNE(perplexity=perplexity, metric="cosine", init="random", method="exact", random_state=0)
    points = tsne.fit_transform(vectors)
    with picture(path, "".join([*labels, *groups, title])) as axes:
        axes.set(xticks=[], yticks=[], title=title, position=(0.03, 0.03, 0.94, 0.91))
        axes.margins(0.14)
        for link in links:
            axes.plot(*points[list(link)].T, color="0.8", linewidth=0.8, zorder=0)
        colours = dict(zip(dict.fromkeys(groups), cycle(COLOURS)))
        for (group, colour), marker in zip(colours.items(), cycle(MARKERS)):
            own = points[[other == group for other in groups]]
            axes.scatter(*own.T, color=colour, marker=marker, s=24, label=group)
        axes.legend(loc="best")
        _label(axes, points, labels, [colours[group] for group in groups])


def draw_precisions(precisions: Mapping[str, Sequence[float]], path: Path) -> None:
    """Draws a curve for each name, of its words' precisions from the best to the worst."""
    with picture(path, "".join(precisions)) as axes:
        axes.set(xlabel="words (%)", ylabel="features judged right (%)", xlim=(0, 100), ylim=(0, 102))
        for (name, shares), colour in zip(precisions.items(), cycle(COLOURS)):
            edges = np.linspace(0, 100, len(shares) + 1)
            axes.stairs(100 * np.array(shares), edges, baseline=None, color=colour, linewidth=2, label=name)
        axes.legend(loc="lower left")


def _label(axes: Any, points: NDArray[np.floating], labels: Sequence[str], colours: Sequence[str]) -> None:
    """Each label takes the corner of its point where it covers the fewest points and earlier labels."""
    axes.autoscale_view()
    pixels = axes.transData.transform(points)
    corners = [(4, 3, "left", "bottom"), (4, -3, "left", "top"), (-4, 3, "right", "bottom"), (-4, -3, "right", "top")]
    taken: list[Any] = []
    for point, label, colour in zip(points, labels, colours, strict=True):
        style = {"textcoords": "offset points", "color": colour, "fontsize": 9}
        options = [axes.annotate(label, point, (x, y), ha=ha, va=va, **style) for x, y, ha, va in corners]
        boxes = [option.get_window_extent() for option in options]
        best = int(np.argmin([2 * box.count_overlaps(taken) + box.count_contains(pixels) for box in boxes]))
        taken.append(boxes[best])
        for option in options[:best] + options[best + 1 :]:
            option.remove()
