"""What a review project holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from sememe.lexicon.lexicon import Meaning
from sememe.prediction.results import Prediction
from sememe.term import Term

DICTIONARY = ":dictionary"  # The source of the words that are senses of the project's field dictionary.


@dataclass(frozen=True)
class ProjectSettings:
    """All that reviewing and exporting need to know of the source lexicon, which may since have moved."""

    lexicon: str
    licence: str
    credit: str
    lang: str | None  # Of the new lexicon.
    bundles: bool  # Whether a sense is several features, as in HowNet, or usually one, as in Roget.
    usas: bool
    calibrated: bool  # Whether suggestions have a confidence.
    fingerprint: str  # The model's. Vectors from two models don't compare.
    drafts: int = 1  # How often words have been drafted into the project.
    model: dict[str, Any] = field(default_factory=dict)  # Arguments of `sememe.load`; paths start at the project.
    id: str = ""  # Tells this project from any other.


@dataclass(frozen=True)
class Example:
    before: str
    form: str
    after: str
    translation: str = ""


@dataclass(frozen=True)
class Candidate:
    """A word that is to get an entry."""

    term: Term
    domain: str = ""
    frequency: float = 0.0  # In a million words.
    examples: tuple[Example, ...] = ()
    key: str = ""  # What its file knows it by: a sense's id, or a row's GUID.
    source: str = ""  # The file that it comes from, as a path from the project.
    definition: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)  # What else the file says of it, by heading.
    given: tuple[str, ...] = ()  # The features that a field dictionary has for it already.
    gloss_lang: str = ""  # As a field dictionary names it. It is not stored.


@dataclass(frozen=True)
class ProjectWord:
    """A word of a project, as the page is told of it."""

    id: int
    revision: int  # To be sent back with a decision.
    word: str
    lang: str | None
    pos: str | None
    gloss: str | None


@dataclass(frozen=True)
class Draft:
    id: int
    candidate: Candidate
    prediction: Prediction


class Action(StrEnum):
    ACCEPT = "accept"  # With no senses, it says that no feature fits.
    SETTLE = "settle"  # Accepts with the other reviewers' decisions in view, and so ends a dispute.
    SKIP = "skip"
    ADD = "add"  # Adds to the entry, from a feature's list of words.
    REJECT = "reject"  # Says only that these features do not fit.
    REOPEN = "reopen"  # Sets the decisions so far aside, and returns the word to the queue.
    REMOVE = "remove"  # Leaves the word out of queues, figures and exports.
    IMPORT = "import"  # The domains that the user's dictionary has. It has no reviewer.


@dataclass(frozen=True)
class Decision:
    id: int
    word: int
    reviewer: str
    time: str  # ISO 8601, in UTC.
    action: Action
    senses: tuple[Meaning, ...]
    proposed: tuple[str, ...]  # The features that came ticked.

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(id_ for sense in self.senses for id_ in sense.features))


class State(StrEnum):
    OPEN = "open"
    SKIPPED = "skipped"
    REVIEWED = "reviewed"
    DISPUTED = "disputed"
    CLASSIFIED = "classified"  # In the user's dictionary, before it was drafted.
    REMOVED = "removed"


def stored_term(word: str, lang: str, pos: str, gloss: str) -> Term:
    """The term in a row of the table `words`, where an empty string stands for what is not known."""
    return Term(word, lang or None, pos or None, gloss or None)
