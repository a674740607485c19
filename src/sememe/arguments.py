"""Checks the arguments of Python calls, so that a wrong one gets a message which names the right kind."""

import inspect
import os
import sys
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from numbers import Integral, Real
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, TypeVar, cast, get_args

import numpy as np

from sememe.errors import SememeError

Call = TypeVar("Call", bound=Callable[..., Any])

# What each plain type is called, and what may stand for it.
_PLAIN: dict[Any, tuple[str, Any]] = {
    bool: ("True or False", bool | np.bool_ | None),
    int: ("a whole number", Integral),
    float: ("a number", Real),
    str: ("a string", str | os.PathLike),
    Path: ("a Path", str | os.PathLike),
    NoneType: ("None", NoneType),
}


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


def check_range(name: str, value: float | None, least: float, most: float | None = None) -> None:
    """Refuses a number that is out of bounds, or not finite."""
    if value is not None and not least <= value <= (sys.float_info.max if most is None else most):
        wanted = f"at least {least}" if most is None else f"from {least} to {most}"
        raise SememeError(f"`{name}` must be {wanted}, not {value!r}.")


def check_count(name: str, value: Any, optional: bool = False) -> None:
    """Refuses anything but a whole number of at least 1, or None if the argument is optional."""
    _check_type(name, value, int | None if optional else int)
    check_range(name, value, 1)


def check_options(given: Mapping[str, Any], *kinds: type) -> None:
    """Refuses a keyword argument that is no field of these dataclasses, or is not of that field's type."""
    fields = {name: annotation for kind in kinds for name, annotation in kind.__annotations__.items()}
    for name, value in given.items():
        check_choice("option", name, fields)
        _check_type(name, value, fields[name] | None)


def checked(call: Call) -> Call:
    """Makes a function refuse an argument that is not the flag, number, string or path that its annotation asks for."""
    signature = inspect.signature(call)

    @wraps(call)
    def checking(*arguments: Any, **options: Any) -> Any:
        for name, value in [*zip(signature.parameters, arguments, strict=False), *options.items()]:
            _check_type(name, value, call.__annotations__.get(name))
        return call(*arguments, **options)

    return cast(Call, checking)


def _check_type(name: str, value: object, annotation: Any) -> None:
    kinds = get_args(annotation) if isinstance(annotation, UnionType) else (annotation,)
    if all(kind in _PLAIN for kind in kinds) and not any(isinstance(value, _PLAIN[kind][1]) for kind in kinds):
        raise wrong_type(f"argument `{name}`", value, " or ".join(_PLAIN[kind][0] for kind in kinds))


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
