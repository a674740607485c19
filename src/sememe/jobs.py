"""Every job as one function. Those that need a model load one, unless they are given it."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from sememe.arguments import as_path, checked, wrong_type
from sememe.errors import SememeError
from sememe.lexicon.given import word_file
from sememe.model import Model, load
from sememe.results import Results
from sememe.review import drafting
from sememe.tagging.corpus import keyness as keys
from sememe.tagging.corpus.store import Corpus, Where
from sememe.tagging.given import named_index

T = TypeVar("T")

_MODEL_OPTIONS = list(inspect.signature(load).parameters)
_MODEL_NOTE = """
        To choose the model, pass `model=`, or else any arguments of `sememe.load`, such as `lexicon="usas"`.
        For several calls, a model from `load` is the quicker way.
"""


def _model_options(model: object, options: dict[str, Any]) -> dict[str, Any]:
    """Takes the arguments of `load` out of the options. They can't come together with a model."""
    chosen = {name: options.pop(name) for name in _MODEL_OPTIONS if name in options}
    if not isinstance(model, Model | None):
        raise wrong_type("model", model, "a Model from `sememe.load`")
    if model and chosen:
        raise SememeError(f"A model has its {next(iter(chosen))} already. Give that to `sememe.load`.")
    return chosen


def _with_model(method: Callable[..., T]) -> Callable[..., T]:
    """Makes a function of a method of `Model`."""

    @wraps(method)
    def job(*arguments: Any, model: Model | None = None, **options: Any) -> T:
        if arguments and isinstance(arguments[0], Model):
            model, arguments = arguments[0], arguments[1:]
        chosen = _model_options(model, options)
        return method(model or load(**chosen), *arguments, **options)

    signature = inspect.signature(method)
    own = [p for p in list(signature.parameters.values())[1:] if p.kind != p.VAR_KEYWORD]
    added = list(inspect.signature(job, follow_wrapped=False).parameters.values())[1:]
    job.__signature__ = signature.replace(parameters=own + added)  # type: ignore[attr-defined]
    job.__doc__ = f"{inspect.getdoc(method)}\n\n{inspect.cleandoc(_MODEL_NOTE)}"
    job.__module__, job.__qualname__ = __name__, method.__name__
    return job


predict = _with_model(Model.predict)
find = _with_model(Model.find)
similar = _with_model(Model.similar)
tag = _with_model(Model.tag)
score = _with_model(Model.score)
validate = _with_model(Model.validate)
index = _with_model(Model.index)
evaluate = _with_model(Model.evaluate)


@checked
def keyness(
    target: Any,
    reference: Any = None,
    by: str = "feature",
    *,
    group: Where | None = None,
    against: Where | None = None,
    content: bool = True,
    lang: str | None = None,
    reference_lang: str | None = None,
    **options: Any,
) -> Results[keys.Key]:
    """Compares two corpora, or two groups of documents, by log-likelihood and log ratio.

    Args:
        target: An index or its path, or texts in any form that `index` takes.
        reference: The corpus to compare it with. Without one, `group` is compared with the target's other documents.
        by: What to count: "feature", "tag" (whole, such as `A5.1+`), "lemma" or "word".
        group: The target's documents, by their metadata, such as `{"party": "A"}`.
        against: The reference's documents, in the same form.
        content: Whether to leave out function words, names and numbers, from the counts and from the sizes.
        lang: The language of texts.
        reference_lang: The language of the reference's texts, if it is not `lang`.
        **options: For texts, the other arguments of `index`, such as `model` or `lexicon`.

    Returns:
        A key for everything that either side uses, with its counts, `log_likelihood` and `log_ratio`, strongest first.
    """
    keys.check_sides(reference, group)
    with TemporaryDirectory(prefix="sememe-") as folder:

        def indexed(texts: Any, name: str, lang: str | None) -> Corpus:
            return named_index(texts) or index(texts, Path(folder, name), lang, **options)

        ours = indexed(target, "target", lang)
        theirs = None if reference is None else indexed(reference, "reference", reference_lang or lang)
        return Results(keys.keyness(ours, theirs, by, group=group, against=against, content=content))


def draft(
    words: Any, output: str | Path, lang: str | None = None, *, model: Model | None = None, **options: Any
) -> int:
    chosen = _model_options(model, options)
    if model:
        return model.draft(words, output, lang, **options)
    with word_file(words) as path:
        return drafting.draft(path, as_path(output, "output"), load, chosen, lang=lang, **options)


draft.__doc__ = f"{_with_model(Model.draft).__doc__} A project remembers the model that it was drafted with."
