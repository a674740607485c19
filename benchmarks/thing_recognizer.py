"""The Thing Recognizer on English and Hungarian novels: the figures of docs/thing-recognizer.md and docs/vectors.md.

python benchmarks/thing_recognizer.py [--folder DIR] [PART...]

A folder keeps the trained spaces and the picture between runs. All parts take about ten minutes on two cores.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

import numpy as np
from measure import DATA, SEMEME, print_table, run

from sememe.lexicon.dictionary import read_dictionary
from sememe.lexicon.fourlang import translation_pairs
from sememe.space.table import VectorTable
from sememe.space.trained import TrainedSpace
from sememe.space.vector_files import write_vectors

FEATURE_SETS = ["4lang", "4lang2", "roget-pos+usas"]
RECALLS = ["Rw", "Rw(poss)", "Rf", "Rf(poss)", "MRR"]
PAPER_RF = {"4lang": 0.876, "4lang2": 0.960}
UNUSUAL = {
    "names": ["Petőfi", "Kossuth", "Beethoven", "Párizs", "Bartók", "Obama"],
    "abbreviations": ["dr.", "frt", "MÁV", "MTA", "ELTE"],
    "slang": ["zsaru", "bolsi", "proli", "nyugger"],
    "inflected or misspelled": ["kutyáknak", "macsak", "hegedu", "okostelefon"],
}
missed = []


def sememe(*arguments):
    return subprocess.check_output([*SEMEME, *map(str, arguments)], encoding="utf-8")


def records(*arguments):
    return list(map(json.loads, sememe(*arguments, "--format", "jsonl").splitlines()))


def target(text, met):
    print(f"{'met' if met else 'MISSED'}: {text}\n", flush=True)
    if not met:
        missed.append(text)


def trained(folder, preparation="lemmas"):
    """The default space, from 4lang's pairs less the concepts of the cross-lingual test."""
    seeds, space = folder / "seeds.tsv", folder / preparation
    if not seeds.exists():
        sememe("evaluate", "crosslingual", "--write-seeds", seeds)
    if not space.exists():
        corpora = [f"--source={DATA}/corpora/novels.en.xz", f"--target={DATA}/corpora/novels.hu.xz"]
        options = ["--source-lang=en", "--target-lang=hu", "--method=mapped", f"--prepare={preparation}"]
        options += ["--compare"] * (preparation == "lemmas")
        cost = run([*SEMEME, "train", *corpora, *options, "--dictionary", seeds, "--output", space], f"{space}.txt")
        space.with_suffix(".json").write_text(json.dumps(cost))
    return space


def training(folder):
    space = trained(folder)
    seconds, megabytes = json.loads(space.with_suffix(".json").read_text())
    report = space.with_suffix(".txt").read_text("utf-8").splitlines()
    maps = {name: figures for name, *figures in map(str.split, report[3:])}
    print(report[0])
    print_table(["Map", "P@1", "P@5", "P@10"], [[name, *figures] for name, figures in maps.items()])
    ratio = float(maps["canonical"][0]) / float(maps["least-squares"][0])
    target(f"the default map's P@1 is {ratio:.2f} times that of least squares; 1.3 is wanted", ratio >= 1.3)
    target(f"training and mapping take {seconds:.0f} s and {megabytes:.0f} MB; 360 s is allowed", seconds <= 360)


def lemmatising(folder):
    """Both spaces translate the same words: those that both have, and that are in no pair of the seed file."""
    spaces = {preparation: trained(folder, preparation) for preparation in ("words", "lemmas")}
    loaded = list(map(TrainedSpace.load, spaces.values()))
    seen = {english.lower() for english, _ in read_dictionary(folder / "seeds.tsv").pairs}
    pairs = [(en, hu) for en, hu in translation_pairs().pairs if en.lower() not in seen]
    shared = [f"{en}\t{hu}\n" for en, hu in pairs if all(en in s.source and hu in s.target for s in loaded)]
    (gold := folder / "unseen.tsv").write_text("".join(shared), "utf-8")
    rows = []
    for preparation, space in spaces.items():
        _, unseen = records("evaluate", "induction", "--space", space, "--dictionary", gold, "--from", "en")
        (features,) = records("evaluate", "crosslingual", "--space", space)
        figures = [unseen["P@1"], unseen["P@5"], unseen["P@10"], features["MAP"], features["coverage"]]
        rows.append([preparation, unseen["tested"], *(f"{figure:.3f}" for figure in figures)])
    print_table(["Text", "Words tested", "P@1", "P@5", "P@10", "Cross-lingual MAP", "Its coverage"], rows)


