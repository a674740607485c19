"""Finds articles for a word that no dictionary lists: by its lemma, affixes, parts or a spelling close to it."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache

from sememe.knowledge.articles import MARGINAL
from sememe.knowledge.graph import ConceptGraph
from sememe.knowledge.index import LONGEST, DictionaryIndex
from sememe.knowledge.lookup import MATCHES, Hit, by_key, listed
from sememe.knowledge.spelling import bare, letters, respellings, splits
from sememe.knowledge.word_formation import SHORTEST_STEM, WordFormation
from sememe.language.pos import FUNCTION_CLASSES
from sememe.tuning import TUNING

SHORTEST_RESPELLED = 4  # Letters of a word that may be matched with one letter changed.
MOST_PARTS = 5

AffixStep = tuple[float, str, bool]  # A score, the spelling that affix rules lead to, and whether they only inflect.

_NEGATING = tuple("不無无非未")  # The rest of such a word means the opposite of the whole.
_EDGES = re.compile(r"^[\W_]+|[!-/:-@]\W*$")
_SEPARATOR = re.compile(r"[\s\-_/']+")
# Conjunctions, prepositions, articles, pronouns and particles that are written as one with a word, before and after it.
_ARABIC = (
    [c + p for c in ("", "و", "ف") for p in ("", "ال", "ب", "ل", "ك", "س", "بال", "كال", "لل")],
    ["", "ه", "ها", "هم", "هن", "هما", "ك", "كم", "ي", "نا", "ني", "ا", "ات", "ون", "ين", "ان"],
)
_HEBREW = (
    [c + p for c in ("", "ו", "ש", "וש", "כש") for p in ("", "ה", "ב", "ל", "כ", "מ", "מה")],
    ["", "ימ", "ות", "ו", "ה", "י", "נו", "מ"],
)
_KOREAN_CASES = " 이 가 을 를 의 에 에서 에게 한테 께 로 으로 와 과 부터 까지 보다 처럼 이다 입니다"
_KOREAN = (
    [""],
    [n + case + topic for n in ("", "들") for case in _KOREAN_CASES.split(" ") for topic in ("", *"은는도만의")],
)
_CLITICS = {"he": _HEBREW, "ko": _KOREAN} | dict.fromkeys(
    ("ar", "arz", "ary", "aeb", "apc", "ajp", "apd", "ayl", "acw", "afb"), _ARABIC
)


class Finder:
    """Looks words up in one index. The graph, if there is one, helps to learn the language's affixes."""

    def __init__(self, index: DictionaryIndex, graph: ConceptGraph | None) -> None:
        self.index, self._graph = index, graph
        self.is_small = len(index) < TUNING.lookup.small
        self._has_start = lru_cache(2**10)(index.has_start)

    @cached_property
    def formation(self) -> WordFormation:
        return WordFormation.of(self.index, self._graph)

    def look_up(self, word: str) -> list[Hit]:
        """The articles of the surest kind of match that finds any."""
        if len(word) > LONGEST:
            return []
        if hits := self.whole_word(word):
            return hits
        if not any(map(str.isalpha, word)) or word.startswith(_NEGATING):
            return []
        if (trimmed := _EDGES.sub("", word)) != word and (hits := self.whole_word(trimmed, "variant")):
            return hits
        parts = [part for part in _SEPARATOR.split(trimmed) if part]
        if len(parts) > 1 and re.search("[-_/ ]", trimmed):
            return self._phrase(parts, "phrase" if " " in word else "compound")
        # An apostrophe parts a word from an elided article or an ending: l'arenile, Ankara'da.
        is_elided = len(parts) == 2 and self.index.speller.language.has_lemmas
        return (self.whole_word(max(parts[::-1], key=len), "affix") if is_elided else []) or self._loosely(trimmed)

    def whole_word(self, word: str, match: str = "exact") -> list[Hit]:
        """The articles for the word itself or for its lemma, if the lemmatiser knows the form."""
        hits = listed(self.index, word, match)
        if hits and self.index.lang == "ko" and hits[0].match == "inflection":
            # Every form of a verb is listed, and no noun with its particle: `도시는` is mostly "the city".
            nouns = (hit for hit in self._without_clitics(bare(self.index.speller.folded(word))) if self._is_noun(hit))
            hits = hits + [hit._replace(match="inflection") for hit in nouns]
        if hits and (hits[0].match != "variant" or not word.isascii()):
            return self._in_own_case(word, hits) if match == "exact" else hits
        language = self.index.speller.language
        lemma, lower = language.lemma(word), word.lower()
        inflected = listed(self.index, lemma, max(match, "inflection", key=MATCHES.index)) if lemma != lower else []
        if not inflected or (hits and inflected[0].match == "variant") or language.guesses_lemma(word):
            return hits
        # A lemmatiser goes from `niñas` past `niña` to `niño`, though the dictionary has both.
        if len(lower) > SHORTEST_STEM + 1 and not lemma.startswith(lower[:-1]):
            nearer = [hit for hit in listed(self.index, word[:-1]) if hit.match == "exact"]
            if nearer and language.lemma(word[:-1]) == lemma:
                lighter = [hit._replace(weight=hit.weight * TUNING.lookup.also_a_form) for hit in inflected]
                return [hit._replace(match=inflected[0].match) for hit in nearer] + lighter
        return inflected

    def _in_own_case(self, word: str, hits: list[Hit]) -> list[Hit]:
        """German `Steuern` is sooner a form of `Steuer` than the verb `steuern`, and `habe` of `haben` than `Habe`.

        People drop capitals, so a word without one stays a noun unless its lemma is the commoner: `boot`, `booten`.
        """
        language, tuning, has_capital = self.index.speller.language, TUNING.lookup, word.istitle()
        if not (language.capitalises_nouns and (has_capital or word.islower())):
            return hits
        if any(self._has_capital(hit) == has_capital for hit in hits) or language.guesses_lemma(word):
            return hits
        lemma = language.lemma(word)
        forms = [hit for hit in listed(self.index, lemma, "inflection") if self._has_capital(hit) == has_capital]
        if not (forms and (has_capital or language.frequency(lemma) > language.frequency(word))):
            return hits
        return forms + [hit._replace(weight=hit.weight * tuning.other_case[True] * tuning.also_a_form) for hit in hits]

    def _loosely(self, word: str) -> list[Hit]:
        key = bare(self.index.speller.folded(word))
        if hits := self._without_clitics(key):
            return hits
        score, affixed = self._without_affixes(key)
        is_sure = score >= TUNING.lookup.sure_affix
        other_marks = by_key(self.index, key, "variant" if self.is_small else "spelling")
        lemma = self.index.speller.language.lemma(word)
        guessed = listed(self.index, lemma, "affix") if lemma != word.lower() else []
        if is_like_a_name(word, self.index):
            is_inflected = is_sure and affixed[0].match == "affix"
            return affixed if is_inflected else other_marks or [hit for hit in guessed if self._has_capital(hit)]
        if is_sure and not (other_marks and self.is_small):
            return (
                guessed if guessed and len(lemma) >= len(self.index.article(affixed[0].article).headword) else affixed
            )
        return other_marks or self._compound(word, bool(guessed)) or guessed or affixed or self._respelled(key)

    def _is_noun(self, hit: Hit) -> bool:
        """One syllable is too often a noun by chance."""
        _, headword, ((_, pos, _), *_) = self.index.article(hit.article)
        return pos == "NOUN" and len(headword) > 1

    def _has_capital(self, hit: Hit) -> bool:
        return self.index.article(hit.article).headword[0].isupper()

    def _without_clitics(self, key: str) -> list[Hit]:
        prefixes, suffixes = _CLITICS.get(self.index.lang or "", ((), ()))
        shortest = 1 if self.index.lang == "ko" else SHORTEST_STEM
        stems = [
            key[len(p) : len(key) - len(s)] for p in prefixes if key.startswith(p) for s in suffixes if key.endswith(s)
        ]
        for stem in sorted(stems, key=len, reverse=True):
            # The feminine ending, which is bare ه, is written ت before a pronoun.
            for spelling in (stem, stem.removesuffix("ت") + "ه") if stem.endswith("ت") else (stem,):
                if stem != key and len(stem) >= shortest and (hits := by_key(self.index, spelling, "affix")):
                    return hits
        return []

    def _without_affixes(self, key: str) -> tuple[float, list[Hit]]:
        """The best score of one rule, or else of two in a row, and the articles that the best rules lead to."""
        found = self._known_steps(key, 1.0, True)
        if not found:
            steps = sorted(_steps(self.formation, key, 1.0, True, TUNING.lookup.sure_affix), reverse=True)
            shorter = [step for step in steps if len(step[1]) < len(key)][:6]
            further = (step for score, base, inflects in shorter for step in self._known_steps(base, score, inflects))
            found = sorted((step for step in further if len(step[1]) < len(key)), reverse=True)
        if not found:
            return 0.0, []
        best, _, inflects = found[0]
        hits: dict[int, Hit] = {}
        for score, base, _ in found[:3]:
            for hit in by_key(self.index, base, "affix" if inflects else "derivation") if score >= 0.7 * best else ():
                hits.setdefault(hit.article, hit._replace(weight=hit.weight * (score / best) ** 2))
        return best, list(hits.values())

    def _known_steps(self, key: str, score: float, inflects: bool) -> list[AffixStep]:
        """The steps that lead to a word of the dictionary, the best first."""
        steps = _steps(self.formation, key, score, inflects, TUNING.lookup.least_affix, self._has_start)
        return sorted([step for step in steps if self.index.has(step[1])], reverse=True)

    def _compound(self, word: str, needs_both: bool) -> list[Hit]:
        """Split off the longest last part that is a word, preferring a split whose first part is one too."""
        shares = self.formation.compounds
        if max(shares) < TUNING.lookup.compounding:
            return []
        lone: list[list[Hit]] = []
        for first, last in splits(self.index.speller.folded(word), SHORTEST_STEM, SHORTEST_STEM):
            if head := self._last_part(last):
                if modifier := self._first_part(bare(first)):
                    return _joined([modifier, head], shares)
                if not (lone or needs_both) and letters(last) > SHORTEST_STEM + 1:
                    lone = [[], head]
        return _joined(lone, shares) if shares[1] >= shares[0] else []

    def _last_part(self, part: str) -> list[Hit]:
        """A last part may be inflected, but an ending, a function word or a name is no part of a compound."""
        hits = self.whole_word(part) if len(part) > SHORTEST_STEM + 1 else listed(self.index, part)
        found = []
        for hit in hits:
            _, headword, ((_, pos, weight), *_) = self.index.article(hit.article)
            is_word = weight > MARGINAL and pos not in FUNCTION_CLASSES and pos != "PROPN" and headword[0] != "-"
            if is_word and hit.match != "variant":
                found.append(hit._replace(match="compound"))
        return found

    def _first_part(self, key: str) -> list[Hit]:
        """A first part may be inflected, end in linking letters, or be a compound itself."""
        spellings = [key, key[:-1], bare(self.index.speller.language.lemma(key)), key[:-2]]
        spellings += [last for _, last in splits(key, SHORTEST_STEM, SHORTEST_STEM + 2)]
        for number, spelling in enumerate(spellings):
            if letters(spelling) >= SHORTEST_STEM + (number > 0) and (hits := by_key(self.index, spelling, "compound")):
                return hits
        return []

    def _phrase(self, words: Sequence[str], match: str) -> list[Hit]:
        words = list(dict.fromkeys(words))
        if len(words) == 1:  # A doubled word.
            return self.whole_word(words[0], "derivation")
        if len(words) > MOST_PARTS:
            return []
        parts = []
        for word in words:
            hits = self.whole_word(word) or (self._without_affixes(bare(self.index.speller.folded(word)))[1])
            parts.append([hit._replace(match=match) for hit in hits])
        formation = self.formation
        return _joined(parts, formation.phrases if match == "phrase" else formation.compounds)

    def _respelled(self, key: str) -> list[Hit]:
        """The one or two words that another orthography could spell so."""
        if len(key) < SHORTEST_RESPELLED or not self.is_small:
            return []
        near = [*filter(self.index.has, respellings(key))]
        return [hit for spelling in near for hit in by_key(self.index, spelling, "spelling")] if len(near) <= 2 else []


