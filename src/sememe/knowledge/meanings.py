"""A rough sign of what each headword means, by which related words are found without linking them to WordNet."""

import re
from typing import NamedTuple

from sememe.knowledge.english import STOP_WORDS
from sememe.knowledge.graph import ConceptGraph
from sememe.knowledge.index import DictionaryIndex
from sememe.knowledge.spelling import bare

_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_STEM = re.compile(r"\b([a-z]{3,5}?)(?:(?:e|s|es|ed|er|ing|ly|y|ness)\b|(?<=[a-z]{5})[a-z]*|\b)")

Stems = dict[str, set[str]]


class Meanings(NamedTuple):
    """The stems of the English words in each headword's glosses. Two words that share one are taken to be related."""

    keys: list[str]  # The bare spelling of each article's headword.
    words: Stems  # By bare spelling, without names.
    phrases: Stems  # By folded spelling.


def meanings_of(index: DictionaryIndex, graph: ConceptGraph | None) -> Meanings:
    headwords, stems = [], []
    for number in range(len(index)):
        origin, headword, definitions = index.article(number)
        if origin.kind != "synsets":
            texts = [text for text, pos, _ in definitions[:4] if pos != "PROPN"]
        else:
            rows = [graph.row_of(text) for text, _, _ in definitions[:8]] if graph else []
            texts = [word for row in rows if graph and row is not None for word in graph.members(row)[:3]]
        headwords.append(headword.replace("\0", ""))
        stems.append(set(_STEM.findall(_REMARK.sub("", " ".join(texts)).lower())) - STOP_WORDS)
    folded = index.speller.folded("\0".join(headwords))
    found = Meanings(bare(folded).split("\0"), {}, {})
    for key, spelling, own in zip(found.keys, folded.split("\0"), stems, strict=False):
        if own and key:
            table, name = (found.phrases, spelling) if " " in spelling else (found.words, key)
            table[name] = table[name] | own if name in table else own
    return found


def by_stem(words: Stems) -> dict[str, list[str]]:
    """The words whose glosses have each stem."""
    groups: dict[str, list[str]] = {}
    for key, stems in words.items():
        for stem in stems:
            groups.setdefault(stem, []).append(key)
    return groups
