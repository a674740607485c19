from pathlib import Path

import click

from sememe.cli.discovery import PackageGroup
from sememe.cli.experiments import format_option
from sememe.cli.options import INPUT_FILE, ModelLoader, Number, is_typed, lang_option, model_options
from sememe.cli.output import print_json, print_table

HEADINGS = {
    "map": "MAP",
    "map_clsp": "MAP (CLSP authors' variant)",
    "f1": "F1",
    "p_at_1": "P@1",
    "false_positives": "false positives on ordinary words",
}


@click.group("evaluate", cls=PackageGroup, package=__name__, invoke_without_command=True)
@click.option("--gold", type=INPUT_FILE, help="Words with their right features, in any lexicon format.")
@click.option(
    "--held-out",
    type=Number(0, min_open=True),
    metavar="SIZE",
    help="Without --gold: the share (0.1) or number (500) of the lexicon's words to test on.  "
    "[default: a tenth, at most 2,000]",
)
@click.option("--seed", default=0, help="Chooses the held-out words.")
@click.option("--by-frequency", is_flag=True, help="In a trained space, also score each quarter of the gold words.")
@lang_option
@model_options
@format_option
def command(
    gold: Path | None,
    held_out: float | None,
    seed: int,
    by_frequency: bool,
    lang: str | None,
    load_model: ModelLoader,
    format_: str,
) -> None:
    """Measure predictions against a gold file or held-out words.

    The commands below run the papers' other experiments. Figures are percentages.

    \b
    Examples:
      sememe evaluate --lexicon hownet --gold gold.tsv --lang hu
      sememe evaluate --lexicon my.dic --held-out 0.2 --seed 1
    """
    context = click.get_current_context()
    if context.invoked_subcommand:
        if early := [option.opts[0] for option in context.command.params if option.name and is_typed(option.name)]:
            raise click.UsageError(f"Put {', '.join(early)} after `{context.invoked_subcommand}`.")
        return

    results = load_model().evaluate(gold, lang, held_out=held_out, seed=seed, by_frequency=by_frequency)
    if format_ == "jsonl":
        print_json(results)
    else:
        headings = HEADINGS | {"part": "corpus count" if by_frequency else ""}
        print_table([headings.get(key, key) for key in results[0]], [list(row.values()) for row in results])
