"""The options that choose a model, shared by every command that predicts."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sememe.methods import DEFAULT_LEXICON, DEFAULT_METHOD, DEFAULT_SPACE, METHODS

if TYPE_CHECKING:
    from sememe.model import Model

ModelLoader = Callable[[], "Model"]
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
        from sememe.files.encodings import legacy_encoding

        context.with_resource(legacy_encoding(name))


ENCODING_OPTION = click.Option(
    ["--encoding"],
    metavar="NAME",
    expose_value=False,
    callback=_use_encoding,
    help="That of the files that are not Unicode, such as cp1252.  [default: detected]",
)

_MODEL_OPTIONS = {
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


def model_options(command: Callable[..., None]) -> Callable[..., None]:
    """Replaces the options by one argument, `load_model`, to be called once the other inputs are checked."""

    @functools.wraps(command)
    def with_model(*args: Any, **kwargs: Any) -> None:
        import sememe

        settings = {name: kwargs.pop(name) for name in _MODEL_OPTIONS}
        command(*args, load_model=lambda: sememe.load(**settings), **kwargs)

    for option in reversed(_MODEL_OPTIONS.values()):
        with_model = option(with_model)
    return with_model
