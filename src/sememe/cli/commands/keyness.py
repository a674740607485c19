from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import astuple, fields
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sememe.cli.corpora import corpus_of, format_option, group_option, refuse_tagging_options
from sememe.cli.options import OUTPUT_FILE
from sememe.cli.texts import TEXTS, Texts, text_options
from sememe.errors import SememeError

if TYPE_CHECKING:
    from sememe.tagging.corpus.keyness import Key

SHOWN = 20


@click.command("keyness")
@click.argument("target", type=TEXTS)
@click.argument("reference", type=TEXTS, required=False)
@group_option("--group", "The target's documents. With one corpus, the others are the reference.")
@group_option("--against", "The reference's documents.")
@click.option("--by", "unit", type=click.Choice(["feature", "tag", "lemma", "word"]), default="feature")
@click.option("--content", is_flag=True, help="Leave out function words, names and numbers, as between languages.")
@click.option("--limit", type=click.IntRange(1), metavar="N", help=f"[default: {SHOWN} rows in a table, else all]")
@click.option("--chart", type=OUTPUT_FILE, help="Draw the strongest as a .png, .svg or .pdf file.")
@format_option
@click.option("--output", type=OUTPUT_FILE, help="Write a .jsonl, .tsv, .csv or .xlsx file instead of printing.")
@click.option("--reference-lang", metavar="CODE", help="Of the reference's texts.  [default: --lang]")
@text_options
def command(
    target: Path,
    reference: Path | None,
    group: dict[str, list[str]],
    against: dict[str, list[str]],
    unit: str,
    content: bool,
    limit: int | None,
    chart: Path | None,
    format_: str | None,
    output: Path | None,
    reference_lang: str | None,
    texts: Texts,
) -> None:
    """Compare two corpora, or two groups of documents, by log-likelihood and log ratio.

    TARGET and REFERENCE are indexes, or texts as for `sememe tag`.

    \b
    Examples:
      sememe keyness hungarian.index english.index --content --chart keyness.png
      sememe keyness novels.index --group gender=F
      sememe keyness speeches.csv --lexicon usas --lang en --group party=A --against party=B --output keys.xlsx
    """
    from sememe.cli.output import chosen_format, emit_lines, emit_rows, printing_to
    from sememe.tagging.corpus.keyness import Key, Sample, keyness

    format_ = chosen_format(format_, output)
    if not (reference or group):
        raise SememeError("Keyness compares two things. Give a second corpus, or --group COLUMN=VALUE.")
    refuse_tagging_options(target, reference or target)
    if chart:
        from sememe.files.figures import check_picture_path

        check_picture_path(chart)
    with ExitStack() as stack:
        ours = stack.enter_context(corpus_of([target], texts, output))
        theirs = stack.enter_context(corpus_of([reference], texts, output, reference_lang)) if reference else ours
        other = Sample(theirs, against) if reference or against else Sample(ours, group, is_rest=True)
        keys = keyness(Sample(ours, group), other, unit, content)
    names = _name(group, target.name), _name(against, reference.name if reference else "the rest")
    if format_ == "table":
        with printing_to(output):
            _print_keys(keys[: limit or SHOWN], names)
    elif format_ == "jsonl":
        emit_lines(keys[:limit], output)
    else:
        rows = ((*astuple(key)[:-1], "; ".join(key.examples)) for key in keys[:limit])
        emit_rows([[field.name for field in fields(Key)], *rows], format_, output)
    if chart:
        from sememe.tagging.corpus.charts import draw_keyness

        draw_keyness(keys[: limit or SHOWN], names, chart)


def _name(where: dict[str, list[str]], otherwise: str) -> str:
    return ", ".join(f"{column}={'|'.join(values)}" for column, values in where.items()) or otherwise


def _print_keys(keys: Sequence["Key"], names: tuple[str, str]) -> None:
    from sememe.cli.tables import print_table

    rows = (
        (k.title, k.count, k.reference_count, f"{k.log_likelihood:.1f}", f"{k.log_ratio:+.2f}", ", ".join(k.examples))
        for k in keys
    )
    print_table(["key", *names, "G²", "log ratio", "commonest words"], rows)
