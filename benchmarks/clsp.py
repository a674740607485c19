"""The CLSP paper's experiments on the news corpora, from Chinese to English.

python benchmarks/clsp.py [PART...] [--keep FOLDER]

Spaces that are already in FOLDER are used as they are.
"""

import argparse
import json
import subprocess
import tempfile
from itertools import chain
from pathlib import Path

from measure import DATA, SEMEME, print_table, run, score

from sememe import load_lexicon
from sememe.lexicon.dictionary import read_dictionary
from sememe.space.trained import TrainedSpace
from sememe.training.clsp import retrofitted, sememe_matrix
from sememe.training.mapping_seeds import seed_rows
from sememe.training.settings import JOINT_METHODS, JointSettings

GOLD = DATA / "gold/hownet-en-news.tsv"
SEEDS, CEDICT, INDUCTION = (DATA / "dictionaries" / n for n in ("zh-en-seed.tsv", "cc-cedict.txt", "en-zh-full.txt"))
SIMILARITY = ["wordsim-240.txt", "wordsim-297.txt", "wordsim-353.txt", "SimLex-999.txt"]
SIZES = (1000, 2000, 4000, 6000)
SHORT = ["--epochs", 2]  # For the grid of seed sizes.
CASES = ("tanker", "sprinter")
PAPER = ["--preset", "paper", "--min-count", 10]  # The preset's 50 would drop many of the gold words.


def output_of(*arguments):
    return subprocess.check_output([*SEMEME, *map(str, arguments)], text=True, encoding="utf-8")


def records(*arguments):
    return [json.loads(line) for line in output_of(*arguments, "--format", "jsonl").splitlines()]


def trained(space, method, *options, seeds=SEEDS):
    if not space.exists():
        command = [*SEMEME, "train", "--dictionary", seeds, "--lexicon", "hownet", "--method", method, *options]
        for role, lang in (("source", "zh"), ("target", "en")):
            command += [f"--{role}", DATA / f"corpora/news.{lang}.xz", f"--{role}-lang", lang]
        cost = run([*command, "--output", space])
        print(f"Trained {space.name} in {cost.seconds:.0f} s and {cost.megabytes:.0f} MB.\n", flush=True)
    return space


def three_methods(folder, size, seeds):
    """CLSP-WR only retrofits BiLex's vectors, so it is made from them without training again."""
    spaces = {method: folder / f"{method}-{size}" for method in JOINT_METHODS}
    for method in ("bilex", "clsp-se"):
        trained(spaces[method], method, *SHORT, seeds=seeds)
    if not spaces["clsp-wr"].exists():
        bilex = TrainedSpace.load(spaces["bilex"])
        _, matrix = sememe_matrix(load_lexicon("hownet"), bilex.source)
        retrofitted(bilex, matrix, JointSettings().shared_sememes).save(spaces["clsp-wr"])
    return spaces


def evaluated(space, *options):
    return records("evaluate", "--gold", GOLD, "--lang", "en", *model(space), *options)


def model(space):
    return ["--space", space, "--lexicon", "hownet", "--method", "neighbours"]


def figures(space):
    """MAP by the independent scorer, F1, and P@1 and P@5 with and without seed words."""
    words, predictions = space.parent / "words.txt", space.parent / "predictions.jsonl"
    words.write_text("".join(line.split("\t")[0] + "\n" for line in GOLD.read_text("utf-8").splitlines()), "utf-8")
    run([*SEMEME, "predict", "--input", words, *model(space), "--top", 100, "--format", "jsonl"], predictions)
    induction = records("evaluate", "induction", "--space", space, "--dictionary", INDUCTION, "--from", "en")
    precisions = [f"{100 * row[cutoff]:.1f}" for row in induction for cutoff in ("P@1", "P@5")]
    return [score(GOLD, predictions)["map"], evaluated(space)[0]["f1"], *precisions]


FIGURES = ["MAP", "F1", "P@1", "P@5", "P@1, no seeds", "P@5, no seeds"]


def default(folder):
    print_table(["method", *FIGURES], [["clsp-se", *figures(trained(folder / "clsp-se", "clsp-se"))]])


def analyses(folder):
    """As in the paper, at the largest seed size."""
    spaces = three_methods(folder, *seed_files(folder)[-1])
    bands = {method: evaluated(space, "--by-frequency")[1:] for method, space in spaces.items()}
    rows = [[method, *(f"{band['map']} / {band['f1']}" for band in found)] for method, found in bands.items()]
    print_table(["MAP / F1 by corpus count", *(band["part"] for band in bands["bilex"])], rows)
    sets = [DATA / "similarity" / name for name in SIMILARITY]
    found = {method: records("evaluate", "similarity", *sets, "--space", space) for method, space in spaces.items()}
    header = [f"{row['set']} ({row['tested']} pairs)" for row in found["bilex"]]
    print_table(["Spearman", *header], [[method, *(row["spearman"] for row in rows)] for method, rows in found.items()])


def seed_files(folder):
    """The authors' pairs, then CC-CEDICT's for other words, those that survive a round trip first.

    Each of the three gives its commonest pairs first.
    """
    space, cedict = TrainedSpace.load(trained(folder / "clsp-se", "clsp-se")), read_dictionary(CEDICT)
    pairs, *extras = (
        sorted(seed_rows(dictionary, space.source, space.target).tolist(), key=max)
        for dictionary in (read_dictionary(SEEDS), cedict.round_trip(), cedict)
    )
    sources, targets = map(set, zip(*pairs, strict=True))
    for source, target in chain(*extras):
        if source not in sources and target not in targets:
            pairs.append([source, target])
            sources.add(source)
            targets.add(target)
    lines = [f"{space.source.table.words[s]}\t{space.target.table.words[t]}\n" for s, t in pairs]
    files = [(min(size, len(lines)), folder / f"seeds-{size}.tsv") for size in SIZES]
    for size, file in files:
        file.write_text("".join(lines[:size]), "utf-8")
    return files


def sizes(folder):
    rows = [
        [size, method, *figures(space)]
        for size, seeds in seed_files(folder)
        for method, space in three_methods(folder, size, seeds).items()
    ]
    print_table(["seeds", "method", *FIGURES], rows)


def paper(folder):
    print_table(["preset", *FIGURES], [["paper", *figures(trained(folder / "paper", "clsp-se", *PAPER))]])


def cases(folder):
    picture = folder / "cases.png"
    picture.unlink(missing_ok=True)
    space = trained(folder / "clsp-se", "clsp-se")
    print(output_of("evaluate", "case-study", *CASES, "--space", space, "--lexicon", "hownet", "--picture", picture))


def main():
    parts = {part.__name__: part for part in (default, sizes, analyses, paper, cases)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(parts)}; all by default")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the spaces and the picture")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part {min(unknown)!r}")
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.parts or parts:
            parts[name](options.keep or Path(scratch))


if __name__ == "__main__":
    main()
