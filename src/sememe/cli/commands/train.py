from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from sememe.cli.mapping import mapping_options, save_and_report
from sememe.cli.training import CORPUS, POSITIVE, Number, overridden, setting_option, stacked, word2vec_options
from sememe.space.preparation import Preparation
from sememe.training.mapping_settings import REFERENCE, MappingSettings
from sememe.training.settings import JOINT_METHODS, MAPPED_WORD2VEC, MIN_COUNT, PRESETS, Preset

if TYPE_CHECKING:
    from sememe.lexicon.dictionary import Dictionary
    from sememe.training.prepared import PreparedText

ROLES = ("source", "target")
DEFAULT = PRESETS["default"]
# Each option's type, help, and the methods that it applies to.
JOINT_OPTIONS: dict[str, tuple[Any, str, tuple[str, ...]]] = {
    "seed_weight": (Number(0), "λs, the weight of the seed pairs.", JOINT_METHODS),
    "match_weight": (Number(0), "λm, the weight of matched pairs; 0 turns matching off.", JOINT_METHODS),
    "epsilon": (Number(-1, 1), "ε, the cosine that a match must exceed.", JOINT_METHODS),
    "sememe_weight": (Number(0), "clsp-se: the weight of the sememe term.", ("clsp-se",)),
    "centroid_pull": (Number(0), "clsp-se: the last move of source words toward their sememes.", ("clsp-se",)),
    "shared_sememes": (POSITIVE, "clsp-wr: words with this many features in common are synonyms.", ("clsp-wr",)),
}


def _shown(field: str) -> str:
    if field == "min_count":
        return str(MIN_COUNT)
    joint, mapped = (
        getattr(settings, field.removeprefix("learning_")) for settings in (DEFAULT.word2vec, MAPPED_WORD2VEC)
    )
    return str(joint) if joint == mapped else f"{joint}; mapped: {mapped}"


@click.command("train")
@click.option("--source", required=True, multiple=True, type=CORPUS, help="Text in the lexicon's language. Repeatable.")
@click.option("--source-lang", required=True, metavar="CODE")
@click.option("--target", required=True, multiple=True, type=CORPUS, help="Text in the other language. Repeatable.")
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
@stacked([setting_option(n, kind, text, getattr(DEFAULT.joint, n)) for n, (kind, text, _) in JOINT_OPTIONS.items()])
@mapping_options()
def command(output: Path, **options: Any) -> None:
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
    method = options["method"] or ("clsp-se" if options["lexicon"] else "bilex")
    _refuse_foreign_options(method)
    from threadpoolctl import threadpool_limits

    from sememe.language.codes import language_code
    from sememe.space.trained import check_languages, check_output
    from sememe.training.mapping_seeds import load_seed_dictionary
    from sememe.training.prepared import PreparedText

    check_output(output)
    languages = [language_code(options[f"{role}_lang"]) for role in ROLES]
    check_languages(*languages)
    dictionaries = [load_seed_dictionary(spec) for spec in options["dictionary"]]
    if options["round_trip"]:
        dictionaries = [dictionary.round_trip() for dictionary in dictionaries]
    source, target = (
        PreparedText.choose(
            options[role],
            lang,
            options["prepare"],
            tagger=options[f"{role}_tagger"],
            pretokenized=options["pretokenized"],
            lemmatise=method == "mapped",
        )
        for role, lang in zip(ROLES, languages, strict=True)
    )
    train = _train_mapped if method == "mapped" else _train_joint
    with threadpool_limits(options["threads"]):
        train(source, target, dictionaries, output, options | {"method": method})


def _train_joint(
    source: "PreparedText", target: "PreparedText", dictionaries: "list[Dictionary]", output: Path, options: Any
) -> None:
    from sememe.lexicon.load import load_lexicon
    from sememe.training.checkpoint import work_folder
    from sememe.training.clsp import train_joint

    base, method = PRESETS[options["preset"]], options["method"]
    preset = Preset(
        overridden(base.word2vec, options), overridden(base.joint, options), options["min_count"] or base.min_count
    )
    lexicon = load_lexicon(options["lexicon"]) if options["lexicon"] and method != "bilex" else None
    with work_folder(output) as folder:
        limits = {"seed_floor": options["seed_floor"] or 0, "threads": options["threads"]}
        train_joint(source, target, dictionaries, lexicon, method, preset, folder=folder, **limits).save(output)
    usage = f"sememe predict WORD --space {output} --lexicon {options['lexicon'] or 'NAME'}"
    click.echo(f"Saved {output}. Use it with: {usage}", err=True)


def _train_mapped(
    source: "PreparedText", target: "PreparedText", dictionaries: "list[Dictionary]", output: Path, options: Any
) -> None:
    from sememe.training.mapped import train_mapped

    if options["preset"] == "paper" and not _given(["map"]):
        options = options | {"map": REFERENCE}
    alignment = train_mapped(
        source,
        target,
        dictionaries,
        overridden(MAPPED_WORD2VEC, options),
        overridden(MappingSettings(), options),
        min_count=options["min_count"] or MIN_COUNT,
        threads=options["threads"],
    )
    save_and_report(alignment, output)


def _refuse_foreign_options(method: str) -> None:
    foreign = [name for name, (_, _, methods) in JOINT_OPTIONS.items() if method not in methods]
    if method != "mapped":
        foreign += [name for name in vars(MappingSettings()) if name not in ("seed", "seed_floor")]
    if given := _given(foreign):
        raise click.UsageError(f"--{given[0].replace('_', '-')} does not apply to --method {method}. Leave it out.")


def _given(names: Iterable[str]) -> list[str]:
    context = click.get_current_context()
    return [name for name in names if context.get_parameter_source(name) == ParameterSource.COMMANDLINE]
