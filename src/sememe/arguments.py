"""Checks the arguments of Python calls, so that a wrong one gets a message which names the right kind."""

import os
from collections.abc import Collection, Iterable
from numbers import Integral
from pathlib import Path
from typing import Any

from sememe.errors import SememeError


def wrong_type(name: str, value: object, wanted: str) -> SememeError:
    """Makes the error for an argument of the wrong type, which names the right one."""
    return SememeError(f"The {name} must be {wanted}, not {type(value).__name__}.")


def as_path(value: object, name: str) -> Path:
    """Gives an argument that must name a file or a folder as a path."""
    if not isinstance(value, str | os.PathLike):
        raise wrong_type(name, value, "a path, as a string or a Path")
    return Path(value).expanduser()


def check_choice(name: str, value: object, choices: Iterable[str]) -> None:
    """Refuses a value that is not one of the choices, and lists them."""
    if value not in (choices := list(choices)):
        raise SememeError(f"There is no {name} {value!r}. Choose one of {', '.join(choices)}.")


def check_count(name: str, value: object, optional: bool = False) -> None:
    """Refuses anything but a whole number of at least 1, or None if the argument is optional."""
    if not (optional and value is None) and (not isinstance(value, Integral) or int(value) < 1):
        raise SememeError(f"`{name}` must be a whole number of at least 1, not {value!r}.")


def check_options(given: Iterable[str], known: Collection[str]) -> None:
    """Refuses a keyword argument that a call would otherwise ignore."""
    for name in given:
        check_choice("option", name, known)


def several(value: Any) -> list[Any]:
    """Gives an argument that may be one thing, several or None as a list."""
    is_one = isinstance(value, str | bytes) or not isinstance(value, Iterable)
    return [] if value is None else [value] if is_one else list(value)


def as_paths(value: Any, name: str) -> list[Path]:
    """Gives one path, or several, as a list."""
    return [as_path(each, name) for each in several(value)]


def as_strings(value: Any, name: str) -> list[str]:
    """Gives one string, or several, as a list."""
    value = several(value)
    if wrong := [each for each in value if not isinstance(each, str)]:
        raise wrong_type(name, wrong[0], "strings")
    return value
