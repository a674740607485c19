"""Finds the words of a clause that a word such as `not`, `never` or `without` negates."""

from collections.abc import Iterable, Sequence

from sememe.errors import SememeError
from sememe.knowledge.knowledge import Knowledge
from sememe.knowledge.lookup import SURE_MATCHES
from sememe.language.language import Language
from sememe.progress import log
from sememe.term import Term

REACH = 3  # Words that a negator affects.
NEGATING = 0.3  # The share of a word's dictionary senses that must be negators.

# Model-labelled. For each language: its negators, and after a semicolon its words for `but`, which end a clause.
_WORDS = {
    "af": "nie geen nooit sonder; maar",
    "ar": "لا لم لن ليس ليست غير بدون دون ولا ولم ولن وليس عدم; لكن ولكن بل",
    "bg": "не няма никога без нито; но",
    "bn": "না নয় নেই নি নই ছাড়া; কিন্তু",
    "ca": "no mai sense ni tampoc; però sinó",
    "cs": "ne není nejsou nejsem nebyl nebyla nebylo nikdy bez ani žádný žádná žádné; ale nýbrž",
    "cy": "ddim dim nid ni heb byth; ond",
    "da": "ikke ingen intet aldrig uden hverken; men",
    "de": "nicht kein keine keinen keinem keiner keines nie niemals nichts ohne weder keineswegs; aber sondern",
    "el": "δεν δε μην μη όχι ποτέ χωρίς ούτε; αλλά",
    "en": "not no never without neither nor cannot nothing nobody none dont doesnt didnt isnt wasnt; but",
    "es": "no nunca jamás sin ni tampoco ningún ninguna; pero sino",
    "et": "ei pole ära mitte ilma ega; aga vaid",
    "fa": "نه نیست نیستم نیستند نبود ندارد بدون هرگز; اما ولی بلکه",
    "fi": "ei en et emme ette eivät eikä enkä älä älkää ilman; mutta vaan",
    "fil": "hindi di wala walang huwag; pero ngunit kundi",
    "fr": "ne n' pas jamais sans ni aucun aucune non; mais",
    "he": "לא אין אינו אינה בלי ללא ולא שלא; אבל אלא",
    "hi": "नहीं न मत बिना; लेकिन बल्कि",
    "hr": "ne nije nisu nisam nema nikad nikada bez ni niti; ali nego",
    "hu": "nem ne sem se nincs nincsenek sincs soha sosem; de hanem",
    "id": "tidak tak bukan belum jangan tanpa; tetapi tapi melainkan",
    "is": "ekki aldrei enginn engin ekkert án hvorki; en heldur",
    "it": "non mai senza né nessun nessuna nessuno; ma",
    "ja": "ない なかっ なく なけれ ず ぬ ませ なし 無い; けど けれど しかし",
    "ko": "안 못 않다 않는다 않았다 않습니다 않아요 않고 않은 "
    "아니다 아니라 아닙니다 없다 없는 없이 없습니다; 하지만 그러나",
    "lt": "ne nėra nebuvo niekada be nei; bet",
    "lv": "ne nav nebija nekad bez; bet",
    "mk": "не нема никогаш без ниту; но туку",
    "ms": "tidak tak bukan belum jangan tanpa tiada; tetapi tapi",
    "nl": "niet geen nooit zonder niets noch; maar",
    "no": "ikke ikkje ingen intet aldri uten verken; men",
    "pl": "nie nigdy bez ani żaden żadna żadne; ale lecz",
    "pt": "não nunca jamais sem nem nenhum nenhuma; mas",
    "ro": "nu niciodată fără nici niciun nicio; dar ci",
    "ru": "не нет ни никогда без нельзя; но а",
    "sk": "nie nikdy bez ani nebol nebola žiadny žiadna žiadne; ale",
    "sl": "ne ni niso nisem nikoli brez niti; ampak temveč",
    "sr": "ne nije nisu nisam nema nikad nikada bez ni не није нису нисам нема никад никада без ни; ali nego али него",
    "sv": "inte ej icke ingen inget inga aldrig utan varken; men",
    "sw": "si sio siyo bila hakuna hapana; lakini bali",
    "ta": "இல்லை அல்ல இல்லாமல்; ஆனால்",
    "th": "ไม่ ไม่ได้ ไม่ใช่ ไม่มี อย่า ปราศจาก; แต่",
    "tr": "değil değildir değildi değilim değiliz yok yoktur yoktu; ama fakat",
    "uk": "не ні немає ніколи без; але а",
    "ur": "نہیں نہ مت بغیر; لیکن بلکہ",
    "vi": "không chẳng chưa đừng; nhưng mà",
    "zh": "不 没 没有 沒 沒有 不是 不会 不會 不能 不要 未 无 無 别 从不 并不 并非 毫无; 但 但是 而是",
}
_RELATIVES = {"bs": "hr", "nb": "no", "nn": "no", "sh": "sr", "tl": "fil"}
_NEGATOR_LAST = frozenset(["bn", "fa", "hi", "ja", "ko", "ta", "tr", "ur"])  # A negator follows what it negates,
_BEFORE_THE_VERB = frozenset(["안", "못", "بدون", "هرگز", "बिना"])  # except for these.


