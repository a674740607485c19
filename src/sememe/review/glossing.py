"""Reads linguists' glosses, in which capitals abbreviate grammar: `DIM` is a diminutive, and not dark."""

import regex

from sememe.review.records import Candidate
from sememe.term import Term

_PERSON = regex.compile(r"(?<![\p{L}\d])[123]\.?(?:sg|du|pl|[sdp])[ie]?\b", regex.IGNORECASE)
_ABBREVIATION = regex.compile(rf"(?i:{_PERSON.pattern})|(?<![\p{{L}}\d])\d?[A-Z]{{2,}}\d?\b")


def in_plain_words(candidate: Candidate) -> Term:
    """The term to predict from. A gloss with abbreviations gives way to the definition, or else to its other words."""
    term = candidate.term
    if not term.gloss or not _ABBREVIATION.search(term.gloss):
        return term
    for text in (candidate.definition, term.gloss):
        if regex.search(r"\p{L}{2}", rest := _ABBREVIATION.sub("", text).strip(" .,:;+=-")):
            return term._replace(gloss=rest)
    return term._replace(gloss="pronoun") if _PERSON.search(term.gloss) else term
