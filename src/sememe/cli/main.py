"""The `sememe` program."""

import atexit
import gc
import io
import logging
import sys

import click

from sememe.cli.discovery import PackageGroup
from sememe.errors import SememeError


@click.group(
    cls=PackageGroup,
    package="sememe.cli.commands",
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 110},
)
@click.version_option(package_name="sememe")
def sememe() -> None:
    """Readable semantic features for any word in any language.

    \b
    Examples:
      sememe predict handcuffs zongorista 独木舟
      sememe predict --input words.xlsx --lang hu --lexicon hownet --format csv
      sememe lexicons
    """


def main(arguments: list[str] | None = None) -> None:
    """Runs a command. Notes go to standard error, and a mistake ends it with one message."""
    if arguments is None:  # The process is ours. It makes many small objects and few cycles, so it collects seldom.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows would write a pipe in a code page that lacks most scripts.
    notes = logging.getLogger("sememe")
    notes.handlers = [logging.StreamHandler()]
    notes.setLevel(logging.INFO)
    try:
        sememe(arguments, prog_name="sememe")
    except SememeError as error:
        sys.exit(f"Error: {error}")
    except MemoryError:
        sys.exit("Error: There is not enough memory for this. Close other programs, or give a smaller input.")
    except OSError as error:
        sys.unraisablehook = lambda _: None  # On a full disk, half-written files fail again as they are collected.
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"Error: {place}{error.strerror or error}.")
