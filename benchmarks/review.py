"""The figures of docs/review.md.

python benchmarks/review.py domains     # SIL's domains for real field dictionaries
python benchmarks/review.py learning    # a simulated reviewer
python benchmarks/review.py speed       # from a decision to the next word, in Chromium
"""

import argparse
import os
import random
import shutil
import subprocess
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

import numpy as np
import orjson
from measure import DATA, SEMEME, print_table, run, score

from sememe.lexicon.lexicon import Meaning
from sememe.parallel import batches
from sememe.review.decisions import Choice, decide, record, word_revision
from sememe.review.drafts import add_drafts, read_drafts, read_vectors
from sememe.review.learning import Learner
from sememe.review.project import Project
from sememe.review.proposals import propose
from sememe.review.queues import Queue, next_word
from sememe.review.records import Action

GOLD = dict(line.split("\t") for line in (DATA / "gold/usas-fi.tsv").read_text("utf-8").splitlines())
DICTIONARIES = (("Natqgu.zip", "en"), ("kalamang.sfm", "en"), ("Sena.zip", "en"), ("Sena.zip", "pt"), ("RWC.zip", "en"))
STEPS = (0, 100, 250, 500, 1000)
SIZES = ((5000, 0), (50_000, 0), (50_000, 10_000), (50_000, 49_000))  # Words, and those already decided.
KEY_PRESSES = 100

# Resolves once the frame that shows the next word has been drawn.
TIME_NEXT_WORD = """() => {
  window.elapsed = new Promise((resolve) => document.addEventListener("keydown", ({ timeStamp }) => {
    new MutationObserver((_, observer) => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
    }).observe(document.getElementById("headword"), { childList: true });
  }, { once: true, capture: true }));
}"""


def drafted(folder):
    path = folder / "finnish.sememe"
    if not path.exists():
        (folder / "words.txt").write_text("\n".join(GOLD), "utf-8")
        run([*SEMEME, "draft", folder / "words.txt", "--lexicon", "usas", "--lang", "fi", "--output", path])
    return path


def simulate(path, queue, half):
    """The scores of one half of the words, while the reviewer answers the other half from the gold file."""
    gold, output = path.with_name("gold.tsv"), path.with_name("suggestions.jsonl")
    with Project.open(shutil.copy(path, path.with_name("copy.sememe"))) as project:
        drafts = list(read_drafts(project))
        random.Random(0).shuffle(drafts)
        words, held_out = {draft.id: draft.prediction.word for draft in drafts}, drafts[half::2]
        gold.write_text("".join(f"{words[d.id]}\t{GOLD[words[d.id]]}\n" for d in held_out), "utf-8")
        learner = Learner(project)
        for done, step in zip((0, *STEPS), STEPS, strict=False):
            for _ in range(step - done):
                word = next_word(project, "gold", queue, taken=[draft.id for draft in held_out])
                senses = [Meaning((code,)) for code in GOLD[words[word]].split() if code in project.features]
                decide(project, "gold", [Choice(word, word_revision(project, word), Action.ACCEPT, senses)])
            output.write_bytes(b"\n".join(orjson.dumps(each.prediction) for each in learner.revise_drafts(held_out)))
            yield score(gold, output)


def learning(folder):
    rows = []
    for queue in (Queue.FREQUENCY, Queue.DOUBT):
        steps = list(zip(*(list(simulate(drafted(folder), queue, half)) for half in (0, 1)), strict=True))
        for figure in ("map", "p_at_1", "calibration_error"):
            rows.append([queue, figure, *(f"{fmean(half[figure] for half in step):.1f}" for step in steps)])
    print_table(["Queue", "Figure", *STEPS], rows)


