"""Makes a review project from words and a model, or adds to one."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any
from uuid import uuid4

from sememe.arguments import check_count, checked
from sememe.errors import SememeError
from sememe.language.detection import detect
from sememe.language.language import Language
from sememe.lexicon.catalogue import CATALOGUE
from sememe.lexicon.lexicon import Feature
from sememe.prediction.predictor import Predictor
from sememe.prediction.reading import list_language
from sememe.progress import log
from sememe.review.candidates import MAX_WORDS, corpus_language, from_corpus, from_word_list, in_language, is_corpus
from sememe.review.fieldwork.candidates import UNCODED, from_dictionary, vernacular
from sememe.review.fieldwork.document import DictionaryFile
from sememe.review.project import Project
from sememe.review.records import Candidate, ProjectSettings
from sememe.review.storing import is_taken, store

FIELD_LEXICON = "semdom"  # For a field dictionary, unless another is named.
BUNDLED = 1.5  # Features in an average sense, from which a lexicon's senses count as bundles.
_LEXICON_SUFFIXES = (".tsv", ".csv", ".xlsx", ".jsonl", ".dic", ".txt", ".lift", ".sfm", ".zip")
_PATHS = ("lexicon", "space", "dictionaries")


@checked
def draft(
    words: Path,
    output: Path,
    load: Callable[..., Predictor],
    options: Mapping[str, Any] = {},
    *,
    lang: str | None = None,
    corpus: bool | None = None,
    size: int = 5000,
    domain: str | None = None,
    gloss: str | None = None,
) -> int:
    """Suggests features for the words of a file, and stores them in a project for review.

    Args:
        words: A word list, a corpus, or a field dictionary: LIFT, a zip from FieldWorks, or Toolbox.
        output: A new project, or one to add to. No decision in it is changed.
        load: Makes the model, once the inputs have been checked. It is `sememe.load`, or stands for it.
        options: The arguments of `load` that the user gave. The project remembers them, and supplies the others.
        lang: The language of the words. Without it, the project's is used, or else it is detected.
        corpus: Whether `words` is running text. Without it, that is judged from its lines.
        size: How many of a corpus's commonest lemmas to take.
        domain: The words' group in the accuracy figures. By default it is the file's name.
        gloss: For a field dictionary, the language or the Toolbox marker of the glosses to go by.

    Returns:
        The number of words drafted.
    """
    check_count("size", size)
    lang, stored_gloss = _language_and_gloss(output, Language.of(lang).code)
    domain, options = domain or words.name.partition(".")[0], {**stored_options(output), **options}
    dictionary, custom = None if corpus else DictionaryFile.read(words, gloss or stored_gloss), list[Feature]()
    if dictionary:
        lang, options = _dictionary_language(dictionary, lang), {"lexicon": FIELD_LEXICON, **options}
        model = load(**options)
        candidates, custom = from_dictionary(dictionary, model.lexicon, lang, domain)
        del dictionary.dictionary  # Only the file's bytes are stored, and its parsed senses are large.
    elif gloss:
        raise SememeError(f"--gloss {gloss} is for LIFT and Toolbox, and {words} is neither. Head its column gloss.")
    else:
        if corpus is None and (corpus := is_corpus(words)):
            log.info("%s is read as a corpus. If it is a list of phrases, add --word-list.", words)
        detecting = lang is None and not is_taken(output)
        if corpus:
            lang = corpus_language(words) if detecting else lang
            candidates = from_corpus(words, lang, domain, size)
        else:
            candidates = from_word_list(words, lang, domain, _relative(words, output.parent))
            lang = list_language([candidate.term for candidate in candidates]) if detecting else lang
            candidates = in_language(candidates, lang)
        model = load(**options)
    if len(candidates) > MAX_WORDS:
        raise SememeError(f"{words} has more than {MAX_WORDS:,} senses, the limit for a project. Split it.")
    settings = _settings(model, lang, _credits(model, candidates), _relocated(options, Path(), output.parent))
    store(output, candidates, model, settings, [*model.lexicon.features.values(), *custom], dictionary)
    if classified := sum(bool(candidate.given) for candidate in candidates):
        log.info(f"Senses classified already: {classified:,}. They stay so, and the suggestions learn from them.")
    return len(candidates)


def stored_options(path: Path) -> dict[str, Any]:
    """The arguments of `sememe.load` that a project was drafted with. There are none if it does not exist yet."""
    if not is_taken(path):
        return {}
    with Project.open(path) as project:
        return _relocated(project.settings.model, path.parent, Path())


def _language_and_gloss(path: Path, lang: str | None) -> tuple[str | None, str | None]:
    """The language to draft in, and the project's choice of glosses. It refuses a file that drafting would harm."""
    if not is_taken(path):
        if path.suffix.lower() in _LEXICON_SUFFIXES:
            raise SememeError(
                f"A project is no {path.suffix} file. Name it {path.stem}.sememe, and then write {path.name} "
                "with `sememe export`."
            )
        return lang, None
    with Project.open(path) as project:
        own, gloss = project.settings.lang, project.value("SELECT gloss FROM dictionary")
    if lang and lang != own:
        raise SememeError(
            f"{path} was drafted with {f'--lang {own}' if own else 'no --lang'}, not --lang {lang}. "
            "Leave --lang out, or name a new project."
        )
    return own, gloss


