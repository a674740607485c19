"""SIL's semantic domains, as FieldWorks stores them: each has a description, questions and example words."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from sememe.errors import SememeError
from sememe.files.problems import excerpt
from sememe.files.sources import OpenFile
from sememe.language.codes import language_code
from sememe.language.pos import universal_pos
from sememe.lexicon.lexicon import Lexicon, Sense, build_lexicon
from sememe.term import normalise

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

MAX_CHARACTERS = 2**25  # The tree is held in memory. The real file is a tenth of this.
MAX_WORDS = 4  # Longer examples are sentences or descriptions.
_REMARK = re.compile(r"\(([^()]*)\)")


def read_semdom(source: OpenFile) -> Lexicon:
    """Read each domain's example words as its entries."""
    from defusedxml import ElementTree

    try:
        root = ElementTree.fromstring(source.markup(MAX_CHARACTERS))
    except (ElementTree.ParseError, ValueError) as error:
        raise SememeError(f"{source.path} is not usable XML ({error}). Export it again.") from error
    if root.find(".//CmSemanticDomain") is None and root.tag != "CmSemanticDomain":
        raise SememeError(
            f"{source.path} is XML ({excerpt(root.tag)}), but not FieldWorks' list of semantic domains. "
            "Save its words and their features as a table."
        )
    senses, labels, descriptions = list[Sense](), {}, {}
    for domain in root.iter("CmSemanticDomain"):
        name = normalise(domain.findtext("Name/AUni", ""))
        code = normalise(domain.findtext("Abbreviation/AUni", "")) or name
        labels[code], descriptions[code], earlier = name, _description(domain), len(senses)
        for examples in domain.iterfind("Questions/CmDomainQ/ExampleWords/AUni") if code else ():
            lang = language_code(examples.get("ws")) if examples.get("ws") else None
            senses += [Sense(word, (code,), lang, pos) for word, pos in _examples(examples.text or "")]
        if len(senses) == earlier and name and senses:  # A heading has no examples, and must not drop out.
            senses.append(Sense(name.lower(), (code,), senses[-1].lang))
    lexicon = build_lexicon(source.path.name, senses, labels)
    return replace(lexicon, descriptions={id_: text for id_, text in descriptions.items() if text})


def _description(domain: "Element") -> str:
    """In the file's first language, as the name is."""
    runs = domain.find("Description/AStr")
    questions = (question.findtext("Question/AUni", "") for question in domain.iterfind("Questions/CmDomainQ"))
    lines = ["" if runs is None else "".join(runs.itertext()), *(re.sub(r"^\(\d+\)", "", own) for own in questions)]
    return "\n".join(filter(None, map(normalise, lines)))


def _examples(text: str) -> Iterator[tuple[str, str | None]]:
    """`adult (adj), smelt (metal ore)` gives the adjective `adult` and `smelt`."""
    marked = _REMARK.sub(lambda remark: f"\0{pos}\0" if (pos := _pos(remark[1])) else " ", text)
    for example in re.split(r"[,;]", marked):
        word, _, rest = example.partition("\0")
        pos, _, rest = rest.partition("\0")
        word = normalise(word + rest).strip("'\"!? ")
        if word and len(word.split()) <= MAX_WORDS and not re.search(r"\.\.|[/()<>\[\]=:\0…]", word):
            yield word, pos or None


def _pos(remark: str) -> str | None:
    return universal_pos(remark) if remark.rstrip(".") in ("n", "v", "vt", "vi", "adj", "adv") else None
