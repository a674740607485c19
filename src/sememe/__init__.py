"""Readable semantic features for any word in any language."""

import importlib
import os
from typing import TYPE_CHECKING, Any

from sememe.errors import SememeError
from sememe.term import Term

if TYPE_CHECKING:
    from sememe.lexicon.load import load_lexicon
    from sememe.model import Model, load
    from sememe.prediction.results import Prediction

# Both libraries report on their use by default, and read these settings when they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

__all__ = ["Model", "Prediction", "SememeError", "Term", "load", "load_lexicon"]
_HOMES = {"Model": "model", "load": "model", "load_lexicon": "lexicon.load", "Prediction": "prediction.results"}


def __getattr__(name: str) -> Any:
    """NumPy and the rest load on first use, which keeps `sememe --help` quick."""
    if name not in __all__:
        raise AttributeError(f"module 'sememe' has no attribute {name!r}")
    return getattr(importlib.import_module(f"sememe.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
