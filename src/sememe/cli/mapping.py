"""What `align` and `train --method mapped` share: the options of the map, and its report."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sememe.cli.tables import print_table
from sememe.cli.training import stacked
from sememe.training.mapping_settings import MAPS, MappingSettings

if TYPE_CHECKING:
    from sememe.training.mapped import Alignment

DEFAULTS = MappingSettings()


def mapping_options(*map_aliases: str) -> Callable[[Any], Any]:
    """Options whose names are fields of MappingSettings."""
    natural = click.IntRange(min=0)
    options = [
        click.option(
            "--map",
            *map_aliases,
            "map",
            type=click.Choice(MAPS),
            default=DEFAULTS.map,
            help="canonical and orthogonal go on to self-learning with CSLS; least-squares is the paper's.",
        ),
        click.option("--rounds", type=natural, default=DEFAULTS.rounds, help="Rounds of self-learning."),
        click.option(
            "--pieces", type=click.IntRange(1, 256), default=DEFAULTS.pieces, help="Pieces of the piecewise map."
        ),
        click.option(
            "--held-out",
            type=natural,
            default=DEFAULTS.held_out,
            help="Dictionary words that test the map, up to a fifth. The saved map learns from them too.",
        ),
        click.option("--compare", is_flag=True, help="Test every map on the held-out words."),
    ]
    return stacked(options)


def save_and_report(alignment: "Alignment", folder: Path) -> None:
    space = alignment.space
    space.save(folder)
    if alignment.tested:
        click.echo(f"{alignment.tested:,} held-out {space.source.lang} words, translated into {space.target.lang}:")
        rows = [[name, *(f"{share:.3f}" for share in shares.values())] for name, shares in alignment.precision.items()]
        print_table(["map", "P@1", "P@5", "P@10"], rows)
    else:
        click.echo("No words were held out, so the map is untested.", err=True)
    click.echo(f"Saved {folder}. Use it with: sememe predict WORD --space {folder}", err=True)