def _dictionary_language(dictionary: DictionaryFile, lang: str | None) -> str:
    """That of --lang or of the project, or else the one that the file names."""
    own = vernacular(dictionary)
    if not dictionary.dictionary.senses:
        raise SememeError(f"{dictionary.name} has no entry with a headword and a sense. Export the whole dictionary.")
    if not (lang or own):
        log.info("%s does not name its language, so only its glosses count. --lang names it.", dictionary.name)
    return lang or own or UNCODED


def _relative(path: Path, start: Path) -> str:
    is_near = path.resolve().drive == start.resolve().drive
    return Path(os.path.relpath(path.resolve(), start.resolve()) if is_near else path.resolve()).as_posix()


def _relocated(arguments: Mapping[str, Any], start: Path, end: Path) -> dict[str, Any]:
    """Paths from `start` as paths from `end`, so that a project can move together with its lexicon and space."""

    def moved(spec: Any) -> Any:
        if isinstance(spec, list | tuple):
            return list(map(moved, spec))
        if (place := start / Path(spec).expanduser()).exists() and str(spec).lower() not in CATALOGUE:
            return _relative(place, end)
        return "+".join(map(moved, str(spec).split("+"))) if "+" in str(spec) else str(spec)

    return {name: moved(value) if name in _PATHS else value for name, value in arguments.items()}


def _credits(model: Predictor, candidates: Sequence[Candidate]) -> list[str]:
    """The lexicon's credit, and that of each dictionary on which the suggestions may rest, with its licence."""
    languages = dict.fromkeys(candidate.term.lang for candidate in candidates)
    if glosses := [candidate.term.gloss for candidate in candidates if candidate.term.gloss]:
        languages[detect(glosses)] = None
    used = dict.fromkeys(source for lang in languages for source in model.credits(lang))
    return [model.lexicon.credit, *(f"{source.name}, by {source.credit} ({source.licence})" for source in used)]


def _settings(model: Predictor, lang: str | None, credits: list[str], arguments: dict[str, Any]) -> ProjectSettings:
    lexicon = model.lexicon
    return ProjectSettings(
        lexicon.name,
        lexicon.licence,
        "; ".join(filter(None, credits)),
        lang,
        bundles=sum(len(sense.features) for sense in lexicon.senses) >= BUNDLED * len(lexicon.senses),
        usas=all(sense.tag for sense in lexicon.senses),
        calibrated=model.is_calibrated,
        fingerprint=model.fingerprint,
        model=arguments,
        id=uuid4().hex,
    )
