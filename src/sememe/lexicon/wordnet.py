"""WordNet as a lexicon: a sense's features are its most telling ancestors, such as computer for laptop."""

from collections import Counter
from functools import cache
from math import log1p

from sememe.files.downloads import download
from sememe.lexicon.lexicon import Lexicon, Sense, build_lexicon
from sememe.lexicon.snapshots import snapshot
from sememe.lexicon.wordnet_files import PARTS_OF_SPEECH, WordNet, read_wordnet, wordnet_files

FEATURES = 3  # Of a sense.
# A synset can be a feature if it has so many synsets under it, or fewer but a word in so many languages.
MANY, FEW, LANGUAGES = 80, 12, 4
STEP = 0.45  # How much less telling an ancestor is for each level, against the logarithm of its languages.
# These stand at the top of the hierarchy, and say next to nothing of a word.
_VAGUE = frozenset(
    ["entity", "physical entity", "abstraction", "object", "whole", "psychological feature", "causal agent", "thing",
     "living thing", "organism", "instrumentality", "artifact", "matter", "attribute", "relation", "event",
     "act", "property", "state"]
)  # fmt: skip
_VAGUE_SIZE = 1500  # Smaller synsets of those names are other senses of the word.


def load_wordnet() -> Lexicon:
    """The lexicon, from WordNet's files, which are downloaded if there are no local copies."""
    paths = download(wordnet_files(), "WordNet")
    return snapshot("wordnet", paths, lambda: wordnet_lexicon(read_wordnet(paths)))


def wordnet_lexicon(wordnet: WordNet) -> Lexicon:
    """Every word with each of its senses, the commonest first. Feature ids are like `computer.n.01`."""
    parents = _parents(wordnet)

    @cache
    def ancestors(row: int) -> dict[int, int]:
        """The synset and all above it, each with its distance."""
        found = {row: 0}
        for parent in parents[row]:
            for ancestor, distance in ancestors(parent).items():
                found[ancestor] = min(distance + 1, found.get(ancestor, distance + 1))
        return found

    rows, languages = range(len(wordnet.ids)), wordnet.languages.tolist()
    sizes = Counter(ancestor for row in rows for ancestor in ancestors(row))
    worth = {
        row: log1p(languages[row])
        for row, size in sizes.items()
        if size > (FEW if languages[row] >= LANGUAGES else MANY)
        and not (size > _VAGUE_SIZE and wordnet.members[row][0] in _VAGUE)
    }
    ids = _ids(wordnet, worth)
    features = []
    for row in rows:
        above = {ancestor: distance for ancestor, distance in ancestors(row).items() if ancestor in worth}
        best = sorted(above, key=lambda each: STEP * above[each] - worth[each])[:FEATURES]
        features.append(tuple(ids[each] for each in sorted(best, key=above.__getitem__)))

    names = set(wordnet.relations["instance_hypernym"][0].tolist())
    tags = ["PROPN" if row in names else PARTS_OF_SPEECH[pos] for row, pos in enumerate(wordnet.pos.tolist())]
    ranked = sorted(
        zip(wordnet.sense_words, (-wordnet.sense_weights()).tolist(), wordnet.sense_rows.tolist(), strict=True)
    )
    senses = (Sense(word, features[row], "en", tags[row]) for word, _, row in ranked if features[row])
    return build_lexicon("wordnet", senses, _labels(wordnet, ids, parents))


def _parents(wordnet: WordNet) -> list[list[int]]:
    """Hypernyms. Adjectives and adverbs have none, so they hang under their cluster's head or their base word."""
    parents: list[list[int]] = [[] for _ in wordnet.ids]
    # A link leads only from an adverb to a satellite adjective, its head, a verb or a noun, so there are no cycles.
    levels = ["nvasr".index(id_[-1]) for id_ in wordnet.ids]
    for name in ("hypernym", "instance_hypernym"):
        for child, parent in wordnet.relations[name].T.tolist():
            parents[child].append(parent)
    for name in ("similar", "attribute", "pertainym", "participle", "derivation"):
        for child, parent in wordnet.relations[name].T.tolist():
            if levels[child] > max(1, levels[parent]) and not parents[child]:
                parents[child].append(parent)
    return parents


def _ids(wordnet: WordNet, rows: dict[int, float]) -> dict[int, str]:
    """A synset's first word, part of speech and sense number."""
    senses = zip(wordnet.sense_words, wordnet.sense_rows.tolist(), wordnet.sense_ranks.tolist(), strict=True)
    return {
        row: f"{word.replace(' ', '_')}.{'nvar'[wordnet.pos[row]]}.{rank + 1:02}"
        for word, row, rank in senses
        if row in rows and word == wordnet.members[row][0]
    }


def _labels(wordnet: WordNet, ids: dict[int, str], parents: list[list[int]]) -> dict[str, str]:
    """The first word, with `to` for a verb. Where features share a word, all but the commonest add another."""
    labels: dict[str, str] = {}
    for row in sorted(ids, key=lambda row: -wordnet.languages[row]):
        word, *synonyms = wordnet.members[row]
        label = f"to {word}" if PARTS_OF_SPEECH[wordnet.pos[row]] == "VERB" else word
        hints = [*synonyms, *(wordnet.members[parent][0] for parent in parents[row]), ids[row]]
        choices = [label, *(f"{label} ({hint})" for hint in hints)]
        labels[next(choice for choice in choices if choice not in labels)] = ids[row]
    return {id_: label for label, id_ in sorted(labels.items())}
