"""How well an encoder reads a language, measured on that language's own dictionary."""

from pathlib import Path

import numpy as np

from sememe.files.storage import cached, digest
from sememe.knowledge.knowledge import Knowledge
from sememe.language.language import Language
from sememe.space.protocol import Space, unit_rows
from sememe.term import Term

SAMPLE = 200
FEWEST = 100  # A smaller dictionary can't measure it.
ASSUMED = 0.6  # For a language that the encoder was trained on, when no dictionary is at hand.
# The languages of LaBSE's training text. Other multilingual encoders have much the same.
_TRAINED_ON = """af am ar as az be bg bn bo bs ca ceb co cs cy da de el en eo es et eu fa fi fil fr fy ga gd gl gu ha
haw he hi hmn hr ht hu hy id ig is it ja jv ka kk km kn ko ku ky la lb lo lt lv mg mi mk ml mn mr ms mt my nb ne nl nn
no ny or pa pl pt ro ru rw sh si sk sl sm sn so sq sr st su sv sw ta te tg th tk tl tr tt ug uk ur uz vi wo xh yi yo zh
zu"""


def legibility(space: Space, knowledge: Knowledge, lang: str) -> float:
    """The share of sample words that lie nearer to their own English translation than to the other words'."""

    def measure(folder: Path) -> None:
        pairs = knowledge.sample(lang, SAMPLE)
        (folder / "share").write_text(str(_retrieved(space, pairs, lang) if len(pairs) >= FEWEST else assumed))

    assumed = ASSUMED if lang in _TRAINED_ON.split() else 0.0
    if lang == "en" or not knowledge.has(lang):
        return assumed
    key = digest(space.fingerprint, knowledge.fingerprint(lang), str(SAMPLE))
    return float((cached("legibility", key, measure) / "share").read_text())


def _retrieved(space: Space, pairs: list[tuple[str, str]], lang: str) -> float:
    terms = [Term(word, lang) for word, _ in pairs] + [Term(english, "en") for _, english in pairs]
    vectors = space.embed(terms, cued={lang}, remember=f"Measuring how well {Language.of(lang).name} is read, once")
    words, translations = (unit_rows(half - half.mean(axis=0)) for half in np.split(vectors, 2))
    nearest = (words @ translations.T).argmax(axis=1)
    return float(np.mean([pairs[found][1] == english for found, (_, english) in zip(nearest, pairs, strict=True)]))
