import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from sememe import SememeError
from sememe.files.storage import atomic, cache_folder, cached, digest
from sememe.progress import steps

KILLED = """
import os, sys
from pathlib import Path
from sememe.files.storage import atomic, cached

def die(path):
    path.write_text("half")
    os._exit(9)
"""


def test_a_failed_write_leaves_the_earlier_file(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("earlier")
    with pytest.raises(ZeroDivisionError), atomic(path) as draft:
        draft.write_text("half")
        raise ZeroDivisionError
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


def test_a_killed_write_leaves_the_earlier_file(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("earlier")
    subprocess.run([sys.executable, "-c", KILLED + "with atomic(Path(sys.argv[1])) as draft: die(draft)", path])
    assert path.read_text() == "earlier"
    with atomic(path) as slower:
        slower.write_text("last")
        with atomic(path) as draft:
            draft.write_text("later")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["last"]


def test_a_killed_build_is_made_anew():
    subprocess.run([sys.executable, "-c", KILLED + "cached('kind', 'key', lambda folder: die(folder / 'part'))"])
    assert list((cache_folder() / "kind").glob("*.partial"))
    folder = cached("kind", "key", lambda folder: (folder / "part").write_text("whole"))
    assert (folder / "part").read_text() == "whole"
    assert not list((cache_folder() / "kind").glob("*.partial"))


def test_runs_at_once_build_once():
    builds = []

    def build(folder):
        builds.append(folder)
        time.sleep(0.05)
        (folder / "part").write_text("whole")

    with ThreadPoolExecutor(4) as pool:
        seen = list(pool.map(lambda _: (cached("kind", "key", build) / "part").read_text(), range(4)))
    assert (seen, len(builds)) == (["whole"] * 4, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="needs named pipes")
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(SememeError, match="pipe"), atomic(tmp_path / "pipe"):
        pass
    assert (tmp_path / "pipe").is_fifo()


def test_a_digest_sees_where_parts_end():
    assert digest("ab", "c") != digest("a", "bc")


def test_a_run_that_waits_for_anothers_cache_says_so(monkeypatch, caplog):
    monkeypatch.setattr("sememe.files.storage.PATIENCE", 0.01)
    caplog.set_level("INFO", "sememe")

    def build(folder):
        second = pool.submit(cached, "words", "key", pytest.fail)
        while len(steps()) < 2 and not second.done():
            time.sleep(0.01)
        seen.extend(step.description.split()[0] for step in steps())

    seen = []
    with ThreadPoolExecutor(1) as pool:
        assert cached("words", "key", build).is_dir()
    assert (seen, steps(), "Waiting for another run" in caplog.text) == (["Preparing", "Waiting"], [], True)
