"""Builds the package's Roget list from Project Gutenberg's text #10681 and Open English WordNet 2024.

    python scripts/build_roget.py roget-1911-gutenberg.txt english-wordnet/src/yaml

The thesaurus of 1911 gives the heads and most of the words. WordNet shows which senses are still current and in
what order, and places the words that the thesaurus lacks. The model-labelled files beside this script have the last
word: roget_heads.toml adds heads, roget_words.txt gives first senses, and roget_senses.txt all of a word's senses.
"""

import argparse
import gzip
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import simplemma
from roget_fit import Entry, Fit, Listed
from roget_text import EDITS, ENTRY, is_unwanted, read_thesaurus, zipf
from roget_wordnet import Meanings, read_meanings

from sememe.files.storage import atomic
from sememe.lexicon.roget import DATA, SECTIONS

HERE = Path(__file__).parent
HEADS = tomllib.loads((HERE / "roget_heads.toml").read_text("utf-8"))
RAREST_ADDED = 2.6  # The Zipf frequency from which a word of WordNet is added.
RAREST_KIND = 2.2  # The same for a word whose kind is known, such as a bird or a tool.
RAREST_GUESS = 2.45  # A rarer word, or a phrase, stays only if the thesaurus or its kind confirms its first head.
MOST_SENSES = 5
# The section of a base, the endings that keep its meaning, and the section of the result.
DERIVATIONS = [("Adj", "ly", "Adv"), ("Adj", "ness", "N"), ("V", "ed ing", "Adj"), ("V", "ing", "N")]

Senses = dict[str, list[tuple[str, str]]]  # Each word's heads and sections, the commonest first.


def name_of(label: str) -> str:
    """How the model-labelled files name a head: by its label up to the first comma, with _ for a space."""
    return re.split(r",| \(", label)[0].replace(" ", "_")


def rows(name: str) -> Iterator[list[str]]:
    lines = (HERE / name).read_text("utf-8").splitlines()
    return (line.split() for line in lines if line and not line.startswith("#"))


def read_labelled(ids: dict[str, str]) -> tuple[Senses, Senses]:
    """The senses of roget_words.txt and those of roget_senses.txt. `ids` has each head's id by its name."""
    first: Senses = defaultdict(list)
    for name, section, *words in rows("roget_words.txt"):
        for word in words:
            first[word.replace("_", " ")].append((ids[name], section))
    whole: Senses = {}
    for word, *items in rows("roget_senses.txt"):
        section = "N"
        senses = whole[word.replace("_", " ")] = []
        for item in items:
            if item in SECTIONS:
                section = item
            else:
                senses.append((ids[item], section))
    return first, whole


def as_evidence(senses: Senses) -> Listed:
    listed: Listed = defaultdict(dict)
    for word, own in senses.items():
        for rank, (head, section) in enumerate(own):
            listed[word, section][head] = 10 / (1 + rank) ** 1.5
    return listed


def is_worth_adding(entry: Entry, fit: Fit) -> bool:
    """Whether a word that the thesaurus lacks is common enough, and neither a name nor another word's inflection."""
    word = entry[0]
    if not (word.isalpha() and word.islower() and len(word) > 3 and ENTRY.fullmatch(word)) or is_unwanted(word):
        return False
    rarest = RAREST_KIND if fit.kind(fit.wordnet.senses[entry][0]) else RAREST_ADDED
    if zipf(word) < rarest or not simplemma.is_known(word, lang="en"):
        return False
    lemma = simplemma.lemmatize(word, lang="en")
    return lemma == word or (entry[1] == "Adj" and word.endswith(("ed", "ing")))


def ranked(listed: Listed, fit: Fit) -> Senses:
    """Orders each word's senses across its sections, and leaves out the rare ones."""
    weights = defaultdict(dict)
    for (word, section), heads in listed.items():
        share = fit.section_share(word, section)
        for head, weight in heads.items():
            weights[word][head, section] = share * weight / max(heads.values())
    senses = {}
    for word, own in weights.items():
        order = sorted(own, key=own.__getitem__, reverse=True)[:MOST_SENSES]
        senses[word] = [sense for sense in order if own[sense] >= own[order[0]] / 8]
    return senses


def inherited(senses: Senses, labelled: Senses) -> Senses:
    """Gives a regular derivative the first head of its model-labelled base: `sadly` and `sadness` that of `sad`."""
    senses = dict(senses)
    for word, own in labelled.items():
        for base, endings, section in DERIVATIONS:
            head = next((head for head, other in own if other == base), None)
            for ending in endings.split() if head else []:
                stems = [word, word.removesuffix("e"), re.sub("y$", "i", word), word + word[-1]]
                for derived in [stem + ending for stem in stems]:
                    if senses.get(derived) and senses[derived][0][1] == section:
                        senses[derived] = [(head, section)]
    return senses


