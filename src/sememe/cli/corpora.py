"""What the commands on corpora share: choosing documents, and taking texts where an index is expected."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from sememe.cli.texts import TAGGING_OPTIONS, Texts
from sememe.errors import SememeError

if TYPE_CHECKING:
    from sememe.tagging.corpus.store import Corpus


def group_option(name: str, help_: str) -> Callable[..., Any]:
    """Makes a repeatable option of `COLUMN=VALUE` pairs, which are gathered by column."""

    def parse(_: click.Context, option: click.Parameter, pairs: Sequence[str]) -> dict[str, list[str]]:
        from sememe.tagging.corpus.store import parse_where

        try:
            return parse_where(pairs)
        except SememeError as error:
            raise click.BadParameter(str(error), param=option) from None

    return click.option(name, multiple=True, metavar="COLUMN=VALUE", callback=parse, help=help_)


def refuse_tagging_options(*paths: Path) -> None:
    """Refuses the options of tagging if every path is an index, where they would be ignored in silence."""
    from sememe.tagging.given import is_index

    context = click.get_current_context()
    for option in context.command.params if all(map(is_index, paths)) else ():
        if option.name in TAGGING_OPTIONS and context.get_parameter_source(option.name) != ParameterSource.DEFAULT:
            raise SememeError(
                f"{paths[0]} is tagged already. Leave out {option.opts[0]}, or give it to `sememe index`."
            )


@contextmanager
def corpus_of(paths: Sequence[Path], texts: Texts, output: Path | None, lang: str | None = None) -> Iterator["Corpus"]:
    """Yields the index that the paths name, or else a temporary index of their texts."""
    from sememe.tagging.given import is_index

    if len(paths) == 1 and is_index(paths[0]):
        from sememe.tagging.corpus.store import Corpus

        yield Corpus.open(paths[0])
    else:
        from sememe.tagging.corpus.indexing import build_index

        passages = texts.passages(paths, output)
        with TemporaryDirectory(prefix="sememe-") as folder:
            yield build_index(texts.tagger(lang=lang), passages, Path(folder))
