"""Times the hand-written reading and writing of tagged text against a library's, which is why it is kept."""

import io
import time
from dataclasses import asdict

import conllu
import orjson
from measure import DATA, print_table

import sememe
from sememe.files.conllu import parse_conllu
from sememe.files.sheets import write_rows
from sememe.tagging import formats
from sememe.tagging.results import Passage


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def main():
    treebank = (DATA / "samples/en.conllu").read_text("utf-8") * 5
    lines = (DATA / "gold/parallel-en.txt").read_text("utf-8").splitlines() * 30
    batches = list(sememe.load("usas").tagger(lang="en", exact=True).stream(map(Passage, lines)))
    jobs = {
        "Reading CoNLL-U": (lambda: list(parse_conllu(io.StringIO(treebank), "")), lambda: conllu.parse(treebank)),
        "Writing JSON Lines": (
            lambda: list(formats.json_lines(batches)),
            lambda: [orjson.dumps(tokens, default=asdict).decode() for batch in batches for tokens in batch.tokens()],
        ),
        "Writing TSV": (
            lambda: list(formats.delimited(batches, "\t")),
            lambda: [write_rows(io.StringIO(), formats.token_rows(batch), "\t") for batch in batches],
        ),
    }
    rows = [(job, *(f"{min(seconds(work) for _ in range(3)):.2f}" for work in pair)) for job, pair in jobs.items()]
    print_table(["Job", "Ours, CPU seconds", "conllu, orjson or csv"], rows)


if __name__ == "__main__":
    main()
