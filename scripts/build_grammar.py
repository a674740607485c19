"""Computes the tagger's grammar from Universal Dependencies treebanks.

    python scripts/build_grammar.py en_ewt-ud-dev.conllu hu_szeged-ud-train.conllu

It counts adjacent parts of speech in English, and in both treebanks after their trees are put in each word order.
It also fits a log-linear model of English parts of speech. Every fifth run of 20 sentences is held out for
`benchmarks/tagging.py`.
"""

import json
import sys
from collections import Counter, defaultdict
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from sememe.files.conllu import read_conllu
from sememe.knowledge.knowledge import Knowledge
from sememe.language.language import Language
from sememe.language.word_order import WORD_ORDERS
from sememe.tagging import grammar
from sememe.tagging.classes import ADV, AUX, CLASSES, COLUMN, PART, PUNCT, VERB
from sememe.tagging.vocabulary import INNER_PUNCTUATION
from sememe.tagging.word_classes import WordClasses, fixed_class
from sememe.term import Term
from sememe.tuning import TUNING

OUTPUT = Path(__file__).parents[1] / "src/sememe/tagging/data/grammar.json"
CREDIT = (
    "Computed from UD English-EWT (Silveira et al.; CC BY-SA 4.0) and UD Hungarian-Szeged (Vincze et al.; "
    "CC BY-NC-SA 3.0) by scripts/build_grammar.py."
)
STEPS, RATE, PENALTY = 120, 0.15, 0.7
LEAST_WEIGHT = 0.03
COMPLEMENTS = {"obj", "iobj", "obl", "xcomp"}


def is_held_out(number):
    return number // 20 % 5 == 4


def column(row):
    """Treebanks count the copula as an auxiliary, and a verb's particle as an adposition. Lexicons do not."""
    if (fixed := fixed_class(row.form)) is not None:
        return fixed
    if row.deprel == "compound:prt" and row.upos == "ADP":
        return ADV
    return VERB if row.upos == "AUX" and row.deprel != "aux" and row.deprel != "aux:pass" else COLUMN[row.upos]


def reordered(rows, order):
    """The words of a sentence, with each dependent on the side of its head that the word order gives it."""
    adjective, adposition, verb = (side != "after" for side in order.split())
    precedes = {"amod": adjective, "case": adposition, "nmod": not adposition, "aux": verb, "cop": verb}
    precedes |= dict.fromkeys(COMPLEMENTS, not verb) | ({"nsubj": False} if order.endswith("first") else {})
    children = defaultdict(list)
    for row in rows:
        children[row.head].append(row)

    def subtree(head):
        sides = {True: [], False: []}
        for child in children[head.id]:
            relation = child.deprel.partition(":")[0]
            was_before = int(child.id) < int(head.id)
            is_before = (
                was_before if child.upos == "PRON" and relation == "nmod" else precedes.get(relation, was_before)
            )
            # A word that changes sides stays near its head, but an adposition goes outside its phrase.
            is_outer = relation == "case" or relation == "punct"
            sides[is_before].append((is_outer, abs(int(child.id) - int(head.id)) * (is_before == was_before), child))
        before, after = (sorted(sides[side], key=lambda item: item[:2]) for side in (True, False))
        return [*(w for *_, c in before[::-1] for w in subtree(c)), head, *(w for *_, c in after for w in subtree(c))]

    return [word for root in children["0"] for word in subtree(root)]


def count_pairs(sentences):
    counts = np.zeros((grammar.INSIDE + 1,) * 2, int)
    for rows in sentences:
        states = [PUNCT]
        for state in map(column, rows):
            states.append(grammar.INSIDE if state in (ADV, PART) and states[-1] in (AUX, grammar.INSIDE) else state)
        for pair in pairwise(states if states[-1] == PUNCT else [*states, PUNCT]):
            counts[pair] += 1
    return counts


