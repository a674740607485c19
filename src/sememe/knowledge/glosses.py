"""Takes a dictionary's English gloss apart: labels, translations, remarks, and references to other headwords."""

import re
from typing import NamedTuple

LONGEST = 400  # Characters of a gloss that are read.
MAX_WORDS = 4  # A longer phrase explains the word and does not translate it.

_BRACKETS = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
_LABELS = re.compile(r"(?:\s*(?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])(?=\s))+\s*")
_LABEL_WEIGHTS = [
    (re.compile(r"\b(?:obsolete|archaic|classical|nonstandard|misspelling|proscribed)\b", re.IGNORECASE), 0.2),
    (re.compile(r"\b(?:rare|uncommon|dated|vulgar|offensive|derogatory|slur|slang|dialect\w*|regional)\b"), 0.35),
    (re.compile(r"\b(?:Cantonese|Hakka|Hokkien|Teochew|Min|Wu|Xiang|Gan|Jin|Sichuanese)\b"), 0.3),
    (re.compile(r"\b(?:historical|poetic|literary|humorous|euphemistic|figurative\w*|heraldry|childish)\b"), 0.6),
]
_INFLECTION = (
    "plural|singular|dual|participle|tense|past|present|future|imperative|infinitive|gerund|subjunctive|indicative|"
    "possessive|genitive|dative|accusative|nominative|vocative|locative|ablative|partitive|instrumental|construct|"
    "comparative|superlative|degree|inflection|inflected|feminine|masculine|neuter|definite|passive|mutation|"
    "continuative|adnominal|perfective|imperfective|conjugation|oblique"
)
_DERIVATION = (
    "diminutive|augmentative|verbal noun|noun of action|agent noun|nominalization|causative|frequentative|"
    "(?:fe)?male equivalent|pejorative|endearing|honorific|root|reflexive|abstract noun|elative|iterative"
)
_VARIANT = (
    "form|spelling|misspelling|synonym|variant|transcription|romanization|short|clipping|contraction|abbreviation|"
    "initialism|acronym|ellipsis|(?:alternative|another) (?:name|term)|eye dialect|version|misconstruction"
)
_REFERENCE = re.compile(
    rf"((?:[\w/'-]+,? ){{0,8}}?(?:{_INFLECTION}|{_DERIVATION}|{_VARIANT})(?: case| aspect| state| mood| stem)?) "
    r"+(?:of|for) +([^,;:]+?)[. ]*(?:[,;:](.*))?",
    re.IGNORECASE,
)
_KINDS = [
    (re.compile(rf"\b(?:{words})\b", re.IGNORECASE), kind)
    for words, kind in ((_DERIVATION, "derivation"), (_INFLECTION, "inflection"))
]
# `a form of address` and `degree of freedom` are glosses.
_ORDINARY = re.compile(
    r"(?:an?|the|any|to) (?!alternat)|(?:form|degree|root|version|short|future|past|present)$", re.IGNORECASE
)
_EMPTY = re.compile(r"(?:only )?used (?:only )?in \S+$|see [^ -~]|this term needs a|compound of ", re.IGNORECASE)
_LETTER = re.compile(r"\bletter of (?:the )?\w+(?: \w+)? (?:alphabet|abjad|script)|-script letter|name of the letter")
_QUOTED = re.compile(r"“([^“”]+)”")
_SPELLED = re.compile(r"^[^\x00-\u024f]+: ")  # Japanese articles in kana begin each sense with its kanji.
_SEPARATOR = re.compile(r"[;:/!?]|,(?!\d)|\.(?: |$)")
_OPENING = re.compile(r"(?:to|an?|the) +(?=\S)", re.IGNORECASE)
_FILLER = re.compile(r" (?:someone|something|somebody|oneself|sth|sb|etc)\b(?!')")
_EQUIVALENT = re.compile(r"equivalent to English (\w+)")


class Reference(NamedTuple):
    """A gloss such as `plural of Hund`. `kind` is `inflection`, `derivation` or `variant`."""

    headword: str
    kind: str
    is_certain: bool  # If not, the gloss is an ordinary one unless the dictionary has that headword.
    gloss: str  # The meaning, where it is given beside the reference.


class Gloss(NamedTuple):
    """`phrases` are the parts between commas and semicolons, and `context` is all the words, labels included."""

    text: str
    phrases: tuple[str, ...]
    remarks: tuple[str, ...]
    context: str
    weight: float
    is_verb: bool
    reference: Reference | None

    @property
    def translations(self) -> tuple[str, ...]:
        return tuple(phrase for phrase in self.phrases if phrase.count(" ") < MAX_WORDS)


def parse_gloss(text: str) -> Gloss:
    context = text = " ".join(text[:LONGEST].split())
    weight = 1.0
    if text.startswith(("(", "[")) and (labels := _LABELS.match(text)):
        weight = min((factor for pattern, factor in _LABEL_WEIGHTS if pattern.search(labels[0])), default=1.0)
        text = text[labels.end() :]
    if "letter" in text and _LETTER.search(text):
        weight = 0.1
    if not text.isascii():
        text = _SPELLED.sub("", text).replace("’", "'")
    main, remarks = split_remarks(text)
    reference = None
    if (" of " in main or " for " in main) and (found := _REFERENCE.fullmatch(main)):
        kind = next((kind for pattern, kind in _KINDS if pattern.search(found[1])), "variant")
        meaning = (found[3] or "").strip() or "; ".join(_QUOTED.findall(text))
        reference = Reference(found[2].strip(), kind, not (_ORDINARY.match(found[1]) and found[2].isascii()), meaning)
    phrases = [] if _EMPTY.match(main) else _EQUIVALENT.findall(main) + _SEPARATOR.split(main)
    cleaned = dict.fromkeys(filter(None, map(_clean, phrases)))
    return Gloss(text, tuple(cleaned), tuple(remarks), context, weight, main.startswith(("to ", "To ")), reference)


def split_remarks(text: str) -> tuple[str, list[str]]:
    """The text without what it has in brackets, and what that is."""
    remarks: list[str] = []
    for _ in range(3):
        if "(" not in text and "[" not in text:
            break
        remarks = [(round_ or square).strip() for round_, square in _BRACKETS.findall(text)] + remarks
        text = _BRACKETS.sub("", text)
    return text, remarks


def _clean(phrase: str) -> str:
    """`to give something up` becomes `give up`."""
    phrase = phrase.partition("(")[0].strip(' “”"…*')
    if " " in phrase:
        if opening := _OPENING.match(phrase):
            phrase = phrase[opening.end() :]
        phrase = " ".join(_FILLER.sub("", phrase).split())
    return "" if phrase in ("etc", "e.g", "i.e") else phrase
