"""Stores drafted words in a new project, or merges them into an earlier one without touching a decision."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from sememe.errors import SememeError
from sememe.lexicon.lexicon import Feature, Meaning
from sememe.parallel import batches
from sememe.prediction.predictor import Predictor
from sememe.progress import progress
from sememe.review.candidates import in_plain_words
from sememe.review.decisions import Choice, history, record, withdraw_removal
from sememe.review.drafts import add_drafts, copy_drafts, read_drafts
from sememe.review.fieldwork.document import DictionaryFile
from sememe.review.learning import Learner
from sememe.review.matching import identify, stored_words
from sememe.review.outcomes import outcomes
from sememe.review.project import Project
from sememe.review.records import DICTIONARY, Action, Candidate, ProjectSettings

BATCH = 512
SUGGESTIONS = 20  # Stored for each word. The page shows fewer, and decisions can lift the others into view.


def store(
    path: Path,
    candidates: Sequence[Candidate],
    model: Predictor,
    settings: ProjectSettings,
    features: Sequence[Feature],
    dictionary: DictionaryFile | None,
) -> None:
    """Drafts into a scratch project, which then becomes the project or is merged into it in one step."""
    with ExitStack() as stack:
        earlier = stack.enter_context(Project.open(path)) if is_taken(path) else None
        stored = stored_words(earlier) if earlier else []
        words = identify(candidates, stored)
        senses = [old.id for old in stored if old.source == DICTIONARY] if dictionary else []
        gone = [id_ for id_ in senses if id_ not in words]
        if dictionary and 2 * len(gone) > len(senses):
            raise SememeError(
                f"{dictionary.name} lacks {len(gone):,} of the {len(senses):,} senses in {path}, so it seems to be "
                "another dictionary. A project holds one. Name a new project."
            )
        if earlier:
            everything = earlier.settings.fingerprint != settings.fingerprint
            settings = _continued(earlier, settings, model)
            _carry_over(earlier, words, everything)
        path.parent.mkdir(parents=True, exist_ok=True)
        folder = TemporaryDirectory(dir=path.resolve().parent, prefix=f".{path.name}.", suffix=".partial")
        scratch = Path(stack.enter_context(folder), path.name)
        with Project.create(scratch) as fresh:
            with fresh.transaction():
                fresh.describe(settings, features, model.lexicon.descriptions)
                if dictionary:
                    dictionary.store_in(fresh)
            _fill(fresh, words, model)
            if earlier:
                _merge(earlier, fresh, words if dictionary else {}, gone)
            elif dictionary:
                with fresh.transaction():
                    _import_domains(fresh, words, gone)
            Learner(earlier or fresh).store_summaries()
        if earlier:
            return
        if is_taken(path):
            raise SememeError(f"{path} has appeared while drafting, and is left as it is. Run the command again.")
        # A deleted project may have left its journal, which SQLite would play back into the new one.
        Path(f"{path.resolve()}-journal").unlink(missing_ok=True)
        scratch.replace(path.resolve())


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
    usas = old.usas and settings.usas
    return replace(settings, licence=licence, credit=credit, usas=usas, drafts=old.drafts + 1, id=old.id)


def _carry_over(project: Project, words: dict[int, Candidate], everything: bool) -> None:
    """Keeps what another file told of a word. With another model all words are drafted again, to stay comparable."""
    for stored in read_drafts(project):
        old, new = stored.candidate, words.get(stored.id)
        if new is None:
            if everything:
                words[stored.id] = old
        elif new.source != DICTIONARY:
            columns = new.columns if new.source == old.source else {**old.columns, **new.columns}
            renewed = replace(new, key=new.key or old.key, source=new.source or old.source)
            kept = old if old.source == DICTIONARY else renewed
            told = old if old.examples and not new.examples else new
            words[stored.id] = replace(kept, columns=columns, examples=told.examples, frequency=told.frequency)


def _fill(project: Project, words: Mapping[int, Candidate], model: Predictor) -> None:
    """The predictor takes the glosses of a batch to be in one language, so each language has batches of its own."""
    languages = defaultdict(list)
    for id_, word in words.items():
        languages[word.gloss_lang].append((id_, word))
    with progress("Drafting", total=len(words)) as bar:
        for batch in (dict(batch) for own in languages.values() for batch in batches(own, BATCH)):
            add_drafts(project, batch, *model.predict_placed(list(map(in_plain_words, batch.values())), SUGGESTIONS))
            bar.update(len(batch))


def _merge(project: Project, newer: Project, senses: Mapping[int, Candidate], gone: Sequence[int]) -> None:
    """`senses` are those of a field dictionary, if one was drafted, and `gone` those that it no longer has."""
    settings, features = newer.settings, newer.features.values()
    descriptions = dict(newer.rows("SELECT id, description FROM features"))
    project.rows("ATTACH ? AS newer", str(newer.path.resolve()))
    with project.transaction():
        if project.settings.drafts + 1 != settings.drafts:
            raise SememeError(f"Another draft has changed {project.path} meanwhile. Run the command again.")
        project.describe(settings, features, descriptions)
        copy_drafts(project, "newer")
        if senses:
            project.rows("DELETE FROM main.dictionary")
            project.rows("INSERT INTO main.dictionary SELECT * FROM newer.dictionary")
            _import_domains(project, senses, gone)
    project.rows("DETACH newer")


def _import_domains(project: Project, senses: Mapping[int, Candidate], gone: Sequence[int]) -> None:
    """Notes in the log what has changed in the dictionary: a sense's domains, or whether it is there at all."""
    log_ = history(project)
    found = outcomes(log_)
    latest = {decision.word: decision for decision in log_}
    deleted = {word for word, last in latest.items() if last.action == Action.REMOVE and not last.reviewer}
    for word in set(gone) - deleted:
        record(project, Choice(word, 0, Action.REMOVE))
    for word, candidate in senses.items():
        if word in deleted:  # It is back, and so are its decisions.
            withdraw_removal(project, word)
        given = found[word].given
        if (given.features if given else ()) != candidate.given:
            record(project, Choice(word, 0, Action.IMPORT, [Meaning((id_,)) for id_ in candidate.given]))


def is_taken(path: Path) -> bool:
    """Whether there is a file to add to. An empty one, as `mktemp` leaves it, counts as none."""
    return path.exists() and not (path.is_file() and path.stat().st_size == 0)
