"""The commands that list and describe lexicons and dictionaries."""

from typing import TYPE_CHECKING

import click

import sememe
from sememe.cli.options import POSITIVE
from sememe.cli.output import print_rows, print_table
from sememe.cli.program import program

if TYPE_CHECKING:
    from sememe.lexicon.lexicon import Lexicon

LARGEST = 10
EXAMPLES = 6


@program.command()
@click.argument("name", required=False)
@click.option("--lexicon-lang", metavar="CODE", help="The language of the lexicon's words.")
@click.option("--min-count", type=POSITIVE, default=1, help="Drop features that fewer words have.")
@click.option("--space", metavar="MODEL|PATH", help="Also count what is left in this space, and after clustering.")
def lexicons_command(name: str | None, lexicon_lang: str | None, min_count: int, space: str | None) -> None:
    """List the lexicons that load by name, or describe one.

    NAME may also be a file, to check how it is read, or several joined by +.

    \b
    Examples:
      sememe lexicons
      sememe lexicons hownet
      sememe lexicons 4lang --space LaBSE
      sememe lexicons my-categories.xlsx
    """
    if name is None:
        _show_catalogue()
    else:
        lexicon = sememe.load_lexicon(name, lexicon_lang, min_count)
        _show_lexicon(lexicon)
        _show_sizes(lexicon, space)


def _show_catalogue() -> None:
    from sememe.lexicon.catalogue import CATALOGUE

    rows = [
        [name, item.description, item.lang, f"{item.words:,}", f"{item.features:,}", item.licence, item.credit]
        for name, item in CATALOGUE.items()
    ]
    print_table(["name", "features are", "language", "words", "features", "licence", "credit"], rows)


def _show_lexicon(lexicon: "Lexicon") -> None:
    counts = lexicon.word_counts()
    wildcards = sum(sense.prefix for sense in lexicon.senses)
    facts = {
        "languages": ", ".join(lang or "not stated" for lang in lexicon.languages),
        "words": f"{len({(sense.word, sense.lang, sense.prefix) for sense in lexicon.senses}):,}",
        "wildcards": f"{wildcards:,}" if wildcards else "",
        "senses": f"{len(lexicon.senses):,}",
        "features": f"{len(lexicon.features):,}",
        "words a feature": f"{counts.total() / len(counts):,.1f}",
        "parts of speech": " ".join(sorted({sense.pos for sense in lexicon.senses if sense.pos})),
        "licence": lexicon.licence,
        "credit": lexicon.credit,
    }
    print_table(["lexicon", lexicon.name], [fact for fact in facts.items() if fact[1]])
    click.echo()
    rows = [
        [id_, lexicon.features[id_].label, f"{n:,}", _examples(lexicon, id_)] for id_, n in counts.most_common(LARGEST)
    ]
    print_table(["largest features", "label", "words", "examples"], rows)


def _show_sizes(lexicon: "Lexicon", space: str | None) -> None:
    """The Thing Recognizer's Table 1. No space is loaded unasked, as the default one is a large download."""
    from sememe.evaluation.feature_space import sizes
    from sememe.space.load import load_space

    stages = sizes(lexicon, load_space(space) if space else None)
    rows = [
        [stage, *(f"{n:,}" for n in size), f"{size.listings / size.categories:,.1f}"] for stage, size in stages.items()
    ]
    click.echo()
    print_table(["stage", "categories", "words", "listings", "words a category"], rows)
    if not space:
        click.echo("Add --space for the counts after intersection with a space, and after clustering.", err=True)


def _examples(lexicon: "Lexicon", feature: str) -> str:
    words = list(dict.fromkeys(s.entry for s in lexicon.senses if feature in s.features))
    return ", ".join(words[:: max(1, len(words) // EXAMPLES)][:EXAMPLES])


@program.command()
@click.argument("code", required=False)
@click.option("--fetch", is_flag=True, help="Download and prepare the language's dictionaries, for work offline.")
def languages_command(code: str | None, fetch: bool) -> None:
    """List the languages that have dictionaries, or describe one.

    CODE is a language's code or name. Its dictionaries are shown with their licences and credits.

    \b
    Examples:
      sememe languages
      sememe languages Quechua
      sememe languages fi --fetch
    """
    from sememe.knowledge.languages import language_rows, languages, yes_or_no

    found = languages(code, fetch)
    if not code:
        print_rows(language_rows(found))
        click.echo("`sememe languages CODE` gives the credits. WordNet (see en) joins all to lexicons.", err=True)
        return
    code, name, dictionaries, has_lemmas, has_frequencies = found[0]
    facts = ("code", code), ("lemmas", yes_or_no(has_lemmas)), ("frequencies", yes_or_no(has_frequencies))
    print_table(["language", name], facts)
    click.echo()
    if not dictionaries:
        click.echo("No open dictionary is known. Give your own with --dictionary, or give your words English glosses.")
        return
    rows = [[d.name, d.lang, f"{d.size / 1e6:.2f}", yes_or_no(d.at_hand), d.licence, d.credit] for d in dictionaries]
    print_table(["dictionary", "language", "MB", "at hand", "licence", "credit"], rows)
    if not all(each.at_hand for each in dictionaries):
        click.echo(f"The rest is downloaded on first use, or now by `sememe languages {code} --fetch`.", err=True)
