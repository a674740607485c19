"""Times the compiling of dictionaries, the first look-up in a new `Knowledge`, and look-ups in bulk.

    SEMEME_CACHE=$(mktemp -d) python scripts/benchmark_knowledge.py en fi ar zh

Each language needs a frequency list, whose 10,000 commonest words are looked up.
"""

import sys
import time
from collections.abc import Callable

from sememe.knowledge.knowledge import Knowledge
from sememe.language.language import Language
from sememe.term import Term


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def measure(lang: str) -> str:
    terms = [Term(word, lang) for word in Language.of(lang).common_words()]
    knowledge, sample = Knowledge(), []
    compiling = seconds(lambda: (knowledge.senses(Term("q" * 12, lang)), sample.extend(knowledge.sample(lang, 1))))
    opening = seconds(lambda: Knowledge().senses(Term(sample[0][0], lang) if sample else terms[100]))
    found: list[bool] = []
    bulk = seconds(lambda: found.extend(bool(knowledge.senses(term)) for term in terms))
    return f"{lang}\t{compiling:.1f}\t{1000 * opening:.0f}\t{len(terms) / bulk:.0f}\t{sum(found) / len(found):.1%}"


if __name__ == "__main__":
    print(f"WordNet: {seconds(lambda: Knowledge().graph):.1f} s")
    print("language\tcompiling, s\tfirst word, ms\twords a second\tfound")
    for code in sys.argv[1:]:
        print(measure(code), flush=True)
