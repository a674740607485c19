"""Lays documents' scores out as rows, as JSON records or as a data frame."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from tempfile import TemporaryFile
from typing import Any

import narwhals as nw
import numpy as np
import orjson

from sememe.arguments import as_strings, check_choice
from sememe.files.frames import as_frame
from sememe.prediction.finding import feature_ids
from sememe.results import Results, distinct_headings
from sememe.tagging.documents import Layout
from sememe.tagging.given import Texts, text_and_id
from sememe.tagging.scoring import DocumentScore, Scorer

VALUES = {"both": ("", "_share"), "counts": ("",), "shares": ("_share",)}  # The endings of a feature's headings.


class ScoreTable:
    """The scores of some documents, for one reading. They wait in a temporary file until all headings are known."""

    def __init__(self, scorer: Scorer, features: str | Iterable[str] = (), values: str = "both") -> None:
        check_choice("kind of values", values, VALUES)
        self._scorer, self._values = scorer, values
        self._named = list(dict.fromkeys(feature_ids(scorer.inventory(), as_strings(features, "features"))))

    def records(self) -> Iterator[dict[str, object]]:
        """Yields a nested record for each document, which leaves out the features that it lacks."""
        for score in self._scorer.scores():
            counts = {id_: count for id_, count in score.counts.items() if id_ in (self._named or score.counts)}
            record = {"id": score.id, "metadata": score.metadata, "words": score.words, "counts": counts}
            record["shares"] = {id_: score.share(id_) for id_ in counts}
            if self._scorer.is_continuous:
                wanted = self._named or score.expected
                record["scores"] = {id_: score.continuous(id_) for id_ in score.expected if id_ in wanted}
            yield record

    def rows(self, cell: Callable[[str], object] = str) -> Iterator[Sequence[object]]:
        """Yields the headings, and a row for each document. `cell` converts its id and its metadata."""
        columns: dict[str, None] = {}
        with TemporaryFile() as waiting:
            for score in self._scorer.scores():
                columns |= dict.fromkeys(score.metadata)
                waiting.write(orjson.dumps(score, option=orjson.OPT_APPEND_NEWLINE))
            features, measures = self._measures()
            yield ["id", *distinct_headings(columns, ["id", *measures], "_metadata"), *measures]
            waiting.seek(0)
            for score in (DocumentScore(**orjson.loads(line)) for line in waiting):
                metadata = (cell(score.metadata.get(name, "")) for name in columns)
                yield [cell(score.id), *metadata, *self._numbers(score, features)]

    def like(self, texts: Texts, layout: Layout) -> Any:
        """Gives the rows as a data frame of the same kind if the texts are one, and otherwise as dicts."""
        if (given := as_frame(texts)) is None:
            headings, *rows = self.rows()
            return Results(dict(zip(headings, row, strict=True)) for row in rows)
        frame = self._frame(given, *text_and_id(list(map(str, given.columns)), layout))
        is_lazy = isinstance(nw.from_native(texts, allow_series=True), nw.LazyFrame)
        return (frame.lazy() if is_lazy else frame).to_native()

    def _frame(self, given: Any, text: str, id_: str | None) -> Any:
        """Gives the columns of a Narwhals frame, all but its texts, followed by the scores."""
        scores = list(self._scorer.scores())
        features, measures = self._measures()
        numbers = np.array([self._numbers(score, features) for score in scores], float).reshape(-1, len(measures))
        counted = 1 + len(features) * ("" in VALUES[self._values])
        columns = [column.astype(int) if n < counted else column for n, column in enumerate(numbers.T)]
        own = {} if id_ else {"id": np.arange(1, len(scores) + 1)}
        added = nw.from_dict(own | dict(zip(measures, columns, strict=True)), backend=given.implementation)
        added = added.with_columns(nw.selectors.by_dtype(nw.Float64).fill_nan(None))
        kept = [name for name in given.columns if str(name) != text]
        if (index := nw.maybe_get_index(given)) is not None:
            added = nw.from_native(added.to_native().set_axis(index))
        if not kept:
            return added
        names = distinct_headings(map(str, kept), added.columns, "_metadata")
        described = given[:, [given.columns.index(name) for name in kept]].rename(dict(zip(kept, names, strict=True)))
        parts = [added.select(*own), described, added.drop(*own)] if own else [described, added]
        return nw.concat(parts, how="horizontal")

    def _measures(self) -> tuple[list[str], list[str]]:
        """Gives the features, and the headings of `_numbers`."""
        features, headings = self._named or list(self._scorer.inventory().features), ["id", "words"]
        for ending in VALUES[self._values] + ("_score",) * self._scorer.is_continuous:
            headings += distinct_headings((id_ + ending for id_ in features), headings, ending or "_count")
        return features, headings[1:]

    def _numbers(self, score: DocumentScore, features: list[str]) -> list[float | None]:
        endings, counts = VALUES[self._values], [score.counts.get(id_, 0) for id_ in features]
        numbers: list[float | None] = [score.words, *counts] if "" in endings else [score.words]
        if "_share" in endings:
            numbers += [count and count / score.words for count in counts] if score.words else [None] * len(counts)
        return numbers + list(map(score.continuous, features)) if self._scorer.is_continuous else numbers
