"""Each document's counts of features."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sememe.prediction.finding import feature_ids
from sememe.tagging.corpus.counts import uses_of_types
from sememe.tagging.corpus.store import Corpus


@dataclass(slots=True)
class Score:
    id: str
    metadata: dict[str, str]
    words: int
    counts: dict[str, int]  # Of the features that occur.

    def share(self, feature: str) -> float | None:
        """None for a document of no words."""
        return self.counts.get(feature, 0) / self.words if self.words else None


def scores(corpus: Corpus) -> Iterator[Score]:
    """Of each document, in order. Memory is that of one part."""
    number, score = -1, None
    with corpus.connect() as database:
        for part in corpus.parts:
            rows = database.execute(f"""
                WITH uses AS MATERIALIZED {uses_of_types(corpus, part)},
                sizes AS (SELECT document, sum(words) AS words FROM uses GROUP BY ALL),
                pairs AS (
                    SELECT document, feature, sum(uses) AS uses
                    FROM (SELECT document, unnest(features) AS feature, uses FROM uses WHERE uses > 0) GROUP BY ALL
                ),
                counts AS (SELECT document, list(feature) AS features, list(uses) AS uses FROM pairs GROUP BY ALL)
                SELECT document, id, metadata, coalesce(words, 0), coalesce(features, []), coalesce(uses, [])
                FROM {corpus.table("documents", part)}
                LEFT JOIN sizes USING (document) LEFT JOIN counts USING (document)
                ORDER BY document
            """).fetchall()
            for document, id_, metadata, words, features, uses in rows:
                if score is None or document != number:
                    yield from filter(None, [score])
                    number, score = document, Score(id_, metadata, 0, {})
                score.words += words
                for feature, count in sorted(zip(features, uses, strict=True)):
                    score.counts[feature] = score.counts.get(feature, 0) + count
    yield from filter(None, [score])


def chosen_features(corpus: Corpus, names: Sequence[str]) -> list[str]:
    """The ids of features named by id or label, or else all of the lexicon's."""
    return list(dict.fromkeys(feature_ids(corpus.inventory, names))) or list(corpus.features)
