"""Finds the commands, and guards the files that each one writes."""

import difflib
import importlib
import pkgutil
import re
from contextlib import ExitStack
from copy import copy
from typing import Any

import click

from sememe.cli.options import ENCODING_OPTION, OUTPUT_FILE
from sememe.files.outputs import protecting


class PackageGroup(click.Group):
    """A group whose commands are the modules of a package, imported when they are needed."""

    def __init__(self, *args: Any, package: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.package = package

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules(importlib.import_module(self.package).__path__)
        return sorted(module.name.replace("_", "-") for module in modules)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        names = self.list_commands(ctx)
        if args[0] not in names and (close := difflib.get_close_matches(args[0], names, 1)):
            ctx.fail(f"No such command {args[0]!r}. Did you mean {close[0]!r}?")
        return super().resolve_command(ctx, args)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        return _protected(importlib.import_module(f"{self.package}.{cmd_name.replace('-', '_')}").command)


def _protected(command: click.Command) -> click.Command:
    """Copies a command, so that none of its outputs may replace a file that another of its arguments names."""

    def run(**arguments: Any) -> None:
        files = [p for p in command.params if isinstance(p.type, click.Path) or re.search("PATH|FILE", p.metavar or "")]
        outputs = {p.name for p in files if p.name == "output" or p.type is OUTPUT_FILE}
        with ExitStack() as stack:
            for name in outputs - {p.name for p in files if p.metavar == "PROJECT"}:  # A project is added to.
                stack.enter_context(protecting((arguments[p.name] for p in files if p.name != name), arguments[name]))
            command.callback(**arguments)  # type: ignore[misc]

    protected = copy(command)
    protected.callback = run
    if any(isinstance(p.type, click.Path) or "PATH" in (p.metavar or "") for p in command.params):
        protected.params = [*command.params, ENCODING_OPTION]
    return protected
