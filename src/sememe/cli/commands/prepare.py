from pathlib import Path

import click

from sememe.cli.options import OUTPUT_FILE, REGULAR_FILE, code_option
from sememe.errors import SememeError
from sememe.files.outputs import check_output
from sememe.files.storage import atomic


@click.command("prepare")
@click.argument("corpus", nargs=-1, required=True, type=REGULAR_FILE)
@code_option("--lang", help_="The language of plain text, which is lemmatised with simplemma.")
@click.option("--tagger", metavar="NAME|DIR", help="A spaCy pipeline that tags plain text.")
@click.option("--pretokenized/--raw", default=None, help="Whether plain text is split into words already.")
@click.option("--output", type=OUTPUT_FILE, help="A new file, if not standard output.")
def command(
    corpus: tuple[Path, ...], lang: str | None, tagger: str | None, pretokenized: bool | None, output: Path | None
) -> None:
    """Write a corpus as lemmas, or as lemma#POS and inflections.

    From CoNLL-U or a tagger, `Szeretlek, kedvesem` becomes `szeret#VERB #1Sg.>2 ,#PUNCT kedves#NOUN #Poss1Sg`.
    `train` does this by itself; use this command to look at the result, or to feed `embed` and other tools.

    \b
    Examples:
      sememe prepare treebank.conllu
      sememe prepare novels.txt --lang hu --output lemmas.txt
      sememe prepare news.txt --tagger en_core_web_sm --output tagged.txt.gz
    """
    from xopen import xopen

    from sememe.space.preparation import Preparation
    from sememe.training.prepared import PreparedText

    if output:
        check_output(output)
    text = PreparedText.choose(corpus, lang, tagger=tagger, pretokenized=pretokenized, lemmatise=False)
    if text.preparation == Preparation.WORDS:
        if lang is None:
            raise SememeError(f"{corpus[0]} is plain text. Give its language with --lang, or a spaCy --tagger.")
        text = PreparedText.choose(corpus, lang, Preparation.LEMMAS, pretokenized=pretokenized)
    if output is None:
        for piece in text.text():
            click.echo(piece, nl=False)
    else:
        with atomic(output) as draft, xopen(draft, "wt", encoding="utf-8", threads=0) as file:
            file.writelines(text.text())
