"""The options that say how to read and tag texts, shared by every command that does."""

import functools
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sememe.cli.options import INPUT_FILE, ModelLoader, lang_option, model_options

if TYPE_CHECKING:
    from sememe.model import Model
    from sememe.tagging.results import Passage
    from sememe.tagging.tagger import Tagger


class _TextPath(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if isinstance(value, str) and " " in value and not os.path.exists(value):  # noqa: PTH110 - it may be too long.
            self.fail(f"{value[:60]!r} is not a file. To give text itself, pipe it in: echo TEXT | sememe tag", param)
        return super().convert(value, param, ctx)


TEXTS = _TextPath(exists=True, allow_dash=True, path_type=Path)

_OPTIONS = {
    "lang": lang_option,
    "own_lexicon": click.option(
        "--own-lexicon", metavar="NAME|PATH", help="One in the text's language. --lexicon fills its gaps."
    ),
    "templates": click.option("--templates", type=INPUT_FILE, multiple=True, help="USAS multiword templates."),
    "fast": click.option("--fast", is_flag=True, help="Choose senses by grammar alone, and not by topic."),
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
TAGGING_OPTIONS = {*_OPTIONS, "lexicon", "lexicon_lang", "min_count", "space", "method", "dictionaries"}


@dataclass(frozen=True)
class Texts:
    load_model: ModelLoader
    lang: str | None
    own_lexicon: str | None
    templates: tuple[Path, ...]
    fast: bool
    exact: bool
    pretokenized: bool
    text_column: str | None
    id_column: str | None
    lines: bool
    paragraphs: bool | None
    metadata: Path | None

    def passages(self, paths: Sequence[Path], output: Path | None = None) -> Iterator["Passage"]:
        """The first is read at once, so that a wrong file is reported before the model is loaded."""
        from itertools import chain, islice

        from sememe.progress import log
        from sememe.tagging.documents import Layout, read_passages

        layout = Layout(self.text_column, self.id_column, self.lines, self.paragraphs, self.metadata)
        passages = read_passages(paths, layout, output)
        if not (first := list(islice(passages, 1))):
            log.warning("There is no text in %s.", ", ".join(map(str, paths)))
        return chain(first, passages)

    def tagger(self, top: int | None = None, lang: str | None = None) -> "Tagger":
        from sememe.lexicon.load import load_lexicon
        from sememe.tagging.options import TaggingOptions
        from sememe.tagging.tagger import Tagger

        lang = lang or self.lang
        own = load_lexicon(self.own_lexicon, lang) if self.own_lexicon else None
        return Tagger(
            self._model, TaggingOptions(lang, top, self.pretokenized, self.fast, self.exact, own, self.templates)
        )

    @cached_property
    def _model(self) -> "Model":
        return self.load_model()


def text_options(command: Callable[..., None]) -> Callable[..., None]:
    """Replaces these options and the model's by one argument, `texts`."""

    @functools.wraps(command)
    def with_texts(*args: Any, load_model: ModelLoader, **kwargs: Any) -> None:
        texts = Texts(load_model, **{name: kwargs.pop(name) for name in _OPTIONS})
        command(*args, texts=texts, **kwargs)

    for option in reversed(_OPTIONS.values()):
        with_texts = option(with_texts)
    return model_options(with_texts)
