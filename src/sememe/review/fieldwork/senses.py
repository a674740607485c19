"""What the readers of field dictionaries give, and what their writers take."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import AnyStr, NamedTuple, Protocol

from sememe.files.storage import digest
from sememe.lexicon.lexicon import Feature
from sememe.term import normalise

UNNAMED = "~"  # Begins the key of a sense that has no id of its own.
_NUMBERED = re.compile(r"(\d+(?:\.\d+)*)\.?(?:[\s:–-]+(.*))?")


@dataclass
class FieldSense:
    """One sense, as its dictionary has it. Glosses and definitions are keyed by their language."""

    headword: str
    key: str = ""
    other_forms: list[str] = field(default_factory=list)
    pos: str = ""
    glosses: dict[str, str] = field(default_factory=dict)
    definitions: dict[str, str] = field(default_factory=dict)
    examples: list[tuple[str, str]] = field(default_factory=list)  # Each with its translation.
    domains: list[Feature] = field(default_factory=list)  # The id is empty where the file gives only a name.
    unreviewed: list[str] = field(default_factory=list)  # The ids of domains that an earlier export marked so.


class Addition(NamedTuple):
    """The domains to give to a sense. They take the place of any that an earlier export marked as unreviewed."""

    domains: Sequence[Feature]
    confidences: Mapping[str, float | None] | None = None  # Only for suggestions that nobody has reviewed.

    @property
    def mark(self) -> str:
        """The text that marks unreviewed domains, such as `1.5.1 (82%); 5.2 (40%)`."""
        chances = ((domain.id, (self.confidences or {}).get(domain.id)) for domain in self.domains)
        return "; ".join(id_ if chance is None else f"{id_} ({chance:.0%})" for id_, chance in chances)


class FieldDictionary(Protocol):
    """A LIFT or Toolbox file that has been read."""

    lang: str | None  # The vernacular's writing system, where the file says it.
    senses: list[FieldSense]
    domains: dict[str, Feature]  # The project's own list, by the value that a sense gives, if the file has one.
    parts_of_speech: dict[str, str]  # The English name of each that it lists.
    has_exact_names: bool  # Whether a domain must go back just as it came. If not, a bare number may gain a title.

    def gloss_language(self, name: str) -> str:
        """The key of the glosses that the user means by a name which is no key itself."""

    def with_additions(self, additions: Mapping[str, Addition], names: Mapping[str, str], standard: bool) -> str:
        """The file's text, with domains added to the senses of those keys and every other character as it was.

        `names` are the dictionary's own for the domains. `standard` says whether those are SIL's numbered ones.
        """


def marked_ids(mark: str) -> list[str]:
    """Reads what `Addition.mark` wrote."""
    return [id_ for part in mark.split(";") if (id_ := re.sub(r"\(\d+%\)$", "", part.strip()).strip())]


def numbered_domain(value: str) -> Feature | None:
    """`1.5.1 Tree` and `1.5.1` both have the id 1.5.1, whatever the language of the name."""
    found = _NUMBERED.fullmatch(normalise(value))
    return Feature(found[1], found[2] or "") if found else None


def by_language(texts: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Joins the glosses or definitions that are in one language. Each comes after the name of its language."""
    joined: dict[str, str] = {}
    for lang, text in texts:
        joined[lang] = f"{joined[lang]}; {text}" if lang in joined else text
    return joined


def give_keys(senses: Iterable[FieldSense]) -> None:
    """Makes each key unique. A sense with no id is known by what it says, which outlasts a change of order."""
    seen: Counter[str] = Counter()
    for sense in senses:
        key = sense.key or UNNAMED + digest(sense.headword, *sense.glosses.values(), *sense.definitions.values())
        seen[key] += 1
        sense.key = key if seen[key] == 1 else f"{key}#{seen[key]}"


def spliced(content: AnyStr, edits: Iterable[tuple[int, int, AnyStr]]) -> AnyStr:
    """The content with each span from start to end replaced. The spans must not overlap."""
    parts: list[AnyStr] = []
    done = 0
    for start, end, replacement in sorted(edits, key=lambda edit: edit[:2]):
        parts += [content[done:start], replacement]
        done = end
    return content[:0].join(parts) + content[done:]
