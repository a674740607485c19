"""The word list that ships in the package: Roget's Thesaurus of 1911, brought up to date by scripts/build_roget.py."""

import gzip
from pathlib import Path

from sememe.lexicon.lexicon import Feature, Lexicon, Sense

DATA = Path(__file__).with_name("data") / "roget.tsv.gz"
SECTIONS = {"N": ("NOUN", "noun"), "V": ("VERB", "verb"), "Adj": ("ADJ", "adjective"), "Adv": ("ADV", "adverb")}


def read_roget(by_pos: bool = False) -> Lexicon:
    """A feature is a head (`Restraint`), or with `by_pos` one section of a head (`Restraint_N`).

    The file lists the sections (head id, title, part of speech), then a blank line, then each word
    with the numbers of its sections, the likeliest first.
    """
    sections, _, entries = gzip.decompress(DATA.read_bytes()).decode().partition("\n\n")
    features, meanings = {}, {}
    for number, line in enumerate(sections.splitlines()):
        id_, label, section = line.split("\t")
        pos, pos_name = SECTIONS[section]
        feature = Feature(f"{id_}_{section}", f"{label} ({pos_name})") if by_pos else Feature(id_, label)
        features[feature.id] = feature
        meanings[str(number)] = (feature.id,), "en", pos, None, False
    rows = (line.split("\t") for line in entries.splitlines())
    return Lexicon("roget", [Sense(word, *meanings[n]) for word, numbers in rows for n in numbers.split()], features)
