"""Tagged text as JSON Lines, TSV and CoNLL-U.

orjson and csv spell out what tokens share once, and the pieces are joined here. Giving them each token whole takes
three times as long for JSON and five for TSV (benchmarks/readers.py).
"""

import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice, pairwise

from sememe.files.sheets import json_text, write_rows
from sememe.tagging.results import Analysis, Tagged, TaggedToken, append_tokens
from sememe.tagging.treebanks import as_sentence

COLUMNS = "document line start end text lemma pos features labels source evidence expression".split()  # noqa: SIM905
REMEMBERED = 2**17


def json_lines(batches: Iterable[Tagged]) -> Iterator[str]:
    """A line for each passage, in pieces of many lines. The first line of a document has its metadata."""

    @lru_cache(REMEMBERED)
    def opening(analysis: Analysis) -> tuple[str, int]:
        return f'{json_text(analysis)[:-1]},"start":', len(analysis.text)

    for batch in batches:
        shared = map(list(map(opening, batch.analyses)).__getitem__, batch.types.tolist())
        tokens = [
            f'{text}{start},"end":{start + length},"expression":{"null" if first < 0 else first}}}'
            for (text, length), start, first in zip(shared, _starts(batch), batch.expressions.tolist(), strict=True)
        ]
        lines = []
        for passage, (start, end) in zip(batch.passages, pairwise(batch.bounds), strict=True):
            place: dict[str, object] = {"document": passage.document, "line": passage.line, "lang": passage.lang}
            if passage.opens_document and passage.metadata:
                place["metadata"] = passage.metadata
            lines.append(f'{json_text(place)[:-1]},"tokens":[{",".join(tokens[start:end])}]}}\n')
        yield "".join(lines)


def token_rows(batch: Tagged) -> Iterator[Sequence[object]]:
    """A row of `COLUMNS` for each token."""
    cells = list(map(_cells, batch.analyses))
    types, starts, firsts = batch.types.tolist(), _starts(batch), batch.expressions.tolist()
    for passage, bounds in zip(batch.passages, pairwise(batch.bounds), strict=True):
        for token in range(*bounds):
            start, shared, first = starts[token], cells[types[token]], firsts[token]
            yield passage.document, passage.line, start, start + len(shared[0]), *shared, None if first < 0 else first


def token_table(tokens: Iterable[TaggedToken]) -> Iterator[Sequence[object]]:
    """Gives the headings and a row for each token, for a notebook or a data frame."""
    yield *COLUMNS[4:-1], "start", "end"
    yield from ((*_cells(token), token.start, token.end) for token in tokens)


def passage_table(passages: Iterable[Iterable[TaggedToken]]) -> Iterator[Sequence[object]]:
    """Does what `token_table` does for several passages, which it numbers from 1."""
    yield "passage", *next(token_table(()))
    for number, tokens in enumerate(passages, 1):
        yield from ((number, *row) for row in islice(token_table(tokens), 1, None))


def delimited(batches: Iterable[Tagged], delimiter: str) -> Iterator[str]:
    """The header and `token_rows`, as `write_rows` would write them."""

    def spelled(*cells: object) -> str:
        write_rows(text := io.StringIO(), [cells], delimiter)
        return text.getvalue()[:-1]

    @lru_cache(REMEMBERED)
    def middle(analysis: Analysis) -> tuple[str, int]:
        return spelled(*_cells(analysis)), len(analysis.text)

    yield spelled(*COLUMNS) + "\n"
    for batch in batches:
        shared = map(list(map(middle, batch.analyses)).__getitem__, batch.types.tolist())
        tokens = [
            f"{start}{delimiter}{start + length}{delimiter}{text}{delimiter}{'' if first < 0 else first}\n"
            for (text, length), start, first in zip(shared, _starts(batch), batch.expressions.tolist(), strict=True)
        ]
        yield "".join(
            (spelled(passage.document, passage.line) + delimiter).join(["", *tokens[start:end]])
            for passage, (start, end) in zip(batch.passages, pairwise(batch.bounds), strict=True)
        )


def conllu(batches: Iterable[Tagged]) -> Iterator[str]:
    """A blank line makes no sentence, so the next one opens the document in its place."""
    is_unopened = False
    for batch in batches:
        for passage, tokens in zip(batch.passages, batch.tokens(), strict=True):
            is_unopened |= passage.opens_document
            if tokens or passage.sentence:
                yield as_sentence(replace(passage, opens_document=is_unopened), tokens).serialise()
                is_unopened = False


def whole_passages(batches: Iterable[Tagged]) -> list[list[TaggedToken]]:
    """The tokens of each line or cell. The parts of one that was too long for a passage are joined again."""
    wholes: list[list[TaggedToken]] = []
    for batch in batches:
        for passage, tokens in zip(batch.passages, batch.tokens(), strict=True):
            if passage.offset:
                append_tokens(wholes[-1], tokens, passage.offset)
            else:
                wholes.append(tokens)
    return wholes


def _starts(batch: Tagged) -> list[int]:
    """Where each token starts in its line or cell, of which a passage may be only a part."""
    if not any(passage.offset for passage in batch.passages):
        return batch.starts
    spans = zip(batch.passages, pairwise(batch.bounds), strict=True)
    return [passage.offset + start for passage, (first, last) in spans for start in batch.starts[first:last]]


def _cells(analysis: Analysis | TaggedToken) -> tuple[str, ...]:
    ids, labels = ("; ".join(getattr(feature, name) for feature in analysis.features) for name in ("id", "label"))
    origin = analysis.source or "", "; ".join(analysis.evidence)
    return analysis.text, analysis.lemma, analysis.pos or "", ids, labels, *origin