def is_like_a_name(word: str, index: DictionaryIndex) -> bool:
    """Whether an unlisted word is probably a name, whose parts and lookalikes mean nothing."""
    return word[:1].isupper() and not index.speller.language.capitalises_nouns


def _steps(
    formation: WordFormation,
    key: str,
    score: float,
    inflects: bool,
    least: float,
    may_start: Callable[[str], bool] = bool,
) -> Iterator[AffixStep]:
    """The rules' results that score at least `least`. A short stem is more often another word by chance."""
    for _, stem, _, rules in formation.changes(key):
        factor, is_start = min(1.2, 0.4 + 0.13 * letters(stem)), may_start(stem)
        for prefix, suffix, precision, is_inflection in rules:
            if (total := score * precision * factor) < least:
                break
            if prefix or is_start:
                yield total, prefix + stem + suffix, inflects and is_inflection


def _joined(parts: Sequence[list[Hit]], shares: Sequence[float]) -> list[Hit]:
    """Weigh the first and the last part by how well such parts predict the whole. A part between counts least."""
    first, last = ((share / max(shares)) ** 2 for share in shares)
    weights = [first, *[min(first, last)] * (len(parts) - 2), last]
    return [hit._replace(weight=hit.weight * weights[n], part=n) for n, hits in enumerate(parts) for hit in hits]
