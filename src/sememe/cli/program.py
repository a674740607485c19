"""The group that every command joins, and what all commands have in common."""

import difflib
import re
from contextlib import ExitStack
from typing import Any

import click

import sememe
from sememe.cli.options import OUTPUT_FILE, PROJECT_FILE
from sememe.files.outputs import protecting


def _use_encoding(context: click.Context, _: click.Parameter, name: str | None) -> None:
    if name:
        context.with_resource(sememe.legacy_encoding(name))


ENCODING_OPTION = click.Option(
    ["--encoding"],
    metavar="NAME",
    expose_value=False,
    callback=_use_encoding,
    help="That of the files that are not Unicode, such as cp1252.  [default: detected]",
)


class Command(click.Command):
    """A command whose outputs never replace a file that another of its arguments names.

    One that takes any file also takes `--encoding`.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if any(isinstance(p.type, click.Path) or "PATH" in (p.metavar or "") for p in self.params):
            self.params.append(ENCODING_OPTION)

    def invoke(self, ctx: click.Context) -> Any:
        files = [p for p in self.params if isinstance(p.type, click.Path) or re.search("PATH|FILE", p.metavar or "")]
        outputs = [p for p in files if (p.name == "output" or p.type is OUTPUT_FILE) and p.type is not PROJECT_FILE]
        with ExitStack() as stack:
            for output in outputs:
                inputs = (ctx.params[str(p.name)] for p in files if p is not output)
                stack.enter_context(protecting(inputs, ctx.params[str(output.name)]))
            return super().invoke(ctx)


class Commands(Command, click.Group):
    """A group of such commands, which suggests the right name for a misspelt one."""

    command_class, group_class = Command, type

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self.commands and (close := difflib.get_close_matches(args[0], self.commands, 1)):
            ctx.fail(f"No such command {args[0]!r}. Did you mean {close[0]!r}?")
        return super().resolve_command(ctx, args)


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 110},
)
@click.version_option(package_name="sememe")
def program() -> None:
    """Readable semantic features for any word in any language.

    \b
    Examples:
      sememe predict handcuffs zongorista 独木舟
      sememe predict --input words.xlsx --lang hu --lexicon hownet --format csv
      sememe lexicons
    """
