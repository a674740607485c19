"""The chart of a comparison."""

from collections.abc import Sequence
from pathlib import Path
from textwrap import shorten

from sememe.errors import SememeError
from sememe.files.figures import COLOURS, check_picture_path, picture
from sememe.tagging.corpus.keyness import Key

MOST_BARS = 40


def draw_keyness(keys: Sequence[Key], names: tuple[str, str], path: Path) -> None:
    """A bar for each key, as long as its log ratio, with its log-likelihood and its commonest words across the axis."""
    check_picture_path(path)
    if not keys:
        raise SememeError("No token has a feature, so there is nothing to draw. Try another lexicon, or --by word.")
    keys = sorted(keys[:MOST_BARS], key=lambda key: key.log_ratio)
    titles = [shorten(key.title, 44, placeholder="…") for key in keys]
    notes = [shorten(f"G² {k.log_likelihood:,.0f}   {', '.join(k.examples[:3])}", 46, placeholder="…") for k in keys]
    with picture(path, "".join([*titles, *notes, *names])) as axes:
        axes.figure.set_layout_engine("constrained")
        for name, colour, side in zip(names, COLOURS[1:], (1, -1), strict=False):
            rows = [row for row, key in enumerate(keys) if (key.log_ratio >= 0) == (side > 0)]
            if rows:
                axes.barh(rows, [keys[row].log_ratio for row in rows], 0.7, color=colour, label=f"more in {name}")
            style = {"textcoords": "offset points", "ha": "right" if side > 0 else "left", "va": "center"}
            for row in rows:
                axes.annotate(notes[row], (0, row), (-6 * side, 0), color="0.3", fontsize=8.5, **style)
        reach = 1.05 * max(abs(keys[0].log_ratio), abs(keys[-1].log_ratio), 0.1)
        axes.set(xlim=(-reach, reach), ylim=(-0.7, len(keys) - 0.3), xlabel="log ratio (each unit is twice as often)")
        axes.set_yticks(range(len(keys)), titles)
        axes.tick_params(axis="y", length=0)
        axes.axvline(0, color="0.2", linewidth=0.8)
        axes.spines[["top", "right", "left"]].set_visible(False)
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
