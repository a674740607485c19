"""Ever looser spellings of a word, under which dictionaries are searched."""

import re
import unicodedata
from collections.abc import Iterator

from sememe.language.frequencies import frequency_key
from sememe.language.language import Language

_HAN = ("zh", "yue", "nan", "hak", "wuu")
_APOSTROPHES = re.compile("[ʻʼʽʾʿ`′ꞌ]")
# Writers leave these out as a rule: the vowel signs of Arabic, Hebrew and Syriac, and stress on Cyrillic letters.
_OPTIONAL = re.compile(
    "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0652\u0670\u0640\u0730-\u074a]|[\u0300\u0301](?<=[а-џ].)"
)
_MARKS = re.compile("[\u0300-\u036f\u0653-\u0655\u093c\u1dc0-\u1dff'\\-·. \t]")
_SEPARATORS = re.compile(r"['\-·. ]")
_LETTERS = dict(zip("øłđðıħŧɛɔŋɓɗƙɨʉəىیکةӏךםןףץ", "olddihteonbdkiueييكهiכמנפצ", strict=True)) | {"æ": "ae", "œ": "oe"}
_SPECIAL = re.compile(f"[{''.join(_LETTERS)}]")
_WEAK_VOWELS = re.compile("[\u064b-\u0650\u0652]+(?=\u0651?(?:\0|$))|[\u064e\u0652\u0670\u05b0\u05bc]")
# Letters that orthographies use for the same sound or a close one, and letters that some write and others leave out.
_ALIKE = "ae ei iyj ouw ckq kg csz td pb bvw fv hxj mn ае еэ еи иы оу кқ гғ нң"
_LIKE = {letter: "".join(group for group in _ALIKE.split() if letter in group) for letter in _ALIKE.replace(" ", "")}
_FLEETING = "aeiouhwyjъь"


class Speller:
    """Each method also takes many words joined by NUL, which is much quicker than a call for each."""

    def __init__(self, lang: str | None) -> None:
        self.language = Language.of(lang)

    def folded(self, word: str) -> str:
        """Without letter case and typography. Chinese is in simplified characters, and Serbian in Latin letters."""
        word = self.language.fold(word)
        if word.isascii():
            return word.replace("`", "'")
        if self.language.code in _HAN:
            return frequency_key(word, "zh")
        word = frequency_key(word, "sr") if self.language.code == "sr" else word
        return _APOSTROPHES.sub("'", word).replace("ٱ", "ا")


def plain(folded: str) -> str:
    """Without the signs that ordinary writing leaves out. Words that agree in this are the same word."""
    return folded if folded.isascii() else _OPTIONAL.sub("", folded)


def bare(folded: str) -> str:
    """Without any accent, tone mark, apostrophe, hyphen or space. Words that agree in this may be the same word."""
    if folded.isascii():
        return _MARKS.sub("", folded)
    letters = _MARKS.sub("", unicodedata.normalize("NFD", plain(folded)))
    return unicodedata.normalize("NFC", _SPECIAL.sub(lambda letter: _LETTERS[letter[0]], letters))


def only_lacks_marks(word: str, spelling: str) -> bool:
    """Whether a word is a spelling with marks left out, given that their bare forms agree. `ete` is so for `été`."""
    word = _SEPARATORS.sub("", plain(word))
    rest = iter(unicodedata.normalize("NFD", spelling))
    return word == bare(word) or all(letter in rest for letter in unicodedata.normalize("NFD", word))


def vowelled(folded: str) -> str:
    """An Arabic or Hebrew word with only those vowel signs that every vowelled text writes alike."""
    return _WEAK_VOWELS.sub("", folded)


def letters(word: str) -> int:
    """About how many letters the word would have in an alphabet, where a character or a syllable takes several."""
    last = word[-1:]
    return len(word) * (1 if last < "\u3040" else 2 if last < "\u3400" or "\uac00" <= last < "\ud7b0" else 3)


def splits(word: str, first: int, last: int) -> Iterator[tuple[str, str]]:
    """The ways to cut a word into parts of at least `first` and `last` letters, the longest last part first."""
    for cut in range(1, len(word)):
        if letters(word[:cut]) >= first and letters(word[cut:]) >= last:
            yield word[:cut], word[cut:]


def respellings(key: str) -> list[str]:
    """The bare spellings that differ from this in one like letter, one doubled letter or one that is often left out."""
    found = [key + letter for letter in _FLEETING]
    for place, letter in enumerate(key):
        start, rest = key[:place], key[place + 1 :]
        found += [start + other + rest for other in _LIKE.get(letter, "")]
        found += [start + other + letter + rest for other in _FLEETING + letter]
        if letter in _FLEETING or rest.startswith(letter):
            found.append(start + rest)
    return [spelling for spelling in dict.fromkeys(found) if spelling != key]
