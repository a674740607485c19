"""What the commands for review projects share."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from sememe.cli.options import _MODEL_OPTIONS

PROJECT_FILE = click.Path(dir_okay=False, path_type=Path)


def model_arguments(project: Path | None) -> dict[str, Any]:
    """The arguments of `sememe.load`: those typed, or else those that the project was drafted with, or the defaults."""
    from sememe.review.drafting import relocated
    from sememe.review.project import Project

    context = click.get_current_context()
    arguments = {name: context.params[name] for name in _MODEL_OPTIONS}
    if project and project.is_file() and project.stat().st_size:
        with Project.open(project) as opened:
            stored = relocated(opened.settings.model, project.parent, Path())
        arguments.update((name, stored[name]) for name in _MODEL_OPTIONS if name in stored and not is_typed(name))
    return arguments


def is_typed(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) != ParameterSource.DEFAULT
