"""`train`, `embed` and their experiments, on two made-up languages with the same hidden structure."""

import gzip
import json
import lzma
import sys
import unicodedata
from pathlib import Path

import numpy as np
import pytest
from gensim.models import KeyedVectors

from sememe.space.trained import TrainedSpace
from sememe.training import checkpoint, joint, word2vec

WORDS, TOPICS = 60, 6
SMALL = ["--dim", 12, "--epochs", 4, "--sample", 0, "--min-count", 1, "--threads", 1, "--no-subwords"]
SEEDS = [number for number in range(WORDS) if number % 3]
UNSEEN = [number for number in range(WORDS) if not number % 3]


def topic(number):
    return number * TOPICS // WORDS


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """Words lie on a ring, and a line draws on one stretch of it. `s7` translates `t7`."""
    folder, random = tmp_path_factory.mktemp("languages"), np.random.default_rng(0)
    for letter in "st":
        lines = (random.integers(WORDS, size=(1500, 1)) + random.integers(6, size=(1500, 8))) % WORDS
        (folder / f"{letter}.txt").write_text("".join(" ".join(f"{letter}{n}" for n in line) + "\n" for line in lines))
    (folder / "seeds.tsv").write_text("".join(f"t{n}\ts{n}\n" for n in SEEDS))
    entries = (f"s{n}\ttopic{topic(n)} kind{topic(n)}\n" for n in range(WORDS))
    (folder / "lexicon.tsv").write_text("word\tfeatures\n" + "".join(entries))
    return folder


def train_command(files, output, dictionary=None, source=None):
    corpora = ["--source", source or files / "s.txt", "--target", files / "t.txt"]
    languages = ["--source-lang", "qaa", "--target-lang", "qab"]
    return [
        "train",
        *corpora,
        *languages,
        "--dictionary",
        dictionary or files / "seeds.tsv",
        "--output",
        output,
        *SMALL,
    ]


@pytest.fixture
def train(cli, files, tmp_path):
    return lambda *options, output="space", **inputs: cli(*train_command(files, tmp_path / output, **inputs), *options)


@pytest.fixture(params=["train", "embed"])
def command(request, files, lexicon):
    """The arguments of either command, for an output and a corpus."""
    if request.param == "train":
        return lambda output, source=None: [*train_command(files, output, source=source), *lexicon]
    return lambda output, source=None: ["embed", source or files / "s.txt", "--output", output, *SMALL]


def content(path):
    return [file.read_bytes() for file in sorted([path, *path.rglob("*")]) if file.is_file()]


@pytest.fixture
def lexicon(files):
    return ["--lexicon", files / "lexicon.tsv"]


def records(run):
    assert run.code == 0, run.err
    return [json.loads(line) for line in run.out.splitlines()]


@pytest.mark.parametrize("preset", ["default", "paper"])
@pytest.mark.parametrize("method", ["bilex", "clsp-wr", "clsp-se", "mapped"])
def test_words_outside_the_dictionary_get_their_topics(cli, train, lexicon, tmp_path, method, preset):
    run = train("--method", method, "--preset", preset, *lexicon)
    assert run.code == 0, run.err
    options = ["--space", tmp_path / "space", "--method", "neighbours", "--top", 2, "--format", "jsonl", *lexicon]
    predictions = records(cli("predict", *(f"t{n}" for n in UNSEEN), *options))
    right = [
        f"topic{topic(n)}" in [f["id"] for f in row["features"]] for n, row in zip(UNSEEN, predictions, strict=True)
    ]
    assert np.mean(right) >= 0.8
    space = TrainedSpace.load(tmp_path / "space")
    assert (space.method, len(space.seeds), space.sememes is not None) == (method, len(SEEDS), method == "clsp-se")
    assert [path.name for path in tmp_path.iterdir()] == ["space"]


def test_sememe_vectors_lie_toward_their_words(train, lexicon, tmp_path):
    train(*lexicon, "--preset", "paper")
    space = TrainedSpace.load(tmp_path / "space")
    scores = space.source.table.vectors @ space.sememes.vectors.T
    found = [space.sememes.words[best][-1] for best in scores.argmax(axis=1)]
    assert np.mean([str(topic(int(w[1:]))) == t for w, t in zip(space.source.table.words, found, strict=True)]) > 0.8
    assert space.settings["joint"]["output_share"] == 1
    assert space.settings["word2vec"]["dim"] == 12


def test_retrofitting_moves_only_the_source(train, lexicon, tmp_path):
    for method in ("bilex", "clsp-wr"):
        train("--method", method, *lexicon, output=method)
    plain, fitted = (TrainedSpace.load(tmp_path / method) for method in ("bilex", "clsp-wr"))
    assert np.array_equal(plain.target.table.vectors, fitted.target.table.vectors)
    assert not np.allclose(plain.source.table.vectors, fitted.source.table.vectors, atol=0.01)