def corrected(senses: Senses, first: Senses, whole: Senses) -> Senses:
    """Puts the model-labelled senses first, or in place of all others."""
    senses = dict(senses)
    for word, own in first.items():
        guesses = senses.get(word, [])
        # Where the scoring missed the commonest sense altogether, its other guesses are not to be trusted.
        senses[word] = list(dict.fromkeys(own + guesses)) if own[0] in guesses else own
    return {word: own for word, own in (senses | whole).items() if own}


def judged(thesaurus: Listed, fit: Fit, first: Senses, whole: Senses) -> Senses:
    """Every word's senses. The second round of scoring rests on the cleaner result of the first."""
    known = fit.wordnet.senses
    words = {word for word, _ in thesaurus} | set(first)
    entries = [entry for entry in known if entry[0] in words or is_worth_adding(entry, fit)]
    in_wordnet = {word for word, _ in known}
    # A word that WordNet lacks stays if it is in use and the thesaurus gives it one head.
    plain = {
        (word, section): heads
        for (word, section), heads in thesaurus.items()
        if word not in in_wordnet and word.isalpha() and word.islower() and zipf(word) >= 2 and len(heads) == 1
    }
    evidence = thesaurus | as_evidence(first | whole)
    for _ in range(2):
        fit.learn(evidence)
        found = {entry: fit.heads(*entry, thesaurus.get(entry, {})) for entry in entries if entry[0] not in whole}
        senses = corrected(inherited(ranked(found | plain, fit), first | whole), first, whole)
        evidence = as_evidence(senses)
        for entry, heads in thesaurus.items():
            for head, weight in heads.items() if entry[0] not in whole else []:
                evidence[entry][head] = evidence[entry].get(head, 0) + 6 * weight / sum(heads.values())
    return {w: own for w, own in senses.items() if w in first or w in whole or is_kept(w, senses, thesaurus, fit)}


def is_kept(word: str, senses: Senses, thesaurus: Listed, fit: Fit) -> bool:
    """Whether a word that has no model label is both useful and likely to be right."""
    head, section = senses[word][0]
    lemma = simplemma.lemmatize(word, lang="en") if word.islower() else word.lower()
    if lemma != word and lemma in senses:
        # An entry for `hearts` or `Mama` would hide the commoner word from a look-up.
        return word.endswith(("ed", "ing")) and head in {head for head, _ in senses[lemma]}
    if word.isalpha() and zipf(word) >= RAREST_GUESS:
        return True
    kinds = map(fit.kind, fit.wordnet.senses.get((word, section), []))
    return head in thesaurus.get((word, section), {}) or head in kinds


def keep_sections(senses: Senses, thesaurus: Listed, whole: Senses) -> None:
    """Gives each section of 1911 that has lost all its words the most typical one back, so that its id lasts."""
    used = {sense for own in senses.values() for sense in own}
    lost = defaultdict(list)
    for (word, section), heads in thesaurus.items():
        for head, weight in heads.items():
            if (head, section) not in used:
                lost[head, section].append((word not in whole, weight / sum(heads.values()), weight, word))
    for sense, candidates in lost.items():
        senses.setdefault(max(candidates)[-1], []).append(sense)


def build(titles: dict[str, str], thesaurus: Listed, wordnet: Meanings) -> str:
    """The list, in the form that `sememe.lexicon.roget` reads."""
    labels = titles | EDITS["labels"] | HEADS["added"]
    ids = {name_of(label): id_ for id_, label in labels.items()}
    tables = {
        table: {ids[name]: items.split() for name, items in HEADS[table].items()}
        for table in ("broader", "kinds", "vague_kinds", "topics")
    }
    first, whole = read_labelled(ids)
    senses = judged(thesaurus, Fit(wordnet, tables), first, whole)
    broader = {ids[name]: head for head, names in tables["broader"].items() for name in names}
    for word, own in senses.items():
        head, section = own[0]
        if section == "N" and head in broader:
            senses[word] = list(dict.fromkeys([*own, (broader[head], section)]))
    keep_sections(senses, thesaurus, whole)
    used = {sense for own in senses.values() for sense in own}
    sections = [(head, section) for head in labels for section in SECTIONS if (head, section) in used]
    position = {section: str(index) for index, section in enumerate(sections)}
    lines = [f"{head}\t{labels[head]}\t{section}" for head, section in sections]
    entries = [f"{word}\t{' '.join(map(position.__getitem__, own))}" for word, own in sorted(senses.items())]
    return "\n".join([*lines, "", *entries, ""])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("text", type=Path)
    parser.add_argument("wordnet", type=Path)
    parser.add_argument("--output", type=Path, default=DATA)
    arguments = parser.parse_args()
    built = build(*read_thesaurus(arguments.text.read_text("ascii")), read_meanings(arguments.wordnet))
    with atomic(arguments.output) as draft:
        draft.write_bytes(gzip.compress(built.encode(), mtime=0))
