"""The words to draft: those of a list, or the commonest lemmas of a corpus."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

import regex

from sememe.errors import SememeError
from sememe.files.conllu import EMPTY, is_conllu, read_conllu
from sememe.files.sources import open_source
from sememe.files.text import open_text
from sememe.language.detection import announce, detect, words_of
from sememe.language.language import Language
from sememe.language.pos import universal_pos
from sememe.language.tokens import is_address
from sememe.lexicon.wordlists import read_word_rows, read_word_table
from sememe.progress import log, progress
from sememe.review.records import Candidate, Example
from sememe.term import Term, normalise

MAX_WORDS = 500_000
PROSE = 6  # Words on a typical line, from which a file is running text.
EXAMPLES = 3
CONTEXT = 90  # Characters on each side of an example's word.
SHORTEST_EXAMPLE = 4  # Words. A shorter one serves only if the corpus has nothing better.
CAPITALISED = 0.95  # A lemma that has a capital this often is a name, or a German noun.
_GUID = regex.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", regex.IGNORECASE)
# In linguists' glosses, capitals abbreviate grammar: `DIM` is a diminutive, and not dark.
_PERSON = regex.compile(r"(?<![\p{L}\d])[123]\.?(?:sg|du|pl|[sdp])[ie]?\b", regex.IGNORECASE)
_ABBREVIATION = regex.compile(rf"(?i:{_PERSON.pattern})|(?<![\p{{L}}\d])\d?[A-Z]{{2,}}\d?\b")
_SENTENCE_END = regex.compile(r"(?<=\p{Sentence_Terminal})\s+|(?<=[。！？])")

_Key = tuple[str, str | None]  # A lemma and its part of speech.


class _Use(NamedTuple):
    form: str
    lemma: str
    pos: str | None = None
    follows: bool = False  # Whether it is a later part of the form before it, as `le` is of `du`.

    @property
    def key(self) -> _Key:
        return self.lemma, self.pos


_Sentences = Iterator[tuple[str, list[_Use]]]


def is_corpus(path: Path) -> bool:
    if not path.is_file():  # A pipe can't be read twice.
        return False
    with open_source(path) as source:
        if source.is_spreadsheet:
            return False
        lines = [line[:1000] for line in source.head if not line.isspace()]
        if any("\t" in line.strip() for line in lines):
            return is_conllu(path)
        lengths = [sum(token.is_word for token in Language.of(None).tokenise(line)) for line in lines]
        return median(lengths or [0]) >= PROSE and not read_word_table(source).header


def from_word_list(path: Path, lang: str | None, domain: str, source: str) -> list[Candidate]:
    """A candidate for each row, with its other columns. Rows that are the same in every column are one."""
    rows = list(islice(read_word_rows(path, lang), MAX_WORDS + 1))
    if len(rows) > MAX_WORDS:
        raise SememeError(f"{path} has more than {MAX_WORDS:,} words, the limit for a project. Split it.")
    distinct = {(term._replace(word=normalise(term.word)), tuple(columns.items())): columns for term, columns in rows}
    if not distinct:
        raise SememeError(f"{path} has no words. Put one on each line.")
    guids = _guid_column(list(distinct.values()))
    return [
        Candidate(term, domain, key=columns.get(guids, ""), source=source, columns=columns)
        for (term, _), columns in distinct.items()
    ]


def in_language(candidates: Iterable[Candidate], lang: str | None) -> list[Candidate]:
    """Gives a list's words their language and frequency. Where wordfreq lacks it, their order stands for that."""
    terms = ((candidate, candidate.term._replace(lang=candidate.term.lang or lang)) for candidate in candidates)
    return [
        replace(candidate, term=term, frequency=1e6 * Language.of(term.lang).frequency(term.word, rare=True))
        for candidate, term in terms
    ]


def _guid_column(rows: list[dict[str, str]]) -> str:
    """The heading of a column that gives each row a GUID of its own. Row numbers are no use, as they shift."""
    for heading in rows[0]:
        cells = [cell for row in rows if (cell := row.get(heading))]
        if cells and len(set(cells)) == len(cells) and all(map(_GUID.search, cells)):
            return heading
    return ""


def corpus_language(path: Path) -> str | None:
    """Detects it from the corpus's beginning, and says what was chosen."""
    if not path.is_file():
        return None
    if is_conllu(path):
        text = " ".join(sentence for sentence, _ in islice(_annotated(path), 200))
    else:
        with open_text(path) as file:
            text = file.read(2**15)
    if lang := detect(words_of(text)):
        announce(str(path), lang)
    return lang


