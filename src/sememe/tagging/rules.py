"""Reads the rules for multiword expressions from template files, lexicons and dictionaries."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sememe.files.problems import Problems
from sememe.knowledge.affix_classes import OPEN_CLASSES
from sememe.knowledge.knowledge import Knowledge
from sememe.language.language import Language
from sememe.language.pos import universal_pos
from sememe.lexicon.lexicon import Lexicon
from sememe.lexicon.usas import Gap, Slot, Template, read_templates
from sememe.tagging.words import Tags

MOST_SLOTS = 12
DICTIONARY = "dictionary"  # The source of an expression that is a dictionary's headword.
_WHOLE_CLASSES = ({"ADV"}, {"ADP"}, {"CCONJ"}, {"SCONJ"})
_AFTER_VERBS = (("PRON", "ADV", "Np"), ("ADV",))  # The catalogue's gaps between a verb and its particle.


class Expression(NamedTuple):
    text: str
    senses: Sequence[Tags]
    source: str
    head: int  # The slot whose own tag `Df` stands for.


class RuleStep(NamedTuple):
    slot: Slot
    gap: tuple[str, ...] = ()  # What may come before it.
    ends_clause: bool = False  # If so, the rest of its clause may come before it.


Rule = tuple[list[RuleStep], Expression]


def template_rules(path: Path, problems: Problems | None = None) -> Iterator[Rule]:
    """Those of a file of USAS templates."""
    for template in read_templates(path, problems):
        if _is_usable(steps := _steps(template)):
            head = next((place for place, step in enumerate(steps) if step.slot.word.startswith("*")), 0)
            yield steps, Expression(template.text, [(tag,) for tag in template.tags], "template", head)


def catalogue_rules(path: Path) -> Iterator[Rule]:
    """UCREL's English templates, which were written for a finer tagset. Users can't repair them, so faults pass."""
    for steps, expression in template_rules(path, Problems(path)):
        if not _is_vague(steps, expression):
            yield _for_our_classes(steps), expression


def entry_rules(lexicon: Lexicon, language: Language) -> Iterator[Rule]:
    """The lexicon's entries of several words."""
    phrases: dict[str, dict[Tags, None]] = defaultdict(dict)
    for sense in lexicon.in_language((sense for sense in lexicon.senses if " " in sense.word), language.code):
        phrases[sense.entry][sense.meaning.tags] = None
    for phrase, senses in phrases.items():
        if len(words := _words(phrase, language)) <= MOST_SLOTS:
            yield _in_any_class(words), Expression(phrase, list(senses), "entry", 0)


def headword_rules(knowledge: Knowledge, language: Language) -> Iterator[Rule]:
    """The dictionaries' phrases and parted verbs. They have no senses, and are analysed when a text has them."""
    for particle, verb in knowledge.particle_verbs(language.code):
        steps = [RuleStep(Slot(verb, "VERB")), RuleStep(Slot(particle, "*"), ends_clause=True)]
        yield steps, Expression(particle + verb, [], DICTIONARY, 0)
    for headword in knowledge.phrases(language.code):
        words, expression = _words(headword, language), Expression(headword, [], DICTIONARY, 0)
        yield _in_any_class(words), expression
        if all(map(str.istitle, words)):  # Each word of a name may be inflected: `Vereinigten Staaten`.
            yield _in_any_class(language.lemma(word).capitalize() for word in words), expression


def _steps(template: Template) -> list[RuleStep]:
    steps, gap = list[RuleStep](), tuple[str, ...]()
    for part in template.parts:
        match part:
            case Gap(choices):
                gap += choices if steps else ()
            case Slot():
                steps.append(RuleStep(part, gap))
                gap = ()
    return steps


def _is_usable(steps: list[RuleStep]) -> bool:
    """Of templates with no word, only runs of names or numbers are: `*_VERB *_PRON` was written for a finer tagset."""
    if all(slot.word == "*" for slot, *_ in steps):
        return {universal_pos(slot.pos) for slot, *_ in steps} in ({"PROPN"}, {"NUM"}) and len(steps) <= MOST_SLOTS
    return len(steps) <= MOST_SLOTS


def _is_vague(steps: list[RuleStep], expression: Expression) -> bool:
    """`*_NOUN and *_NOUN` was written for nouns of time, and `by *_PRON` for "by herself"."""
    blanks = [universal_pos(slot.pos) for slot, *_ in steps if slot.word == "*"]
    named = [universal_pos(slot.pos) for slot, *_ in steps if slot.word != "*"]
    open_blanks = sum(pos in OPEN_CLASSES for pos in blanks)
    if not (content := sum(pos in (*OPEN_CLASSES, "PROPN", None) for pos in named)):
        return bool(blanks and named)
    return open_blanks >= content and (open_blanks > 1 or "Df" not in expression.senses[0][0])


def _for_our_classes(steps: list[RuleStep]) -> list[RuleStep]:
    """`of_ADV course_ADV` gives the class of the whole to each word, and `trad*_* {Np} in_ADV` begins with a verb."""
    words = [slot.word for slot, *_ in steps]
    if "*" in words:
        return steps
    if {slot.pos for slot, *_ in steps} in _WHOLE_CLASSES and not any(step.gap for step in steps):
        return _in_any_class(words)
    if len(steps) == 2 and steps[0].slot.pos == "*" and steps[1].gap in _AFTER_VERBS:
        return [RuleStep(Slot(words[0], "VERB")), steps[1]]
    return steps


def _in_any_class(words: Iterable[str]) -> list[RuleStep]:
    return [RuleStep(Slot(word, "*")) for word in words]


def _words(phrase: str, language: Language) -> list[str]:
    """A wildcard is left whole."""
    items = ([item] if "*" in item else [token.text for token in language.tokenise(item)] for item in phrase.split())
    return [language.normalise(word) for item in items for word in item]
