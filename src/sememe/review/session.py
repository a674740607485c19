"""A project as reviewers work on it: a word or a feature at a time, with suggestions that are kept up to date."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sememe.lexicon.lexicon import Meaning
from sememe.prediction.results import Evidence, ScoredFeature
from sememe.review import decisions
from sememe.review.decisions import Choice
from sememe.review.drafts import open_for, read_drafts_of
from sememe.review.learning import Learner
from sememe.review.outcomes import outcomes
from sememe.review.project import Project
from sememe.review.proposals import meaning_of, propose
from sememe.review.queues import Queue, next_word, state_counts
from sememe.review.records import Action, Decision, Example, ProjectWord, State
from sememe.tuning import TUNING

SHOWN = 30  # The page shows nine, one for each digit key, and the others when it is asked.
LISTED = 25  # Words in a feature's list.
_ENTRIES = (Action.ACCEPT, Action.SETTLE, Action.ADD)


@dataclass(frozen=True)
class Card(ProjectWord):
    """A word with all that is needed to decide it."""

    definition: str
    columns: Mapping[str, str]  # What else its dictionary or spreadsheet says of it.
    frequency: float
    examples: tuple[Example, ...]
    suggestions: tuple[ScoredFeature, ...]
    proposal: list[Meaning]
    reason: str | None  # Why nothing is proposed.
    evidence: tuple[Evidence, ...]  # From the source lexicon and the dictionaries.
    reviewed_evidence: list[Evidence]  # From this project's entries.
    given: tuple[str, ...]  # The domains that the user's dictionary has for it, which stay.
    entry: tuple[Meaning, ...] | None  # What the word has now. For a second opinion, only if it is the reviewer's own.
    decisions: list[Decision]  # Each reviewer's latest. A second opinion is given blind, so it shows no one else's.


@dataclass(frozen=True)
class Turn:
    card: Card | None  # None when the queue is empty.
    progress: dict[State, int]
    reviewer: str  # As the project spells the name.
    undoable: int | None  # The reviewer's latest decision.
    undone: Decision | None = None
    undone_words: int = 0  # How many words the undone step had.


@dataclass(frozen=True)
class SuggestedWord(ProjectWord):
    """A word in a feature's list."""

    definition: str
    suggestion: ScoredFeature
    proposed: bool  # Whether it comes ticked.
    sense: Meaning  # What accepting it adds to its entry.
    features: tuple[str, ...]  # Those that it has already.


@dataclass(frozen=True)
class FeatureList:
    description: str
    words: list[SuggestedWord]  # The likeliest first.
    more: bool  # Whether others follow once these are decided.
    undoable: int | None


