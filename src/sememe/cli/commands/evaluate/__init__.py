import click

from sememe.cli.discovery import PackageGroup


@click.group("evaluate", cls=PackageGroup, package=__name__)
def command() -> None:
    """Measure predictions against a gold file or a held-out part of the lexicon."""
