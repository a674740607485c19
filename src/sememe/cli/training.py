"""What `embed`, `train` and `align` share: their options, and the report on a map."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from sememe.cli.options import POSITIVE, Decorator, Number, stacked
from sememe.cli.output import print_table
from sememe.training.settings import MAPS, MappingSettings

if TYPE_CHECKING:
    from sememe.training.jobs import SavedSpace

DEFAULTS = MappingSettings()


def word2vec_options(shown: Callable[[str], str]) -> Decorator:
    """Makes the options of `Word2VecSettings`, and a few more. `shown` describes a field's default."""
    described: list[tuple[str, Any, str]] = [
        ("dim", click.IntRange(1, 4096), "Dimensions."),
        ("window", click.IntRange(1, 1000), "The furthest context word on each side."),
        ("negative", click.IntRange(1, 100), "Negative samples. 5, 11 and 17 fill the kernel's tiles."),
        ("sample", Number(0, 1), "Words more frequent than this are subsampled; 0 keeps all."),
        ("min_count", POSITIVE, "Rarer words are dropped."),
        ("epochs", POSITIVE, "Passes over the text."),
        ("learning_rate", Number(0, 1, min_open=True), "The first rate, which falls to zero."),
        ("seed", click.IntRange(0, 2**32 - 1), "With --threads 1, it fixes the result."),
    ]
    options = [
        *(setting_option(name, kind, text, shown(name)) for name, kind, text in described),
        setting_option("subwords", bool, "Learn from character n-grams too, for rare words.", shown("subwords")),
        click.option("--threads", type=click.IntRange(1, 1024), help="[default: all cores]"),
        click.option(
            "--pretokenized/--raw",
            default=None,
            help="Whether the text is split into words already.  [default: judged from the start of each file]",
        ),
    ]
    return stacked(options)


def setting_option(field: str, kind: Any, text: str, default: str) -> Decorator:
    """Makes an option that is None unless it is given, so that a preset can fill it."""
    name, described = field.replace("_", "-"), f"{text}  [default: {default}]"
    if kind is bool:
        return click.option(f"--{name}/--no-{name}", default=None, help=described)
    return click.option(f"--{name}", type=kind, help=described)


def mapping_options(*map_aliases: str) -> Decorator:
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
