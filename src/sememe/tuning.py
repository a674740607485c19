"""Every number that was chosen by measurement. Cached results are keyed by the parts that they depend on."""

from dataclasses import dataclass, field, replace
from typing import Self


@dataclass(frozen=True)
class ConceptTuning:
    """What the vector of a WordNet synset is made of."""

    parts: tuple[float, float, float] = (1.0, 1.0, 0.12)  # Its synsets, its words and its lexicographer file.
    related: float = 0.8  # Derived and similar synsets, beside the synset itself.
    opposite: float = 0.3
    whole: float = 0.3  # Topics and holonyms.
    levels: int = 6  # Of hypernyms,
    level_decay: float = 0.65  # each with this share of the weight of the one below.
    hypernym_words: float = 0.25  # The words of other synsets, beside those of its own members and gloss.
    related_words: float = 0.3
    hyponym_words: float = 0.3


@dataclass(frozen=True)
class LookupTuning:
    """How a word is led to a dictionary's headwords. A pair is for a word without a capital, and for one with."""

    also_a_form: float = 0.3  # The weight of reading a word as an inflected form, where it is a headword too.
    other_case: tuple[float, float] = (0.1, 0.4)  # Of a headword in the other letter case.
    other_vowels: float = 0.1  # Of an Arabic or Hebrew article that does not have the word's vowel signs.
    least_affix: float = 0.25  # The score from which an affix rule is used,
    sure_affix: float = 0.55  # and from which it is preferred to reading the word as a compound.
    compounding: float = 0.2  # A language compounds if this share of the words that split are related to a part.
    small: int = 20_000  # Articles. A word that a larger dictionary lacks is seldom a respelling or a cognate.
    cognate_likeness: float = 0.65  # How alike two words of one meaning are, if correspondences are learned from them.
    least_cognate: float = 0.0003  # No cognate that is less probable is accepted,
    cognate_precision: float = 0.15  # nor any of a probability at which fewer than this share proved related.
    sure_cognate: float = 0.02  # The probability from which a cognate is preferred to a derivation or a compound.
    chance_phrase: float = 5.9  # The Zipf value from which a phrase's words often meet by chance.


@dataclass(frozen=True)
class LinkingTuning:
    """How a word's senses, and the synsets of each, are weighed."""

    inflected: float = 0.5  # The weight of reading an English word as an inflected form, where it is a lemma too.
    other_case: tuple[float, float] = (0.03, 0.25)  # Of an English word in the other letter case.
    other_pos: float = 0.02
    overlap: float = 4.5  # A synset's odds grow by e to this power for each rare word that it shares with the gloss,
    most_overlap: float = 2.0  # up to this many.
    later_phrase: float = 0.75  # Each phrase of a gloss has this share of the weight of the one before.
    described: float = 0.5  # The weight of a phrase that WordNet lacks, and whose words stand in for it.
    modifier: float = 0.6  # The weight of such a phrase's other words, beside its head.
    agreement: float = 6.0  # How strongly other dictionaries' synsets draw a sense's own toward them.
    least_synset: float = 0.06  # Of a sense's likeliest synset, the share below which another is dropped.
    same_sense: float = 0.5  # Senses of two dictionaries are one if they share this much of their synsets' weight.
    translations: float = 0.6  # The weight of a dictionary of bare translations, beside one with glosses,
    synsets: float = 0.7  # and of a wordnet.
    commonness: float = 0.3  # Senses in no order weigh as the languages that have the concept, to this power.
    function_word: float = 4.0  # The weight of a short word's senses as a function word, beside its others.
    abridged: int = 3  # The senses that `fast` reads of an article, in each part of speech.
    own_share: float = 0.75  # Of a word's weight, which goes to the user's dictionaries if others know it too.


@dataclass(frozen=True)
class FittingTuning:
    """How the default method learns a lexicon in a space."""

    neighbours: int = 48
    temperature: float = 0.05  # Of the softmax over the neighbours' cosines.
    classifier_share: float = 0.58


