"""A project's entries as a lexicon. Only the project file is needed."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from sememe.errors import SememeError
from sememe.lexicon.model import Lexicon, Sense, build_lexicon
from sememe.lexicon.wildcards import split_wildcard
from sememe.lexicon.writers import UNREVIEWED, Origin, lexicon_format, write_lexicon
from sememe.progress import progress
from sememe.review.decisions import history, standing
from sememe.review.desk import Desk
from sememe.review.drafts import read_drafts
from sememe.review.project import Project
from sememe.review.proposals import propose
from sememe.review.queues import state_counts
from sememe.review.records import Draft, Meaning, State
from sememe.storage import cache_folder

NOTHING_FITS, LEFT_OUT = "with no features", "not yet reviewed"


def export(project: Project, path: Path, format_: str | None = None, accept_above: float | None = None) -> Counter[str]:
    """Writes the lexicon, and counts its words by status."""
    format_ = lexicon_format(path, format_, project.settings.usas)
    lexicon, origins, counts = as_lexicon(project, accept_above)
    write_lexicon(lexicon, path, format_, origins)
    return counts


def as_lexicon(
    project: Project, accept_above: float | None = None
) -> tuple[Lexicon, dict[Sense, Origin], Counter[str]]:
    """The reviewed entries, and with `accept_above` the proposed features that have at least that confidence."""
    settings = project.settings
    if accept_above is not None and not 0 <= accept_above <= 1:
        raise SememeError(f"--accept-above {accept_above} is not a confidence. Give a number from 0 to 1.")
    if accept_above and not settings.calibrated:
        raise SememeError(
            f"{project.path} was drafted by a method that gives no confidence, so --accept-above {accept_above} "
            "means nothing. Use 0 for every word, or draft again with --method blend."
        )
    origins: dict[Sense, Origin] = {}
    counts: Counter[str] = Counter()
    for draft, status, meanings in _entries(project, accept_above):
        counts[status] += 1
        term = draft.candidate.term
        word, prefix = split_wildcard(term.word)
        for meaning, origin in meanings:
            tag = meaning.tag or "/".join(meaning.features) if settings.usas else None
            sense = Sense(word, meaning.features, term.lang, term.pos, tag, prefix)
            if sense not in origins or origins[sense].status == UNREVIEWED:  # Two glosses may end in one sense.
                origins[sense] = origin._replace(gloss=term.gloss)
    if not origins:
        wider = "add --accept-above" if accept_above is None else "lower --accept-above"
        raise SememeError(f"{project.path} has no entries to export. Review some with `sememe serve`, or {wider}.")
    lexicon = build_lexicon(project.path.stem, origins, dict(project.features.values()))
    return replace(lexicon, licence=settings.licence, credit=settings.credit), origins, counts


def _entries(project: Project, floor: float | None) -> Iterator[tuple[Draft, str, list[tuple[Meaning, Origin]]]]:
    entries = standing(history(project))
    disputed = {word for (word,) in project.rows("SELECT id FROM words WHERE state = ?", State.DISPUTED.value)}
    desk, bundles = Desk(project), project.settings.bundles
    for draft in progress("Exporting", read_drafts(project), total=sum(state_counts(project).values())):
        if decision := entries.get(draft.id):
            status = (State.DISPUTED if draft.id in disputed else State.REVIEWED).value
            origin = Origin(status, None, decision.reviewer, decision.time)
            yield draft, status if decision.senses else NOTHING_FITS, [(sense, origin) for sense in decision.senses]
        elif floor is None:
            yield draft, LEFT_OUT, []
        else:
            prediction, _ = desk.suggest(draft)
            chances = {f.id: f.confidence for f in prediction.features if f.confidence is not None}
            meanings = [
                (meaning, Origin(UNREVIEWED, min((chances[f] for f in meaning.features if f in chances), default=None)))
                for meaning in propose(prediction, bundles, floor)
            ]
            yield draft, UNREVIEWED if meanings else LEFT_OUT if prediction.features else NOTHING_FITS, meanings


def refuse_replacing(path: Path) -> None:
    """Only an export that nobody has edited is safe to replace, since it can be made again."""
    if path.exists() and path.stat().st_size and not _receipt(path).exists():
        raise SememeError(f"{path} exists, and is not an unedited export. Name another file, or add --force.")


def remember_export(path: Path) -> None:
    receipt = _receipt(path)
    receipt.parent.mkdir(parents=True, exist_ok=True)
    receipt.touch()


def _receipt(path: Path) -> Path:
    with path.open("rb") as file:
        return cache_folder() / "exports" / hashlib.file_digest(file, "sha256").hexdigest()
