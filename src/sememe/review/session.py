"""A project as reviewers work on it: one word at a time, with its suggestions brought up to date."""

from collections.abc import Sequence
from dataclasses import dataclass

from sememe.lexicon.lexicon import Meaning
from sememe.prediction.results import Evidence, ScoredFeature
from sememe.review import decisions
from sememe.review.drafts import read_drafts_of
from sememe.review.learning import Learner
from sememe.review.project import Project
from sememe.review.proposals import propose
from sememe.review.queues import Queue, next_word, state_counts
from sememe.review.records import Action, Decision, Example, State
from sememe.term import normalise

SHOWN = 9  # One for each digit key.


@dataclass(frozen=True)
class Card:
    id: int
    revision: int  # To be sent back with the decision.
    word: str
    lang: str | None
    pos: str | None
    gloss: str | None
    frequency: float
    examples: tuple[Example, ...]
    suggestions: tuple[ScoredFeature, ...]
    proposal: list[Meaning]
    reason: str | None  # Why nothing is proposed.
    evidence: tuple[Evidence, ...]  # From the source lexicon.
    reviewed_evidence: list[Evidence]  # From this project's entries.
    decisions: list[Decision]  # Empty for a second opinion, which is given blind.


@dataclass(frozen=True)
class Turn:
    card: Card | None  # None when the queue is empty.
    progress: dict[State, int]
    undoable: int | None  # The reviewer's latest decision.
    undone: Decision | None = None


class ReviewSession:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.learner = Learner(project)
        self.learner.catch_up()
        self._open: dict[str, int] = {}  # The word that each reviewer has in view.

    def next(self, reviewer: str, queue: Queue = Queue.FREQUENCY) -> Turn:
        reviewer = normalise(reviewer)
        taken = [word for other, word in self._open.items() if other != reviewer]
        return self.show(next_word(self.project, reviewer, queue, taken), reviewer, queue)

    def show(self, word: int | None, reviewer: str, queue: Queue, undone: Decision | None = None) -> Turn:
        card = None if word is None else self._card(word, blind=queue == Queue.SECOND_OPINION)
        self._open[normalise(reviewer)] = word or 0
        return Turn(card, state_counts(self.project), decisions.last_decision(self.project, reviewer), undone)

    def decide(
        self,
        word: int,
        revision: int,
        reviewer: str,
        action: Action,
        senses: Sequence[Meaning] = (),
        proposed: Sequence[str] = (),
        queue: Queue = Queue.FREQUENCY,
    ) -> Turn:
        decisions.decide(self.project, word, revision, reviewer, action, senses, proposed)
        return self.next(reviewer, queue)

    def undo(self, decision: int, reviewer: str, queue: Queue = Queue.FREQUENCY) -> Turn:
        undone = decisions.undo(self.project, decision, reviewer)
        return self.show(undone.word, reviewer, queue, undone)

    def _card(self, word: int, blind: bool) -> Card:
        revision = decisions.word_revision(self.project, word)  # First, so that the card is never older than it.
        (draft,) = read_drafts_of(self.project, [word])
        ((prediction, reviewed),) = self.learner.revise_drafts([draft])
        candidate = draft.candidate
        return Card(
            word,
            revision,
            *candidate.term,
            frequency=candidate.frequency,
            examples=candidate.examples,
            suggestions=prediction.features[:SHOWN],
            proposal=propose(prediction, self.project.settings.bundles),
            reason=prediction.reason,
            evidence=prediction.evidence,
            reviewed_evidence=reviewed,
            decisions=[] if blind else decisions.opinions(decisions.history(self.project, [word])),
        )