@dataclass(frozen=True)
class BlendTuning:
    """How the default method weighs a word's spelling against its senses, and how sure it is."""

    most_senses: int = 6  # Of a word, that vote.
    other_pos: float = 0.25  # The weight of a neighbour's sense whose part of speech differs from the word's.
    related: int = 32  # The entries that vote for a sense from nearby in the concept space.
    concept_temperature: float = 0.22
    named_weight: float = 0.5  # That of the entries which its translations name, if those together have one.
    named_polarity: float = 8  # How much more they count for the polarity.
    clue_temperature: float = 1.0  # How little the word's own vector chooses among its senses.
    own_weight: float = 1.3  # Of that vector, if sure senses together have one.
    sense_share: float = 0.5  # The most that the senses' voters get of a score.
    agreement: float = 1.0  # The weight of the geometric mean of the named entries' votes and the space's score.
    translated_share: float = 0.4  # Without WordNet, that of what is learned from the entries' English translations.
    translated_temperature: float = 0.3  # How little such a word's vector chooses among its entries.
    names: float = 0.8  # The power to which a capital favours the features of names, in an unknown word.
    # How likely it is that the senses found in each way are really the word's.
    matches: tuple[tuple[str, float], ...] = (
        *(("exact", 1.0), ("inflection", 0.7), ("variant", 0.85), ("affix", 0.5), ("derivation", 0.65)),
        *(("relative", 0.8), ("cognate", 0.4), ("compound", 0.6), ("phrase", 0.5), ("spelling", 0.15)),
    )
    capitalised: tuple[float, float] = (0.42, 0.12)  # The factor for a capital, on an exact match and on any other.
    sure_enough: float = 0.4  # With `fast`, a word whose senses are this sure is not encoded.
    settled: float = 0.5  # Nor ever is an inflected form, if the lexicon lists this share of its translations.
    common_english: float = 1e-5  # A foreign word that has this share of English text may be read as English.
    # The trust in guesses at some degrees of legibility, and between them in proportion.
    trust: tuple[tuple[float, float], ...] = ((0.0, 0.25), (0.55, 1.0))
    least_trust: float = 0.36  # Below it, a word that no dictionary has gets no features.
    unknown_legibility: float = 0.3  # That of a word of no known language.
    # The factor on a guess whose nearest entry is spelled like the foreign word, and the same if English has that word.
    lookalike: tuple[float, float] = (0.85, 0.5)
    known_closeness: float = 0.75  # What calibration is told of a word that has senses.
    known_slope: float = 0.85  # The factor on such a word's logits.
    # What is then added: a constant, and so much for senses that a wordnet gave, for a common word, for a language
    # that is hard to read, for a word that was not encoded, and for one whose neighbours were not sought.
    known_shifts: tuple[float, ...] = (0.12, 0.7, -0.25, 0.9, -0.45, -0.3)
    commonest: float = 1.5  # The Zipf units above a rare word, beyond which all words are as common.
    unlisted: float = 0.8  # The factor on a guess at a word that its language's dictionaries lack.
    sureness_power: float = 0.7
    support: float = 0.5  # How far a trusted spelling makes up for unsure senses.


@dataclass(frozen=True)
class TopicTuning:
    """How the default method decides that a word belongs to a partial lexicon, such as a category dictionary."""

    false_positives: float = 0.021  # The share of ordinary words that may pass,
    least_margin: float = 2.1  # if they are so many standard deviations above the median.
    steepness: float = 2.0  # Logits for each standard deviation beyond the threshold.
    # A rare word may miss the threshold and still be shown its best feature, though it is not tagged. Each pair is for
    # a word of the lexicon's language, and for one of another.
    leeway: tuple[float, float] = (0.6, 1.5)  # The standard deviations by which it may miss,
    rare: tuple[float, float] = (3.4, 4.0)  # up to this Zipf value. The leeway then shrinks,
    common: tuple[float, float] = (3.9, 5.0)  # and is gone at this one.
    decided: tuple[float, float] = (0.0, 0.45)  # The score that its best feature must have.
    half_grown: float = 30  # The entries for each feature at which the classifier and the concepts count half,
    other_signs: float = 1.0  # of at most this weight.
    translations: float = 1.2  # How far a word passes for the share of its translations or synonyms that are listed.
    centre_share: float = 0.8  # The share of a score that comes from the features' discriminants, at most,
    temperature: float = 1.0  # by a softmax of this temperature.


