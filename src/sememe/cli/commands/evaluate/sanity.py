import click

from sememe.cli.experiments import PAPER_DEFAULTS, format_option, show_records
from sememe.cli.options import ModelLoader, model_options

HEADINGS = ["Rw", "Rw(poss)", "Rf", "Rf(poss)", "MRR"]


@click.command("sanity", context_settings=PAPER_DEFAULTS)
@model_options
@click.option(
    "--held-out",
    type=click.FloatRange(0, min_open=True),
    metavar="SIZE",
    help="Test on this share (0.1) or number (500) of the words, with the features rebuilt without them.",
)
@click.option("--seed", default=0, help="Chooses the held-out words.")
@format_option
def command(load_model: ModelLoader, held_out: float | None, seed: int, format_: str) -> None:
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
        records.append({"N": depth, "figures": "measured", **dict(zip(HEADINGS, recall, strict=True)), **coverage})
        if published:
            records.append({"N": depth, "figures": "paper", **dict(zip(HEADINGS, published[depth], strict=True))})
    show_records(records, format_)
