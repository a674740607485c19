"""A project's entries, as a lexicon or inside the user's own dictionary. Only the project file is needed."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from sememe.arguments import checked
from sememe.errors import SememeError
from sememe.files.outputs import protecting
from sememe.files.storage import atomic
from sememe.lexicon.lexicon import Lexicon, Meaning, Sense, build_lexicon
from sememe.lexicon.wildcards import split_wildcard
from sememe.lexicon.writers import UNREVIEWED, Origins, Provenance, files_of, lexicon_format, write_lexicon
from sememe.parallel import batches
from sememe.review.decisions import standing
from sememe.review.drafts import PAGE, read_candidates
from sememe.review.fieldwork.candidates import are_sil_domains
from sememe.review.fieldwork.document import SUFFIXES, DictionaryFile
from sememe.review.fieldwork.senses import Addition
from sememe.review.learning import Learner
from sememe.review.project import Project
from sememe.review.proposals import propose
from sememe.review.records import DICTIONARY, Candidate, State

NOTHING_FITS, LEFT_OUT, NOT_IN_DICTIONARY = "with no features", "not yet reviewed", "not in the dictionary"
CLASSIFIED = "classified already"
_OMITTED = (LEFT_OUT, NOTHING_FITS, State.REMOVED.value, NOT_IN_DICTIONARY)


@dataclass(frozen=True)
class ExportReport:
    """What an export wrote. Words are counted by their status."""

    files: list[Path]
    format: str
    written: dict[str, int]
    left_out: dict[str, int]
    merged: int  # Homographs that share an entry with another, in a format that can't keep them apart.
    licence: str
    credit: str


class _Entry(NamedTuple):
    word: int
    candidate: Candidate
    status: str
    senses: dict[Meaning, Provenance]


@checked
def export(
    project: str | Path,
    output: str | Path,
    format_: str | None = None,
    accept_above: float | None = None,
    force: bool = False,
) -> ExportReport:
    """Writes a review project's entries as a lexicon, or into the field dictionary that it was drafted from.

    Args:
        project: A file from `draft`.
        output: The file to write. Its ending gives the format: .tsv, .csv, .xlsx, .jsonl, .dic, .lift or .sfm.
        format_: The format, where the ending does not settle it.
        accept_above: Also write the unreviewed suggestions that have at least this confidence, marked as such.
        force: Replace the output even if it has been edited.

    Returns:
        The files written, and how many words of each status are in them or were left out.
    """
    output = Path(output).expanduser()
    with Project.open(Path(project).expanduser()) as opened, ExitStack() as guards:
        guards.enter_context(protecting([opened.path], output, editable=True, force=force))
        settings, files, merged = opened.settings, [output], 0
        if dictionary := _wanted_dictionary(opened, output, format_):
            format_ = dictionary.format
            counts = _write_dictionary(opened, dictionary, output, accept_above)
        else:
            format_ = lexicon_format(output, format_, settings.usas)
            entries = _entries(opened, accept_above)
            lexicon, origins, counts = *as_lexicon(opened, entries), _counts(opened, entries)
            if not lexicon.senses:
                wider = "add --accept-above" if accept_above is None else "lower --accept-above"
                raise SememeError(f"{project} has no entries to export. Review some with `sememe serve`, or {wider}.")
            files, merged = files_of(lexicon, output, format_), _merged(entries, format_)
            for file in files[1:]:
                guards.enter_context(protecting([opened.path], file, editable=True, force=force))
            write_lexicon(lexicon, output, format_, origins)
    left_out = {status: counts.pop(status) for status in _OMITTED if status in counts}
    return ExportReport(files, format_, dict(counts), left_out, merged, settings.licence, settings.credit)


def as_lexicon(project: Project, entries: Iterable[_Entry] | None = None) -> tuple[Lexicon, Origins]:
    """Some entries as a lexicon, with where each sense comes from. By default they are the reviewed ones."""
    settings, origins = project.settings, []
    for _, candidate, _, senses in _entries(project, None) if entries is None else entries:
        term = candidate.term
        word, prefix = split_wildcard(term.word)
        columns = ({"definition": candidate.definition} if candidate.definition else {}) | dict(candidate.columns)
        for meaning, origin in senses.items():
            tag = meaning.tag or "/".join(meaning.features) if settings.usas else None
            sense = Sense(word, meaning.features, term.lang, term.pos, tag, prefix)
            origins.append((sense, origin._replace(gloss=term.gloss, columns=columns)))
    lexicon = build_lexicon(project.path.stem, (sense for sense, _ in origins), dict(project.features.values()))
    return replace(lexicon, licence=settings.licence, credit=settings.credit), origins


def _wanted_dictionary(project: Project, output: Path, format_: str | None) -> DictionaryFile | None:
    """The project's field dictionary, if that is what is to be written."""
    wanted = format_ or next((name for name, endings in SUFFIXES.items() if output.suffix.lower() in endings), None)
    if wanted not in SUFFIXES and output.suffix.lower() != ".zip":
        return None
    dictionary = DictionaryFile.stored_in(project)
    if dictionary is None:
        raise SememeError(
            f"{project.path} was not drafted from a LIFT or Toolbox file, so there is none to write to {output}. "
            "End the name in .xlsx, .csv or .tsv."
        )
    if dictionary.format != wanted:
        raise SememeError(f"{project.path} was drafted from {dictionary.name}. End {output} in .{dictionary.format}.")
    return dictionary


