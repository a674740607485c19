"""The Thing Recognizer's Table 4, from reviewers' decisions: keeping a ticked feature is a verdict of `right`."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from sememe.evaluation.judging import ALL, Item, accuracy, cohen_kappa
from sememe.review.decisions import history
from sememe.review.project import Project
from sememe.review.records import Action, Decision


@dataclass(frozen=True)
class DomainFigures:
    domain: str
    acc: float
    domain_acc: float
    features: int
    bad: int


@dataclass(frozen=True)
class PairFigures:
    reviewers: tuple[str, str]
    verdicts: int  # Those that both gave.
    agreed: float
    kappa: float | None


@dataclass(frozen=True)
class Figures:
    words: dict[str, int]  # How many each reviewer has decided.
    domains: list[DomainFigures]
    pairs: list[PairFigures]


def figures(project: Project) -> Figures:
    """Accuracy by domain, and agreement by pair of reviewers."""
    domains = dict(project.rows("SELECT id, domain FROM words WHERE revision > 0 AND state != 'removed'"))
    words: Counter[str] = Counter()
    judges: dict[str, dict[Item, bool]] = {}
    for (reviewer, word), verdicts in _verdicts(d for d in history(project) if d.word in domains).items():
        words[reviewer] += 1
        items = {Item("", domains[word], str(word), feature): kept for feature, kept in verdicts.items()}
        judges.setdefault(reviewer, {}).update(items)
    table = [DomainFigures(domain, *row) for (_, domain), row in accuracy(list(judges.values())).items()]
    pairs = []
    for (first, own), (second, other) in combinations(sorted(judges.items()), 2):
        if shared := own.keys() & other.keys():
            agreed = sum(own[item] == other[item] for item in shared) / len(shared)
            pairs.append(PairFigures((first, second), len(shared), agreed, cohen_kappa(own, other)))
    return Figures(dict(words), [row for row in table if row.domain != ALL or len(table) > 2], pairs)


def _verdicts(decisions: Iterable[Decision]) -> dict[tuple[str, int], dict[str, bool]]:
    """For each reviewer and word, whether the features that first came ticked are kept now.

    What comes ticked later has learned from the decisions, and is not judged again. A decision that settles a dispute
    was made with the others in view, so it is no independent verdict.
    """
    verdicts: dict[tuple[str, int], dict[str, bool]] = {}
    for decision in decisions:
        key = decision.reviewer, decision.word
        if decision.action == Action.ACCEPT:
            verdicts[key] = {id_: id_ in decision.features for id_ in verdicts.get(key, decision.proposed)}
        elif decision.action in (Action.ADD, Action.REJECT):
            verdicts.setdefault(key, {}).update(dict.fromkeys(decision.proposed, decision.action == Action.ADD))
    return verdicts