def sizes(folder):
    rows = []
    for lexicon in ("4lang", "4lang2", "roget-pos", "usas"):
        lines = sememe("lexicons", lexicon, "--space", trained(folder)).splitlines()[-3:]
        rows += [[lexicon, *line.rsplit(None, 4)] for line in lines]
    print_table(["Feature set", "Stage", "Categories", "Words", "Listings", "Words a category"], rows)


def sanity(folder):
    rows, at_ten = [], {}
    for lexicon in FEATURE_SETS:
        command = "evaluate", "sanity", "--lexicon", lexicon, "--space", trained(folder)
        both, held_out = records(*command), records(*command, "--held-out", 500)
        for ours, paper, unseen in zip(both[::2], both[1::2], held_out, strict=True):
            cells = [f"{ours[name]:.3f} ({paper[name]:.3f}) {unseen[name]:.3f}" for name in RECALLS]
            rows.append([lexicon, ours["N"], *cells])
            if ours["N"] == 10:
                at_ten[lexicon] = ours
    print("Each cell: on the lexicon's own words, (the paper's figure), on held-out words.")
    print_table(["Feature set", "N", *RECALLS], rows)
    print_table(["Feature set", "Tested", "Coverage"], [[k, v["tested"], v["coverage"]] for k, v in at_ten.items()])
    for lexicon, wanted in PAPER_RF.items():
        found = at_ten[lexicon]["Rf"]
        target(f"Rf at N = 10 is {found:.3f} for {lexicon}; the paper has {wanted:.3f}", found >= wanted)


def crosslingual(folder):
    rows = []
    choices = [("novels", "prototypes"), ("novels", "neighbours"), ("LaBSE", "prototypes")]
    for lexicon, (name, method) in product(("4lang", "4lang2"), choices):
        options = "--lexicon", lexicon, "--method", method, "--space", trained(folder) if name == "novels" else name
        (result,) = records("evaluate", "crosslingual", *options)
        rows.append([lexicon, name, method, *(f"{result[figure]:.3f}" for figure in ("MAP", "P@1", "coverage"))])
    print_table(["Feature set", "Space", "Predictor", "MAP", "P@1", "Coverage"], rows)


def examples(folder):
    options = "--lang", "hu", "--method", "prototypes", "--space"
    rows = [[kind, word] for kind, words in UNUSUAL.items() for word in words]
    for lexicon, space in [("4lang", trained(folder)), ("roget", trained(folder)), ("roget", "LaBSE")]:
        predictions = records("predict", *(row[1] for row in rows), "--lexicon", lexicon, "--top", 3, *options, space)
        for row, prediction in zip(rows, predictions, strict=True):
            row.append("; ".join(feature["label"] for feature in prediction["features"]) or "(not placed)")
    print_table(["Kind", "Word", "4lang, novels", "Roget, novels", "Roget, LaBSE"], rows)
    words = "zongorista", "tanár", "esztergályos", "cseléd"
    picture = folder / "features.png"
    sememe("evaluate", "picture", *words, "--lexicon", "roget", *options, trained(folder), "--output", picture)


def memory(_):
    """Random vectors: what `align` holds in memory does not depend on their values."""
    words = [f"w{n}" for n in range(200_000)]
    with tempfile.TemporaryDirectory() as scratch:
        options = [f"--dictionary={scratch}/seeds.tsv", f"--output={scratch}/space"]
        Path(scratch, "seeds.tsv").write_text("".join(f"{word}\t{word}\n" for word in words[:5000]))
        for seed, (role, lang) in enumerate([("source", "en"), ("target", "hu")]):
            path = Path(scratch, f"{lang}.bin")
            write_vectors(
                VectorTable(words, np.random.default_rng(seed).standard_normal((len(words), 300), np.float32)), path
            )
            options += [f"--{role}={path}", f"--{role}-lang={lang}"]
        seconds, megabytes = run([*SEMEME, "align", *options])
    target(
        f"aligning 200,000 words a side takes {megabytes:.0f} MB and {seconds:.0f} s; 3 GB is allowed",
        megabytes < 3e9 / 2**20,
    )


PARTS = {part.__name__: part for part in (training, lemmatising, sizes, sanity, crosslingual, examples, memory)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--folder", type=Path)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}")
    with tempfile.TemporaryDirectory() as temporary:
        for name in arguments.parts or PARTS:
            print(f"## {name}\n", flush=True)
            PARTS[name](arguments.folder or Path(temporary))
    sys.exit(bool(missed))
