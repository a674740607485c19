from typing import TYPE_CHECKING

import click

from sememe.cli.tables import print_table

if TYPE_CHECKING:
    from sememe.knowledge.languages import LanguageSupport


@click.command("languages")
@click.argument("code", required=False)
@click.option("--fetch", is_flag=True, help="Download and prepare the language's dictionaries, for work offline.")
def command(code: str | None, fetch: bool) -> None:
    """List the languages that have dictionaries, or describe one.

    CODE is a language's code or name. Its dictionaries are shown with their licences and credits.

    \b
    Examples:
      sememe languages
      sememe languages Quechua
      sememe languages fi --fetch
    """
    from sememe.knowledge.languages import language_support, languages

    if code:
        _show_language(language_support(code, fetch))
    elif fetch:
        raise click.UsageError("--fetch needs a language, as in `sememe languages fi --fetch`.")
    else:
        print_table(
            ["code", "language", "dictionaries", "licences", "at hand", "lemmas", "frequencies"], map(_row, languages())
        )
        click.echo(
            "`sememe languages CODE` gives the credits. All are joined to lexicons by WordNet (see en).", err=True
        )


def _row(support: "LanguageSupport") -> list[str]:
    own = [each for each in support.dictionaries if each.lang == support.code]
    names = dict.fromkeys(each.name.partition(" (")[0].replace("Open Multilingual Wordnet", "OMW") for each in own)
    at_hand = sum(each.at_hand for each in own)
    return [
        support.code,
        support.name,
        ", ".join(names),
        "; ".join(dict.fromkeys(each.licence for each in own)),
        _yes(at_hand > 0) if at_hand in (0, len(own)) else "some",
        _yes(support.has_lemmas),
        _yes(support.has_frequencies),
    ]


def _show_language(support: "LanguageSupport") -> None:
    facts = [
        ["code", support.code],
        ["lemmas", _yes(support.has_lemmas)],
        ["frequencies", _yes(support.has_frequencies)],
    ]
    print_table(["language", support.name], facts)
    click.echo()
    if not support.dictionaries:
        click.echo(
            "No open dictionary is known. Give your own with --dictionary, or give your words with English glosses."
        )
        return
    rows = [[d.name, d.lang, f"{d.size / 1e6:.2f}", _yes(d.at_hand), d.licence, d.credit] for d in support.dictionaries]
    print_table(["dictionary", "language", "MB", "at hand", "licence", "credit"], rows)
    if not all(each.at_hand for each in support.dictionaries):
        click.echo(
            f"The rest is downloaded on first use, or now by `sememe languages {support.code} --fetch`.", err=True
        )


def _yes(is_so: bool) -> str:
    return "yes" if is_so else "no"
