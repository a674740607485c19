"""What the commands for review projects share."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from sememe.cli.options import MODEL_OPTIONS

PROJECT_FILE = click.Path(dir_okay=False, path_type=Path)


def model_arguments(project: Path | None) -> dict[str, Any]:
    """The arguments of `sememe.load`: those typed, or else those that the project was drafted with, or the defaults."""
    from sememe.review.drafting import stored_options

    defaults = {name: click.get_current_context().params[name] for name in MODEL_OPTIONS}
    return defaults | (stored_options(project) if project else {}) | typed_options()


def typed_options() -> dict[str, Any]:
    """The arguments of `sememe.load` that are on the command line."""
    return {name: click.get_current_context().params[name] for name in MODEL_OPTIONS if is_typed(name)}


def is_typed(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) != ParameterSource.DEFAULT