def _write_dictionary(project: Project, file: DictionaryFile, output: Path, accept_above: float | None) -> Counter[str]:
    """A sense keeps the domains that it had. Suggestions go only to senses that have none, marked or not."""
    entries = _entries(project, accept_above)
    senses = {sense.key: sense for sense in file.dictionary.senses}
    features, additions = project.features, {}
    for index, (_, candidate, status, found) in enumerate(entries):
        if candidate.source != DICTIONARY or candidate.key not in senses:
            entries[index] = entries[index]._replace(status=NOT_IN_DICTIONARY)
        elif status not in (LEFT_OUT, CLASSIFIED) and not (status == UNREVIEWED and senses[candidate.key].unreviewed):
            chances = {id_: origin.confidence for meaning, origin in found.items() for id_ in meaning.features}
            new = [features[id_] for id_ in chances if id_ not in candidate.given]
            additions[candidate.key] = Addition(new, chances if status == UNREVIEWED else None)
    with atomic(output) as draft:
        draft.write_bytes(file.with_additions(additions, are_sil_domains(features)))
    return _counts(project, entries)


def _entries(project: Project, accept_above: float | None) -> list[_Entry]:
    if accept_above is not None and not 0 <= accept_above <= 1:
        raise SememeError(f"--accept-above {accept_above} is not a confidence. Give a number from 0 to 1.")
    if accept_above and not project.settings.calibrated:
        raise SememeError(
            f"{project.path} was drafted by a method that gives no confidence, so --accept-above {accept_above} "
            "means nothing. Use 0 for every word, or draft again with --method blend."
        )
    suggested = () if accept_above is None else _suggested(project, accept_above)
    return sorted([*_decided(project), *suggested], key=lambda entry: entry.word)


def _decided(project: Project) -> Iterator[_Entry]:
    states = dict(project.rows("SELECT id, state FROM words WHERE revision > 0"))
    for words in batches(states, PAGE):
        entries = standing(project, words)
        for word, candidate in read_candidates(project, list(entries)).items():
            decision = entries[word]
            status = CLASSIFIED if states[word] == State.CLASSIFIED else states[word]
            origin = Provenance(status, None, decision.reviewer or None, decision.time if decision.reviewer else None)
            senses = dict.fromkeys(decision.senses, origin)
            yield _Entry(word, candidate, status if senses else NOTHING_FITS, senses)


def _suggested(project: Project, floor: float) -> Iterator[_Entry]:
    bundles = project.settings.bundles
    for draft, prediction in chain.from_iterable(Learner(project).undecided()):
        chances = {f.id: f.confidence for f in prediction.features if f.confidence is not None}
        senses = {
            meaning: Provenance(UNREVIEWED, min((chances[f] for f in meaning.features if f in chances), default=None))
            for meaning in propose(prediction, bundles, floor)
        }
        yield _Entry(draft.id, replace(draft.candidate, examples=()), UNREVIEWED if senses else LEFT_OUT, senses)


def _counts(project: Project, entries: list[_Entry]) -> Counter[str]:
    words, removed = project.rows("SELECT count(*), count(*) FILTER (WHERE state = 'removed') FROM words")[0]
    rest = Counter({State.REMOVED.value: removed, LEFT_OUT: words - removed - len(entries)})
    return Counter(entry.status for entry in entries) + rest


def _merged(entries: list[_Entry], format_: str) -> int:
    """PyMUSAS tells words apart by spelling and part of speech, and LIWC by spelling alone."""
    width = {"usas": 3, "dic": 1}.get(format_)
    spellings = [entry.candidate.term[:width] for entry in entries if entry.senses]
    return len(spellings) - len(set(spellings)) if width else 0
