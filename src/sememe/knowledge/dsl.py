"""Reads dictionaries in Lingvo's DSL format, and turns round those that go from English."""

import re
from pathlib import Path

from sememe.files.text import decode, open_bytes
from sememe.knowledge.articles import Article, Contents, Definition, rank_weight, word_class
from sememe.knowledge.glosses import split_remarks

MAX_BYTES = 2**29

_CARD = re.compile(r"((?:^[^\s#].*\n)+)((?:[ \t].*\n|\n)*)", re.MULTILINE)
_LABEL = re.compile(r"\[p\](.{0,60}?)\[/p\]")
# Examples, media, transcriptions, comments, cross-references and the repeated headword give no meaning.
# Each choice looks behind only after its first character, which lets the search skip ahead.
_ASIDE = re.compile(
    r"\[(ex|s|t|\*|url|video|p)\].*?\[/\1\]|\{\{.*?\}\}|SEE: <<.*|/(?<![^\s\]]/)[^/\[]+/(?![^\s\[,;])|~(?<=\]~)(?=\[)"
)
_TAG = re.compile(r"\[(?<!\\\[)[^\[\]]*\]|<<|>>")
_NUMBER = re.compile(r"^(?:\d{1,2}|[a-zа-я]|[IVX]+)[.)](?:\s+|$)")
_UNSORTED = re.compile(r"(?<!\\)\{.*?\}")
_OPTIONAL = re.compile(r"(?<!\\)\(([^()]*)\)")


def is_dsl(path: Path) -> bool:
    return ".dsl" in [suffix.lower() for suffix in path.suffixes[-2:]]


def read_dsl(path: Path) -> Contents:
    """Cards of the same headword become one article. A remark on a line of its own goes with the senses after it."""
    with decode(open_bytes(path, MAX_BYTES), path) as file:
        text = file.read() + "\n"
    articles: dict[str, list[Definition]] = {}
    for heading, body in _CARD.findall(text):
        senses = _senses(body)
        for headword in _headwords(heading):
            definitions = articles.setdefault(headword, [])
            for gloss, pos, weight in senses:
                definitions.append(Definition(gloss, pos, weight * rank_weight(len(definitions))))
    return Contents([Article(*article) for article in articles.items()])


def _headwords(heading: str) -> list[str]:
    """`colo(u)r` stands for two headwords, and what is in braces is only for display."""
    words = heading.splitlines()
    if "(" in heading or "{" in heading or "\\" in heading:
        words = [
            _OPTIONAL.sub(kept, _UNSORTED.sub("", word)).replace("\\", "") for word in words for kept in (r"\1", "")
        ]
    return list(dict.fromkeys(" ".join(word.split()) for word in words))


def _senses(body: str) -> list[Definition]:
    senses, pos, weight, remark = [], None, 1.0, ""
    for line in filter(None, body.split("\n")):
        label = _LABEL.search(line)
        # After a translation, a label gives its gender and not the headword's part of speech.
        if label and not _plain(line[: label.start()]) and (named := word_class(label[1])) != (None, 1.0):
            pos, weight = named
        line = _plain(line)
        if line.startswith(("(", "[")) and not split_remarks(line)[0].strip():
            remark = line
        elif line and not (label and line.startswith("/")):
            senses.append(
                Definition(f"{remark} {line}" if remark[:1] == "[" else f"{line} {remark}".strip(), pos, weight)
            )
    return senses


def _plain(line: str) -> str:
    return _NUMBER.sub("", _TAG.sub("", _ASIDE.sub("", line)).replace("\\", "").strip())


def inverted(contents: Contents) -> Contents:
    """Make each translation a headword, whose gloss is the former headword with the sense's remarks."""
    articles: dict[str, list[Definition]] = {}
    for headword, definitions in contents.articles:
        for text, pos, _ in definitions:
            main, remarks = split_remarks(text)
            gloss = f"{headword} ({'; '.join(remarks)})" if remarks else headword
            is_saying = headword.count(" ") > 2 or (" " in headword and pos is None)  # Its commas are its own.
            words = re.split(";" if is_saying else "[,;]", main)
            for rank, word in enumerate(filter(None, map(str.strip, words))):
                weight = rank_weight(rank) * (0.5 + 0.5 / len(definitions))
                articles.setdefault(word, []).append(Definition(gloss, pos, round(weight, 3)))
    return Contents([Article(*article) for article in articles.items()])
