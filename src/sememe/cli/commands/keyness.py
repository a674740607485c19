from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sememe.cli.corpora import corpus_of, group_option, refuse_tagging_options
from sememe.cli.counting import ListOutput, by_option, content_option, list_options
from sememe.cli.projects import is_typed
from sememe.cli.texts import TEXTS, Texts, text_options

if TYPE_CHECKING:
    from sememe.tagging.corpus.keyness import Key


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
    texts: Texts,
    **options: Any,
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
    from sememe.progress import log
    from sememe.tagging.corpus.keyness import Key, check_sides, keyness, side_names

    output = ListOutput.of(options)
    check_sides(reference, group)
    refuse_tagging_options(target, reference or target)
    with ExitStack() as stack:
        ours = stack.enter_context(corpus_of([target], texts, output.output))
        theirs = reference and stack.enter_context(corpus_of([reference], texts, output.output, reference_lang))
        keys = keyness(ours, theirs, by, group=group, against=against, content=content)
    if content and not is_typed("content"):
        log.info("Function words, names and numbers are left out. To count them too, give --all-words.")
    names = side_names(target, reference, group, against)
    output.write(Key, keys, ["key", *names, "G²", "log ratio", "documents"], _cells)
    if output.chart:
        from sememe.tagging.corpus.charts import draw_keyness

        draw_keyness(keys[: output.shown], names, output.chart)


def _cells(key: "Key") -> list[str]:
    from sememe.tagging.corpus.counts import title

    scores = f"{key.log_likelihood:.1f}", f"{key.log_ratio:+.2f}", f"{key.documents:,} : {key.reference_documents:,}"
    return [title(key.id, key.label), f"{key.count:,}", f"{key.reference_count:,}", *scores]
