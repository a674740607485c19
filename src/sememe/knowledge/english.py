"""The little English grammar that reading a gloss needs: function words, inflection and derivation."""

import re
from collections.abc import Iterator

WORD = re.compile(r"[^\W_]+(?:['-][^\W_]+)*")

_CLASSES = {
    "DET": "a an the this that these those each every any some no either neither another such all both which whose",
    "PRON": "i me my mine myself you your yours yourself yourselves he him his himself she her hers herself it its "
    "itself we us our ours ourselves they them their theirs themselves who whom what whoever whatever whichever "
    "someone somebody something anyone anybody anything everyone everybody everything nobody nothing none oneself "
    "one's someone's somebody's thou thee thy",
    "ADP": "of in on at by for from to with without into onto upon about above across after against along among "
    "amongst around before behind below beneath beside between beyond despite during except over per since through "
    "throughout toward towards under until till via within as than",
    "CCONJ": "and or but nor",
    "SCONJ": "if because although though unless whereas whether while when where why how",
    "AUX": "am is are was were been would should could shall might must ought may can will does did has had",
    "PART": "not",
}
FUNCTION_WORDS = {word: pos for pos, words in _CLASSES.items() for word in words.split()}
MODALS = frozenset("can could may might must shall should will would".split())  # noqa: SIM905
# The verbs that make tenses and passives, in English or in other languages.
AUXILIARIES = frozenset("be am is are was were been have has had become".split())  # noqa: SIM905
# Function words that are also ordinary nouns or verbs.
HOMOGRAPHS = frozenset("can will may might mine till while must".split())  # noqa: SIM905
# These say nothing of what a gloss is about.
STOP_WORDS = frozenset(FUNCTION_WORDS).union(
    """be being have having do one etc e g eg ie especially usually often typically also very more most other
    used using use so up out off there etc esp sth sb s particularly generally chiefly sometimes""".split()  # noqa: SIM905
)

_ENDINGS = {
    "NOUN": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y oes:o",
    "VERB": "s: ies:y es: ied:y ed:e ed: ing:e ing:",
    "ADJ": "er:e est:e er: est: ier:y iest:y",
}
_RULES = [(*rule.split(":"), pos) for pos, rules in _ENDINGS.items() for rule in rules.split()]
_DERIVED = [
    rule.split(":")
    for rule in """ise:ize isation:ization our:or tre:ter iness:y ness: ily:y ally: ly: ability:able ity: ity:e able:
    able:e ation:e ation: ion:e ment: er: er:e or:e ess: ish: like: less: ful: ship: hood: dom: ism: ism:e ist: ist:y
    ist:ism istic:ism ical:y ic:y ic: al: al:e ize: ize:e ive:ion ous: y: s: ed: ed:e ing: ing:e""".split()  # noqa: SIM905
]
_PREFIXES = """un non re de dis mis pre post anti pro co sub super over under out inter intra semi multi micro macro
    mini mega hyper ultra pseudo neo bio eco geo cyber electro photo tele auto counter in im""".split()  # noqa: SIM905
_ANY_ENDING = tuple({ending for ending, _, _ in _RULES})


def regular_lemmas(form: str) -> Iterator[tuple[str, str]]:
    """Each lemma and part of speech that the form could have by regular inflection, whether or not it exists."""
    if form.endswith(_ANY_ENDING) and not form.endswith("ss"):
        for ending, replacement, pos in _RULES:
            if form.endswith(ending) and len(lemma := form[: -len(ending)] + replacement) > 1:
                yield lemma, pos
                if not replacement and ending != "s" and len(lemma) > 3 and lemma[-1] == lemma[-2]:
                    yield lemma[:-1], pos


def derivation_bases(word: str) -> Iterator[str]:
    """Each word that this one could be a respelling of or be derived from, whether or not it exists."""
    for ending, replacement in _DERIVED:
        if word.endswith(ending) and len(word) - len(ending) > 2:
            yield word[: -len(ending)] + replacement
    for prefix in _PREFIXES:
        if word.startswith(prefix) and len(word) - len(prefix) > 3:
            yield word[len(prefix) :]
