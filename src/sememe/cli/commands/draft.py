from pathlib import Path
from typing import Any

import click

import sememe
from sememe.cli.options import INPUT_FILE, MODEL_OPTIONS, POSITIVE, PROJECT_FILE, lang_option, stacked, typed
from sememe.progress import log


@click.command("draft")
@click.argument("words", type=INPUT_FILE)
@click.option("--output", type=PROJECT_FILE, required=True, metavar="PROJECT", help="A new project, or one to add to.")
@lang_option
@click.option("--corpus/--word-list", default=None, help="What WORDS is.  [default: judged from its lines]")
@click.option("--size", type=POSITIVE, default=5000, metavar="N", help="The lemmas to take from a corpus.")
@click.option("--domain", metavar="NAME", help="These words' group in the accuracy figures.  [default: WORDS's name]")
@click.option("--gloss", metavar="CODE|MARKER", help="The glosses of a field dictionary to go by, such as fr or gn.")
@stacked(MODEL_OPTIONS.values())
def command(words: Path, output: Path, **options: Any) -> None:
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
