"""What is counted in a corpus, and how: keys, which are features, whole tags, lemmas or words.

An expression counts once for its features, and the size of a text is its words: all tokens but punctuation.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

import duckdb
import numpy as np
from numpy.typing import NDArray

from sememe.arguments import check_choice
from sememe.language.pos import FUNCTION_CLASSES
from sememe.lexicon.usas import base_codes
from sememe.tagging.corpus.context import Numbers
from sememe.tagging.corpus.store import Corpus, Part, literals
from sememe.tagging.words import label_of

if TYPE_CHECKING:
    from scipy.sparse import csr_array

UNITS = ("feature", "tag", "lemma", "word")
IS_WORD = r"regexp_matches(word, '[\p{L}\p{N}]')"
FUNCTION_WORDS = (*FUNCTION_CLASSES, "PROPN", "NUM")
EXAMPLES = 4


def content_test(corpus: Corpus) -> str:
    """SQL that is true of a type unless it is a function word, a name or a number."""
    tests = [
        f"NOT list_contains({literals(FUNCTION_WORDS)}, coalesce(pos, ''))",
        "coalesce(source, '') NOT IN ('grammar', 'name', 'number')",
    ]
    if "Z5" in corpus.features and all(map(base_codes, corpus.features)):  # USAS has names and grammar under Z.
        tests.append(f"NOT (len(features) > 0 AND list_has_all({literals([f'Z{n}' for n in range(10)])}, features))")
    return " AND ".join(tests)


def title(id_: str, label: str) -> str:
    """A key's label, after its id where that is a code such as `A5.1`."""
    return f"{id_} {label}" if id_ != label and re.match(r"\w?\d", id_) else label


class PartTokens(NamedTuple):
    """The tokens of one part, as columns."""

    types: Numbers
    passages: Numbers
    documents: Numbers
    is_word: NDArray[np.bool_]
    is_content: NDArray[np.bool_]
    is_chosen: NDArray[np.bool_]  # Whether its document is among those that are counted.
    is_counted: NDArray[np.bool_]  # Whether it adds to the counts of its keys.
    uses: "csr_array"  # (types, uses): 1 where a type is that use of a key.

    def counts(self, among: NDArray[np.bool_] | bool = True) -> Numbers:
        """How often each use occurs among some of the tokens."""
        return np.bincount(self.types[self.is_counted & among], minlength=self.uses.shape[0]) @ self.uses


class KeyTotal(NamedTuple):
    key: str
    label: str
    examples: list[str]


class KeyReader:
    """Reads a corpus part by part, and numbers its keys as it meets them.

    It also numbers their uses. A use is a feature with a lemma that has it, or a folded word with one of its spellings.
    `documents` is an SQL condition on the table of that name.
    """

    def __init__(self, corpus: Corpus, by: str, content: bool, documents: str = "true") -> None:
        check_choice("unit of counting", by, UNITS)
        self._corpus, self._by, self._content, self._documents = corpus, by, content, documents
        self._is_semantic = by in ("feature", "tag")
        self._keys: dict[str, int] = defaultdict(count().__next__)
        self._uses: dict[tuple[int, str], int] = defaultdict(count().__next__)
        self._types: dict[Part, tuple[Numbers, Numbers, csr_array]] = {}

    def read(self, database: duckdb.DuckDBPyConnection, part: Part) -> PartTokens:
        corpus = self._corpus
        if part not in self._types:
            self._types[part] = self._read_types(database, part)
        are_words, are_content, uses = self._types[part]
        types, expressions = corpus.arrays(database, "type, expression", "tokens", part)
        passages, documents, sizes = corpus.arrays(database, "passage, document, size", "passages", part)
        (chosen,) = corpus.arrays(database, "document", "documents", part, f"WHERE {self._documents}")
        is_word, is_content = are_words[types] > 0, are_content[types] > 0
        is_chosen = np.repeat(np.isin(documents, chosen), sizes)
        is_counted = is_content & is_word
        if self._is_semantic:  # An expression counts at its first token, if any of its tokens is content.
            is_counted = np.zeros(len(types), bool)
            is_counted[np.flatnonzero(is_content) - expressions[is_content]] = True
        places = np.repeat(passages, sizes), np.repeat(documents, sizes)
        return PartTokens(types, *places, is_word, is_content, is_chosen, is_counted & is_chosen, uses)

    def keys_of_uses(self) -> Numbers:
        return np.array([key for key, _ in self._uses], np.intp)

    def by_key(self, counts: Numbers) -> Numbers:
        """Sum counts of uses into counts of keys."""
        return np.bincount(self.keys_of_uses()[: len(counts)], counts, len(self._keys)).astype(np.int64)

    def described(self, counts: Numbers) -> Iterator[tuple[int, KeyTotal]]:
        """The keys that these counts of uses hold, by number. A word is shown in its commonest spelling."""
        names = defaultdict[int, list[str]](list)
        keys, features = list(self._keys), self._corpus.inventory.features
        uses = (
            (-number, name, key) for (key, name), number in zip(self._uses, counts.tolist(), strict=False) if number
        )
        for _, name, key in sorted(uses):
            names[key].append(name)
        for key, own in names.items():
            if self._is_semantic:
                yield key, KeyTotal(keys[key], label_of(keys[key], features), list(filter(None, own))[:EXAMPLES])
            else:
                yield key, KeyTotal(own[0], own[0], [])

    def _read_types(self, database: duckdb.DuckDBPyConnection, part: Part) -> tuple[Numbers, Numbers, "csr_array"]:
        from scipy.sparse import csr_array

        content = content_test(self._corpus) if self._content else "true"
        are_words, are_content = self._corpus.arrays(database, f"{IS_WORD} AS w, {content} AS c", "types", part)
        if self._is_semantic:
            name = "CASE WHEN source = 'template' THEN '' ELSE lowered(lemma) END"
            columns = f"unnest({self._by}s) AS key, {name} AS name"
        else:
            columns = f"folded({self._by}) AS key, lowered({self._by}) AS name"
        types, keys, names = self._corpus.arrays(database, f"type, {columns}", "types", part)
        pairs = zip(map(self._keys.__getitem__, keys), names, strict=True)
        uses = np.fromiter(map(self._uses.__getitem__, pairs), np.int32, len(types))
        shape = len(are_words), len(self._uses)
        return are_words, are_content, csr_array((np.ones(len(uses), np.int8), (types, uses)), shape)


def added(total: Numbers, more: Numbers) -> Numbers:
    """The sum of counts from earlier parts and of a later part's, which may have more uses."""
    return np.pad(total, (0, len(more) - len(total))) + more
