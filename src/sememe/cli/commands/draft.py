from pathlib import Path
from typing import Any

import click

import sememe
from sememe.cli.options import INPUT_FILE, ModelLoader, lang_option, model_options
from sememe.cli.projects import PROJECT_FILE, typed_options


@click.command("draft")
@click.argument("words", type=INPUT_FILE)
@click.option("--output", type=PROJECT_FILE, required=True, metavar="PROJECT", help="A new project, or one to add to.")
@lang_option
@click.option("--corpus/--word-list", default=None, help="What WORDS is.  [default: judged from its lines]")
@click.option("--size", type=click.IntRange(1), default=5000, metavar="N", help="The lemmas to take from a corpus.")
@click.option("--domain", metavar="NAME", help="These words' group in the accuracy figures.  [default: WORDS's name]")
@click.option("--gloss", metavar="CODE|MARKER", help="The glosses of a field dictionary to go by, such as fr or gn.")
@model_options
def command(words: Path, output: Path, load_model: ModelLoader, **options: Any) -> None:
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
    from sememe.progress import log

    count = sememe.draft(words, output, **options, **typed_options())
    log.info(f"Words drafted: {count:,}. Review them with `sememe serve {output}`.")
