import errno
import os
import signal
import socket
import subprocess
import sys
import time
import tracemalloc
from dataclasses import replace
from pathlib import Path

import pytest
from filelock import FileLock

from sememe.errors import SememeError
from sememe.tagging import monolingual
from sememe.tagging.corpus import indexing
from sememe.tagging.corpus.indexing import build_index
from sememe.tagging.corpus.search import Search
from sememe.tagging.corpus.store import SCHEMAS, Corpus
from sememe.tagging.results import Passage
from sememe.tagging.scoring import IndexScorer

STORED = Path(__file__).parent / "stored/version-1"


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr(indexing, "PART_CHARACTERS", 50)


def content(corpus):
    with corpus.connect() as database:
        return corpus.manifest(), [database.execute(f"FROM {corpus.table(name)}").fetchall() for name in SCHEMAS]


def test_the_first_format_opens():
    corpus = Corpus.open(STORED)
    assert [(line.document, line.match) for line in Search(corpus, "wolf")] == [("a", "dog"), ("a", "chicken")]
    assert [score.words for score in IndexScorer(corpus).scores()] == [22, 0, 9]


def test_results_do_not_depend_on_the_parts(corpus, small_parts, tagger_with, passages, tmp_path):
    parted = build_index(tagger_with(), passages, tmp_path / "parted")
    assert len(parted.parts) > len(corpus.parts) == 1
    assert list(IndexScorer(parted).scores()) == list(IndexScorer(corpus).scores())
    assert Search(parted, "[] M1", {"genre": ["tale"]}).page(5, 1) == Search(corpus, "[] M1", {"genre": ["tale"]}).page(
        5, 1
    )


def test_a_full_disk_leaves_the_earlier_index_and_a_rerun_finishes(small_parts, tagger_with, passages, tmp_path):
    path = tmp_path / "index"
    earlier = content(build_index(tagger_with(fast=True), passages[:2], path))
    write, written = Path.write_bytes, []

    def limited(file, data):
        if file.name == "types.parquet":
            written.append(file)
            if len(written) == 3:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return write(file, data)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "write_bytes", limited)
        with pytest.raises(OSError, match="space"):
            build_index(tagger_with(), passages, path)
        assert content(Corpus.open(path)) == earlier
        resumed = build_index(tagger_with(), passages, path)
    assert len(written) == len(resumed.parts) + 1  # Only the part that failed was made twice.
    assert content(resumed) == content(build_index(tagger_with(), passages, tmp_path / "clean"))
    assert sorted(part.name for part in (path / "parts").iterdir()) == [part.name for part in resumed.parts]


def test_a_killed_run_is_resumed(cli, options, tmp_path, small_parts):
    (text := tmp_path / "a.txt").write_text("".join(f"the dog runs {n} times {'.' * 40}\n" for n in range(12)))
    script = "import sememe.tagging.corpus.indexing as i, sememe.cli.main as m; i.PART_CHARACTERS = 50; m.main()"
    arguments = "index", text, *options, "--output", (path := tmp_path / "index")
    with subprocess.Popen([sys.executable, "-c", script, *arguments]) as process:
        while process.poll() is None and not any(path.glob("parts/000001-*")):
            time.sleep(0.005)
        process.kill()
    assert "unfinished" in cli("search", path, "L2").err
    assert "were there already" in cli(*arguments).err
    assert cli("search", path, "L2", "--count").out == "12\n"


def test_changed_text_is_tagged_again(corpus, tagger_with, passages):
    changed = build_index(tagger_with(), [replace(passages[0], text="wolf"), *passages[1:]], corpus.path)
    assert [line.match for line in Search(changed, "L2")] == ["wolf"]


def test_other_folders_and_busy_ones_are_left_alone(corpus, tagger_with, passages, tmp_path):
    with pytest.raises(SememeError, match="is not an index"):
        build_index(tagger_with(), passages, tmp_path)
    with FileLock(corpus.path / ".lock"), pytest.raises(SememeError, match="Another run"):
        build_index(tagger_with(), passages, corpus.path)
    with pytest.raises(SememeError, match="no text"):
        build_index(tagger_with(), [], corpus.path)
    assert Search(Corpus.open(corpus.path), "L2").page(0).total == 2


def test_an_index_inside_its_own_input_is_not_read(cli, options, tmp_path):
    (folder := tmp_path / "texts").mkdir()
    (folder / "a.txt").write_text("dog")
    for _ in range(2):
        assert "1 tokens in 1 document" in cli("index", folder, *options, "--output", folder / "index").err


def test_damage_and_later_formats_are_named(cli, corpus):
    for damage in (b"PAR1", b"PAR1" + b"\xff" * 99 + b"\x10\0\0\0PAR1"):
        (corpus.path / "parts" / corpus.parts[0].name / "tokens.parquet").write_bytes(damage)
        assert "Can't read the index" in cli("search", corpus.path, "L2").err
    (corpus.path / "index.json").write_text('{"format": 2}')
    assert "has format 2" in cli("search", corpus.path, "L2").err
    (corpus.path / "index.json").write_text('{"form')
    assert "is damaged" in cli("search", corpus.path, "L2").err


@pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::DeprecationWarning")
def test_a_cluster_gives_the_same_index_though_a_worker_is_killed(small_parts, tagger_with, tmp_path, monkeypatch):
    from distributed import Client, LocalCluster

    from sememe.tagging.corpus.cluster import Cluster

    texts = [Passage(f"The puppy stubs the cigarette out {n} times, {n // 2} dogs.", str(n)) for n in range(12)]
    analysed, run = [], Cluster.map

    def watched(self, task, arguments):
        arguments = list(arguments)
        if task is indexing.analyse:
            analysed.extend(key for *_, keys in arguments for key in keys)
        for result in run(self, task, arguments):
            if task is not indexing.analyse and len(workers) == 2:  # Other parts are being tagged now.
                os.kill(workers.pop(), signal.SIGKILL)
            yield result

    monkeypatch.setattr(Cluster, "map", watched)
    monkeypatch.setattr(monolingual, "WORDS_A_TASK", 4)
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": tmp_path / "dask"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster, Client(cluster) as client:
        workers = list(client.run(os.getpid).values())
        shared = build_index(tagger_with(cache=False), texts, tmp_path / "shared", cluster.scheduler_address)
    assert len(workers) == 1
    assert sorted(analysed) == sorted(tagger_with().distinct_words(texts)["en"])
    assert content(shared) == content(build_index(tagger_with(cache=False), texts, tmp_path / "alone"))


@pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::DeprecationWarning")
def test_a_cluster_that_is_not_there(tagger_with, passages, tmp_path, monkeypatch):
    monkeypatch.setattr("sememe.tagging.corpus.cluster.TIMEOUT", 0.2)
    with socket.socket() as deaf, pytest.raises(SememeError, match="No Dask scheduler answers"):
        deaf.bind(("127.0.0.1", 0))
        build_index(tagger_with(), passages, tmp_path / "index", f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert not (tmp_path / "index").exists()


def test_an_analysed_word_holds_little_more_memory_than_its_record(tagger_with):
    tagger = tagger_with(exact=True).of("en")
    tagger.analyse(["dog"])
    tracemalloc.start()
    records = tagger.analyse([f"word{number}" for number in range(500)])
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < sum(len(text) + len(weights) + 1000 for text, weights in records.values())
