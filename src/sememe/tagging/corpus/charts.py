"""Charts of frequencies, collocates, matches and keyness, as picture files."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sememe.errors import SememeError
from sememe.tagging.corpus.collocates import MEASURES, Collocate
from sememe.tagging.corpus.counts import title
from sememe.tagging.corpus.frequencies import Frequency
from sememe.tagging.corpus.keyness import Key
from sememe.tagging.corpus.search import STRETCHES, Search

MOST_BARS = 40
BLUE, ORANGE = "#0072b2", "#d55e00"
_NAMES = {"log_likelihood": "G²", "log_dice": "logDice", "mutual_information": "mutual information"}


def draw_frequencies(rows: Sequence[Frequency], path: Path) -> None:
    """A bar for each key, as long as its count."""
    notes = [f"{row.count:,} in {row.documents:,} document{'s' * (row.documents != 1)}" for row in rows[:MOST_BARS]]
    _draw_bars(rows, [row.count for row in rows], notes, "uses", path)


def draw_collocates(query: str, measure: str, rows: Sequence[Collocate], path: Path) -> None:
    """A bar for each collocate, as long as one of its `MEASURES`."""
    notes = [_short(f"{row.count:,}×   {', '.join(row.examples[:3])}", 32) for row in rows[:MOST_BARS]]
    name = f"{_NAMES.get(measure, measure)} with {_short(query, 60)}"
    _draw_bars(rows, list(map(MEASURES[measure], rows)), notes, name, path)


def draw_plot(search: Search, query: str, path: Path) -> None:
    """A strip for each document, which is the darker where it has the more matches."""
    plots = search.plot().plots
    titles = [f"{_short(Path(each.document).name, 36)}  ({each.count:,})" for each in plots]
    with _chart(path, titles, [query]) as axes:
        axes.figure.set_figheight(1 + 0.45 * len(titles))
        for row, each in enumerate(plots):
            shades = [0.3 + 0.7 * count / max(each.stretches) if count else 0.05 for count in each.stretches]
            colours = [(BLUE, shade) for shade in shades]
            axes.barh(row, 100 / STRETCHES, 0.7, [100 * n / STRETCHES for n in range(STRETCHES)], color=colours)
        axes.set(xlim=(0, 100), ylim=(len(titles) - 0.4, -0.6), xlabel=f"{_short(query, 60)}, by % of the document")


def draw_keyness(names: tuple[str, str], keys: Sequence[Key], path: Path) -> None:
    """A bar for each key, as long as its log ratio, with its log-likelihood and its commonest words across the axis."""
    keys = sorted(keys[:MOST_BARS], key=lambda key: key.log_ratio)
    titles = [_short(title(key.id, key.label), 44) for key in keys]
    notes = [_short(f"G² {k.log_likelihood:,.0f}   {', '.join(k.examples[:3])}", 46) for k in keys]
    with _chart(path, titles, [*notes, *names]) as axes:
        for name, colour, side in zip(names, (BLUE, ORANGE), (1, -1), strict=False):
            rows = [row for row, key in enumerate(keys) if (key.log_ratio >= 0) == (side > 0)]
            if rows:
                axes.barh(rows, [keys[row].log_ratio for row in rows], 0.7, color=colour, label=f"more in {name}")
            style = {"textcoords": "offset points", "ha": "right" if side > 0 else "left", "va": "center"}
            for row in rows:
                axes.annotate(notes[row], (0, row), (-6 * side, 0), color="0.3", fontsize=8.5, **style)
        reach = 1.05 * max(abs(keys[0].log_ratio), abs(keys[-1].log_ratio), 0.1)
        axes.set(xlim=(-reach, reach), ylim=(-0.7, len(keys) - 0.3), xlabel="log ratio (each unit is twice as often)")
        axes.axvline(0, color="0.2", linewidth=0.8)
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)


def _draw_bars(
    rows: Sequence[Frequency | Collocate], values: Sequence[float], notes: list[str], measure: str, path: Path
) -> None:
    titles = [_short(title(row.key, row.label), 44) for row in rows[:MOST_BARS]]
    with _chart(path, titles, [*notes, measure]) as axes:
        bars = axes.barh(range(len(titles)), values[:MOST_BARS], 0.7, color=BLUE)
        axes.bar_label(bars, notes, padding=4, color="0.3", fontsize=8.5)
        axes.margins(x=0.3)
        axes.set(ylim=(len(titles) - 0.3, -0.7), xlabel=measure)


@contextmanager
def _chart(path: Path, titles: list[str], texts: list[str]) -> Iterator[Any]:
    """Axes with a row for each title, and fonts for the other texts too."""
    from sememe.files.figures import picture  # Matplotlib would slow the server's start.

    if not titles:
        raise SememeError("Nothing was found, so there is nothing to draw. Try another query or lexicon, or --by word.")
    with picture(path, "".join([*titles, *texts])) as axes:
        axes.figure.set_layout_engine("constrained")
        yield axes
        axes.set_yticks(range(len(titles)), titles)
        axes.tick_params(axis="y", length=0)
        axes.spines[["top", "right", "left"]].set_visible(False)


def _short(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 1]}…"
