"""Toolbox's Standard Format, with MDF's markers or a project's own. Domains are added as new lines."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from sememe.errors import SememeError
from sememe.lexicon.lexicon import Feature
from sememe.review.fieldwork.senses import (
    Addition,
    FieldSense,
    by_language,
    give_keys,
    marked_ids,
    numbered_domain,
    spliced,
)
from sememe.term import normalise

UNREVIEWED_MARKER = "sememe_unreviewed"
FEATURE_MARKER = "sememe"  # For a lexicon other than SIL's.

_FIELD = re.compile(r"(?:^\ufeff?|(?<=[\r\n]))\\(\S+)((?:[^\r\n]|[\r\n]+(?=[^\r\n\\]))*+)")
_STYLE = re.compile(r"\|\w+\{([^{}]*)\}|\bf[vbeinrsl]:(?=\S)")  # MDF's character styles: |fv{word} and fv:word.
# What markers mean. FieldWorks adds a language after an underscore, as in \g_Eng, and MDF a letter, as in \ge.
_ROLES = {
    "headword": r"(?:lx|lex|lexeme|lem|lemma|hw|headword|w|word)(?:_\w+)?",
    "citation": r"lc(?:_\w+)?",
    "subentry": r"se",
    "number": r"sn|sense",
    "pos": r"(?:ps|pos|cat)(?:_\w+)?",
    "gloss": r"(?:g|gl|gloss)(?:_(\w+)|([enrfsp]|en|eng|fr|fra|es|spa|pt|por))?|(en|eng|english|fr|fra|meaning)",
    "definition": r"(?:def|dfn|defn|definition|d(?=.))(?:_(\w+)|([enrfs]|en|eng|fr|fra|es|spa|pt|por))?",
    "example": r"(?:xv|ex)(?:_\w+)?",
    "translation": r"x[enrf]|x_\w+",
    "code": r"is(?:_\w+)?",
    "domain": r"(?:sd|semdom|dom|domain)(?:_\w+)?",
    "feature": FEATURE_MARKER,
    "unreviewed": UNREVIEWED_MARKER,
    "language": r"lg",
}
_MEANINGS = ("gloss", "definition")
_LANGUAGES = {
    **dict.fromkeys(["e", "eng", "english"], "en"),
    **dict.fromkeys(["f", "fra", "fre"], "fr"),
    **dict.fromkeys(["s", "spa"], "es"),
    **dict.fromkeys(["p", "por"], "pt"),
    "n": "national",
    "r": "regional",
    "meaning": "",
}


class _Field(NamedTuple):
    marker: str
    role: str
    lang: str
    value: str
    start: int
    end: int  # Before the line ending and any blank lines.


class Toolbox:
    """A Toolbox dictionary's senses, those of subentries included. `gloss` is one more marker that holds glosses."""

    has_exact_names = False

    def __init__(self, text: str, name: str, gloss: str | None = None) -> None:
        self.domains, self.parts_of_speech = dict[str, Feature](), dict[str, str]()
        self._text = text
        fields = list(_fields(text, gloss))
        self._markers = {role: _commonest(fields, role) for role in ("code", "domain")}
        self._numbers_domains = any(field.role == "domain" and numbered_domain(field.value) for field in fields)
        self._groups = [(words, own) for words, own in _senses(fields) if any(map(_says_meaning, own))]
        if not self._groups:
            markers = " ".join(f"\\{marker}" for marker, _ in Counter(f.marker for f in fields).most_common(12))
            raise SememeError(f"{name} has no glosses under a known marker. It has {markers}. Name one with --gloss.")
        self.senses = [_sense(*group) for group in self._groups]
        give_keys(self.senses)
        stated = Counter(field.value for field in fields if field.role == "language")
        self.lang = next((lang for lang, uses in stated.most_common(1) if 2 * uses > len(self.senses)), None)

    def gloss_language(self, name: str) -> str:
        r"""The language under which a marker's glosses are kept: `en` for \ge, and `national` for \gn."""
        role, lang = _role(marker := name.lstrip("\\"))
        return lang if role in _MEANINGS else marker

    def with_additions(self, additions: Mapping[str, Addition], names: Mapping[str, str], standard: bool) -> str:
        newline = next(iter(re.findall(r"\r\n|\r|\n", self._text[:10_000])), "\n")
        edits = []
        for sense, (_, fields) in zip(self.senses, self._groups, strict=True):
            if (addition := additions.get(sense.key)) is None:
                continue
            lines = [line for d in addition.domains for line in self._lines(d.id, names.get(d.id, d.label), standard)]
            if addition.confidences is not None and lines:
                lines.append(f"\\{UNREVIEWED_MARKER} {addition.mark}")
            end = ([f for f in fields if f.role in ("code", "domain")] or list(filter(_says_meaning, fields)))[-1].end
            edits.append((end, end, "".join(newline + line for line in lines)))
            ours = [field for domain, own in _domains(fields) if domain.id in sense.unreviewed for field in own]
            for field in dict.fromkeys([*ours, *(field for field in fields if field.role == "unreviewed")]):
                edits.append((field.start - (2 if self._text.endswith("\r\n", 0, field.start) else 1), field.end, ""))
        return spliced(self._text, edits)

    def _lines(self, id_: str, name: str, standard: bool) -> list[str]:
        r"""A domain as this file writes them. MDF has the number in \is and the name in \sd."""
        code, domain = self._markers["code"], self._markers["domain"]
        if not standard:
            return [f"\\{FEATURE_MARKER} {id_}"]
        if self._numbers_domains:
            return [f"\\{domain} {id_} {name}"]
        if bool(code) != bool(domain):  # Then \sd is unused, or holds the project's own labels.
            return [f"\\{code or 'is'} {id_} {name}"]
        return [f"\\{code or 'is'} {id_}", f"\\{domain or 'sd'} {name}"]


