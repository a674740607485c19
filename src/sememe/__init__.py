"""Readable semantic features for any word in any language.

`load` gives a `Model`, whose methods do each job. The functions of the same names load a model and do one job.
"""

import importlib
import os
from typing import TYPE_CHECKING, Any

from sememe.errors import SememeError
from sememe.term import Term

if TYPE_CHECKING:
    from sememe.files.encodings import legacy_encoding as legacy_encoding
    from sememe.jobs import *  # noqa: F403
    from sememe.knowledge.languages import languages as languages
    from sememe.lexicon.load import load_lexicon as load_lexicon
    from sememe.model import Model as Model
    from sememe.model import load as load
    from sememe.prediction.results import Prediction as Prediction
    from sememe.results import Results as Results
    from sememe.review.export import export as export
    from sememe.tagging.corpus.collocates import collocates as collocates
    from sememe.tagging.corpus.frequencies import frequencies as frequencies
    from sememe.tagging.corpus.search import search as search
    from sememe.training.jobs import align as align
    from sememe.training.jobs import embed as embed
    from sememe.training.jobs import train as train

# Both libraries report on their use by default, and read these settings when they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

# The public names of each module. They are imported on first use, which keeps `sememe --help` quick.
_PUBLIC = {
    "model": "Model load",
    "jobs": "predict find similar tag score validate index keyness draft evaluate",
    **{f"tagging.corpus.{name}": name for name in ("search", "frequencies", "collocates")},
    "review.export": "export",
    "training.jobs": "train align embed",
    "knowledge.languages": "languages",
    "lexicon.load": "load_lexicon",
    "prediction.results": "Prediction",
    "files.encodings": "legacy_encoding",
    "results": "Results",
}
_HOMES = {name: module for module, names in _PUBLIC.items() for name in names.split()}
__all__ = ["SememeError", "Term"]
__all__ += _HOMES


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return importlib.import_module("importlib.metadata").version("sememe")
    if name not in _HOMES:
        raise AttributeError(f"module 'sememe' has no attribute {name!r}")
    return getattr(importlib.import_module(f"sememe.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