@dataclass(frozen=True)
class DescriptionTuning:
    """How the default method scores features that a lexicon describes, as it does SIL's domains."""

    # The weights of: the log of the entries' score; the cosines to the feature's examples and to its description; the
    # words shared with its texts; being its title; being a kind of that; being a name, if it is about names; and the
    # log of its number of examples. They were fitted to the Kalamang, Sena and RWC dictionaries.
    weights: tuple[float, ...] = (0.8, 3.75, 1.65, 2.45, 0.75, 2.25, 11.0, 0.22)
    calibration: tuple[float, float] = (0.8, 0.33)  # Slope and offset, from the logit of the best share.
    floor: float = 0.003  # Added to the entries' score.
    parent_share: float = 0.2  # How far a feature's examples are drawn toward its parent's.
    levels: int = 5  # Of hypernyms,
    level_decay: float = 0.7  # each with this share of the weight of the one below.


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
    voters: int = 16  # The neighbours that lend their senses. The next four numbers are terms of their logits.
    temperature: float = 0.04
    rarer: float = 1.0  # Subtracted for each tenfold by which the neighbour is the rarer word.
    common: float = 0.6  # Added for each unit of its own Zipf value, up to 5.
    lookalike: float = 1.5  # Subtracted if it begins like the foreign word, which may be all that they share.
    name: float = 3.0  # Subtracted if it alone has a capital.
    polar: float = 0.34  # The lead, in shares of the vote, from which a feature has a polarity.
    agreement: float = 0.8  # The power to which the scores of a sense's features weigh on its votes.
    pull_power: float = 1.5  # The dictionary senses get their share of the word's vector, to this power, of the votes.
    rival_sense: float = 0.3  # A further sense is shown if it has this share of the first one's weight.
    left_over: float = 0.1  # The weight of a sense that is made of the features which no dictionary sense has.
    prior_power: float = 1.0  # They divide those votes by their own weights, to this power.
    in_bundle: float = 0.4  # A feature is of a dictionary sense if it has this share of the best one's votes.
    named: float = 4.0  # How much more an entry weighs for a dictionary sense if it is the sense's translation.
    familiar: float = 0.2  # The power to which its own frequency weighs.
    least_vote: float = 0.004  # A voter with a smaller share of the word is left out, which saves most of the time.
    least_tag: float = 0.04  # So is a tag with a smaller share of the votes of the best one in its class.
    compound: float = 0.55  # The weight of the tag that joins those of a compound word's parts.
    # The next numbers are powers of ten that weigh a dictionary sense by its use in running text.
    rarer_translation: float = 0.5  # Lost for each tenfold by which its translation is rarer than the word,
    inflected: float = 0.3  # whose Zipf value is raised by this for its other forms.
    rarer_headword: float = 0.4  # Lost for each tenfold by which its headword is rarer than the form.
    function_sense: float = 0.5  # Gained by a function word for each tenfold by which it is commoner than
    function_word: float = 5.3  # this Zipf value.
    minor_function: float = 0.3  # Below this share of the weight of a noun before it, it gains less, or loses.
    pronoun_sense: float = 0.3  # A pronoun gains less, as the very commonest words are seldom pronouns.
    adverb_sense: float = 0.7  # An adverb gains too, or German `nur` would be "but" before it is "only".
    function_form: float = 2.5  # Lost by a function word that is spelled like a verb, of which the word is a form.
    uninflected: float = 1.0  # Lost by a sense of a class that has no forms, where the word is a form of its headword.
    merged_power: float = 2  # The power to which the votes for a sense are raised, in a lexicon with merged senses.
    minor_sense: float = 0.0005  # A dictionary sense is shown if it has this share of the first sense's weight.
    company: float = 0.1  # Two features are of one sense if this share of the rarer one's entries have both.


@dataclass(frozen=True)
class SimilarityTuning:
    """How alike two words are."""

    concept_share: float = 0.4  # That of their senses in the concept space, beside their places in the space.
    shortlist: int = 40  # The words that are compared with one, beyond twice as many as are asked for.


