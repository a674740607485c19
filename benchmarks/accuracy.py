"""The predictors on the gold sets, by the independent scorer.

accuracy.py [default] [methods] [partial]
"""

import random
import sys
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
from measure import DATA, print_table, score

import sememe
from sememe.cli.output import Output
from sememe.evaluation.gold import evaluate_held_out, gold_sets
from sememe.space.load import load_space

SCRATCH = tempfile.TemporaryDirectory()
SETS = ["hownet-en", "usas-fi", "usas-it", "usas-ms", "usas-ar", "usas-crs", "usas-dsb", "usas-mzh"]
PAIRS = {"hownet-en": ["cc-cedict.txt"], "hownet-hu": ["cc-cedict.txt", "en-hu.tsv"], "usas-fi": ["en-fi.tsv"]}


def remembering(space):
    """Every row asks for the same words, so they are encoded once."""
    encode, known = space.encode, {}

    def recall(terms):
        new = list({term.word: term for term in terms if term.word not in known}.values())
        known.update(zip((term.word for term in new), encode(new), strict=True))
        return np.array([known[term.word] for term in terms], np.float32).reshape(-1, space.dim)

    space.encode = recall
    return space


@cache
def gold_file(name):
    """A gold set, or else 2,000 words of that USAS lexicon which the English one lacks. Z99 means no tag yet."""
    if (path := DATA / f"gold/{name}.tsv").exists():
        return path
    english, entries = sememe.load_lexicon("usas"), gold_sets(sememe.load_lexicon(DATA / f"lexicons/{name}.tsv"))
    unlisted = [term for term in entries if "Z99" not in entries[term] and not english.lookup(sememe.Term(term.word))]
    lines = [f"{term.word}\t{' '.join(entries[term])}\n" for term in random.Random(0).sample(unlisted, 2000)]
    path = Path(SCRATCH.name, f"{name}.tsv")
    path.write_text("".join(lines), "utf-8")
    return path


def predicted(model, name, top):
    words = [line.partition("\t")[0] for line in gold_file(name).read_text("utf-8").splitlines()]
    return model.stream(words, name.partition("-")[2], top)


def scored(model, name, top=100):
    output = Path(SCRATCH.name, "predictions.jsonl")
    Output(output).write(records=predicted(model, name, top))
    return score(gold_file(name), output)


def default(space):
    rows = []
    for name in SETS:
        usual, fast = (scored(sememe.load(name.partition("-")[0], space, fast=f), name) for f in (False, True))
        keys = "map", "p_at_1", "p_at_1_surest_fifth", "calibration_error"
        rows.append([f"`{name}`", *(usual[key] for key in keys), fast["map"]])
    print_table(
        ["Set", "MAP", "First feature right", "In the surest fifth", "Calibration error", "MAP, `--fast`"], rows
    )


def methods(space):
    def row(title, method, with_pairs=False):
        figures = []
        for name, files in PAIRS.items():
            pairs = [DATA / "dictionaries" / file for file in files if with_pairs]
            model = sememe.load(name.partition("-")[0], space, method, dictionaries=pairs, knowledge=False)
            figures.append(scored(model, name)["map"])
        return [title, *figures]

    rows = [row(f"`{method}`", method) for method in ("prototypes", "neighbours", "blend")]
    print_table(["MAP, `--no-knowledge`", *PAIRS], [*rows, row("`blend` with `--dictionary`", "blend", True)])


def partial(space):
    rows = []
    for name in ("mfd.dic", "mfd2.0.dic"):
        model = sememe.load(DATA / "samples" / name, space)
        _, rejection = evaluate_held_out(model, 0.2)
        japanese = scored(model, "mfd-ja", None) if name == "mfd2.0.dic" else None
        right = (
            [japanese["p_at_1"], round(100 * japanese["p_at_1"] / japanese["coverage"], 1)] if japanese else ["", ""]
        )
        rows.append([name, *(f"{100 * share:.1f}" for share in rejection), *right])
    print_table(["Moral Foundations", "Recall", "False positives", "`mfd-ja`: words right", "Answers right"], rows)


if __name__ == "__main__":
    parts, labse = {part.__name__: part for part in (default, methods, partial)}, remembering(load_space())
    for part in sys.argv[1:] or parts:
        parts[part](labse)
