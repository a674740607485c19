"""The Thing Recognizer's experiments, which are commands under `evaluate`."""

from pathlib import Path

import click

from sememe.cli.evaluation import evaluate, format_option, show_records
from sememe.cli.options import INPUT_FILE, OUTPUT_FILE, POSITIVE, ModelLoader, lang_option, model_options
from sememe.errors import SememeError
from sememe.files.outputs import check_output
from sememe.files.sheets import write_sheet
from sememe.files.storage import atomic

PAPER_DEFAULTS = {"default_map": {"lexicon": "4lang", "method": "prototypes"}}
RECALL_HEADINGS = ["Rw", "Rw(poss)", "Rf", "Rf(poss)", "MRR"]


@evaluate.command(context_settings=PAPER_DEFAULTS)
@model_options
@click.option(
    "--held-out",
    type=click.FloatRange(0, min_open=True),
    metavar="SIZE",
    help="Test on this share (0.1) or number (500) of the words, with the features rebuilt without them.",
)
@click.option("--seed", default=0, help="Chooses the held-out words.")
@format_option
def sanity_command(load_model: ModelLoader, held_out: float | None, seed: int, format_: str) -> None:
    """Measure how many of a word's own features are among its best N.

    This is the Thing Recognizer's sanity check, beside its published figures. Rw is the share of words with all
    their features found, and Rf the share of features found; (poss) counts only what N features can hold.
    It tests on the words that the features were built from, so only --held-out says how well new words fare.

    \b
    Examples:
      sememe evaluate sanity --lexicon 4lang2 --space en-hu
      sememe evaluate sanity --lexicon roget+usas --held-out 2000
    """
    from sememe.evaluation.recall import PUBLISHED, sanity_check

    model = load_model()
    check = sanity_check(model, held_out, seed)
    published = {} if held_out else PUBLISHED.get(model.lexicon.name, {})
    records = []
    for depth, recall in check.recall.items():
        coverage = {"tested": check.tested, "coverage": check.tested / check.listed}
        records.append(
            {"N": depth, "figures": "measured", **dict(zip(RECALL_HEADINGS, recall, strict=True)), **coverage}
        )
        if published:
            records.append(
                {"N": depth, "figures": "paper", **dict(zip(RECALL_HEADINGS, published[depth], strict=True))}
            )
    show_records(records, format_)


@evaluate.command(context_settings=PAPER_DEFAULTS)
@model_options
@click.option("--held-out", type=POSITIVE, default=500, metavar="N", help="Hungarian words to test on.")
@click.option("--seed", default=0, help="Chooses those words.")
@click.option("--write-seeds", type=OUTPUT_FILE, help="Only write a dictionary without the test concepts, to train on.")
@click.option("--seeds-from", default="4lang", metavar="FILE", help="The dictionary that --write-seeds starts from.")
@format_option
def crosslingual_command(
    load_model: ModelLoader, held_out: int, seed: int, write_seeds: Path | None, seeds_from: str, format_: str
) -> None:
    """Predict 4lang's features for its Hungarian words, from its English ones.

    The test concepts are taken out of the lexicon, and those that a trained space had as seeds are not tested.

    \b
    Examples:
      sememe evaluate crosslingual
      sememe evaluate crosslingual --write-seeds seeds.tsv   # then train with --dictionary seeds.tsv
      sememe evaluate crosslingual --space en-hu --lexicon 4lang2
    """
    from sememe.evaluation.crosslingual import choose_concepts, evaluate_crosslingual, without_concepts
    from sememe.training.mapping_seeds import load_seed_dictionary

    concepts = choose_concepts(held_out, seed)
    if write_seeds:
        check_output(write_seeds)
        pairs = without_concepts(load_seed_dictionary(seeds_from), concepts).pairs
        with atomic(write_seeds) as draft:
            draft.write_text("".join(f"{left}\t{right}\n" for left, right in pairs), "utf-8", newline="")
        click.echo(f"Wrote {len(pairs):,} pairs to {write_seeds}.", err=True)
        return
    scores = evaluate_crosslingual(load_model(), concepts)
    show_records(
        [{"words": scores.words, "coverage": scores.coverage, "MAP": scores.map, "P@1": scores.p_at_1}], format_
    )


