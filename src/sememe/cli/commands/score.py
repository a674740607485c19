import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sememe.cli.corpora import corpus_of, refuse_tagging_options
from sememe.cli.options import OUTPUT_FILE
from sememe.cli.texts import TEXTS, Texts, text_options

if TYPE_CHECKING:
    from sememe.tagging.scoring import Score


@click.command("score")
@click.argument("files", nargs=-1, required=True, type=TEXTS)
@text_options
@click.option("--feature", "names", multiple=True, metavar="NAME", help="An id or a label.  [default: all]")
@click.option("--values", type=click.Choice(["both", "counts", "shares"]), default="both", help="The columns.")
@click.option("--format", "format_", type=click.Choice(["csv", "tsv", "jsonl"]), help="[default: csv]")
@click.option("--output", type=OUTPUT_FILE, help="Write a .csv, .tsv, .xlsx or .jsonl file instead of printing.")
def command(
    files: tuple[Path, ...], texts: Texts, names: tuple[str, ...], values: str, format_: str | None, output: Path | None
) -> None:
    """Count each feature in each document, for regression.

    FILES are one index, or texts as for `sememe tag`. A row has the document's id and metadata, its number of
    words, and each feature's count and share of the words.

    \b
    Examples:
      sememe score speeches.csv --lexicon mfd.dic --exact --output scores.csv
      sememe score beszedek.csv --lexicon mfd.dic --lang hu --output scores.xlsx
      sememe score novels.index --feature Food --feature L2 --values shares
    """
    from sememe.cli.output import chosen_format, emit_lines, emit_rows
    from sememe.tagging.scoring import chosen_features, scores

    format_ = chosen_format(format_, output, "csv")
    refuse_tagging_options(*files)
    with corpus_of(files, texts, output) as corpus:
        features = chosen_features(corpus, names)
        if format_ == "jsonl":
            emit_lines((_record(score, set(features)) for score in scores(corpus)), output)
        else:
            emit_rows(_rows(scores(corpus), corpus.columns, features, values), format_, output)


def _record(score: "Score", features: set[str]) -> dict[str, object]:
    counts = {id_: count for id_, count in score.counts.items() if id_ in features}
    shares = {id_: score.share(id_) for id_ in counts}
    return {"id": score.id, "metadata": score.metadata, "words": score.words, "counts": counts, "shares": shares}


def _rows(
    scores: Iterable["Score"], columns: Sequence[str], features: Sequence[str], values: str
) -> Iterator[Sequence[object]]:
    counted, shared = features if values != "shares" else [], features if values != "counts" else []
    measures = ["words", *counted, *(f"{id_}_share" for id_ in shared)]
    yield ["id", *(f"{name}_metadata" if name in ("id", *measures) else name for name in columns), *measures]
    for score in scores:
        shares = dict.fromkeys(shared, 0 if score.words else None)
        shares |= {id_: score.share(id_) for id_ in score.counts if id_ in shares}
        metadata = (_cell(score.metadata.get(name, "")) for name in columns)
        yield [_cell(score.id), *metadata, score.words, *(score.counts.get(i, 0) for i in counted), *shares.values()]


def _cell(value: str) -> object:
    """A negative number must stay one, where other text that starts with a minus is guarded as a formula."""
    return Decimal(value) if re.fullmatch(r"[-+][0-9]{1,15}(?:\.[0-9]+)?(?:[eE][-+]?[0-9]{1,2})?", value) else value
