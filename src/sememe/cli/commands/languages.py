import click

from sememe.cli.output import print_rows, print_table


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
