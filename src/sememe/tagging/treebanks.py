"""CoNLL-U sentences as passages, and tagged passages as CoNLL-U."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest

from sememe.files.conllu import EMPTY, Row, Sentence
from sememe.tagging.results import GivenToken, Passage, TaggedToken

ATTRIBUTES = ("Sem", "SemSource", "SemEvidence", "SemMWE")
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=(.*))?")
_METADATUM = re.compile(r"#\s*meta::([^=]+)=(.*)")


def treebank_passages(sentences: Iterable[Sentence], name: str, origin: Mapping[str, str]) -> Iterator[Passage]:
    """A passage's `line` is the number of its sentence in the file."""
    document, metadata = name, origin
    for number, sentence in enumerate(sentences, 1):
        opening = next(filter(None, map(_NEW_DOCUMENT.match, sentence.comments)), None)
        if opening or number == 1:
            document = ((opening[1] or "").strip() or f"{name}:{number}") if opening else name
            found = filter(None, map(_METADATUM.match, sentence.comments))
            metadata = {**origin, **{match[1].strip(): match[2].strip() for match in found}}
        text, tokens = _spelled_out(sentence)
        yield Passage(text, document, number, metadata, bool(opening) or number == 1, tokens, sentence)


def _spelled_out(sentence: Sentence) -> tuple[str, list[GivenToken]]:
    """The text of the words. `do` and `n't` are joined as they were written, but `de` and `el` can't make `del`."""
    pieces, tokens, length = [], [], 0
    unspelled, token_space = "", " "
    for row in sentence.rows:
        space = "" if "SpaceAfter=No" in row.misc.split("|") else " "
        if "-" in row.id:
            unspelled, token_space = row.form, space
        elif row.is_word:
            if unspelled:
                fits = unspelled.startswith(row.form)
                unspelled = unspelled[len(row.form) :] if fits else ""
                space = "" if unspelled else token_space if fits else " "
            lemma, pos = (None if cell == EMPTY else cell for cell in (row.lemma, row.upos))
            tokens.append(GivenToken(row.form, length, lemma, pos))
            pieces.append(row.form + space)
            length += len(pieces[-1])
    return "".join(pieces).removesuffix(" "), tokens


def as_sentence(passage: Passage, tokens: Sequence[TaggedToken]) -> Sentence:
    """A treebank's own sentence, or else a new one, with the tags added to MISC."""
    sentence = passage.sentence or Sentence(list(_comments(passage)), list(_rows(passage.text, tokens)))
    ids, remaining = [row.id for row in sentence.words], iter(tokens)
    rows = [_with_tags(row, next(remaining), ids) if row.is_word else row for row in sentence.rows]
    return Sentence(sentence.comments, rows)


def _with_tags(row: Row, token: TaggedToken, ids: Sequence[str]) -> Row:
    if "Sem" in row.misc:  # From an earlier run.
        kept = (item for item in row.misc.split("|") if item.partition("=")[0] not in ATTRIBUTES)
        row = row._replace(misc="|".join(kept) or EMPTY)
    first = None if token.expression is None else ids[token.expression]
    values = ";".join(feature.id for feature in token.features), token.source, ";".join(token.evidence), first
    for name, value in zip(ATTRIBUTES, values, strict=True):
        if value and token.features:
            row = row.with_misc(name, value)
    return row


def _comments(passage: Passage) -> Iterator[str]:
    place = f"{passage.line}+{passage.offset}" if passage.offset else passage.line
    pairs = [("sent_id", f"{'_'.join(passage.document.split())}:{place}"), ("text", passage.text)]
    if passage.opens_document:
        pairs[:0] = [("newdoc id", passage.document), *((f"meta::{k}", v) for k, v in passage.metadata.items())]
    return (" ".join(f"# {name} = {value}".split()) for name, value in pairs)


def _rows(text: str, tokens: Sequence[TaggedToken]) -> Iterator[Row]:
    """With the spaces between the tokens as UDPipe notes them, so that the text can be restored."""
    for number, (token, following) in enumerate(zip_longest(tokens, tokens[1:]), 1):
        row = Row(str(number), token.text, token.lemma.strip() or EMPTY, token.pos or EMPTY)
        if number == 1 and token.start:
            row = row.with_misc("SpacesBefore", text[: token.start])
        space = text[token.end : following.start if following else None]
        if space != (" " if following else ""):
            row = row.with_misc("SpacesAfter", space) if space else row.with_misc("SpaceAfter", "No")
        yield row
