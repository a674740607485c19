"""The query language.

query  = test { [gap] test }                  one token after another
gap    = "[]{" min "," max "}"
test   = all { "OR" all }
all    = one { "AND" one }
one    = "NOT" one | "(" test ")" | "[]" | feature | '"' word '"' | "/" regex "/" | field ":" value
"""

import re
from collections import deque
from typing import NamedTuple

from sememe.errors import SememeError
from sememe.files.problems import excerpt
from sememe.term import normalise

LONGEST_QUERY = 1000
DEEPEST = 20
MOST_STEPS = 12
LONGEST_GAP = 100
FIELDS = ("feature", "tag", "word", "lemma", "pos", "source")

_PIECE = re.compile(
    r"""\s*(?P<piece>
          \[\]\{\s*(?P<least>[0-9]{1,9})\s*(?:,\s*(?P<most>[0-9]{1,9})\s*)?\}
        | \[\] | [()]
        | (?:(?P<field>[A-Za-z]+):)?
          (?: /(?P<regex>(?:[^/\\]|\\.)++)/(?![^\s)\[])
            | ["“„](?P<quoted>(?:[^"”“\\]|\\.)*+)["”“]
            | (?P<bare>[^\s()"“”„\[\]{}]+) )
        | \S
    )""",
    re.VERBOSE,
)
_OPERATORS = ("AND", "OR", "NOT")


class Atom(NamedTuple):
    field: str  # One of FIELDS, or `text` for a word as a form or as a lemma.
    value: str
    is_regex: bool = False


class Operation(NamedTuple):
    operator: str  # AND of nothing is true.
    operands: tuple["Test", ...]


Test = Atom | Operation


class QueryStep(NamedTuple):
    test: Test
    gap: tuple[int, int] = (0, 0)  # The fewest and the most tokens before it.


def parse_query(query: str) -> list[QueryStep]:
    """The tests of one token after another that a query makes."""
    if not isinstance(query, str):
        raise SememeError(f"A query is a string, such as 'animal AND NOT food', not a {type(query).__name__}.")
    if len(query) > LONGEST_QUERY:
        raise SememeError(f"The query has {len(query):,} characters, and the limit is {LONGEST_QUERY:,}. Shorten it.")
    return _Parser(query).steps()


class _Parser:
    def __init__(self, query: str) -> None:
        self._query = query
        self._pieces = deque(_PIECE.finditer(query.rstrip()))

    def steps(self) -> list[QueryStep]:
        steps = [QueryStep(self._test(0))]
        while self._pieces:
            if len(steps) == MOST_STEPS:
                raise self._fault(f"a sequence may have only {MOST_STEPS} tokens", "Shorten it")
            gap = self._gap()
            steps.append(QueryStep(self._test(0), gap))
        return steps

    def _gap(self) -> tuple[int, int]:
        piece = self._pieces[0]
        if piece["least"] is None:
            return 0, 0
        least, most = int(piece["least"]), int(piece["most"] or piece["least"])
        if not least <= most <= LONGEST_GAP:
            raise self._fault(f"a gap is of 0 to {LONGEST_GAP} tokens", "Put the smaller number first, as in []{0,3}")
        self._pieces.popleft()
        return least, most

    def _test(self, depth: int) -> Test:
        choices = [[self._one(depth)]]
        while (is_choice := self._takes("OR")) or self._takes("AND"):
            choices += [[]] * is_choice
            choices[-1].append(self._one(depth))
        return _joined("OR", [_joined("AND", tests) for tests in choices])

    def _one(self, depth: int) -> Test:
        if depth > DEEPEST:
            raise self._fault(f"it is nested over {DEEPEST} deep", "Use fewer brackets")
        if self._takes("NOT"):
            return Operation("NOT", (self._one(depth + 1),))
        if self._takes("[]"):
            return Operation("AND", ())
        if self._takes("("):
            test = self._test(depth + 1)
            if not self._takes(")"):
                raise self._fault("AND, OR or ) should come", "Brackets hold tests of one token")
            return test
        return self._atom()

    def _atom(self) -> Atom:
        piece = self._pieces[0] if self._pieces else None
        value = piece and (piece["regex"] or piece["bare"] or (piece["quoted"] or "").strip())
        if not (piece and value) or piece["piece"] in _OPERATORS:
            raise self._fault("a feature or a word should come", 'Write as in: animal AND NOT food []{0,3} "ran"')
        usual = "word" if piece["regex"] else "feature" if piece["bare"] else "text"
        field = (piece["field"] or usual).lower()
        if piece["field"] and field not in FIELDS:
            raise self._fault(f"there is no field {excerpt(field)}", f"Use one of {', '.join(FIELDS)}")
        if piece["piece"].upper() in _OPERATORS:
            raise self._fault("an operator needs capitals", f"Write {piece['piece'].upper()}, or quote the word")
        if piece["bare"] and value[0] == "/":
            raise self._fault("a regular expression should end with a slash", "Write as in: /colou?rs?/")
        self._pieces.popleft()
        value = re.sub(r"\\(.)", r"\1", piece["quoted"]) if piece["quoted"] else value
        return Atom(field, normalise(value), bool(piece["regex"]))

    def _takes(self, text: str) -> bool:
        is_next = bool(self._pieces) and self._pieces[0]["piece"] == text
        if is_next:
            self._pieces.popleft()
        return is_next

    def _fault(self, cause: str, remedy: str) -> SememeError:
        start = self._pieces[0].start("piece") if self._pieces else None
        place = "its end" if start is None else f"character {start + 1} ({excerpt(self._query[start:])})"
        return SememeError(f"In the query, at {place}: {cause}. {remedy}.")


def _joined(operator: str, tests: list[Test]) -> Test:
    return tests[0] if len(tests) == 1 else Operation(operator, tuple(tests))
