"""The Thing Recognizer's Table 4, from reviewers' decisions: keeping a ticked feature is a verdict of `right`."""

from dataclasses import dataclass
from itertools import combinations

from sememe.evaluation.judging import ALL, Item, accuracy, cohen_kappa
from sememe.review.decisions import history, opinions
from sememe.review.project import Project
from sememe.review.records import Action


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
    """A decision that settles a dispute was made with the others in view, so it is no independent verdict."""
    domains = dict(project.rows("SELECT id, domain FROM words WHERE revision > 0"))
    words: dict[str, int] = {}
    judges: dict[str, dict[Item, bool]] = {}
    for decision in opinions(d for d in history(project) if d.action == Action.ACCEPT and d.word in domains):
        words[decision.reviewer] = words.get(decision.reviewer, 0) + 1
        judges.setdefault(decision.reviewer, {}).update(
            (Item("", domains[decision.word], str(decision.word), feature), feature in decision.features)
            for feature in decision.proposed
        )
    table = [DomainFigures(domain, *row) for (_, domain), row in accuracy(list(judges.values())).items()]
    pairs = []
    for (first, own), (second, other) in combinations(sorted(judges.items()), 2):
        if shared := own.keys() & other.keys():
            agreed = sum(own[item] == other[item] for item in shared) / len(shared)
            pairs.append(PairFigures((first, second), len(shared), agreed, cohen_kappa(own, other)))
    return Figures(words, [row for row in table if row.domain != ALL or len(table) > 2], pairs)
