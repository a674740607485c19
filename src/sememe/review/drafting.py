"""Makes a review project from words and a model, or adds to one."""

import os
import tempfile
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from sememe.errors import SememeError
from sememe.language.language import Language
from sememe.lexicon.catalogue import CATALOGUE
from sememe.parallel import batches
from sememe.prediction.predictor import Predictor
from sememe.progress import log, progress
from sememe.review.candidates import from_corpus, from_word_list, is_corpus
from sememe.review.drafts import add_drafts, merge_drafts, read_drafts
from sememe.review.project import Project
from sememe.review.records import Candidate, ProjectSettings
from sememe.term import Term

BATCH = 1024
SUGGESTIONS = 20  # Stored for each word. The page shows fewer, and decisions can lift the others into view.
BUNDLED = 1.5  # Features in an average sense, from which a lexicon's senses count as bundles.
_LEXICON_SUFFIXES = (".tsv", ".csv", ".xlsx", ".jsonl", ".dic", ".txt")
_PATHS = ("lexicon", "space", "dictionaries")


def draft(
    words: str | Path,
    output: str | Path,
    load: Callable[..., Predictor],
    options: Mapping[str, Any] = {},
    *,
    lang: str | None = None,
    corpus: bool | None = None,
    size: int = 5000,
    domain: str | None = None,
) -> int:
    """Suggests features for the words of a file, and stores them in a project for review.

    Args:
        words: A word list or a corpus.
        output: A new project, or one to add to. No decision in it is changed.
        load: Makes the model, once the inputs have been checked. It is `sememe.load`, or stands for it.
        options: The arguments of `load` that the user gave. The project remembers them, and supplies the others.
        lang: The language of the words. Without it, the project's is used, or else it is detected.
        corpus: Whether `words` is running text. Without it, that is judged from its lines.
        size: How many of a corpus's commonest lemmas to take.
        domain: The words' group in the accuracy figures. By default it is the file's name.

    Returns:
        The number of words drafted.
    """
    words, output = Path(words).expanduser(), Path(output).expanduser()
    lang = _project_language(output, Language.of(lang).code)
    domain = domain or words.name.partition(".")[0]
    if corpus is None and (corpus := is_corpus(words)):
        log.info("%s is read as a corpus. If it is a list of phrases, add --word-list.", words)
    candidates = from_corpus(words, lang, domain, size) if corpus else from_word_list(words, lang, domain)
    options = {**stored_options(output), **options}
    _store(output, candidates, load(**options), lang, options)
    return len(candidates)


def stored_options(path: Path) -> dict[str, Any]:
    """The arguments of `sememe.load` that a project was drafted with. There are none if it does not exist yet."""
    if not _is_taken(path):
        return {}
    with Project.open(path) as project:
        return _relocated(project.settings.model, path.parent, Path())


def _project_language(path: Path, lang: str | None) -> str | None:
    """The language to draft in. It also refuses a file that drafting would harm."""
    if not _is_taken(path):
        if path.suffix.lower() in _LEXICON_SUFFIXES:
            raise SememeError(
                f"A project is no {path.suffix} file. Name it {path.stem}.sememe, and then write {path.name} "
                "with `sememe export`."
            )
        return lang
    with Project.open(path) as project:
        own = project.settings.lang
    if lang and lang != own:
        raise SememeError(
            f"{path} was drafted with {f'--lang {own}' if own else 'no --lang'}, not --lang {lang}. "
            "Leave --lang out, or name a new project."
        )
    return own


def _store(
    path: Path, candidates: Sequence[Candidate], model: Predictor, lang: str | None, options: Mapping[str, Any]
) -> None:
    settings = _settings(model, lang, _relocated(options, Path(), path.parent))
    path.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        words = {candidate.term: candidate for candidate in candidates}
        earlier = stack.enter_context(Project.open(path)) if _is_taken(path) else None
        if earlier:
            settings = _continued(earlier, settings, model)
            edits = _edits(earlier, words)
            _carry_over(earlier, words, edits, everything=earlier.settings.fingerprint != settings.fingerprint)
        folder = tempfile.TemporaryDirectory(dir=path.resolve().parent, prefix=f".{path.name}.", suffix=".partial")
        scratch = Path(stack.enter_context(folder), path.name)
        with Project.create(scratch) as fresh:
            _fill(fresh, list(words.values()), model, settings)
            if earlier:
                merge_drafts(earlier, fresh, edits)
                return
        if _is_taken(path):
            raise SememeError(f"{path} has appeared while drafting, and is left as it is. Run the command again.")
        # A deleted project may have left its journal, which SQLite would play back into the new one.
        Path(f"{path.resolve()}-journal").unlink(missing_ok=True)
        scratch.replace(path.resolve())


