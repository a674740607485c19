"""The commands that make, describe and convert spaces of word vectors."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import sememe
from sememe.cli.options import (
    FILE_OR_FOLDER,
    OUTPUT_FILE,
    POSITIVE,
    SAVED_FILE,
    Decorator,
    Number,
    code_option,
    stacked,
    typed,
)
from sememe.cli.output import print_table
from sememe.cli.program import program
from sememe.errors import SememeError
from sememe.files.outputs import check_output, check_replaceable
from sememe.files.storage import atomic
from sememe.space.preparation import Preparation
from sememe.training.settings import (
    EMBED_WORD2VEC,
    JOINT_METHODS,
    MAPPED_WORD2VEC,
    MAPS,
    MIN_COUNT,
    PRESETS,
    RANGES,
    MappingSettings,
)

if TYPE_CHECKING:
    from sememe.training.jobs import SavedSpace

KEYS = click.Choice([preparation.value for preparation in Preparation])


def number(name: str) -> Any:
    """The type of the option for one of the `RANGES`."""
    kind: Any = click.IntRange if isinstance(RANGES[name][0], int) else Number
    return kind(*RANGES[name])


def word2vec_options(shown: Callable[[str], str]) -> Decorator:
    """Makes the options of `Word2VecSettings`, and a few more. `shown` describes a field's default."""
    described = {
        "dim": "Dimensions.",
        "window": "The furthest context word on each side.",
        "negative": "Negative samples. 5, 11 and 17 fill the kernel's tiles.",
        "sample": "Words more frequent than this are subsampled; 0 keeps all.",
        "min_count": "Rarer words are dropped.",
        "epochs": "Passes over the text.",
        "learning_rate": "The first rate, which falls to zero.",
        "seed": "With --threads 1, it fixes the result.",
        "subwords": "Learn from character n-grams too, for rare words.",
    }
    options = [
        *(setting_option(name, text, shown(name)) for name, text in described.items()),
        click.option("--threads", type=number("threads"), help="[default: all cores]"),
        click.option(
            "--pretokenized/--raw",
            default=None,
            help="Whether the text is split into words already.  [default: judged from the start of each file]",
        ),
    ]
    return stacked(options)


def setting_option(field: str, text: str, default: str) -> Decorator:
    """Makes an option that is None unless it is given, so that a preset can fill it."""
    name, described = field.replace("_", "-"), f"{text}  [default: {default}]"
    if field not in RANGES:
        return click.option(f"--{name}/--no-{name}", default=None, help=described)
    return click.option(f"--{name}", type=number(field), help=described)


def mapping_options(*map_aliases: str) -> Decorator:
    """Makes the options of the map, which are named as the fields of `MappingSettings`."""
    usual = MappingSettings()
    options = [
        click.option(
            "--map",
            *map_aliases,
            "map",
            type=click.Choice(MAPS),
            default=usual.map,
            help="canonical and orthogonal go on to self-learning with CSLS; least-squares is the paper's.",
        ),
        click.option("--rounds", type=number("rounds"), default=usual.rounds, help="Rounds of self-learning."),
        click.option("--pieces", type=number("pieces"), default=usual.pieces, help="Pieces of the piecewise map."),
        click.option(
            "--held-out",
            type=number("held_out"),
            default=usual.held_out,
            help="Dictionary words that test the map, up to a fifth. The saved map learns from them too.",
        ),
        click.option("--compare", is_flag=True, help="Test every map on the held-out words."),
    ]
    return stacked(options)


def report(saved: "SavedSpace", lexicon: str | None = None) -> None:
    """Prints how well the map translates, if there is one, and how to use the space."""
    if saved.tested:
        click.echo(f"{saved.tested:,} held-out {saved.languages[0]} words, translated into {saved.languages[1]}:")
        rows = [[name, *(f"{share:.3f}" for share in shares.values())] for name, shares in saved.precision.items()]
        print_table(["map", "P@1", "P@5", "P@10"], rows)
    elif saved.method == "mapped":
        click.echo("No words were held out, so the map is untested.", err=True)
    usage = f"sememe predict WORD --space {saved.path} --lexicon {lexicon or 'NAME'}"
    click.echo(f"Saved {saved.path}. Use it with: {usage}", err=True)


EMBED_DEFAULTS = {
    **vars(EMBED_WORD2VEC),
    "min_count": MIN_COUNT,
    "learning_rate": "0.025, or 0.05 for cbow",
    "subwords": "no",
}


