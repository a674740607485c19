"""The options that say how to read and tag texts, shared by every command that does."""

import os
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import sememe
from sememe.cli.options import INPUT_FILE, MODEL_OPTIONS, gathered, is_typed, lang_option, stacked
from sememe.errors import SememeError

if TYPE_CHECKING:
    from sememe.tagging.given import TextJob


class _TextPath(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if isinstance(value, str) and " " in value and not os.path.exists(value):  # noqa: PTH110 - it may be too long.
            self.fail(f"{value[:60]!r} is not a file. To give text itself, pipe it in: echo TEXT | sememe tag", param)
        return super().convert(value, param, ctx)


TEXTS = _TextPath(exists=True, allow_dash=True, path_type=Path)

TAGGING_OPTIONS = MODEL_OPTIONS | {
    "lang": lang_option,
    "own_lexicon": click.option(
        "--own-lexicon", metavar="NAME|PATH", help="One in the text's language. --lexicon fills its gaps."
    ),
    "templates": click.option("--templates", type=INPUT_FILE, multiple=True, help="USAS multiword templates."),
    "exact": click.option("--exact", is_flag=True, help="Match entries as written, as LIWC does, and predict nothing."),
    "pretokenized": click.option("--pretokenized", is_flag=True, help="Tokens are what the spaces separate."),
    "text_column": click.option("--text-column", metavar="NAME", help="In tables and JSON Lines.  [default: text]"),
    "id_column": click.option("--id-column", metavar="NAME", help="In tables and JSON Lines.  [default: id]"),
    "lines": click.option("--lines", is_flag=True, help="Each line of plain text is a document, and not each file."),
    "paragraphs": click.option(
        "--paragraphs/--no-paragraphs", default=None, help="Read plain text up to a blank line, not line by line."
    ),
    "metadata": click.option("--metadata", type=INPUT_FILE, help="A table about the documents, by id or file name."),
}

scoring_options = stacked(
    [
        click.option("--feature", "features", multiple=True, metavar="NAME", help="An id or a label.  [default: all]"),
        click.option("--continuous", is_flag=True, help="Also weigh every word by its probability of each feature."),
        click.option("--skip-negated", is_flag=True, help="Leave out the words that one such as `not` negates."),
        click.option("--negator", "negators", multiple=True, metavar="WORD", help="One more such word. Repeatable."),
    ]
)


def _job(**options: Any) -> "TextJob":
    from sememe.tagging.given import TextJob

    model = cache(lambda: sememe.load(**{name: options[name] for name in MODEL_OPTIONS}))
    return TextJob(lambda **tagging: model().tagger(**tagging), options)


text_options = gathered("job", _job, TAGGING_OPTIONS)


def refuse_tagging_options(*paths: Path) -> None:
    """Refuses the options of tagging if every path is an index, where they would be ignored in silence."""
    from sememe.tagging.given import is_index

    options = click.get_current_context().command.params
    given = [p.opts[0] for p in options if p.name in TAGGING_OPTIONS and is_typed(p.name)]
    if given and all(map(is_index, paths)):
        raise SememeError(f"{paths[0]} is tagged already. Leave out {given[0]}, or give it to `sememe index`.")
