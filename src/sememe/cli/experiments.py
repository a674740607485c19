"""What the commands under `evaluate` share."""

from collections.abc import Mapping, Sequence

import click

from sememe.cli.output import print_json, print_table

PAPER_DEFAULTS = {"default_map": {"lexicon": "4lang", "method": "prototypes"}}

format_option = click.option("--format", "format_", type=click.Choice(["table", "jsonl"]), default="table")


def show_records(records: Sequence[Mapping[str, object]], format_: str, below: bool = False) -> None:
    """Prints dicts as JSON Lines, or as a table headed by the first one's keys. `below` adds a blank line above it."""
    if format_ == "jsonl":
        print_json({k: round(v, 4) if isinstance(v, float) else v for k, v in r.items()} for r in records)
        return
    if below:
        click.echo()
    rows = ([record.get(key) for key in records[0]] for record in records)
    print_table(
        list(records[0]), ([f"{cell:.3f}" if isinstance(cell, float) else cell for cell in row] for row in rows)
    )