def test_matching_draws_unseen_words_together(train, tmp_path):
    def closeness(weight):
        train("--preset", "paper", "--match-weight", weight, output=str(weight))
        space = TrainedSpace.load(tmp_path / str(weight))
        rows = [space.target.find(f"t{n}") for n in UNSEEN], [space.source.find(f"s{n}") for n in UNSEEN]
        return (space.target.table.vectors[rows[0]] @ space.source.table.vectors[rows[1]].T).max(axis=1).mean()

    assert closeness(1000) > closeness(0)


def interrupt(monkeypatch, module, after):
    """Presses Ctrl-C in a later step, with a checkpoint made after every step."""
    calls, real = iter(range(after + 1)), word2vec.run_jobs

    def run_jobs(*arguments):
        real(*arguments)
        if next(calls, None) == after:
            raise KeyboardInterrupt

    monkeypatch.setattr(checkpoint, "SHORTEST_WAIT", 0)
    monkeypatch.setattr(checkpoint, "SAVING_SHARE", np.inf)
    monkeypatch.setattr(module, "run_jobs", run_jobs)


def test_a_resumed_run_equals_an_unbroken_one(train, lexicon, tmp_path, monkeypatch):
    options = [*lexicon, "--subwords"]
    train(*options, output="unbroken")
    train(*options, "--seed", 2, output="reseeded")
    interrupt(monkeypatch, joint, after=50)
    stopped = train(*options)
    assert stopped.code and "same command" in stopped.err and not (tmp_path / "space").exists()
    assert "other inputs or settings" in train(*options, "--window", 2).err
    assert "Resuming" in train(*options).err
    resumed, unbroken, reseeded = (TrainedSpace.load(tmp_path / name) for name in ("space", "unbroken", "reseeded"))
    assert resumed.fingerprint == unbroken.fingerprint != reseeded.fingerprint
    assert np.array_equal(resumed.sememes.vectors, unbroken.sememes.vectors)
    assert not (tmp_path / "space.checkpoint").exists()


