from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from sememe.cli.counting import ListOutput, by_option, content_option, group_option, list_options
from sememe.cli.options import is_typed
from sememe.cli.texts import TEXTS, refuse_tagging_options, text_options
from sememe.progress import log

if TYPE_CHECKING:
    from sememe.tagging.given import TextJob

COUNTS = "{count:,}", "{reference_count:,}"  # Their headings name the two sides.
COLUMNS = [
    ("G²", "{log_likelihood:.1f}"),
    ("log ratio", "{log_ratio:+.2f}"),
    ("documents", "{documents:,} : {reference_documents:,}"),
]


@click.command("keyness")
@click.argument("target", type=TEXTS)
@click.argument("reference", type=TEXTS, required=False)
@group_option("--group", "The target's documents. With one corpus, the others are the reference.")
@group_option("--against", "The reference's documents.")
@by_option
@content_option(default=True)
@list_options
@click.option("--reference-lang", metavar="CODE", help="Of the reference's texts.  [default: --lang]")
@text_options
def command(
    target: Path,
    reference: Path | None,
    group: dict[str, list[str]],
    against: dict[str, list[str]],
    by: str,
    content: bool,
    reference_lang: str | None,
    job: "TextJob",
    output: ListOutput,
) -> None:
    """Compare two corpora, or two groups of documents, by log-likelihood and log ratio.

    TARGET and REFERENCE are indexes, or texts as for `sememe tag`. Function words, names and numbers are left out,
    unless you give --all-words.

    \b
    Examples:
      sememe keyness hungarian.index english.index --chart keyness.png
      sememe keyness novels.index --group gender=F
      sememe keyness speeches.csv --lexicon usas --lang en --group party=A --against party=B --output keys.xlsx
    """
    from sememe.tagging.corpus.keyness import Key, check_sides, keyness, side_names

    check_sides(reference, group)
    refuse_tagging_options(target, reference or target)
    with TemporaryDirectory(prefix="sememe-") as folder:
        ours, theirs = job.corpus(target, Path(folder, "target"), output=output.path), None
        if reference:
            other = {"lang": reference_lang} if reference_lang else {}
            theirs = job.corpus(reference, Path(folder, "reference"), output=output.path, **other)
        keys = keyness(ours, theirs, by, group=group, against=against, content=content)
    if content and not is_typed("content"):
        log.info("Function words, names and numbers are left out. To count them too, give --all-words.")
    names = side_names(target, reference, group, against)
    output.write_keys(Key, keys, "key", [*zip(names, COUNTS, strict=True), *COLUMNS])
    if output.chart:
        from sememe.tagging.corpus.charts import draw_keyness

        draw_keyness(names, keys[: output.shown], output.chart)