def _relocated(arguments: Mapping[str, Any], start: Path, end: Path) -> dict[str, Any]:
    """Paths from `start` as paths from `end`, so that a project can move together with its lexicon and space."""

    def moved(spec: Any) -> Any:
        if isinstance(spec, list | tuple):
            return list(map(moved, spec))
        if (place := start / Path(spec).expanduser()).exists() and str(spec).lower() not in CATALOGUE:
            is_near = place.resolve().drive == end.resolve().drive
            return Path(os.path.relpath(place.resolve(), end.resolve()) if is_near else place.resolve()).as_posix()
        return "+".join(map(moved, str(spec).split("+"))) if "+" in str(spec) else str(spec)

    return {name: moved(value) if name in _PATHS else value for name, value in arguments.items()}


def _is_taken(path: Path) -> bool:
    return path.exists() and not (path.is_file() and path.stat().st_size == 0)


def _settings(model: Predictor, lang: str | None, arguments: dict[str, Any]) -> ProjectSettings:
    lexicon = model.lexicon
    return ProjectSettings(
        lexicon.name,
        lexicon.licence,
        lexicon.credit,
        lang,
        bundles=sum(len(sense.features) for sense in lexicon.senses) >= BUNDLED * len(lexicon.senses),
        usas=all(sense.tag for sense in lexicon.senses),
        calibrated=model.is_calibrated,
        fingerprint=model.fingerprint,
        model=arguments,
    )


def _continued(project: Project, settings: ProjectSettings, model: Predictor) -> ProjectSettings:
    """An edited lexicon may take the old one's place. The entries made so far stay under the old one's terms."""
    old = project.settings
    if 2 * len(project.features.keys() & model.lexicon.features.keys()) < len(project.features):
        raise SememeError(
            f"{project.path} was drafted from {old.lexicon}, and {settings.lexicon} has other features. "
            f"Give --lexicon {old.lexicon}, or name a new project."
        )

    def both(first: str, second: str) -> str:
        return "; ".join(dict.fromkeys(filter(None, f"{first}; {second}".split("; "))))

    licence, credit = both(old.licence, settings.licence), both(old.credit, settings.credit)
    return replace(settings, licence=licence, credit=credit, usas=old.usas and settings.usas, drafts=old.drafts + 1)


def _edits(project: Project, words: Mapping[Term, Candidate]) -> dict[int, Term]:
    """The words whose one row in a list has since got another gloss, or its first part of speech."""
    rows = project.rows("SELECT id, word, lang, pos, gloss, domain FROM words GROUP BY word, lang HAVING count(*) = 1")
    uses = Counter(term[:2] for term in words)
    lone = {(*term[:2], new.domain): term for term, new in words.items() if uses[term[:2]] == 1}
    return {
        id_: term
        for id_, word, lang, pos, gloss, domain in rows
        if (term := lone.get((word, lang or None, domain)))
        and pos in ("", term.pos)
        and (pos or None, gloss or None) != term[2:]
    }


def _carry_over(project: Project, words: dict[Term, Candidate], edits: Mapping[int, Term], everything: bool) -> None:
    """Keeps what a corpus told of a word. With another model all words are drafted again, to stay comparable."""
    for stored in read_drafts(project):
        old = replace(stored.candidate, term=edits.get(stored.id, stored.candidate.term))
        new = words.get(old.term)
        if (old.examples and not new.examples) if new else everything:
            words[old.term] = old


def _fill(project: Project, candidates: list[Candidate], model: Predictor, settings: ProjectSettings) -> None:
    with project.transaction():
        project.describe(settings, model.lexicon.features.values())
    with progress("Drafting", total=len(candidates)) as bar:
        for batch in batches(candidates, BATCH):
            add_drafts(project, batch, *model.predict_placed([candidate.term for candidate in batch], SUGGESTIONS))
            bar.update(len(batch))
