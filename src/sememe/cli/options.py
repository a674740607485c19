"""The options that choose a model, shared by every command that predicts."""

import functools
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

import sememe
from sememe.methods import DEFAULT_LEXICON, DEFAULT_METHOD, DEFAULT_SPACE, METHODS

ModelLoader = Callable[[], "sememe.Model"]
Decorator = Callable[[Any], Any]
INPUT_FILE = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
OUTPUT_FILE = click.Path(dir_okay=False, path_type=Path)

lang_option = click.option("--lang", metavar="CODE", help="The language of your words, such as hu.")
top_option = click.option("--top", type=click.IntRange(1), metavar="N", help="Give the best N, however unlikely.")
format_option = click.option(
    "--format", "format_", type=click.Choice(["table", "jsonl", "tsv", "csv"]), help="[default: table]"
)
output_option = click.option(
    "--output", type=OUTPUT_FILE, help="Write a .jsonl, .tsv, .csv or .xlsx file instead of printing."
)
force_option = click.option("--force", is_flag=True, help="Replace the output even if it has been edited.")


def _use_encoding(context: click.Context, _: click.Parameter, name: str | None) -> None:
    if name:
        context.with_resource(sememe.legacy_encoding(name))


ENCODING_OPTION = click.Option(
    ["--encoding"],
    metavar="NAME",
    expose_value=False,
    callback=_use_encoding,
    help="That of the files that are not Unicode, such as cp1252.  [default: detected]",
)

MODEL_OPTIONS = {
    "lexicon": click.option(
        "--lexicon", default=DEFAULT_LEXICON, metavar="NAME|PATH", help="See `sememe lexicons`. a+b merges two."
    ),
    "lexicon_lang": click.option("--lexicon-lang", metavar="CODE", help="The language of the lexicon's words."),
    "min_count": click.option(
        "--min-count", type=click.IntRange(1), default=1, metavar="N", help="Drop features of fewer than N words."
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
        type=click.Path(exists=True, path_type=Path),
        multiple=True,
        help="Your own: word pairs, StarDict or DSL. Repeat it to chain several.",
    ),
    "knowledge": click.option(
        "--knowledge/--no-knowledge", default=True, help="Use the open dictionaries: see `sememe languages`."
    ),
    "fast": click.option("--fast", is_flag=True, help="Never encode a word that a dictionary knows."),
}


def stacked(options: Iterable[Decorator]) -> Decorator:
    """Joins several options into one decorator."""
    return lambda command: functools.reduce(lambda inner, option: option(inner), [*options][::-1], command)


def model_options(command: Callable[..., None]) -> Callable[..., None]:
    """Replaces the options by one argument, `load_model`, to be called once the other inputs are checked."""

    @stacked(MODEL_OPTIONS.values())
    @functools.wraps(command)
    def with_model(**given: Any) -> None:
        settings = {name: given.pop(name) for name in MODEL_OPTIONS}
        command(load_model=lambda: sememe.load(**settings), **given)

    return with_model
