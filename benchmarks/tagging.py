"""Accuracy and speed of `sememe tag` beside PyMUSAS, and the cost of indexing and searching the English novels.

    python benchmarks/tagging.py [accuracy] [speed] [corpus] [--peer PYTHON]

PYTHON is the interpreter of an environment that has `pymusas`. The first run analyses the novels' words, once.
"""

import argparse
import json
import lzma
import runpy
import subprocess
import sys
import tempfile
from itertools import chain, islice, product
from pathlib import Path
from statistics import fmean, median

from measure import DATA, SEMEME, SHARED, print_table, run, score

from sememe.files.conllu import read_conllu

is_held_out = runpy.run_path(str(Path(__file__).parents[1] / "scripts/build_grammar.py"))["is_held_out"]
MFD = DATA / "samples/mfd2.0.dic"
NOVELS = DATA / "corpora/novels.en.xz"
USAS = ["--lexicon", "usas", "--lang", "en"]
QUERIES = ["animal AND NOT food", "person M1 AND pos:VERB", '"the" []{0,3} Z5']
PEER_LINES = 100
# PyMUSAS is given its lemmas and parts of speech, and only its tagger is timed.
PEER = """
import json, sys, time, warnings
from pymusas.lexicon_collection import LexiconCollection, MWELexiconCollection
from pymusas.rankers.lexicon_entry import ContextualRuleBasedRanker as Ranker
from pymusas.taggers.rule_based import RuleBasedTagger
from pymusas.taggers.rules.mwe import MWERule
from pymusas.taggers.rules.single_word import SingleWordRule
warnings.simplefilter("ignore")
words, templates, tagged = sys.argv[1:]
rules = [SingleWordRule(LexiconCollection.from_tsv(words), LexiconCollection.from_tsv(words, include_pos=False)),
         MWERule(MWELexiconCollection.from_tsv(templates))]
tagger = RuleBasedTagger(rules, Ranker(*Ranker.get_construction_arguments(rules)))
lines = [json.loads(line)["tokens"] for line in open(tagged, encoding="utf-8")]
lines = [[[token[key] or "X" for token in line] for key in ("text", "lemma", "pos")] for line in lines]
start = time.perf_counter()
count = sum(len(tagger(*line)) for line in lines)
print(count / (time.perf_counter() - start))
"""


def tagged(work, path, lexicon, lang, *options):
    output = work / f"{Path(path).stem}.jsonl"
    options = "--lexicon", lexicon, "--lang", lang, "--no-paragraphs", "--format", "jsonl", *options
    run([*SEMEME, "tag", path, *options], output)
    return output


def accuracy(work, _):
    """Every row of the manual's table, by default and with `--fast`."""
    default, fast = (dict(figures(work, *options)) for options in ([], ["--fast"]))
    print_table(["", "default", "--fast"], [(name, default[name], fast[name]) for name in default])


def figures(work, *options):
    for lang in ("en", "fi", "cy"):
        gold = DATA / f"gold/usas-text-{lang}"
        output = tagged(work, gold.with_suffix(".txt"), "usas", lang, "--pretokenized", "--top", 5, *options)
        yield f"top-1 / top-5, {lang}", "{top_1} / {top_5}".format(**score(gold.with_suffix(".tags"), output))
    for lang, lexicon in product(("en", "hu"), ("roget", "usas")):
        yield f"nouns, verbs and adjectives, {lang}, {lexicon}", classes(work, lang, lexicon, options)
    for lexicon in ("usas", MFD):
        english = tagged(work, DATA / "gold/parallel-en.txt", lexicon, "en", *options)
        for lang in ("de", "fr", "tr"):
            other = tagged(work, DATA / f"gold/parallel-{lang}.txt", lexicon, lang, *options)
            found = json.loads(subprocess.check_output([sys.executable, SHARED / "tools/agreement.py", english, other]))
            yield f"F1 / ratio against English, {lang}, {Path(lexicon).name}", "{f1} / {ratio}".format(**found)


def classes(work, lang, lexicon, options):
    """The percentage of nouns, verbs and adjectives that get their class, in the treebank's held-out sentences."""
    treebank = read_conllu(DATA / f"samples/{lang}.conllu")
    sentences = [sentence.words for number, sentence in enumerate(treebank) if is_held_out(number)]
    text = work / "held-out.txt"
    text.write_text("".join(" ".join(w.form.replace(" ", "") for w in words) + "\n" for words in sentences), "utf-8")
    output = tagged(work, text, lexicon, lang, "--pretokenized", *options)
    pairs = zip(chain(*sentences), chain(*(row["tokens"] for row in json_lines(output))), strict=True)
    return round(100 * fmean(w.upos == token["pos"] for w, token in pairs if w.upos in ("NOUN", "VERB", "ADJ")), 1)


def json_lines(path):
    return map(json.loads, path.read_bytes().splitlines())


def speed(work, peer):
    """Whole commands, start-up and JSON output included, with a warm word cache."""
    rows = []
    for lines in (6_000, 60_000):
        text = excerpt(work, lines)
        tokens = len(text.read_text("utf-8").split())
        command = [*SEMEME, "tag", text, *USAS, "--format", "jsonl"]
        run(command)
        cost = run(command)
        rows.append(("sememe tag", tokens, tokens / cost.seconds, round(cost.megabytes)))
    if peer:
        text, tagged = excerpt(work, PEER_LINES), work / "peer.jsonl"
        run([*SEMEME, "tag", text, *USAS, "--format", "jsonl"], tagged)
        lexicons = DATA / "lexicons/usas-en.tsv", DATA / "lexicons/usas-en-mwe.tsv"
        rate = json.loads(subprocess.check_output([peer, "-c", PEER, *lexicons, tagged]))
        rows.append(("PyMUSAS's rule tagger", len(text.read_text("utf-8").split()), rate, ""))
    print_table(["", "words", "words/s", "MB"], [(name, f"{n:,}", f"{rate:,.0f}", mb) for name, n, rate, mb in rows])


def corpus(work, _):
    with tempfile.TemporaryDirectory(dir=work) as folder:
        index = Path(folder, "novels.index")
        costs = {"index": run([*SEMEME, "index", NOVELS, *USAS, "--lines", "--output", index])}
        size = sum(file.stat().st_size for file in index.rglob("*"))
        for query in QUERIES:
            costs[f"search '{query}'"] = median(run([*SEMEME, "search", index, query]) for _ in range(3))
        costs["score --feature Food"] = run([*SEMEME, "score", index, "--feature", "Food"])
        costs["keyness"] = run([*SEMEME, "keyness", index, index])
    rows = [(name, f"{cost.seconds:.2f}", round(cost.megabytes)) for name, cost in costs.items()]
    print_table([f"index of {size / 2**20:.0f} MB", "seconds", "MB"], rows)


def excerpt(work, lines):
    path = work / f"novels-{lines}.txt"
    with lzma.open(NOVELS, "rt", encoding="utf-8") as novels:
        path.write_text("".join(islice(novels, lines)), "utf-8")
    return path


if __name__ == "__main__":
    parts = {part.__name__: part for part in (accuracy, speed, corpus)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--peer")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.parts or parts:
            parts[name](Path(scratch), arguments.peer)
