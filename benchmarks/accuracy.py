"""The predictors on the gold sets, by the independent scorer, with blend's sources of evidence added one by one.

accuracy.py [ablation] [languages] [partial] [second]
"""

import random
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import numpy as np
from measure import DATA, print_table, score

import sememe
from sememe.cli.output import emit_lines
from sememe.evaluation.gold import evaluate_held_out, gold_sets
from sememe.prediction.blend import clues, predictor, scoring
from sememe.space import cues
from sememe.space.load import load_space

SETS = {
    "hownet-en": ("hownet", "en", ["cc-cedict.txt"]),
    "hownet-hu": ("hownet", "hu", ["cc-cedict.txt", "en-hu.tsv"]),
    "usas-fi": ("usas", "fi", ["en-fi.tsv"]),
}
NO_CLASSIFIER = [(scoring, "CLASSIFIER_SHARE", 0), (predictor, "CLASSIFIER_SHARE", 0)]
NO_PARTS = [(clues.Clues, "_head", lambda *_: []), (clues.Clues, "_inflected", lambda *_: [])]
NO_CUES = [(cues, "CUES", {})]
NO_TRANSLATED = [(predictor, "TRANSLATED_SHARE", 0)]
ROWS = {  # The method, whether it has dictionaries, and what is switched off.
    "`prototypes`": ("prototypes", False, []),
    "`neighbours`": ("neighbours", False, []),
    "Centred neighbours with softmax weights": ("blend", False, NO_CLASSIFIER + NO_CUES + NO_PARTS),
    "+ the classifier": ("blend", False, NO_CUES + NO_PARTS),
    "+ the language cue": ("blend", False, NO_PARTS),
    "+ lemmas and compound heads: `blend`": ("blend", False, []),
    "+ the word's translations": ("blend", True, NO_TRANSLATED),
    "+ translated entries: `blend --dictionary`": ("blend", True, []),
}


def remembering(space):
    """Every row asks for the same words, so they are encoded once."""
    embed, known = space.embed, {}

    def recall(terms):
        if new := list({term.word: term for term in terms if term.word not in known}.values()):
            known.update(zip((term.word for term in new), embed(new), strict=True))
        return np.array([known[term.word] for term in terms], np.float32).reshape(-1, space.dim)

    space.embed = recall
    return space


def scored(model, gold, lang):
    words = [line.partition("\t")[0] for line in gold.read_text("utf-8").splitlines()]
    with tempfile.TemporaryDirectory() as scratch:
        emit_lines(model.stream(words, lang, top=100), Path(scratch, "predictions.jsonl"))
        return score(gold, Path(scratch, "predictions.jsonl"))


def on_gold_sets(space, method, with_dictionaries=False, switched_off=()):
    for name, (lexicon, lang, files) in SETS.items():
        dictionaries = [DATA / "dictionaries" / file for file in files if with_dictionaries]
        model = sememe.load(lexicon, space, method, dictionaries=dictionaries)
        model.predict("warm-up")  # What is fitted and cached must not see the patches.
        with ExitStack() as patches:
            for arguments in switched_off:
                patches.enter_context(patch.object(*arguments))
            yield scored(model, DATA / f"gold/{name}.tsv", lang)


def ablation(space):
    results = {row: list(on_gold_sets(space, *settings)) for row, settings in ROWS.items()}
    print_table(["MAP", *SETS], [[row, *(result["map"] for result in own)] for row, own in results.items()])
    for key in ("p_at_1", "p_at_1_surest_fifth", "calibration_error"):
        print_table([key, *SETS], [[row, *(r[key] for r in own)] for row, own in results.items() if "`blend" in row])


def languages(space):
    """2,000 words of each USAS lexicon that the English one does not list. Z99 means that a word has no tag yet."""
    models, rows = [sememe.load("usas", space, method) for method in ("neighbours", "blend")], []
    for lang in ("it", "ms", "ar"):
        entries = gold_sets(sememe.load_lexicon(DATA / f"lexicons/usas-{lang}.tsv"))
        unlisted = [t for t in entries if "Z99" not in entries[t] and not models[0].lookup(sememe.Term(t.word))]
        with tempfile.TemporaryDirectory() as scratch:
            lines = [f"{term.word}\t{' '.join(entries[term])}\n" for term in random.Random(0).sample(unlisted, 2000)]
            Path(scratch, "gold.tsv").write_text("".join(lines), "utf-8")
            paper, blend = (scored(model, Path(scratch, "gold.tsv"), lang) for model in models)
        rows.append([lang, paper["map"], blend["map"], blend["p_at_1_surest_fifth"], blend["calibration_error"]])
    print_table(["USAS", "`neighbours`", "`blend`", "P@1, surest fifth", "calibration error"], rows)


def partial(space):
    rows = []
    for name in ("mfd.dic", "mfd2.0.dic"):
        _, rejection = evaluate_held_out(sememe.load(DATA / "samples" / name, space), 0.2)
        rows.append([name, *(f"{100 * share:.1f}" for share in rejection)])
    print_table(["Moral Foundations", "recall", "false positives"], rows)


def second(space):
    results = on_gold_sets(load_space("LaBSE+paraphrase-multilingual-MiniLM-L12-v2"), "blend")
    print_table(["MAP", *SETS], [["`blend` with a second encoder", *(result["map"] for result in results)]])


if __name__ == "__main__":
    parts, labse = {part.__name__: part for part in (ablation, languages, partial, second)}, remembering(load_space())
    for part in sys.argv[1:] or parts:
        parts[part](labse)