def held_out_senses(name, drafts):
    """Natqgu's are the gold set's. Of another dictionary they are half of the classified senses, and at most 1,000."""
    classified = [draft for draft in drafts if draft.candidate.given and draft.candidate.term.gloss]
    if name != "Natqgu.zip":
        return random.Random(0).sample(classified, min(1000, len(classified) // 2))
    rows = {tuple(line.split("\t")) for line in (DATA / "gold/semdom-ntu.words.tsv").read_text("utf-8").splitlines()}

    def spellings(candidate):
        return candidate.term.word, *candidate.columns.get("other_forms", "").split("; ")

    return [d for d in classified if any((word, d.candidate.term.gloss) in rows for word in spellings(d.candidate))]


def domains(folder):
    """Hides the domains of some senses, and scores their suggestions before and after learning from the others."""
    rows, gold, output = [], folder / "gold.tsv", folder / "suggestions.jsonl"
    for name, gloss in DICTIONARIES:
        path, cost = folder / f"{Path(name).stem}-{gloss}.sememe", ""
        if not path.exists():
            drafting = run([*SEMEME, "draft", DATA / "samples/fieldwork" / name, "--gloss", gloss, "--output", path])
            cost = f"{drafting.seconds:.0f} s, {drafting.megabytes:.0f} MB"
        with Project.open(shutil.copy(path, folder / "copy.sememe")) as project:
            drafts = list(read_drafts(project))
            held_out = held_out_senses(name, drafts)
            with project.transaction():
                for draft in held_out:
                    record(project, Choice(draft.id, 0, Action.IMPORT))
            learner = Learner(project)
            learned = [own.prediction for batch in batches(held_out, 256) for own in learner.revise_drafts(batch)]
        gold.write_text("".join(f"{draft.id}\t{' '.join(draft.candidate.given)}\n" for draft in held_out), "utf-8")
        rest = sum(bool(draft.candidate.given) for draft in drafts) - len(held_out)
        rows.append([path.stem, f"{len(held_out):,}", f"{rest:,}"])
        for predictions in ([draft.prediction for draft in held_out], learned):
            named = (replace(own, word=str(draft.id)) for draft, own in zip(held_out, predictions, strict=True))
            output.write_bytes(b"\n".join(map(orjson.dumps, named)))
            scores = score(gold, output)
            rows[-1] += [scores["map"], scores["calibration_error"]]
        rows[-1].append(cost)
    print_table(["Dictionary", "Hidden", "Others", "MAP alone", "Error", "MAP learned", "Error", "Drafting"], rows)
    words = DATA / "gold/semdom-ntu.words.tsv"
    run([*SEMEME, "predict", "--lexicon", "semdom", "--input", words, "--top", 100, "--format", "jsonl"], output)
    print("sememe predict on semdom-ntu:", score(DATA / "gold/semdom-ntu.tsv", output))


def enlarged(folder, size, decided):
    """The real drafts again and again, each time with another ending and a slightly moved vector."""
    path = folder / f"{size}-{decided}.sememe"
    if path.exists():
        return path
    with Project.open(drafted(folder)) as small, Project.create(path) as large:
        drafts, noise = list(read_drafts(small))[:1000], np.random.default_rng(0)
        vectors = read_vectors(small, [draft.id for draft in drafts])
        large.describe(small.settings, small.features.values())
        for copy in range(size // len(drafts)):
            terms = (draft.candidate.term._replace(word=f"{draft.prediction.word}{copy}") for draft in drafts)
            candidates = [replace(draft.candidate, term=term) for draft, term in zip(drafts, terms, strict=True)]
            moved = vectors + noise.normal(0, 0.02, vectors.shape)
            add_drafts(
                large,
                dict(enumerate(candidates, 1 + copy * len(drafts))),
                [draft.prediction for draft in drafts],
                moved,
            )
        with large.transaction():  # `decide` would wait for the disk each time.
            for word in range(1, decided + 1):
                senses = propose(drafts[(word - 1) % len(drafts)].prediction, bundles=False)
                record(large, Choice(word, 0, Action.ACCEPT, senses), "A")
    return path


@contextmanager
def served(*arguments):
    with subprocess.Popen([*SEMEME, "serve", *arguments, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def speed(folder):
    from playwright.sync_api import sync_playwright

    rows = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for size, decided in SIZES:
            path = shutil.copy(enlarged(folder, size, decided), folder / "copy.sememe")
            os.sync()  # Or the first decision would wait for the whole copy to reach the disk.
            with served(path) as address, browser.new_page() as page:
                page.goto(address)
                page.locator("#name").fill("B")
                page.keyboard.press("Enter")
                page.wait_for_selector(".choice")
                times = []
                for _ in range(KEY_PRESSES):
                    page.evaluate(TIME_NEXT_WORD)
                    page.keyboard.press("Enter")
                    times.append(page.evaluate("window.elapsed"))
            export = run([*SEMEME, "export", path, "--output", folder / "all.tsv", "--accept-above", 0, "--force"])
            waits = (f"{wait:.0f} ms" for wait in (median(times), np.percentile(times, 95), max(times)))
            rows.append([f"{size:,}", f"{decided:,}", *waits, f"{export.seconds:.1f} s, {export.megabytes:.0f} MB"])
    print_table(["Words", "Already decided", "Median", "95th percentile", "Longest", "Exporting every word"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=["domains", "learning", "speed"])
    parser.add_argument("--folder", type=Path, help="keeps the drafted projects for the next run")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        {"domains": domains, "learning": learning, "speed": speed}[arguments.part](arguments.folder or Path(scratch))