def _negates_in_english(word: str) -> bool:
    return word in _WORDS["en"].partition(";")[0].split() or word.endswith("n't")


class Negation:
    """A negator affects the next three words of its clause, or those before it if it ends the clause.

    In languages that put the verb last, it affects those before it. `more` adds negators, for any language.
    In a language that is not listed here, the negators are the words that `knowledge` translates as English ones.
    """

    def __init__(self, language: Language, more: Iterable[str] = (), knowledge: Knowledge | None = None) -> None:
        code = _RELATIVES.get(str(language.code), str(language.code))
        negators, _, contrasts = _WORDS.get(code, "").partition(";")
        self._fold, self._looks_back = language.fold, code in _NEGATOR_LAST
        self._reach = REACH + (code == "ja")  # Its particles and endings are tokens of their own.
        self._negators = set(map(self._fold, [*negators.split(), *more]))
        self._contrasts = set(map(self._fold, contrasts.split()))
        self._lang, self._asked = language.code, set[str]()
        self._knowledge = knowledge if not negators and knowledge and knowledge.has(language.code) else None
        if not (self._negators or self._knowledge):
            subject = f"The negators of {language.name} are" if language.code else "The text's language is"
            raise SememeError(f"{subject} not known. Give --lang, or name each word for `not` with --negator.")

    def negated(self, tokens: Sequence[str]) -> list[bool]:
        """Says of each token of a passage whether it is negated. A negator itself never is."""
        words, result = list(map(self._fold, tokens)), [False] * len(tokens)
        if self._knowledge:
            self._learn(words, self._knowledge)
        for place in (place for place, word in enumerate(words) if self._is_negator(word)):
            after = self._scope(words, range(place + 1, len(words)))
            looks_back = (self._looks_back and words[place] not in _BEFORE_THE_VERB) or not after
            for token in self._scope(words, range(place - 1, -1, -1)) if looks_back else after:
                result[token] = not self._is_negator(words[token])
        return result

    def _learn(self, words: Iterable[str], knowledge: Knowledge) -> None:
        """Looks new words up, to find the negators and the words for `but` among them."""
        for word in sorted(set(words) - self._asked):
            self._asked.add(word)
            senses = [s for s in knowledge.senses(Term(word, self._lang)) if s.match in SURE_MATCHES and s.translations]
            if sum(sense.weight for sense in senses if _negates_in_english(sense.translations[0])) >= NEGATING:
                log.info("%r is taken for a negator, as the dictionary translates it.", word)
                self._negators.add(word)
            elif senses and senses[0].translations[0] == "but":
                self._contrasts.add(word)

    def _is_negator(self, word: str) -> bool:
        return word in self._negators or word.endswith("n't")

    def _scope(self, words: Sequence[str], places: range) -> list[int]:
        scope: list[int] = []
        for place in places:
            if any(map(str.isalnum, words[place])):
                if len(scope) == self._reach or words[place] in self._contrasts:
                    break
                scope.append(place)
            elif words[place] not in "\"'“”„«»-":
                break
        return scope