class ReviewSession:
    """Serves the reviewers of one project, and learns from their decisions."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.learner = Learner(project)
        self.learner.catch_up()
        self._open: dict[str, int] = {}  # The word that each reviewer has in view.

    def next(self, reviewer: str, queue: Queue = Queue.FREQUENCY) -> Turn:
        """The next word of a queue."""
        reviewer = decisions.reviewer_name(self.project, reviewer)
        taken = [word for other, word in self._open.items() if other != reviewer.casefold()]
        return self.show(next_word(self.project, reviewer, queue, taken), reviewer, queue)

    def show(self, word: int | None, reviewer: str, queue: Queue, undone: Sequence[Decision] = ()) -> Turn:
        """A word by its id, whether or not it is decided."""
        project, reviewer = self.project, decisions.reviewer_name(self.project, reviewer)
        card = None if word is None else self._card(word, reviewer, queue)
        self._open[reviewer.casefold()] = word or 0
        undoable = decisions.last_decision(project, reviewer)
        return Turn(card, state_counts(project), reviewer, undoable, next(iter(undone), None), len(undone))

    def decide(self, choices: Sequence[Choice], reviewer: str, queue: Queue = Queue.FREQUENCY, tab: str = "") -> Turn:
        """Records one step, about one word or several, and gives the next word."""
        decisions.decide(self.project, reviewer, choices, tab)
        return self.next(reviewer, queue)

    def undo(self, decision: int, reviewer: str, queue: Queue = Queue.FREQUENCY) -> Turn:
        """Withdraws a step, and gives its first word."""
        undone = decisions.undo(self.project, decision, reviewer)
        return self.show(undone[0].word, reviewer, queue, undone)

    def suggested_words(self, feature: str, reviewer: str) -> FeatureList:
        """The words for which a feature is suggested, of those that nobody has judged for it."""
        project, bundles = self.project, self.project.settings.bundles
        decisions.check_features([feature], project)
        revisions = open_for(project, feature)
        drafts = read_drafts_of(project, self.learner.shortlist(feature, list(revisions)))
        found, words = decisions.outcomes_of(project, [draft.id for draft in drafts]), []
        for draft, (prediction, _) in zip(drafts, self.learner.revise_drafts(drafts), strict=True):
            scored = next((own for own in prediction.features[:SHOWN] if own.id == feature), None)
            proposed = any(feature in sense.features for sense in propose(prediction, bundles))
            if scored and (proposed or (scored.confidence or 0) >= TUNING.senses.unlikely):
                entry, sense = found[draft.id].entry, meaning_of(feature, prediction)
                if bundles and entry and entry.senses:
                    sense = Meaning((*entry.senses[-1].features, feature))
                about = draft.id, revisions[draft.id], *draft.candidate.term, draft.candidate.definition
                words.append(SuggestedWord(*about, scored, proposed, sense, found[draft.id].features))
        words.sort(key=lambda word: (not word.proposed, -(word.suggestion.confidence or word.suggestion.score)))
        undoable = decisions.last_decision(project, decisions.reviewer_name(project, reviewer))
        description = project.value("SELECT description FROM features WHERE id = ?", feature)
        return FeatureList(description, words[:LISTED], len(words) > LISTED, undoable)

    def _card(self, word: int, reviewer: str, queue: Queue) -> Card:
        revision = decisions.word_revision(self.project, word)  # First, so that the card is never older than it.
        (draft,) = read_drafts_of(self.project, [word])
        ((prediction, reviewed),) = self.learner.revise_drafts([draft])
        history = decisions.history(self.project, [word])
        entry, opinions = outcomes(history)[word].entry, _opinions(history)
        if queue == Queue.SECOND_OPINION and not self._knows_the_others(word, reviewer, opinions):
            opinions = [own for own in opinions if own.reviewer == reviewer]
            entry = opinions[0] if opinions else None
        candidate = draft.candidate
        return Card(
            word,
            revision,
            *candidate.term,
            definition=candidate.definition,
            columns=candidate.columns,
            frequency=candidate.frequency,
            examples=candidate.examples,
            suggestions=prediction.features[:SHOWN],
            proposal=propose(prediction, self.project.settings.bundles),
            reason=prediction.reason,
            evidence=prediction.evidence,
            reviewed_evidence=reviewed,
            given=candidate.given,
            entry=entry.senses if entry else None,
            decisions=opinions,
        )

    def _knows_the_others(self, word: int, reviewer: str, opinions: list[Decision]) -> bool:
        """Whether the reviewer has settled the word, or gave an opinion on it that someone has since settled."""
        own = next((opinion.id for opinion in opinions if opinion.reviewer == reviewer), None)
        is_overruled = own and any(other.action == Action.SETTLE and other.id > own for other in opinions)
        return bool(is_overruled) or decisions.has_settled(self.project, word, reviewer)


def _opinions(history: Sequence[Decision]) -> list[Decision]:
    """Each reviewer's latest entry for a word, since it was last reopened."""
    latest: dict[str, Decision] = {}
    for index, decision in enumerate(history):
        if decision.action in (Action.REOPEN, Action.REMOVE):
            latest.clear()
        elif decision.action in _ENTRIES:
            latest[decision.reviewer] = outcomes(history[: index + 1])[decision.word].entry or decision
    return list(latest.values())
