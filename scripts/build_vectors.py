"""Encodes the words whose vectors ship with the package. Run it when the Roget list or the encoder changes.

They are Roget's words, those that every lexicon is compared with, WordNet's words that wordfreq has seen, and
wordfreq's commonest English words. It first draws the sample of all languages' words that lexicons are compared with.
"""

from sememe.knowledge.knowledge import Knowledge
from sememe.language.frequencies import LISTED, frequency_list
from sememe.language.language import Language
from sememe.lexicon.load import load_lexicon
from sememe.prediction.blend.background import foreign_terms, gibberish_terms
from sememe.space.encoder.cues import SAMPLE
from sememe.space.encoder.hub import REVISIONS
from sememe.space.encoder.memory import embed_remembered
from sememe.space.encoder.shipped import save_shipped, shipped_path
from sememe.space.encoder.space import open_published
from sememe.term import Term

COMMON, AS_WRITTEN, ALSO_NAMES = 100_000, 30_000, 10_000


def words() -> list[str]:
    knowledge, keys = Knowledge(), list(frequency_list("en", rare=True))
    assert knowledge.graph, "WordNet is needed."
    listed, seen = set(knowledge.headwords("en")), set(keys)
    common = [word for word in keys if word.isascii() and word.isalpha()][:COMMON]

    def is_ordinary(word: str) -> bool:
        return word in listed or any(lemma in listed for lemma, _ in knowledge.graph.words.lemmas(word))

    # wordfreq has no capitals. What WordNet lacks in lower case is mostly a name.
    found = {word if is_ordinary(word) else word.title() for word in common}
    found |= {*keys[:AS_WRITTEN], *map(str.title, common[:ALSO_NAMES])}
    found |= {word for word in listed if word.lower() in seen}
    found |= {sense.word for sense in load_lexicon("roget").senses}
    return sorted(found | {term.word for term in foreign_terms() + gibberish_terms()})


if __name__ == "__main__":
    sample = (word for lang in LISTED for word in Language.of(lang).common_keys()[300::300])
    SAMPLE.write_text("\n".join(sample), "utf-8")
    chosen = words()
    for name, revision in REVISIONS.items():
        vectors = embed_remembered(open_published(name), list(map(Term, chosen)), "Encoding")
        placed = vectors.any(axis=1)
        path = shipped_path(revision)
        path.parent.mkdir(exist_ok=True)
        save_shipped(path, [word for word, has in zip(chosen, placed, strict=True) if has], vectors[placed])
        print(f"{path.name}: {placed.sum():,} words, {path.stat().st_size / 1e6:.1f} MB")
