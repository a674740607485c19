"""Key features: those that one body of text uses more, or less, than another."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from math import erfc, log, log2, sqrt
from typing import NamedTuple

from sememe.errors import SememeError
from sememe.tagging.corpus.counts import uses_of_types
from sememe.tagging.corpus.store import Corpus, Where, literals
from sememe.tagging.words import label_of

UNITS = {"feature": "unnest(features)", "tag": "unnest(tags)", "lemma": "lemma", "word": "lower(word)"}
FUNCTION_WORDS = ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ", "PROPN", "NUM")
EXAMPLES = 4


class Sample(NamedTuple):
    """The documents of a corpus that fit `where`, or else those that don't."""

    corpus: Corpus
    where: Where | None = None
    is_rest: bool = False


@dataclass(slots=True)
class Key:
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

    @property
    def title(self) -> str:
        return self.label if self.label in self.id else f"{self.id} {self.label}"


class _Tally(NamedTuple):
    words: int
    counts: Counter[str]
    lemmas: dict[str, Counter[str]]


def log_likelihood(a: int, b: int, size_a: int, size_b: int) -> float:
    """Rayson and Garside's G² = 2 Σ O ln(O / E), over the two corpora."""
    rate = (a + b) / (size_a + size_b)
    return max(0.0, 2 * sum(count * log(count / (rate * size)) for count, size in ((a, size_a), (b, size_b)) if count))


def log_ratio(a: int, b: int, size_a: int, size_b: int) -> float:
    """Hardie's log₂ of the ratio of the relative frequencies, where a count of zero is taken as a half."""
    return log2(((a or 0.5) / size_a) / ((b or 0.5) / size_b))


def keyness(target: Sample, reference: Sample, unit: str = "feature", content_only: bool = False) -> list[Key]:
    """By falling log-likelihood. `content_only` leaves function words, names and numbers out of counts and sizes."""
    if unit not in UNITS:
        raise SememeError(f"Keyness can't be of {unit!r}. Choose one of {', '.join(UNITS)}.")
    ours, theirs = target.corpus, reference.corpus
    is_semantic = unit in ("feature", "tag")
    if is_semantic and ours.lexicon != theirs.lexicon and ours.features != theirs.features:
        raise SememeError(
            f"{ours.path} is tagged with {ours.lexicon}, and {theirs.path} with {theirs.lexicon}. "
            "Index both with the same --lexicon."
        )
    labels = {**theirs.inventory.features, **ours.inventory.features}
    first, second = _tally(target, unit, content_only), _tally(reference, unit, content_only)
    keys = []
    for id_ in first.counts.keys() | second.counts.keys():
        table = first.counts[id_], second.counts[id_], first.words, second.words
        strength, ratio = log_likelihood(*table), log_ratio(*table)
        rates = 1e6 * table[0] / table[2], 1e6 * table[1] / table[3]
        lemmas = (first if rates[0] >= rates[1] else second).lemmas.get(id_, Counter())
        examples = sorted(lemmas, key=lambda lemma: (-lemmas[lemma], lemma))[:EXAMPLES]
        label = label_of(id_, labels) if is_semantic else id_
        keys.append(Key(id_, label, *table[:2], *rates, strength, erfc(sqrt(strength / 2)), ratio, examples))
    return sorted(keys, key=lambda key: (-key.log_likelihood, key.id))


def _tally(sample: Sample, unit: str, content_only: bool) -> _Tally:
    corpus = sample.corpus
    condition = f"{'NOT' * sample.is_rest} ({corpus.condition(sample.where or {})})"
    classes = literals(FUNCTION_WORDS if content_only else ())
    is_semantic = unit in ("feature", "tag")
    words, counts, lemmas = 0, Counter[str](), defaultdict[str, Counter[str]](Counter)
    with corpus.connect() as database:
        for part in corpus.parts:
            database.execute(f"""
                CREATE OR REPLACE TABLE uses AS FROM {uses_of_types(corpus, part)}
                SEMI JOIN (FROM {corpus.table("documents", part)} WHERE {condition}) USING (document)
                WHERE NOT list_contains({classes}, coalesce(pos, ''))
            """)
            words += database.execute("SELECT coalesce(sum(words), 0) FROM uses").fetchall()[0][0]
            name = "CASE WHEN source = 'template' THEN '' ELSE lemma END" if is_semantic else "''"
            for id_, lemma, count in database.execute(f"""
                SELECT id, name, sum(n) AS count
                FROM (SELECT {UNITS[unit]} AS id, {name} AS name, {"uses" if is_semantic else "words"} AS n FROM uses)
                GROUP BY ALL HAVING count > 0
            """).fetchall():
                counts[id_] += count
                if lemma:
                    lemmas[id_][lemma] += count
        if not words:
            raise SememeError(_why_empty(sample))
    return _Tally(words, counts, lemmas)


def _why_empty(sample: Sample) -> str:
    corpus = sample.corpus
    if not sample.where:
        return "One of the corpora has no words. Give texts to compare."
    column = next(iter(sample.where))
    with corpus.connect() as database:
        query = f"SELECT DISTINCT {corpus.column(column)} FROM {corpus.table('documents')} ORDER BY 1 LIMIT 10"
        values = ", ".join(repr(value) for (value,) in database.execute(query).fetchall())
    group = " and ".join(f"{name}={'|'.join(wanted)}" for name, wanted in sample.where.items())
    return f"No words are {'outside' if sample.is_rest else 'in'} the group {group}. Values of {column}: {values}."