def _fields(text: str, gloss: str | None) -> Iterator[_Field]:
    """The fields that are filled, and those that begin a sense. A field's wrapped lines are joined."""
    found = [match for match in _FIELD.finditer(text) if not match[1].startswith("_")]  # \_sh is Toolbox's header.
    markers = dict.fromkeys(match[1] for match in found)
    record = next((marker for marker in markers if _role(marker)[0] == "headword"), next(iter(markers), None))
    for match in found:
        marker, written = match[1], match[2].rstrip()
        role, lang = _role(marker)
        if marker == record or role == "headword":
            role = "record" if marker == record else "form"
        elif gloss and marker == gloss.lstrip("\\") and role not in _MEANINGS:
            role, lang = "gloss", marker
        value = normalise(_STYLE.sub(r"\1", written).encode(errors="replace").decode())
        if value or role in ("record", "number"):
            padding = re.match(r"[^\r\n]*", match[2][len(written) :])
            end = match.start(2) + len(written) + (padding.end() if padding else 0)
            yield _Field(marker, role, lang, value, match.start(), end)


@cache
def _role(marker: str) -> tuple[str, str]:
    for role, pattern in _ROLES.items():
        if found := re.fullmatch(pattern, marker.lower()):
            lang = next(filter(None, found.groups()), "")
            return role, _LANGUAGES.get(lang, lang)
    return "", ""


def _says_meaning(field: _Field) -> bool:
    return field.role in _MEANINGS


def _commonest(fields: list[_Field], role: str) -> str:
    return next((marker for marker, _ in Counter(f.marker for f in fields if f.role == role).most_common(1)), "")


def _senses(fields: list[_Field]) -> Iterator[tuple[list[str], list[_Field]]]:
    r"""The spellings and the fields of each sense. MDF lets \ps stand above \sn or below it, so both begin one."""
    words: list[str] = []
    own: list[_Field] = []
    roles: set[str] = set()
    for field in fields:
        is_whole = not roles.isdisjoint(_MEANINGS)
        if field.role in ("record", "subentry"):
            yield from [(words, own)] if words else []
            words, own, roles = [field.value] if field.value else [], [], set()
        elif is_whole and (field.role == "number" or (field.role == "pos" and _repeats(field, own))):
            yield from [(words, own)] if words else []
            own = [earlier for earlier in own if earlier.role == "pos"][-1:] if field.role == "number" else []
            roles = set()
        elif field.role in ("citation", "form"):
            words = [field.value, *words] if field.role == "citation" else [*words, field.value]
        own.append(field)
        roles.add(field.role)
    yield from [(words, own)] if words else []


def _repeats(field: _Field, earlier: list[_Field]) -> bool:
    return any(other.marker == field.marker for other in earlier)


def _sense(words: list[str], fields: list[_Field]) -> FieldSense:
    headword, *others = dict.fromkeys(words)
    glosses, definitions = (by_language((f.lang, f.value) for f in fields if f.role == role) for role in _MEANINGS)
    sense = FieldSense(headword, other_forms=others, glosses=glosses, definitions=definitions)
    for _, role, _, value, _, _ in fields:
        if role == "pos":
            sense.pos = value
        elif role == "example":
            sense.examples.append((value, ""))
        elif role == "translation" and sense.examples and not sense.examples[-1][1]:
            sense.examples[-1] = sense.examples[-1][0], value
        elif role == "unreviewed":
            sense.unreviewed += marked_ids(value)
    sense.domains = [domain for domain, _ in _domains(fields) if domain.id not in sense.unreviewed]
    return sense


def _domains(fields: list[_Field]) -> list[tuple[Feature, list[_Field]]]:
    r"""Each domain with its fields. The \sd fields after a bare \is give its name, in one language or several."""
    domains: list[tuple[Feature, list[_Field]]] = []
    is_named_next = False
    for field in fields:
        if field.role == "feature":
            domains.append((Feature(field.value, ""), [field]))
        elif field.role == "domain" and is_named_next and not _repeats(field, domains[-1][1]):
            (id_, name), own = domains[-1]
            domains[-1] = Feature(id_, name or field.value), [*own, field]
        elif field.role in ("code", "domain"):
            parts = filter(None, map(str.strip, re.split(r";|,(?=\s*\d)", field.value)))
            domains += [(numbered_domain(part) or Feature("", part), [field]) for part in parts]
        if field.role != "domain":
            is_named_next = field.role == "code" and bool(domains) and not domains[-1][0].label
    return domains
