"""A project's entries as a lexicon. Only the project file is needed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sememe.errors import SememeError
from sememe.lexicon.lexicon import Lexicon, Meaning, Sense, build_lexicon
from sememe.lexicon.wildcards import split_wildcard
from sememe.lexicon.writers import UNREVIEWED, Provenance, lexicon_format, write_lexicon
from sememe.parallel import batches
from sememe.progress import progress
from sememe.review.decisions import history, standing
from sememe.review.drafts import read_drafts, read_terms
from sememe.review.learning import Learner
from sememe.review.project import Project
from sememe.review.proposals import propose
from sememe.review.queues import state_counts
from sememe.review.records import Decision, State
from sememe.term import Term

NOTHING_FITS, LEFT_OUT = "with no features", "not yet reviewed"
BATCH = 256


class _Entry(NamedTuple):
    word: int
    term: Term
    status: str
    senses: dict[Meaning, Provenance]


def export(project: Project, path: Path, format_: str | None = None, accept_above: float | None = None) -> Counter[str]:
    """Writes the lexicon, and counts its words by status."""
    format_ = lexicon_format(path, format_, project.settings.usas)
    lexicon, origins, counts = as_lexicon(project, accept_above)
    if not lexicon.senses:
        wider = "add --accept-above" if accept_above is None else "lower --accept-above"
        raise SememeError(f"{project.path} has no entries to export. Review some with `sememe serve`, or {wider}.")
    write_lexicon(lexicon, path, format_, origins)
    return counts


def as_lexicon(
    project: Project, accept_above: float | None = None
) -> tuple[Lexicon, dict[Sense, Provenance], Counter[str]]:
    """The reviewed entries, and with `accept_above` the proposed features that have at least that confidence."""
    settings = project.settings
    if accept_above is not None and not 0 <= accept_above <= 1:
        raise SememeError(f"--accept-above {accept_above} is not a confidence. Give a number from 0 to 1.")
    if accept_above and not settings.calibrated:
        raise SememeError(
            f"{project.path} was drafted by a method that gives no confidence, so --accept-above {accept_above} "
            "means nothing. Use 0 for every word, or draft again with --method blend."
        )
    origins: dict[Sense, Provenance] = {}
    decided = standing(history(project))
    entries = [
        *_reviewed(project, decided),
        *(() if accept_above is None else _suggested(project, decided, accept_above)),
    ]
    counts = Counter(entry.status for entry in entries)
    counts += Counter({LEFT_OUT: sum(state_counts(project).values()) - len(entries)})
    for _, term, _, senses in sorted(entries):
        word, prefix = split_wildcard(term.word)
        for meaning, origin in senses.items():
            tag = meaning.tag or "/".join(meaning.features) if settings.usas else None
            sense = Sense(word, meaning.features, term.lang, term.pos, tag, prefix)
            if sense not in origins or origins[sense].status == UNREVIEWED:  # Two glosses may end in one sense.
                origins[sense] = origin._replace(gloss=term.gloss)
    lexicon = build_lexicon(project.path.stem, origins, dict(project.features.values()))
    return replace(lexicon, licence=settings.licence, credit=settings.credit), origins, counts


def _reviewed(project: Project, entries: dict[int, Decision]) -> Iterator[_Entry]:
    disputed = {word for (word,) in project.rows("SELECT id FROM words WHERE state = ?", State.DISPUTED.value)}
    for word, term in read_terms(project, list(entries)).items():
        decision, status = entries[word], (State.DISPUTED if word in disputed else State.REVIEWED).value
        origin = Provenance(status, None, decision.reviewer, decision.time)
        yield _Entry(word, term, status if decision.senses else NOTHING_FITS, dict.fromkeys(decision.senses, origin))


def _suggested(project: Project, entries: dict[int, Decision], floor: float) -> Iterator[_Entry]:
    learner, bundles = Learner(project), project.settings.bundles
    drafts = progress("Exporting", read_drafts(project), total=sum(state_counts(project).values()))
    for batch in batches((draft for draft in drafts if draft.id not in entries), BATCH):
        for draft, (prediction, _) in zip(batch, learner.revise_drafts(batch), strict=True):
            chances = {f.id: f.confidence for f in prediction.features if f.confidence is not None}
            senses = {
                meaning: Provenance(
                    UNREVIEWED, min((chances[f] for f in meaning.features if f in chances), default=None)
                )
                for meaning in propose(prediction, bundles, floor)
            }
            status = UNREVIEWED if senses else LEFT_OUT if prediction.features else NOTHING_FITS
            yield _Entry(draft.id, draft.candidate.term, status, senses)
