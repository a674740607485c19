from pathlib import Path

import click

from sememe.cli.experiments import PAPER_DEFAULTS, format_option, show_records
from sememe.cli.options import OUTPUT_FILE, POSITIVE, ModelLoader, model_options
from sememe.files.outputs import check_output
from sememe.files.storage import atomic


@click.command("crosslingual", context_settings=PAPER_DEFAULTS)
@model_options
@click.option("--held-out", type=POSITIVE, default=500, metavar="N", help="Hungarian words to test on.")
@click.option("--seed", default=0, help="Chooses those words.")
@click.option("--write-seeds", type=OUTPUT_FILE, help="Only write a dictionary without the test concepts, to train on.")
@click.option("--seeds-from", default="4lang", metavar="FILE", help="The dictionary that --write-seeds starts from.")
@format_option
def command(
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