@evaluate.command(context_settings=PAPER_DEFAULTS)
@click.argument("domains", type=INPUT_FILE)
@click.option("--output", type=OUTPUT_FILE, required=True, help="A new .xlsx, .csv or .tsv file.")
@lang_option
@model_options
@click.option("--words", type=POSITIVE, default=10, metavar="N", help="Words sampled from each domain.")
@click.option("--top", type=POSITIVE, default=10, metavar="N", help="Features for each word.")
@click.option("--seed", default=0, help="Chooses the words, the same for every lexicon and space.")
def sheet_command(
    domains: Path, output: Path, lang: str | None, load_model: ModelLoader, words: int, top: int, seed: int
) -> None:
    """Write a sheet of predicted features for people to judge.

    DOMAINS is a table of words and their domains. Each judge writes y or n in the column `correct` of a copy of
    the sheet, and `sememe evaluate judged` scores the copies.

    \b
    Examples:
      sememe evaluate sheet domains.csv --lang hu --output sheet.xlsx
    """
    from sememe.evaluation.judging import read_domains, sheet_rows

    check_output(output)
    groups = read_domains(domains)
    rows = list(sheet_rows(load_model(), groups, lang, words, top, seed))
    if len(rows) == 1:
        raise SememeError(f"No word sampled from {domains} has features. Check --lang and --space.")
    write_sheet(output, rows)
    click.echo(f"Wrote {len(rows) - 1:,} rows to {output}. Write y or n in the column `correct`.", err=True)


LEVELS = (100, 90, 70, 50, 20)


@evaluate.command()
@click.argument("sheets", nargs=-1, required=True, type=INPUT_FILE)
@click.option("--picture", type=OUTPUT_FILE, help="Also draw the precision by word, as .png, .svg or .pdf.")
@format_option
def judged_command(sheets: tuple[Path, ...], picture: Path | None, format_: str) -> None:
    """Score the sheets that judges filled in, one file a judge.

    acc is the share of features judged right. d-acc forgives a feature that is right for another word of the
    domain. #F counts distinct features, and #B those judged wrong at least once. Then come the share of words
    that reach each precision, and the judges' agreement.

    \b
    Examples:
      sememe evaluate judged anna.xlsx bela.xlsx --picture precision.png
    """
    from sememe.evaluation.judging import accuracy, agreement, read_verdicts, word_precisions

    judges = [read_verdicts(sheet) for sheet in sheets]
    precisions = word_precisions(judges)
    if picture:
        from sememe.evaluation.pictures import draw_precisions

        draw_precisions(precisions, picture)
    headings = ["lexicon", "domain", "acc", "d-acc", "#F", "#B"]
    by_domain = [dict(zip(headings, key + figures, strict=True)) for key, figures in accuracy(judges).items()]
    by_word = [
        {"lexicon": lexicon, "words": len(shares)}
        | {f">={level}%": sum(share >= level / 100 for share in shares) / len(shares) for level in LEVELS}
        for lexicon, shares in precisions.items()
    ]
    show_records(by_domain, format_)
    show_records(by_word, format_, below=True)
    if len(judges) > 1:
        show_records([{"sheets": len(judges), "kappa": agreement(judges)}], format_, below=True)


@evaluate.command(context_settings=PAPER_DEFAULTS)
@click.argument("words", nargs=-1, required=True)
@click.option("--output", type=OUTPUT_FILE, required=True, help="A .png, .svg or .pdf file.")
@lang_option
@model_options
@click.option("--top", type=click.IntRange(1, 20), default=3, metavar="N", help="Features for each word.")
def picture_command(words: tuple[str, ...], output: Path, lang: str | None, load_model: ModelLoader, top: int) -> None:
    """Draw words and their nearest features, laid out by t-SNE.

    \b
    Examples:
      sememe evaluate picture pianist teacher turner maid --lexicon roget --output features.png
    """
    from sememe.evaluation.feature_space import draw_nearest_features
    from sememe.files.figures import check_picture_path

    check_picture_path(output)
    draw_nearest_features(load_model(), words, lang, top, output)
    click.echo(f"Wrote {output}.", err=True)
