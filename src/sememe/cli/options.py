"""The options that choose a model, and the options and types that many commands share."""

import functools
import math
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

import sememe
from sememe.methods import DEFAULT_LEXICON, DEFAULT_METHOD, DEFAULT_SPACE, METHODS

ModelLoader = Callable[[], "sememe.Model"]
Decorator = Callable[[Any], Any]
INPUT_FILE = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
SAVED_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)  # Not standard input.
FILE_OR_FOLDER = click.Path(exists=True, path_type=Path)
OUTPUT_FILE = click.Path(dir_okay=False, path_type=Path)
PROJECT_FILE = click.Path(dir_okay=False, path_type=Path)  # Unlike an output, it is added to.
POSITIVE = click.IntRange(1)


class Number(click.FloatRange):
    """A finite number in a range. Click's own ranges let `nan` and `inf` through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number = super().convert(value, param, ctx)
        return number if math.isfinite(number) else self.fail(f"{value} is not a finite number.", param, ctx)


def code_option(*names: str, help_: str) -> Decorator:
    """Makes an option that takes a language's code or name, and gives the command its standard code."""

    def standard(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
        from sememe.language.codes import language_code

        return language_code(name) if name else None

    return click.option(*names, metavar="CODE", callback=standard, help=help_)


lang_option = code_option("--lang", help_="The language of your words, such as hu.")
top_option = click.option("--top", type=POSITIVE, metavar="N", help="Give the best N, however unlikely.")
force_option = click.option("--force", is_flag=True, help="Replace the output even if it has been edited.")


MODEL_OPTIONS = {
    "lexicon": click.option(
        "--lexicon", default=DEFAULT_LEXICON, metavar="NAME|PATH", help="See `sememe lexicons`. a+b merges two."
    ),
    "lexicon_lang": click.option("--lexicon-lang", metavar="CODE", help="The language of the lexicon's words."),
    "min_count": click.option(
        "--min-count", type=POSITIVE, default=1, metavar="N", help="Drop features of fewer than N words."
    ),
    "space": click.option(
        "--space",
        default=DEFAULT_SPACE,
        metavar="MODEL|PATH",
        help="An encoder's name or folder, a folder from `sememe train`, or a vector file. a+b joins two.",
    ),
    "method": click.option("--method", type=click.Choice(METHODS), default=DEFAULT_METHOD, help="The predictor."),
    "dictionaries": click.option(
        "--dictionary",
        "dictionaries",
        type=FILE_OR_FOLDER,
        multiple=True,
        help="Your own: word pairs, StarDict or DSL. Repeat it to chain several.",
    ),
    "knowledge": click.option(
        "--knowledge/--no-knowledge", default=True, help="Use the open dictionaries: see `sememe languages`."
    ),
    "fast": click.option(
        "--fast", is_flag=True, help="Never encode a word that a dictionary knows, and skip rare senses."
    ),
}


def stacked(options: Iterable[Decorator]) -> Decorator:
    """Joins several options into one decorator."""
    return lambda command: functools.reduce(lambda inner, option: option(inner), [*options][::-1], command)


def gathered(argument: str, make: Callable[..., object], options: Mapping[str, Decorator]) -> Decorator:
    """Joins several options into one decorator, and their values into one argument, which `make` makes of them."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def gathering(**given: Any) -> None:
            given[argument] = make(**{name: given.pop(name) for name in options})
            command(**given)

        return stacked(options.values())(gathering)

    return decorate


def is_typed(option: str) -> bool:
    """Whether an option of the running command is on the command line, and not left at its default."""
    return click.get_current_context().get_parameter_source(option) != ParameterSource.DEFAULT


def typed(options: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the options that are on the command line."""
    return {name: value for name, value in options.items() if is_typed(name)}


# A command calls `load_model` once it has checked its other inputs.
model_options = gathered("load_model", lambda **settings: lambda: sememe.load(**settings), MODEL_OPTIONS)
