"""Accuracy and speed of `sememe tag` beside PyMUSAS, and the cost of indexing and searching the English novels.

    python benchmarks/tagging.py [accuracy] [speed] [corpus] [--peer PYTHON]

PYTHON is the interpreter of an environment that has `pymusas`. The first run analyses the novels' words, once.
"""

import argparse
import json
import lzma
import subprocess
import tempfile
from itertools import islice
from pathlib import Path
from statistics import median

from measure import DATA, SEMEME, print_table, run, score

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


def accuracy(work, _):
    def figures(lang, *options):
        gold, output = DATA / f"gold/usas-text-{lang}", work / "gold.jsonl"
        options = "--lexicon", "usas", "--lang", lang, "--pretokenized", "--top", 5, "--format", "jsonl", *options
        run([*SEMEME, "tag", gold.with_suffix(".txt"), *options], output)
        return "{top_1} / {top_5}".format(**score(gold.with_suffix(".tags"), output))

    rows = [(lang, figures(lang), figures(lang, "--fast")) for lang in ("en", "fi")]
    print_table(["top-1 / top-5", "default", "--fast"], rows)


def speed(work, peer):
    """Whole commands, start-up and JSON output included, with a warm word cache."""
    rows = []
    for lines in (6_000, 60_000):
        text = excerpt(work, lines)
        tokens = len(text.read_text("utf-8").split())
        command = [*SEMEME, "tag", text, *USAS, "--format", "jsonl"]
        run([*command, "--fast"])
        for options in (["--fast"], []):
            cost = run([*command, *options])
            rows.append((" ".join(["sememe tag", *options]), tokens, tokens / cost.seconds, round(cost.megabytes)))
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
        costs["search --sort right"] = run([*SEMEME, "search", index, QUERIES[0], "--sort", "right"])
        for by in ("feature", "word"):
            costs[f"frequencies --by {by}"] = run([*SEMEME, "frequencies", index, "--by", by])
        costs["collocates"] = run([*SEMEME, "collocates", index, QUERIES[0]])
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