KILLED = """
from sememe.training import checkpoint

name, earlier = sys.argv.pop(1), sys.argv.pop(1)

def kill_before_renaming(event, arguments):
    if event == "os.rename" and os.path.basename(arguments[1]) == name and os.path.exists(earlier):
        die()

checkpoint.SHORTEST_WAIT, checkpoint.SAVING_SHARE = 0, float("inf")
sys.addaudithook(kill_before_renaming)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
@pytest.mark.parametrize("writing", ["state.npz", "result"])
def test_a_killed_run_resumes_and_leaves_no_litter(faults, cli, command, tmp_path, writing):
    output = tmp_path / "result"
    cli(*command(tmp_path / "unbroken"))
    arguments = [writing, tmp_path / "result.checkpoint/state.npz", *command(output)]
    faults.kill(KILLED, *arguments)
    assert not output.exists() and list(tmp_path.rglob("*.partial"))
    assert "Resuming" in cli(*command(output)).err
    assert content(output) == content(tmp_path / "unbroken")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["result", "unbroken"]


@pytest.mark.parametrize(("room", "wait"), [(1000, 60), (100_000, 0), (100_000, 60)], ids=["ids", "state", "output"])
def test_a_full_disk_is_named_and_a_rerun_finishes(cli, command, tmp_path, monkeypatch, room, wait):
    resource = pytest.importorskip("resource")
    output, wide = tmp_path / "result", ["--dim", 512, "--epochs", 2]
    cli(*command(tmp_path / "unbroken"), *wide)
    earlier, limits = content(tmp_path / "unbroken"), resource.getrlimit(resource.RLIMIT_FSIZE)
    with monkeypatch.context() as patch:
        patch.setattr(checkpoint, "SHORTEST_WAIT", wait)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
        try:
            run = cli(*command(output), *wide)
            if command(output)[0] == "embed":  # `train` never replaces a folder.
                assert "Make room" in cli(*command(tmp_path / "unbroken"), *wide, "--force").err
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert run.code and f"Cannot write {output}" in run.err and "Make room" in run.err
    assert [path.name for path in tmp_path.iterdir()] == ["unbroken"]
    assert cli(*command(output), *wide).code == 0
    assert content(output) == content(tmp_path / "unbroken") == earlier


def test_a_corpus_gives_one_result_however_it_is_saved(cli, command, files, tmp_path):
    text = (files / "s.txt").read_text().replace(" s7 ", " s7 für die größere übung ")
    forms = {
        "clean": text.encode(),
        "bom": text.encode("utf-8-sig"),
        "utf-16": text.encode("utf-16"),
        "code page": text.encode("cp1252"),
        "crlf": text.replace("\n", "\r\n").encode(),
        "cr": text.replace("\n", "\r").encode(),
        "blank lines": ("\n" + text.replace("\n", "\n\n")).encode(),
        "padding": text.replace(" ", " \t").rstrip().encode(),
        "nfd": unicodedata.normalize("NFD", text).encode(),
        "corpus.gz": gzip.compress(text.encode()),
        "corpus.xz": lzma.compress(text.encode()),
    }
    results = {}
    for name, saved in forms.items():
        (tmp_path / name).write_bytes(saved)
        assert cli(*command(tmp_path / f"{name}.out", tmp_path / name), "--epochs", 1).code == 0
        results[name] = content(tmp_path / f"{name}.out")
    assert "größere".encode() in b"".join(results["clean"])
    assert [name for name in forms if results[name] != results["clean"]] == []


def test_a_damaged_checkpoint_is_named_and_other_files_are_kept(train, tmp_path):
    folder = tmp_path / "space.checkpoint"
    folder.mkdir()
    (folder / "notes.txt").write_text("mine")
    (folder / "state.npz").write_bytes(b"PK\x03\x04 cut short")
    assert "state.npz is damaged" in train().err
    (folder / "state.npz").unlink()
    assert train().code == 0
    assert [path.name for path in folder.iterdir()] == ["notes.txt"]


def test_two_runs_do_not_share_an_output(train, tmp_path):
    with checkpoint.work_folder(tmp_path / "space"):
        assert "Another run" in train().err


def test_round_trip_and_several_dictionaries(train, tmp_path):
    (tmp_path / "more.tsv").write_text("s0\tt0\ns0\tt9\ns3\tt3\n")
    train("--dictionary", tmp_path / "more.tsv", "--round-trip")
    assert set(TrainedSpace.load(tmp_path / "space").seeds) == {(f"s{n}", f"t{n}") for n in [*SEEDS, 0, 3]}


@pytest.mark.parametrize(
    ("options", "inputs", "message"),
    [
        ([], {"source": "empty.txt"}, "empty.txt holds no words"),
        ([], {"dictionary": "other.tsv"}, "other.tsv"),
        ([], {"output": "taken"}, "already exists"),
        (["--method", "clsp-se"], {}, "--lexicon"),
        (["--lexicon", "other.tsv"], {}, "None of the words of"),
        (["--lexicon", "roget"], {}, "swap the corpora"),
        (["--target-lang", "qaa"], {}, "both 'qaa'"),
        (["--seed-floor", 10**6], {}, "--seed-floor"),
        (["--map", "orthogonal"], {}, "--map does not apply"),
        (["--shared-sememes", 3], {}, "--shared-sememes does not apply"),
        (["--sample", "nan"], {}, "--sample"),
    ],
)
def test_mistakes_fail_before_training(train, tmp_path, monkeypatch, options, inputs, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(joint, "run_jobs", lambda *arguments: pytest.fail("training began"))
    Path("empty.txt").touch()
    Path("other.tsv").write_text("dog\tkutya\ncat\tmacska\n")
    Path("taken/file").mkdir(parents=True)
    run = train(*options, **inputs)
    assert run.code and message in run.err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["empty.txt", "other.tsv", "taken"]


@pytest.mark.parametrize(("model", "name", "threads"), [("skipgram", "s.vec", 2), ("cbow", "s.bin", 1)])
def test_embed_writes_vectors_that_gensim_loads(cli, files, tmp_path, model, name, threads):
    run = cli("embed", files / "s.txt", "--model", model, "--output", tmp_path / name, *SMALL, "--threads", threads)
    assert run.code == 0, run.err
    vectors = KeyedVectors.load_word2vec_format(tmp_path / name, binary=name.endswith(".bin"))
    assert vectors.vectors.shape == (WORDS, 12)
    assert all(abs(int(vectors.most_similar(f"s{n}")[0][0][1:]) - n) <= 2 for n in range(5, 55))


def test_embed_resumes(cli, files, tmp_path, monkeypatch):
    def embed(name):
        return cli("embed", files / "s.txt", "--output", tmp_path / name, *SMALL)

    embed("unbroken.bin")
    interrupt(monkeypatch, word2vec, after=2)
    assert embed("resumed.bin").code
    assert "at 50%" in embed("resumed.bin").err
    assert (tmp_path / "resumed.bin").read_bytes() == (tmp_path / "unbroken.bin").read_bytes()


def test_embed_replaces_a_file_only_when_told_and_never_the_corpus(cli, files, tmp_path):
    output, corpus = tmp_path / "s.vec", files / "s.txt"
    output.write_text("mine")
    assert "--force" in cli("embed", corpus, "--output", output).err
    assert output.read_text() == "mine"
    assert "both an input and the output" in cli("embed", corpus, "--output", corpus, "--force").err
    assert cli("embed", corpus, "--output", output, "--force", *SMALL).code == 0


def test_divergence_is_an_error(cli, files, tmp_path):
    options = ["--learning-rate", 1, "--window", 50, "--negative", 100]
    assert "diverged" in cli("embed", files / "s.txt", "--output", tmp_path / "s.vec", *SMALL, *options).err
    assert not list(tmp_path.iterdir())