@program.command()
@click.argument("corpus", nargs=-1, required=True, type=SAVED_FILE)
@click.option("--model", type=click.Choice(["skipgram", "cbow"]), default=EMBED_WORD2VEC.model)
@click.option("--output", required=True, type=OUTPUT_FILE, help="word2vec text; binary for .bin.")
@click.option("--force", is_flag=True, help="Replace the output file if it exists.")
@word2vec_options(lambda field: str(EMBED_DEFAULTS[field]))
def embed_command(output: Path, **options: Any) -> None:
    """Train word vectors for one language, as word2vec does.

    CORPUS is plain or compressed text of any size, and windows end at its line breaks. Raw text is tokenised and
    put in lower case; text that is already split into words is left so. An interrupted run resumes when the
    command is repeated.

    \b
    Examples:
      sememe embed news.txt --output news.vec
      sememe embed part1.txt.gz part2.txt.gz --model cbow --dim 300 --output news.bin
    """
    click.echo(f"Wrote {sememe.embed(output=output, **options):,} vectors to {output}.", err=True)


ROLES = ("source", "target")
DEFAULT = PRESETS["default"]
JOINT_OPTIONS = {
    "seed_weight": "λs, the weight of the seed pairs.",
    "match_weight": "λm, the weight of matched pairs; 0 turns matching off.",
    "epsilon": "ε, the cosine that a match must exceed.",
    "sememe_weight": "clsp-se: the weight of the sememe term.",
    "centroid_pull": "clsp-se: the last move of source words toward their sememes.",
    "shared_sememes": "clsp-wr: words with this many features in common are synonyms.",
}


def _train_default(field: str) -> str:
    if field == "min_count":
        return str(MIN_COUNT)
    joint, mapped = (
        getattr(settings, field.removeprefix("learning_")) for settings in (DEFAULT.word2vec, MAPPED_WORD2VEC)
    )
    return str(joint) if joint == mapped else f"{joint}; mapped: {mapped}"


@program.command()
@click.option(
    "--source", required=True, multiple=True, type=SAVED_FILE, help="Text in the lexicon's language. Repeatable."
)
@click.option("--source-lang", required=True, metavar="CODE")
@click.option("--target", required=True, multiple=True, type=SAVED_FILE, help="Text in the other language. Repeatable.")
@click.option("--target-lang", required=True, metavar="CODE")
@click.option(
    "--dictionary", required=True, multiple=True, metavar="FILE|4lang", help="Seeds, in either order. Repeatable."
)
@click.option("--lexicon", metavar="NAME|PATH", help="The features that clsp-wr and clsp-se learn from.")
@click.option(
    "--method", type=click.Choice([*JOINT_METHODS, "mapped"]), help="[default: clsp-se with a lexicon, bilex without]"
)
@click.option("--output", required=True, type=click.Path(path_type=Path), metavar="DIR", help="A new folder.")
@click.option("--preset", type=click.Choice(list(PRESETS)), default="default", help="Other options override it.")
@click.option("--round-trip", is_flag=True, help="Keep only the seed pairs that translate back to themselves.")
@click.option(
    "--seed-floor",
    type=number("seed_floor"),
    help="Drop seed pairs with a word rarer than this.  [default: 0; mapped: 3 in a million tokens]",
)
@click.option(
    "--prepare", type=KEYS, help="[default: morphology for tagged text; else lemmas for mapped, and words for the rest]"
)
@stacked([click.option(f"--{role}-tagger", metavar="NAME|DIR", help="A spaCy pipeline.") for role in ROLES])
@word2vec_options(_train_default)
@stacked([setting_option(name, text, getattr(DEFAULT.joint, name)) for name, text in JOINT_OPTIONS.items()])
@mapping_options()
def train_command(**options: Any) -> None:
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


@program.command()
@click.option("--source", type=SAVED_FILE, required=True, help="Vectors for the language of your lexicon.")
@click.option("--source-lang", metavar="CODE", required=True)
@click.option("--target", type=SAVED_FILE, required=True, help="Vectors for the language that you want features in.")
@click.option("--target-lang", metavar="CODE", required=True)
@click.option("--dictionary", metavar="FILE", required=True, help="Pairs in either order; `4lang` for its en-hu pairs.")
@click.option("--output", type=click.Path(path_type=Path), metavar="DIR", required=True, help="A new folder.")
@mapping_options("--method")
@click.option(
    "--seed-floor",
    type=number("seed_floor"),
    help="The count that a seed word needs, in a fastText model.  [default: 3 in a million tokens]",
)
@click.option("--source-keys", type=KEYS, help="With `lemmas`, queries are lemmatised too.  [default: by their look]")
@click.option("--target-keys", type=KEYS, help="The same for the target.")
@click.option("--max-words", type=number("max_words"), help="Read only this many vectors from each file.")
@click.option("--seed", type=number("seed"), default=1, help="Chooses the held-out words.")
def align_command(**options: Any) -> None:
    """Map two files of word vectors into one space, with a dictionary.

    Reads word2vec, GloVe and fastText files. Prints how often a held-out word's translation is its nearest
    word, or among the 5 or 10 nearest, beside the same for least squares.

    \b
    Examples:
      sememe align --source en.vec --source-lang en --target hu.vec --target-lang hu \\
                   --dictionary en-hu.tsv --output en-hu
      sememe predict zongorista --space en-hu
    """
    report(sememe.align(**options))


