"""Open English WordNet in the shape that roget_fit.py needs: each synset with its links, and each word's senses."""

from dataclasses import dataclass, field
from pathlib import Path

from sememe.lexicon.roget import SECTIONS
from sememe.lexicon.wordnet_files import read_wordnet

LINKS = {
    "parents": ("hypernym", "instance_hypernym"),
    "topics": ("domain_topic",),
    "usages": ("exemplifies",),
    "related": ("similar", "attribute"),
    "derived": ("derivation", "pertainym"),
}


@dataclass
class Meaning:
    """A synset, with the numbers of the synsets to which it is linked."""

    file: str
    section: str
    members: list[str]
    gloss: str
    parents: list[int] = field(default_factory=list)
    topics: list[int] = field(default_factory=list)
    usages: list[int] = field(default_factory=list)
    related: list[int] = field(default_factory=list)
    derived: list[int] = field(default_factory=list)


@dataclass
class Meanings:
    meanings: list[Meaning]
    senses: dict[tuple[str, str], list[int]] = field(default_factory=dict)  # By word and section, commonest first.
    forms: dict[tuple[str, str], list[str]] = field(default_factory=dict)  # Irregular inflections.


def read_meanings(folder: Path) -> Meanings:
    """Reads the folder of WordNet's YAML files."""
    paths, sections = sorted(folder.glob("*.yaml")), list(SECTIONS)
    wordnet = read_wordnet(paths)
    files = [path.stem.removeprefix("noun.") for path in paths if not path.name.startswith("entries")]
    synsets = zip(wordnet.files, wordnet.pos, wordnet.members, wordnet.definitions, strict=True)
    found = Meanings([Meaning(files[file], sections[pos], members, gloss) for file, pos, members, gloss in synsets])
    for link, relations in LINKS.items():
        for relation in relations:
            for source, target in wordnet.relations[relation].T.tolist():
                getattr(found.meanings[source], link).append(target)
    for word, row in zip(wordnet.sense_words, wordnet.sense_rows.tolist(), strict=True):
        found.senses.setdefault((word, found.meanings[row].section), []).append(row)
    for form, word, pos in wordnet.forms:
        found.forms.setdefault((word, sections[pos]), []).append(form)
    return found
