"""The options that `embed` and `train` share."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from sememe.cli.options import stacked

CORPUS = click.Path(exists=True, dir_okay=False, path_type=Path)
POSITIVE = click.IntRange(min=1)


class Number(click.FloatRange):
    """A finite number in a range. Click's own ranges let `nan` and `inf` through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number = super().convert(value, param, ctx)
        return number if math.isfinite(number) else self.fail(f"{value} is not a finite number.", param, ctx)


def word2vec_options(shown: Callable[[str], str]) -> Callable[[Any], Any]:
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


def setting_option(field: str, kind: Any, text: str, default: str) -> Callable[[Any], Any]:
    """Makes an option that is None unless it is given, so that a preset can fill it."""
    name, described = field.replace("_", "-"), f"{text}  [default: {default}]"
    if kind is bool:
        return click.option(f"--{name}/--no-{name}", default=None, help=described)
    return click.option(f"--{name}", type=kind, help=described)
