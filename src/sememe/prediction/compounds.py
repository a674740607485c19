"""The parts of compound words, and their tags: in USAS, Finnish `kahvipaketti` is O2/F2, object and drink."""

from collections.abc import Sequence
from dataclasses import replace

from sememe.knowledge.knowledge import Knowledge
from sememe.knowledge.senses import DictionarySense
from sememe.knowledge.spelling import splits
from sememe.language.language import Language
from sememe.prediction.results import PredictedSense
from sememe.term import Term
from sememe.tuning import SenseTuning

# Languages that write compounds as one word, with the head last.
RIGHT_HEADED = frozenset(["af", "da", "de", "en", "et", "fi", "hu", "is", "nb", "nl", "nn", "no", "sv"])
SHORTEST_PART = 4


def parts_of(term: Term, knowledge: Knowledge) -> tuple[Term, Term] | None:
    """The modifier and the head of a compound noun that has no one-word translation."""
    language, word = Language.of(term.lang), term.word.replace("-", "")
    if language.code not in RIGHT_HEADED or len(word) < 2 * SHORTEST_PART or not word.isalpha():
        return None
    whole = knowledge.senses(term, sure=True)
    if any(sense.pos != "NOUN" or (sense.translations and " " not in sense.translations[0]) for sense in whole):
        return None

    def known(*spellings: str) -> tuple[Term, list[DictionarySense]] | None:
        for part in (Term(spelling, term.lang) for spelling in spellings if len(spelling) >= SHORTEST_PART):
            if senses := [sense for sense in knowledge.senses(part, sure=True) if sense.pos != "PROPN"]:
                return part, senses
        return None

    for first, last in splits(language.lower(word), SHORTEST_PART, SHORTEST_PART):
        head = known(last.capitalize() if language.capitalises_nouns else last)
        # A modifier may end in a linking letter.
        if head and any(sense.pos == "NOUN" for sense in head[1]) and (modifier := known(first, first[:-1])):
            return modifier[0], head[0]
    return None


def common_head(term: Term) -> Term | None:
    """The longest ending that is a commoner word than the whole: `salaattisikuri` is a `sikuri`."""
    if term.lang not in RIGHT_HEADED or not term.word.isalpha():
        return None
    frequency, word = Language.of(term.lang).frequency, term.word.lower()
    heads = (last for _, last in splits(word, SHORTEST_PART - 1, SHORTEST_PART))
    return next((Term(head, term.lang) for head in heads if frequency(head) > 3 * frequency(word)), None)


def with_compound(
    whole: Sequence[PredictedSense],
    modifier: Sequence[PredictedSense],
    head: Sequence[PredictedSense],
    tuning: SenseTuning,
) -> tuple[PredictedSense, ...]:
    """The word's own senses, and one that joins the likeliest senses of its head and its modifier."""
    main = next((sense for sense in head if sense.pos == "NOUN" and sense.features), None)
    other = next((sense for sense in modifier if sense.pos in ("NOUN", "VERB", "ADJ") and sense.features), None)
    if not (main and other):
        return tuple(whole)
    features = {feature.id: feature for feature in (main.features[0], other.features[0])}
    tags = {sense.features[0].id: sense.meaning.tags[0].partition("/")[0] for sense in (main, other)}
    joined = PredictedSense(
        tuple(features.values()),
        main.evidence[:1] + other.evidence[:1],
        tuning.compound if whole else 1.0,
        "NOUN",
        "/".join(tags.values()),
        main.gloss,
    )
    rest = [replace(sense, weight=sense.weight * (1 - tuning.compound)) for sense in whole]
    return tuple(sorted([joined, *rest], key=lambda sense: -sense.weight))