def count_in_order(sentences, order):
    """Many languages have no articles, so each sentence counts with its own and without them."""
    moved = [reordered(rows, order) for rows in sentences]
    return count_pairs(moved + [[row for row in rows if "PronType=Art" not in row.feats] for rows in moved])


def english_examples(sentences):
    """For each token: its clues, the logits of its prior, and whether its class is open to doubt."""
    classes = WordClasses(knowledge := Knowledge(), Language.of("en"), TUNING.tagging)

    @cache
    def describe(form):
        form = Language.normalise(form) or form
        senses = knowledge.senses(Term(form, "en"))
        (prior,) = classes.priors([form], [senses])
        return [list(clues) for clues in grammar.english_clues(form, prior, senses)], grammar.prior_logits(prior)

    for rows in sentences:
        for place, row in enumerate(rows):
            (own, _, _), logits = describe(row.form)
            if fixed_class(row.form) is not None:
                yield [], logits * 10
                continue
            after = describe(rows[place - 1].form)[0][1] if place else []
            before = describe(rows[place + 1].form)[0][2] if place + 1 < len(rows) else []
            last = rows[place - 1].form
            is_inside = place and (fixed_class(last) != PUNCT or last[0] in INNER_PUNCTUATION)
            yield own + after + before + [("capital", 1.0)] * bool(is_inside and row.form[0].isupper()), logits


def design(examples, numbers):
    cells = [
        (value, row, numbers[clue])
        for row, (clues, _) in enumerate(examples)
        for clue, value in clues
        if clue in numbers
    ]
    values, rows, columns = zip(*cells, strict=True)
    return csr_array((values, (rows, columns)), (len(examples), len(numbers)), dtype=np.float32)


def fit_english(sentences, factors):
    """Maximises the penalised likelihood of the sentences' classes with Adam, as in a conditional random field."""
    examples = list(english_examples(sentences))
    uses = Counter(clue for clues, _ in examples for clue, _ in clues)
    numbers = {clue: number for number, clue in enumerate(clue for clue, count in sorted(uses.items()) if count > 1)}
    clues, offsets = design(examples, numbers), np.array([logits for _, logits in examples])
    gold = np.eye(len(CLASSES), dtype=np.float32)[[column(row) for rows in sentences for row in rows]]
    bounds = np.cumsum([0, *map(len, sentences)])
    weights, mean, square = np.zeros((3, len(numbers), len(CLASSES)), np.float32)
    for step in range(1, STEPS + 1):
        logits = offsets + clues @ weights
        posteriors = grammar.forward_backward(np.exp(logits - logits.max(axis=1, keepdims=True)), bounds, factors)
        gradient = clues.T @ (gold - posteriors) - PENALTY * weights
        mean, square = 0.9 * mean + 0.1 * gradient, 0.99 * square + 0.01 * gradient**2
        weights += RATE * (1 - step / STEPS) * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-6)
    named = {
        clue: {
            name: round(float(w), 2)
            for name, w in zip(CLASSES, weights[n], strict=True)
            if name and abs(w) >= LEAST_WEIGHT
        }
        for clue, n in numbers.items()
    }
    return {clue: row for clue, row in named.items() if row}


def main(*paths):
    english, *others = (
        [sentence.words for number, sentence in enumerate(read_conllu(Path(path))) if not is_held_out(number)]
        for path in paths
    )
    pooled = [rows for sentences in (english, *others) for rows in sentences]
    pairs = {"en": count_pairs(english)} | {order: count_in_order(pooled, order) for order in WORD_ORDERS}
    weights = fit_english(english, grammar.affinities(pairs["en"], TUNING.tagging.english_order))
    tables = {"credit": CREDIT, "pairs": {name: counts.tolist() for name, counts in pairs.items()}, "english": weights}
    OUTPUT.write_text(
        json.dumps(tables, ensure_ascii=False, separators=(",", ":")).replace("},", "},\n") + "\n", "utf-8"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
