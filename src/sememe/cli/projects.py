"""The commands on a review project."""

import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

import sememe
from sememe.cli.options import (
    INPUT_FILE,
    MODEL_OPTIONS,
    OUTPUT_FILE,
    POSITIVE,
    PROJECT_FILE,
    force_option,
    is_typed,
    lang_option,
    stacked,
    typed,
)
from sememe.cli.program import program
from sememe.errors import SememeError
from sememe.progress import log


@program.command()
@click.argument("words", type=INPUT_FILE)
@click.option("--output", type=PROJECT_FILE, required=True, metavar="PROJECT", help="A new project, or one to add to.")
@lang_option
@click.option("--corpus/--word-list", default=None, help="What WORDS is.  [default: judged from its lines]")
@click.option("--size", type=POSITIVE, default=5000, metavar="N", help="The lemmas to take from a corpus.")
@click.option("--domain", metavar="NAME", help="These words' group in the accuracy figures.  [default: WORDS's name]")
@click.option("--gloss", metavar="CODE|MARKER", help="The glosses of a field dictionary to go by, such as fr or gn.")
@stacked(MODEL_OPTIONS.values())
def draft_command(words: Path, output: Path, **options: Any) -> None:
    """Draft a lexicon for a new language, to review with `sememe serve`.

    WORDS is a word list, with optional columns pos and gloss, or a corpus as text or CoNLL-U, or a field dictionary:
    LIFT, a zip from FieldWorks, or Toolbox. A field dictionary's lexicon is semdom, unless you name another.

    Drafting into an existing project adds words and renews suggestions, with the project's own options unless you
    give others. It never changes a decision.

    \b
    Examples:
      sememe draft words.xlsx --lang fi --lexicon usas --output finnish.sememe
      sememe draft novels.txt.gz --size 2000 --lang hu --lexicon hownet --output hungarian.sememe
      sememe draft sena.lift --lexicon semdom --output sena.sememe
      sememe draft more-words.txt --output finnish.sememe
    """
    count = sememe.draft(words, output, **typed(options))
    log.info(f"Words drafted: {count:,}. Review them with `sememe serve {output}`.")


@program.command()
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
def serve_command(
    project: Path | None, indexes: tuple[Path, ...], folder: Path, port: int, browser: bool | None, **options: Any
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


@program.command()
@click.argument("project", type=PROJECT_FILE)
@click.option(
    "--output", type=OUTPUT_FILE, required=True, help="A .tsv, .csv, .xlsx, .jsonl, .dic, .lift or .sfm file."
)
@click.option(
    "--accept-above",
    type=click.FloatRange(0, 1),
    metavar="CONFIDENCE",
    help="Add the unreviewed suggestions that are at least this sure. 0 adds every word.",
)
@click.option(
    "--format",
    "format_",
    type=click.Choice(["tsv", "csv", "xlsx", "jsonl", "dic", "usas", "lift", "sfm"]),
    help="[default: by the output's name; usas for the .tsv of a USAS project]",
)
@force_option
def export_command(project: Path, output: Path, accept_above: float | None, format_: str | None, force: bool) -> None:
    """Write a review project's entries as a lexicon, with the source's licence and credit.

    A project that was drafted from a field dictionary can be written as that dictionary, with the accepted domains
    added and nothing else changed.

    \b
    Examples:
      sememe export finnish.sememe --output finnish.xlsx
      sememe export finnish.sememe --output finnish.tsv --accept-above 0.8
      sememe export sena.sememe --output sena-classified.lift
      sememe predict --lexicon finnish.tsv+usas --lang fi koira
    """
    report = sememe.export(project, output, format_, accept_above, force)
    written, left_out = (
        ", ".join(f"{count:,} {status}" for status, count in counts.items())
        for counts in (report.written, report.left_out)
    )
    is_dictionary = report.format in ("lift", "sfm")
    log.info("%s in %s: %s.", "Senses with domains" if is_dictionary else "Words", output, written or "none")
    if left_out:
        log.info("%s: %s.", "Given no domain" if is_dictionary else "Left out", left_out)
    if report.merged:
        log.info(f"This format can't keep homographs apart, so {report.merged:,} of those share another's entry.")
    for file in report.files[1:]:
        log.info("Its phrases are in %s, as multiword templates.", file)
    if report.credit:
        log.info("Its features come from %s.", report.credit)
    if report.licence:
        log.info("It is bound by the lexicon's licence: %s.", report.licence)