@program.command()
@click.argument("corpus", nargs=-1, required=True, type=SAVED_FILE)
@code_option("--lang", help_="The language of plain text, which is lemmatised with simplemma.")
@click.option("--tagger", metavar="NAME|DIR", help="A spaCy pipeline that tags plain text.")
@click.option("--pretokenized/--raw", default=None, help="Whether plain text is split into words already.")
@click.option("--output", type=OUTPUT_FILE, help="A new file, if not standard output.")
def prepare_command(
    corpus: tuple[Path, ...], lang: str | None, tagger: str | None, pretokenized: bool | None, output: Path | None
) -> None:
    """Write a corpus as lemmas, or as lemma#POS and inflections.

    From CoNLL-U or a tagger, `Szeretlek, kedvesem` becomes `szeret#VERB #1Sg.>2 ,#PUNCT kedves#NOUN #Poss1Sg`.
    `train` does this by itself; use this command to look at the result, or to feed `embed` and other tools.

    \b
    Examples:
      sememe prepare treebank.conllu
      sememe prepare novels.txt --lang hu --output lemmas.txt
      sememe prepare news.txt --tagger en_core_web_sm --output tagged.txt.gz
    """
    from xopen import xopen

    from sememe.training.prepared import PreparedText

    if output:
        check_output(output)
    text = PreparedText.choose(corpus, lang, tagger=tagger, pretokenized=pretokenized, lemmatise=False)
    if text.preparation == Preparation.WORDS:
        if lang is None:
            raise SememeError(f"{corpus[0]} is plain text. Give its language with --lang, or a spaCy --tagger.")
        text = PreparedText.choose(corpus, lang, Preparation.LEMMAS, pretokenized=pretokenized)
    if output is None:
        for piece in text.text():
            click.echo(piece, nl=False)
    else:
        with atomic(output) as draft, xopen(draft, "wt", encoding="utf-8", threads=0) as file:
            file.writelines(text.text())


@program.command()
@click.argument("space", type=FILE_OR_FOLDER)
@code_option("--lang", help_="The language to export.  [default: the target's]")
@click.option("--sememes", is_flag=True, help="Export the sememe vectors of a clsp-se space instead.")
@click.option("--output", type=OUTPUT_FILE, help="word2vec text, or binary for .bin.")
@click.option("--max-words", type=POSITIVE, help="Read only this many vectors from a vector file.")
@click.option("--force", is_flag=True, help="Replace the output file if it exists.")
def vectors_command(
    space: Path, lang: str | None, sememes: bool, output: Path | None, max_words: int | None, force: bool
) -> None:
    """Describe a trained space, or export its vectors for gensim.

    SPACE may also be a vector file, to check how it is read or to convert it.

    \b
    Examples:
      sememe vectors en-hu
      sememe vectors en-hu --lang hu --output hu.vec
      sememe vectors glove.txt --output glove.bin
    """
    from sememe.space.tables_open import read_vocabulary
    from sememe.space.trained import TrainedSpace
    from sememe.space.vector_files import write_vectors

    if output:
        check_replaceable(output, force)
    trained = TrainedSpace.load(space) if space.is_dir() else None
    side = trained.vocabulary(lang) if trained else read_vocabulary(space, lang, limit=max_words)
    table = side.table if not sememes else trained.sememes if trained else None
    if table is None:
        raise SememeError(f"{space} has no sememe vectors. Only `train --method clsp-se` learns them.")
    if output:
        write_vectors(table, output)
        what = "sememe" if sememes else side.lang or "word"
        click.echo(f"Wrote {len(table):,} {what} vectors to {output}.", err=True)
        return
    sides = {"file": side}
    if trained:
        sides = {"source": trained.source, "target": trained.target}
        click.echo(f"Method {trained.method}, from {len(trained.seeds):,} seed pairs.")
    rows = [
        [role, s.lang, s.preparation, f"{len(s.table):,}", s.table.dim, ", ".join(s.table.words[:8])]
        for role, s in sides.items()
    ]
    print_table(["side", "language", "keys", "count", "dimensions", "first keys"], rows)
