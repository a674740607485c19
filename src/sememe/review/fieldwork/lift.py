"""LIFT, the XML of FieldWorks and WeSay. Domains are spliced into the file, so that nothing else in it changes.

FieldWorks merges entries by their GUID and senses by their id. It skips an entry whose `dateModified` it has already,
and makes a new domain of any trait value that is not in its list.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from typing import NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat
from xml.sax.saxutils import escape, quoteattr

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

DOMAIN_TRAIT = "semantic-domain-ddp4"
FEATURE_TRAIT = "sememe-feature"  # For a lexicon other than SIL's, whose features must stay out of the domain list.
UNREVIEWED_FIELD = "sememe-unreviewed"
MAX_DEPTH = 100
_TRAITS = (DOMAIN_TRAIT, "semanticdomainddp4", "semantic_domain", "semantic-domain", FEATURE_TRAIT)
_ANNOTATION = '<annotation name="status" value="unreviewed" who="sememe"/>'
_TAG = re.compile(rb"""<(?:[^>"']+|"[^"]*"|'[^']*')*+>""")
_ATTRIBUTE = re.compile(rb"""([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""")
_CHUNK = 2**16

Span = tuple[int, int]


class _Place(NamedTuple):
    """Where a sense lies in the file, in bytes."""

    entry: int
    start: int
    insertion: int  # The end of the element that new domains follow.
    indent: bytes
    unreviewed: list[Span]


class Lift:
    """A LIFT file's senses, subsenses included. Deleted entries have none.

    The project's own lists are in its header, or in `ranges`, the text of the `.lift-ranges` file beside it.
    """

    has_exact_names = True

    def __init__(self, text: str, name: str, ranges: str = "") -> None:
        self._content = text.encode(errors="surrogateescape")
        self.senses: list[FieldSense] = []
        self.domains: dict[str, Feature] = {}
        self.parts_of_speech: dict[str, str] = {}
        self._places: list[_Place] = []
        forms: list[list[tuple[str, str]]] = []
        for element, spans in _elements(self._content, name):
            if element.tag == "range":
                self._add_range(element)
            elif not element.get("dateDeleted"):
                own = [*_texts(element.iterfind("citation/form")), *_texts(element.iterfind("lexical-unit/form"))]
                for sense in (part for part in element.iter() if part.tag in ("sense", "subsense") and own):
                    self.senses.append(_sense(sense))
                    self._places.append(self._place(element, sense, spans))
                    forms.append(own)
        # Sound files are stored as forms in a writing system of their own.
        scripts = Counter(lang for own in forms for lang in dict(own) if "audio" not in lang.lower())
        self.lang = max(scripts, key=scripts.__getitem__, default=None)
        for found, own in zip(self.senses, forms, strict=True):
            spellings = [text for lang, text in sorted(own, key=lambda form: form[0] != self.lang) if lang in scripts]
            found.headword, *found.other_forms = dict.fromkeys(spellings or [own[0][1]])
        give_keys(self.senses)
        for element, _ in _elements(ranges.encode(errors="surrogateescape"), f"{name}'s ranges") if ranges else ():
            self._add_range(element)

    def gloss_language(self, name: str) -> str:
        return name

    def with_additions(self, additions: Mapping[str, Addition], names: Mapping[str, str], standard: bool) -> str:
        edits: list[tuple[int, int, bytes]] = []
        changed = set()
        for sense, place in zip(self.senses, self._places, strict=True):
            addition = additions.get(sense.key)
            if addition is None or not (addition.domains or place.unreviewed):
                continue
            new = b"".join(place.indent + part.encode() for part in _new_elements(addition, names, standard))
            if self._content.endswith(b"/>", 0, place.insertion) and place.insertion == _tag_end(
                self._content, place.start
            ):
                name = b"subsense" if self._content.startswith(b"<subsense", place.start) else b"sense"
                edits.append((place.insertion - 2, place.insertion, b">%b</%b>" % (new, name)))
            else:
                edits += [(place.insertion, place.insertion, new), *((*span, b"") for span in place.unreviewed)]
            changed.add(place.entry)
        now = datetime.now(UTC).strftime('"%Y-%m-%dT%H:%M:%SZ"').encode()
        edits += [self._dating(entry, now) for entry in changed]
        return spliced(self._content, edits).decode(errors="surrogateescape")

    def _add_range(self, range_: Element) -> None:
        for item in range_.iterfind("range-element"):
            value = item.get("id", "")
            if range_.get("id", "").lower() in _TRAITS and value:
                self.domains[value] = numbered_domain(value) or Feature(value, "")
            elif range_.get("id") == "grammatical-info":
                self.parts_of_speech[value] = dict(_texts(item.iterfind("label/form"))).get("en", value)

    def _place(self, entry: Element, sense: Element, spans: Mapping[Element, Span]) -> _Place:
        start, marks = spans[sense][0], _marks(sense)
        ids = _unreviewed_ids(sense)
        ours = [*marks, *(trait for trait in _traits(sense) if _domain(trait).id in ids)]
        before = _traits(sense) or [child for child in sense if child.tag != "subsense"]
        insertion = spans[before[-1]][1] if before else _tag_end(self._content, start)
        indent = self._space_before(spans[before[-1]][0]) if before else b""
        removable = [(begin - len(self._space_before(begin)), end) for begin, end in map(spans.__getitem__, ours)]
        return _Place(spans[entry][0], start, insertion, indent, removable)

    def _dating(self, entry: int, now: bytes) -> tuple[int, int, bytes]:
        end = _tag_end(self._content, entry)
        for attribute in _ATTRIBUTE.finditer(self._content, entry, end):
            if attribute[1] == b"dateModified":
                return *attribute.span(2), now
        return end - 1, end - 1, b" dateModified=" + now

    def _space_before(self, position: int) -> bytes:
        before = self._content[max(0, position - 200) : position]
        return before[len(before.rstrip()) :]


def _elements(content: bytes, name: str) -> Iterator[tuple[Element, dict[Element, Span]]]:
    """Each entry and each range in turn, with the bytes that its elements span. Only a few are in memory at once."""
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    finished: list[tuple[Element, dict[Element, Span]]] = []
    starts: list[int] = []
    builder, spans = TreeBuilder(), dict[Element, Span]()

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(starts) > MAX_DEPTH:
            raise SememeError(f"{name}, line {parser.CurrentLineNumber}: elements nest too deeply. Export it again.")
        if starts or tag in ("entry", "range"):
            starts.append(parser.CurrentByteIndex)
            builder.start(tag, attributes)

    def end(tag: str) -> None:
        nonlocal builder, spans
        if not starts:
            return
        element, begin = builder.end(tag), starts.pop()
        opened = _tag_end(content, begin)
        is_empty = content.endswith(b"/>", 0, opened)
        spans[element] = begin, opened if is_empty else _tag_end(content, parser.CurrentByteIndex)
        if not starts:
            finished.append((element, spans))
            builder, spans = TreeBuilder(), {}

    def refuse(*_: object) -> None:
        raise SememeError(
            f"{name}, line {parser.CurrentLineNumber} declares an entity, which LIFT never does. Remove it."
        )

    parser.StartElementHandler, parser.EndElementHandler, parser.EntityDeclHandler = start, end, refuse
    parser.CharacterDataHandler = lambda text: builder.data(text) if starts else None
    try:
        for offset in range(0, len(content) + 1, _CHUNK):
            parser.Parse(content[offset : offset + _CHUNK], offset + _CHUNK > len(content))
            yield from finished
            finished.clear()
    except expat.ExpatError as error:
        raise SememeError(f"{name} is damaged or cut short ({error}). Export it again.") from error


def _tag_end(content: bytes, start: int) -> int:
    tag = _TAG.match(content, start)
    assert tag, "The parser has found a tag here."
    return tag.end()


def _sense(element: Element) -> FieldSense:
    def first(forms: Iterable[Element]) -> str:
        return next((text for _, text in _texts(forms)), "")

    examples = [(first(e.iterfind("form")), first(e.iterfind("translation/form"))) for e in element.iterfind("example")]
    grammar, unreviewed = element.find("grammatical-info"), _unreviewed_ids(element)
    return FieldSense(
        "",
        element.get("id", ""),
        pos="" if grammar is None else grammar.get("value", ""),
        glosses=by_language(_texts(element.iterfind("gloss"))),
        definitions=by_language(_texts(element.iterfind("definition/form"))),
        examples=[example for example in examples if example[0]],
        domains=[domain for domain in map(_domain, _traits(element)) if domain.id not in ("", *unreviewed)],
        unreviewed=unreviewed,
    )


def _texts(forms: Iterable[Element]) -> Iterator[tuple[str, str]]:
    """The language and text of each form that has any."""
    for form in forms:
        text = form.find("text")
        if written := normalise((form.text or "") if text is None else "".join(text.itertext())):
            yield form.get("lang", ""), written


def _traits(sense: Element) -> list[Element]:
    return [trait for trait in sense.iterfind("trait") if trait.get("name", "").lower() in _TRAITS]


def _domain(trait: Element) -> Feature:
    value = trait.get("value", "")
    return (trait.get("name") != FEATURE_TRAIT and numbered_domain(value)) or Feature(normalise(value), "")


def _marks(sense: Element) -> list[Element]:
    return [field for field in sense.iterfind("field") if field.get("type") == UNREVIEWED_FIELD]


def _unreviewed_ids(sense: Element) -> list[str]:
    return [id_ for mark in _marks(sense) for _, text in _texts(mark.iterfind("form")) for id_ in marked_ids(text)]


def _new_elements(addition: Addition, names: Mapping[str, str], standard: bool) -> Iterator[str]:
    """Unreviewed domains are also listed in a field, since FieldWorks drops the annotations of a trait."""
    for id_, label in addition.domains:
        name, value = (DOMAIN_TRAIT, f"{id_} {names.get(id_, label)}".strip()) if standard else (FEATURE_TRAIT, id_)
        trait = f'<trait name="{name}" value={quoteattr(value)}'
        yield f"{trait}/>" if addition.confidences is None else f"{trait}>{_ANNOTATION}</trait>"
    if addition.confidences is not None:
        yield f'<field type="{UNREVIEWED_FIELD}"><form lang="en"><text>{escape(addition.mark)}</text></form></field>'