@dataclass(frozen=True)
class TaggingTuning:
    """How the tagger finds parts of speech, and chooses among senses."""

    sure_match: float = 0.93  # The share of a word's classes that come from a dictionary that lists it.
    doubted_match: float = 0.75  # The same where the form is predicted too,
    loose_match: float = 0.5  # and where the dictionary only has a word that it may be made from.
    postposition: float = 2  # A predicted form keeps P(no adposition or conjunction) to this power of that share.
    any_class: float = 0.1  # The share that is left open beside the lexicon's classes, or the predictor's.
    affixes: float = 1.3  # The power to which a word's affixes weigh on its class,
    affixes_if_headword: float = 0.3  # and the same where it is a dictionary's headword, or common.
    # Outside English, the factor on a sense as an adjective, and on one such as "Italian", which is also two nouns.
    adjective: tuple[float, float] = (2.6, 5.0)
    helping_verb: float = 0.5  # The least odds of AUX against VERB, for a verb that a dictionary calls auxiliary.
    segmenter: float = 0.15  # The weight of a class that only the Chinese or Japanese segmenter gives, or denies.
    function_word: float = 5.9  # The Zipf value from which a word is more likely grammar than not,
    unexplained: float = 0.06  # unless its senses are common enough to explain more than this share of its uses,
    few_function: float = 0.2  # or this share of them are those of function words already.
    everyday_noun: float = 0.12  # A noun whose senses explain this share of its uses is never taken for grammar so.
    name_if_known: float = 0.01  # The odds that a common word with a capital is a name, at the start of a sentence.
    name_if_unknown: float = 0.7  # The same for a word that no dictionary lists.
    name_inside: float = 20  # How much likelier a capitalised word is a name inside a sentence than at its start.
    name_in_lower_case: float = 0.02
    name_in_english: float = 0.7  # A name that English lists is one if English has it at most this many tenfolds less.
    least_name: float = 0.15  # As a name, a word loses its common senses if this share of its senses are names.
    word_order: float = 1.1  # The power to which the treebanks' transitions are raised,
    english_order: float = 0.8  # and the same in English, whose model weighs the neighbouring words too.
    lemma: float = 2.0  # How much more a headword weighs if the lemmatiser gives it too.
    given_lemma: float = 30  # The same if a treebank or spaCy gave it.
    other_lemma: float = 0.1  # The factor on its lemma, where a dictionary lists the form under another.
    least_headword: float = 0.1  # A form's headword is left out if it weighs less than this share of the best.
    common_form: float = 5.0  # The Zipf value from which a form is predicted as well as its headwords.
    doubtful: float = 0.4  # So is one whose affixes make its headword's class less than this share as likely.
    rare_headword: float = 0.3  # So is one whose headword's Zipf value is this much lower than its own,
    long_ending: int = 6  # or that has so many more letters, and at least twice as many.
    rare_word: float = 4.0  # Below this Zipf value, a headword whose translations are listed is not encoded.
    by_form: float = 3.0  # The weight of the form's prediction, if the headwords' together have one.
    other_class: float = 0.3  # The weight of a predicted sense of another class than the token's,
    distant_class: float = 0.1  # and the same of a function word's, for a noun, verb, adjective or adverb.
    other_entry: float = 1e-3  # That of an entry of another class, which counts only where the token's class has none.
    unclassed: float = 0.3  # That, in any class, of a sense that names none.
    typical: float = 0.03  # A tag is typical of names if this share of them have it first.
    modal: float = 0.6  # An auxiliary keeps a meaning if this share of its senses as a verb are those of modals.
    idiom: float = 0.6  # The weight of the tags that templates give to translations, if the predicted senses have one.
    usual_tag: float = 3.0  # The weight added to a function word's sense if most words of its class have it.


@dataclass(frozen=True)
class ReviewTuning:
    """How a project's entries revise its suggestions, and how many of those come ticked."""

    likeness: tuple[float, float, float] = (0.55, 0.25, 0.2)  # The weights of meaning, gloss words and spelling.
    voters: int = 30
    temperature: float = 0.1
    most_share: float = 0.7  # Of a confidence, that the entries get where one of them is just like the word.
    halfway: float = 0.4  # The likeness at which they get half of that,
    spread: float = 0.16  # and how slowly it changes.
    prior: float = 5.0  # Acceptances, all as foretold, that each feature starts with.
    pull: float = 3.0  # How strongly calibration keeps to the predictor's own confidence.
    most_proposed: int = 9
    most_ticked: int = 3  # Senses. A gloss such as `go` makes a dozen likely, and unticking is as much work as ticking.


@dataclass(frozen=True)
class Tuning:
    """The numbers of the whole product. Each part depends only on those before it."""

    concepts: ConceptTuning = field(default_factory=ConceptTuning)
    lookup: LookupTuning = field(default_factory=LookupTuning)
    linking: LinkingTuning = field(default_factory=LinkingTuning)
    fitting: FittingTuning = field(default_factory=FittingTuning)
    blend: BlendTuning = field(default_factory=BlendTuning)
    topic: TopicTuning = field(default_factory=TopicTuning)
    descriptions: DescriptionTuning = field(default_factory=DescriptionTuning)
    senses: SenseTuning = field(default_factory=SenseTuning)
    similarity: SimilarityTuning = field(default_factory=SimilarityTuning)
    tagging: TaggingTuning = field(default_factory=TaggingTuning)
    review: ReviewTuning = field(default_factory=ReviewTuning)

    def for_fast(self) -> Self:
        """The same, but fewer senses and entries vote. No vector confirms a dictionary's order, so it counts less."""
        senses = replace(self.senses, voters=6, least_vote=0.015, least_tag=0.15, prior_power=0.4)
        return replace(self, blend=replace(self.blend, most_senses=5), senses=senses)


TUNING = Tuning()
