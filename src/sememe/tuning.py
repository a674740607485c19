"""Every number that was chosen by measurement. Cached results are keyed by the parts that they depend on."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class BlendTuning:
    """How the default predictor scores features."""

    neighbours: int = 48
    temperature: float = 0.05  # Of the softmax over the neighbours' cosines.
    classifier_share: float = 0.58
    other_pos: float = 0.25  # The weight of a sense whose part of speech differs from the word's.
    named_share: float = 0.3  # The share of the entries that a gloss, a translation or a lemma names.
    named_temperature: float = 0.3
    clue_temperature: float = 0.4
    head_weight: float = 0.45  # How far a compound's head draws the word's vector.
    translated_share: float = 0.33


@dataclass(frozen=True)
class SenseTuning:
    """How the predictor ranks senses, and which features it calls likely."""

    likely: float = 0.3  # The confidence from which a feature is shown, proposed, tagged or counted for F1.
    rival: float = 0.6  # Where nothing is likely, the best feature comes with those at least this share as probable,
    unlikely: float = 0.05  # unless they are below this.
    rank_power: float = 1.5  # A word's nth sense is used 1/n^1.5 as often as its first.
    # How readily a word that is listed in several classes is used in each. Closed classes have few words, used often.
    usage: tuple[tuple[str, float], ...] = (
        *((pos, 8.0) for pos in ("AUX", "ADP", "PRON", "DET", "NUM", "CCONJ", "PART")),
        *((pos, 0.2) for pos in ("INTJ", "SYM", "X")),
        *(("NOUN", 1.5), ("ADJ", 1.5), ("SCONJ", 4.0)),
    )
    voters: int = 16  # The neighbours that lend their senses. The next five numbers are terms of their logits.
    temperature: float = 0.04
    rarer: float = 1.0  # Subtracted for each tenfold by which the neighbour is the rarer word.
    common: float = 0.6  # Added for each unit of its own Zipf value, up to 5.
    lookalike: float = 1.5  # Subtracted if it begins like the foreign word, which may be all that they share.
    name: float = 3.0  # Subtracted if it alone has a capital.
    translation: float = 2.0  # Added if a dictionary names it.
    agreement: float = 0.5  # The power to which the scores of a sense's features weigh on its votes.
    company: float = 0.1  # Two features are of one sense if this share of the rarer one's entries have both.


@dataclass(frozen=True)
class TaggingTuning:
    """How the tagger chooses among senses."""

    by_lemma: float = 0.7  # The weight of a lemma's entries beside those of the form itself.
    by_form: float = 0.5  # The share of an unlisted word's readings that come from its form, and not its lemma.
    by_lookalike: float = 0.1  # The same for a form that is also an English word.
    support: float = 0.5  # The power to which the neighbours weigh on a listed word's senses and classes.
    function_word: float = 6.0  # The Zipf value from which a word may be only grammar.
    name_prior: float = 0.1
    name_opening: float = 0.15  # The weight of a name that is also a common word, at the start of a sentence.
    name_in_lower_case: float = 0.02
    name_inside: float = 20  # How much likelier a capitalised word is a name inside a sentence than at its start.
    foreign_grammar: float = 0.5  # The weight of word order where the classes themselves are guesses.


@dataclass(frozen=True)
class Tuning:
    """The numbers of the whole product. Each part depends only on those before it."""

    blend: BlendTuning = field(default_factory=BlendTuning)
    senses: SenseTuning = field(default_factory=SenseTuning)
    tagging: TaggingTuning = field(default_factory=TaggingTuning)


TUNING = Tuning()
