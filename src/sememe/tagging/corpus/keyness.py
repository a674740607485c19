"""Keys: the features or words that one body of text uses more, or less, than another."""

from dataclasses import dataclass
from pathlib import Path

from sememe.errors import SememeError
from sememe.tagging.corpus.frequencies import Frequency, frequency_list
from sememe.tagging.corpus.statistics import log_likelihood, log_ratio, p_value
from sememe.tagging.corpus.store import Corpus, Where, describe

_UNUSED = Frequency("", "", 0, 0.0, 0, 0.0, None, [])


@dataclass(slots=True)
class Key:
    """A feature, a tag, a lemma or a word, with its uses in the target and in the reference."""

    id: str
    label: str
    count: int
    reference_count: int
    per_million: float
    reference_per_million: float
    log_likelihood: float
    p_value: float
    log_ratio: float  # Positive where the target uses it more.
    examples: list[str]  # The commonest lemmas behind it, on the side that uses it more.
    documents: int  # The number that use it.
    reference_documents: int

    @property
    def key(self) -> str:
        """Its id, under the name that frequencies and collocates have for theirs."""
        return self.id


def keyness(
    ours: Corpus,
    reference: Corpus | None = None,
    by: str = "feature",
    *,
    group: Where | None = None,
    against: Where | None = None,
    content: bool = True,
) -> list[Key]:
    """Compares two indexes, or two groups of one's documents. `sememe.keyness` describes the arguments."""
    check_sides(reference, group)
    theirs = reference or ours
    is_semantic = by in ("feature", "tag")
    if is_semantic and ours.lexicon != theirs.lexicon and ours.features != theirs.features:
        raise SememeError(
            f"{ours.path} is tagged with {ours.lexicon}, and {theirs.path} with {theirs.lexicon}. "
            "Index both with the same --lexicon."
        )
    chosen = ours.condition(group)
    others = f"NOT ({chosen})" if reference is None and not against else theirs.condition(against)
    lists = frequency_list(ours, by, chosen, content), frequency_list(theirs, by, others, content)
    for name, side in zip(("target", "reference"), lists, strict=True):
        if not side.words:
            remedy = "Choose other documents" + ", or count function words too with --all-words" * content
            raise SememeError(f"The {name} has no {'content ' * content}words. {remedy}.")
    # The two sides may each have another spelling of a word as their commonest.
    fold = str if is_semantic else ours.language.fold
    first, second = ({fold(row.key): row for row in side.rows} for side in lists)
    keys = []
    for id_, row in (second | first).items():
        a, b = first.get(id_, _UNUSED), second.get(id_, _UNUSED)
        table = a.count, b.count, lists[0].words, lists[1].words
        strength, examples = log_likelihood(*table), (a if a.per_million >= b.per_million else b).examples
        scores = a.per_million, b.per_million, strength, p_value(strength), log_ratio(*table)
        keys.append(Key(row.key, row.label, a.count, b.count, *scores, examples, a.documents, b.documents))
    return sorted(keys, key=lambda key: (-key.log_likelihood, key.id))


def check_sides(reference: object, group: Where | None) -> None:
    """Refuse a comparison that has only one side. Call it before any text is tagged."""
    if reference is None and not group:
        raise SememeError("Keyness compares two things. Give a second corpus, or --group COLUMN=VALUE.")


def side_names(target: Path, reference: Path | None, group: Where | None, against: Where | None) -> tuple[str, str]:
    """What to call the target and the reference in a table or a chart."""
    return describe(group) or target.name, describe(against) or (reference.name if reference else "the rest")
