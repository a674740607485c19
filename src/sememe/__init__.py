"""Readable semantic features for any word in any language."""

import importlib
from typing import TYPE_CHECKING, Any

from sememe.errors import SememeError
from sememe.term import Term

if TYPE_CHECKING:
    from sememe.lexicon.load import load_lexicon
    from sememe.model import Model, load
    from sememe.prediction.results import Prediction

__all__ = ["Model", "Prediction", "SememeError", "Term", "load", "load_lexicon"]


def __getattr__(name: str) -> Any:
    """NumPy and the rest load on first use, which keeps `sememe --help` quick."""
    if name not in __all__:
        raise AttributeError(f"module 'sememe' has no attribute {name!r}")
    return getattr(importlib.import_module("sememe.model"), name)


def __dir__() -> list[str]:
    return __all__
