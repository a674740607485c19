from pathlib import Path

import click

from sememe.cli.experiments import format_option, show_records
from sememe.cli.options import INPUT_FILE, OUTPUT_FILE

LEVELS = (100, 90, 70, 50, 20)


@click.command("judged")
@click.argument("sheets", nargs=-1, required=True, type=INPUT_FILE)
@click.option("--picture", type=OUTPUT_FILE, help="Also draw the precision by word, as .png, .svg or .pdf.")
@format_option
def command(sheets: tuple[Path, ...], picture: Path | None, format_: str) -> None:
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
