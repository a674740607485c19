import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

import sememe
from sememe.cli.options import MODEL_OPTIONS, PROJECT_FILE, is_typed, stacked, typed
from sememe.errors import SememeError
from sememe.progress import log


@click.command("serve")
@click.argument("project", type=PROJECT_FILE, required=False)
@click.option(
    "--corpus",
    "indexes",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    multiple=True,
    help="A folder from `sememe index`, to search. Repeat it to compare corpora.",
)
@click.option(
    "--corpora",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default="sememe-corpora",
    help="Where the page keeps the indexes of uploaded files.",
)
@click.option("--port", type=click.IntRange(0, 65535), default=8765, metavar="N", help="0 takes any that is free.")
@click.option("--browser/--no-browser", default=None, help="Open the page.  [default: when run in a terminal]")
@stacked(MODEL_OPTIONS.values())
def command(
    project: Path | None,
    indexes: tuple[Path, ...],
    folder: Path,
    port: int,
    browser: bool | None,
    **options: Any,
) -> None:
    """Review a project, explore words, tag text and study corpora, in a web page on this machine.

    A project is explored with the options that it was drafted with, unless you give others. Without a project,
    the page has everything but the review.

    \b
    Examples:
      sememe serve finnish.sememe
      sememe serve --lexicon hownet
      sememe serve --corpus novels.index --port 9000
    """
    import webbrowser

    from sememe.lexicon.catalogue import CATALOGUE
    from sememe.review.drafting import stored_options
    from sememe.tagging.corpus.store import Corpus
    from sememe.web.app import serve
    from sememe.web.corpora import Corpora
    from sememe.web.workspace import Workspace

    def announce(address: str) -> None:
        click.echo(address)
        log.info("Serving. Each decision is saved as it is made; Ctrl+C stops.")
        if sys.stdout.isatty() if browser is None else browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    arguments = options | (stored_options(project) if project else {}) | typed(options)
    lexicons = [Corpus.open(index).lexicon for index in indexes]
    if lexicons and not project and lexicons[0] in CATALOGUE and not is_typed("lexicon"):
        arguments["lexicon"] = lexicons[0]
    with Workspace(lambda **other: _model(arguments | other, project), project, Corpora(indexes, folder)) as workspace:
        if project is None:  # A wrong lexicon or space is then reported at once. The default encoder can wait.
            space = workspace.model.space
            _ = is_typed("space") and space.fingerprint
        with suppress(KeyboardInterrupt):
            serve(workspace, port, announce)


def _model(arguments: dict[str, Any], project: Path | None) -> "sememe.Model":
    try:
        return sememe.load(**arguments)
    except SememeError as error:
        if project is None:
            raise
        raise SememeError(
            f"{error} Reviewing and exporting work without it. "
            "If the lexicon or the space has moved, give `sememe serve` its place with --lexicon or --space."
        ) from error