def from_corpus(path: Path, lang: str | None, domain: str, size: int) -> list[Candidate]:
    """Two passes, so that sentences are kept only for the lemmas that are chosen."""
    if not path.is_file():
        raise SememeError(f"A corpus is read twice, so it can't come from the pipe {path}. Save it as a file.")
    sentences = partial(_annotated, path) if is_conllu(path) else partial(_plain, path, _analyser(lang))
    uses = Counter(use for _, own in progress("Counting", sentences(), unit="sentences") for use in own)
    if not uses:
        raise SememeError(f"{path} has no words. Give running text or CoNLL-U.")
    counts: Counter[_Key] = Counter()
    capitals = counts.copy()
    for use, count in uses.items():
        counts[use.key] += count
        capitals[use.key] += count * use.form.istitle()
    chosen, total = dict(counts.most_common(min(size, MAX_WORDS))), counts.total()
    examples = _examples(sentences(), chosen)
    candidates: dict[Term, Candidate] = {}
    for (lemma, pos), count in chosen.items():
        is_name = pos is None and count > 1 and capitals[lemma, pos] >= CAPITALISED * count
        term = Term(lemma[0].title() + lemma[1:] if is_name else lemma, lang, pos)
        candidates.setdefault(term, Candidate(term, domain, 1e6 * count / total, examples[lemma, pos]))
    return list(candidates.values())


def _analyser(lang: str | None) -> Callable[[str], list[_Use]]:
    """The words in one space-separated item. Items repeat, so few are tokenised."""
    language = Language.of(lang)
    if not language.has_lemmas:
        log.info("Words are counted as they are written: %s.", f"{lang!r} has no lemmas" if lang else "give --lang")

    @lru_cache(maxsize=2**19)
    def analyse(item: str) -> list[_Use]:
        words = (token.text for token in language.tokenise(item) if any(map(str.isalpha, token.text)))
        return [_Use(word, language.lemma(language.normalise(word))) for word in words if not is_address(word)]

    return analyse


def _plain(path: Path, analyse: Callable[[str], list[_Use]]) -> _Sentences:
    with open_text(path) as file:
        for line in iter(partial(file.readline, 2**22), ""):
            for sentence in _SENTENCE_END.split(normalise(line)):
                yield sentence, [use for item in sentence.split() for use in analyse(item)]


def _annotated(path: Path) -> _Sentences:
    for sentence in read_conllu(path):
        text, uses, token, parts, before = "", list[_Use](), "", range(0), 0
        for row in sentence.rows:
            is_part = row.is_word and int(row.id) in parts
            if not is_part and "." not in row.id:  # The text has `du`, where the words are `de` and `le`.
                first, _, last = row.id.partition("-")
                token, parts = row.form, range(int(first), int(last or 0) + 1)
                text += row.form + " " * ("SpaceAfter=No" not in row.misc)
                before = len(uses)
            if row.is_word and any(map(str.isalpha, row.form)):
                lemma = normalise(row.form.lower() if row.lemma in (EMPTY, "") else row.lemma)
                uses.append(_Use(token, lemma, universal_pos(row.upos), len(uses) > before))
        yield text.strip(), uses


def _examples(sentences: _Sentences, counts: dict[_Key, int]) -> dict[_Key, tuple[Example, ...]]:
    found: dict[_Key, dict[Example, bool]] = {key: {} for key in counts}
    unseen = dict(counts)  # Of the lemmas that still want examples.
    for text, uses in progress("Finding examples", sentences, unit="sentences"):
        start, end, served = 0, 0, set()
        for use in uses:
            start = start if use.follows else text.find(use.form, end)
            end, key = start + len(use.form), use.key
            if key not in unseen:
                continue
            own, is_long = found[key], len(uses) >= SHORTEST_EXAMPLE
            if key not in served and (is_long or not own):
                served.add(key)
                own[_example(text, start, end)] = is_long
            unseen[key] -= 1
            if not unseen[key] or sum(own.values()) == EXAMPLES:
                del unseen[key]
        if not unseen:
            break
    return {key: tuple(sorted(own, key=own.__getitem__, reverse=True)[:EXAMPLES]) for key, own in found.items()}


def _example(text: str, start: int, end: int) -> Example:
    before, after = text[max(0, start - CONTEXT) : start], text[end : end + CONTEXT]
    if start > CONTEXT:
        before = "…" + before.split(" ", 1)[-1]
    if end + CONTEXT < len(text):
        after = after.rsplit(" ", 1)[0] + "…"
    return Example(before, text[start:end], after)


def in_plain_words(candidate: Candidate) -> Term:
    """The term to predict from. A gloss with abbreviations gives way to the definition, or else to its other words."""
    term = candidate.term
    if not term.gloss or not _ABBREVIATION.search(term.gloss):
        return term
    for text in (candidate.definition, term.gloss):
        if regex.search(r"\p{L}{2}", rest := _ABBREVIATION.sub("", text).strip(" .,:;+=-")):
            return term._replace(gloss=rest)
    return term._replace(gloss="pronoun") if _PERSON.search(term.gloss) else term
