"""What a word's decisions come to: its entry and its state."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from sememe.lexicon.lexicon import Meaning
from sememe.review.records import Action, Decision, State


@dataclass
class Outcome:
    """Where a word stands after its decisions, taken oldest first."""

    entry: Decision | None = None  # The latest decision that made it, with all the senses that the word now has.
    given: Decision | None = None  # The dictionary's own domains, which no reviewer takes away.
    rejected: set[str] = field(default_factory=set)  # Features for which it was unticked in a list.
    is_partial: bool = False  # Whether it has been judged only for single features.
    idle: State = State.OPEN  # Its state while it has no entry.
    # What each reviewer holds, since the last decision that was made with the others' in view.
    views: dict[str, tuple[Meaning, ...]] = field(default_factory=dict)

    @property
    def features(self) -> tuple[str, ...]:
        return self.entry.features if self.entry else ()

    @property
    def state(self) -> State:
        if self.entry is None:
            return self.idle
        if len({tuple(map(_compared, self._with_given(senses))) for senses in self.views.values()}) > 1:
            return State.DISPUTED
        return State.CLASSIFIED if self.entry.action == Action.IMPORT else State.REVIEWED

    def take(self, decision: Decision) -> None:
        match decision.action:
            case Action.ACCEPT:
                self._enter(decision, decision.senses, self.views)
            case Action.SETTLE:
                self._enter(decision, decision.senses, {})
            case Action.ADD:
                earlier = self.entry.senses if self.entry else ()
                kept = [sense for sense in earlier if not set(sense.features).issubset(decision.features)]
                self._enter(decision, (*kept, *decision.senses), {}, partial=self.is_partial or not self.entry)
            case Action.REJECT:
                self.rejected.update(decision.features)
            case Action.SKIP:
                self.idle = State.SKIPPED
            case Action.REOPEN:
                self._clear(self.given, State.OPEN)
            case Action.REMOVE:
                self._clear(None, State.REMOVED)
            case Action.IMPORT:
                self._import(decision)

    def _enter(
        self,
        decision: Decision,
        senses: tuple[Meaning, ...],
        others: dict[str, tuple[Meaning, ...]],
        partial: bool = False,
    ) -> None:
        self.entry = replace(decision, senses=self._with_given(senses))
        self.views, self.is_partial = others | {decision.reviewer: senses}, partial

    def _clear(self, entry: Decision | None, idle: State) -> None:
        self.entry, self.idle, self.views, self.rejected, self.is_partial = entry, idle, {}, set(), False

    def _import(self, decision: Decision) -> None:
        """A domain that has reached the dictionary belongs to it from then on, and goes if it is deleted there."""
        entry, theirs = self.entry, {*decision.senses, *(self.given.senses if self.given else ())}
        self.given = decision if decision.senses else None
        if entry and (ours := tuple(sense for sense in entry.senses if sense not in theirs)):
            self.entry = replace(entry, senses=self._with_given(ours))
        else:
            self._clear(self.given, State.OPEN)

    def _with_given(self, senses: tuple[Meaning, ...]) -> tuple[Meaning, ...]:
        return tuple(dict.fromkeys((*self.given.senses, *senses))) if self.given else senses


def outcomes(decisions: Iterable[Decision]) -> defaultdict[int, Outcome]:
    """By the word's id."""
    found: defaultdict[int, Outcome] = defaultdict(Outcome)
    for decision in decisions:
        found[decision.word].take(decision)
    return found


def _compared(sense: Meaning) -> frozenset[str]:
    """Polarity tells two senses apart. The order in which a sense's features were ticked does not."""
    return frozenset(sense.tag.split("/") if sense.tag else sense.features)
