from pathlib import Path
from typing import Any

import click

import sememe
from sememe.cli.options import POSITIVE, REGULAR_FILE, Number, stacked, typed
from sememe.cli.training import mapping_options, report, setting_option, word2vec_options
from sememe.space.preparation import Preparation
from sememe.training.settings import JOINT_METHODS, MAPPED_WORD2VEC, MIN_COUNT, PRESETS

ROLES = ("source", "target")
DEFAULT = PRESETS["default"]
JOINT_OPTIONS: dict[str, tuple[Any, str]] = {
    "seed_weight": (Number(0), "λs, the weight of the seed pairs."),
    "match_weight": (Number(0), "λm, the weight of matched pairs; 0 turns matching off."),
    "epsilon": (Number(-1, 1), "ε, the cosine that a match must exceed."),
    "sememe_weight": (Number(0), "clsp-se: the weight of the sememe term."),
    "centroid_pull": (Number(0), "clsp-se: the last move of source words toward their sememes."),
    "shared_sememes": (POSITIVE, "clsp-wr: words with this many features in common are synonyms."),
}


def _shown(field: str) -> str:
    if field == "min_count":
        return str(MIN_COUNT)
    joint, mapped = (
        getattr(settings, field.removeprefix("learning_")) for settings in (DEFAULT.word2vec, MAPPED_WORD2VEC)
    )
    return str(joint) if joint == mapped else f"{joint}; mapped: {mapped}"


@click.command("train")
@click.option(
    "--source", required=True, multiple=True, type=REGULAR_FILE, help="Text in the lexicon's language. Repeatable."
)
@click.option("--source-lang", required=True, metavar="CODE")
@click.option(
    "--target", required=True, multiple=True, type=REGULAR_FILE, help="Text in the other language. Repeatable."
)
@click.option("--target-lang", required=True, metavar="CODE")
@click.option(
    "--dictionary", required=True, multiple=True, metavar="FILE|4lang", help="Seeds, in either order. Repeatable."
)
@click.option("--lexicon", metavar="NAME|PATH", help="The features that clsp-wr and clsp-se learn from.")
@click.option(
    "--method",
    type=click.Choice([*JOINT_METHODS, "mapped"]),
    help="[default: clsp-se with a lexicon, bilex without]",
)
@click.option("--output", required=True, type=click.Path(path_type=Path), metavar="DIR", help="A new folder.")
@click.option("--preset", type=click.Choice(list(PRESETS)), default="default", help="Other options override it.")
@click.option("--round-trip", is_flag=True, help="Keep only the seed pairs that translate back to themselves.")
@click.option(
    "--seed-floor",
    type=click.IntRange(0),
    help="Drop seed pairs with a word rarer than this.  [default: 0; mapped: 3 in a million tokens]",
)
@click.option(
    "--prepare",
    type=click.Choice([preparation.value for preparation in Preparation]),
    help="[default: morphology for tagged text; else lemmas for mapped, and words for the rest]",
)
@stacked([click.option(f"--{role}-tagger", metavar="NAME|DIR", help="A spaCy pipeline.") for role in ROLES])
@word2vec_options(_shown)
@stacked([setting_option(n, kind, text, getattr(DEFAULT.joint, n)) for n, (kind, text) in JOINT_OPTIONS.items()])
@mapping_options()
def command(**options: Any) -> None:
    """Train a space for two languages from their texts and a dictionary.

    The texts need not be translations of each other. They may be plain or compressed, raw or split into words, or
    CoNLL-U. bilex, clsp-wr and clsp-se train both languages jointly, and resume when an interrupted command is
    repeated. mapped trains each language alone, and then maps them together.

    \b
    Examples:
      sememe train --source zh.txt --source-lang zh --target en.txt.gz --target-lang en \\
                   --dictionary zh-en.tsv --lexicon hownet --method clsp-se --output zh-en
      sememe train --source en.txt --source-lang en --target hu.txt --target-lang hu \\
                   --dictionary 4lang --method mapped --output en-hu
    """
    report(sememe.train(**typed(options)), options["lexicon"])
