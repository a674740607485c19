"""What `align` and `train --method mapped` share: the options of the map, and its report."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from sememe.cli.options import stacked
from sememe.cli.tables import print_table
from sememe.training.settings import MAPS, MappingSettings

if TYPE_CHECKING:
    from sememe.training.jobs import SavedSpace

DEFAULTS = MappingSettings()


def mapping_options(*map_aliases: str) -> Callable[[Any], Any]:
    """Makes the options of the map, which are named as the fields of `MappingSettings`."""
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


def report(saved: "SavedSpace", lexicon: str | None = None) -> None:
    """Prints how well the map translates, if there is one, and how to use the space."""
    if saved.tested:
        click.echo(f"{saved.tested:,} held-out {saved.languages[0]} words, translated into {saved.languages[1]}:")
        rows = [[name, *(f"{share:.3f}" for share in shares.values())] for name, shares in saved.precision.items()]
        print_table(["map", "P@1", "P@5", "P@10"], rows)
    elif saved.method == "mapped":
        click.echo("No words were held out, so the map is untested.", err=True)
    usage = f"sememe predict WORD --space {saved.path} --lexicon {lexicon or 'NAME'}"
    click.echo(f"Saved {saved.path}. Use it with: {usage}", err=True)
