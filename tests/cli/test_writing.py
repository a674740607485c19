"""Killing a command, or filling the disk under it, leaves the earlier output whole, and a rerun finishes."""

import shutil
from pathlib import Path

import pytest

MODEL = "--lexicon toy.tsv --space toy.vec --method neighbours"
REPLACING = {
    "out.jsonl": f"predict --input words.txt {MODEL}",
    "out.csv": f"find --input words.txt {MODEL}",
    "out.vec": "vectors toy.vec --force",
}
NEVER_REPLACING = {
    "out.txt": "prepare words.conllu",
    "out": "align --source toy.vec --source-lang en --target toy.vec --target-lang nl --dictionary pairs.tsv",
}

OTHERS = {
    "out.tsv": f"tag words.txt {MODEL}",
    "out.index": f"index words.txt {MODEL}",
    "out.sememe": f"draft words.txt {MODEL}",
    "out.bin": "embed words.txt --min-count 1 --threads 1 --force",
}
# Any operation on a file of the test's may be the last. A command that outlives them all dies as it exits.
AT_RANDOM = """
import atexit, random
chance = random.Random({seed!r})
sys.addaudithook(lambda _, given: given and isinstance(given[0], str | os.PathLike)
                 and str(given[0]).startswith({folder!r}) and chance.random() < 0.05 and die())
atexit.register(die)
"""


def content(path):
    return {file.name: content(file) for file in path.iterdir()} if path.is_dir() else path.read_bytes()


@pytest.fixture(autouse=True)
def inputs(toy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = [line.split()[0] for line in toy[1].read_text().splitlines()[1:]]
    Path("words.txt").write_text("\n".join(words))
    Path("pairs.tsv").write_text("".join(f"{word}\t{word}\n" for word in words))
    Path("words.conllu").write_text("".join(f"1\t{word}\t{word}\tNOUN" + "\t_" * 6 + "\n\n" for word in words))


@pytest.mark.parametrize("name", REPLACING | NEVER_REPLACING)
def test_a_stopped_command_leaves_no_half_output(cli, faults, tmp_path, name):
    output = tmp_path / name
    command = *(REPLACING | NEVER_REPLACING)[name].split(), "--output", output
    assert cli(*command).code == 0
    finished = content(tmp_path)
    if name in NEVER_REPLACING:
        (shutil.rmtree if output.is_dir() else Path.unlink)(output)
    before = content(tmp_path)

    faults.fill_disk(20, *command)
    assert content(tmp_path) == before
    faults.kill_before_renaming(output, *command)
    assert {key: value for key, value in content(tmp_path).items() if not key.endswith(".partial")} == before
    assert cli(*command).code == 0
    assert content(tmp_path) == finished


@pytest.mark.parametrize("name", REPLACING | NEVER_REPLACING | OTHERS)
def test_a_rerun_finishes_after_kills_at_random_moments(cli, faults, tmp_path, name):
    """The cache starts empty, so its writes are cut short too."""
    command = *(REPLACING | NEVER_REPLACING | OTHERS)[name].split(), "--output"
    killed, unbroken = tmp_path / "killed" / name, tmp_path / "unbroken" / name
    for attempt in range(3):
        faults.kill(AT_RANDOM.format(seed=f"{name} {attempt}", folder=str(tmp_path.parent)), *command, killed)
    if not (name in NEVER_REPLACING and killed.exists()):
        assert cli(*command, killed).code == 0
    assert cli(*command, unbroken).code == 0
    if name == "out.sememe":  # A project records when it was drafted.
        killed, unbroken = exports = [project.with_suffix(".tsv") for project in (killed, unbroken)]
        for export in exports:
            cli("export", export.with_suffix(".sememe"), "--accept-above", 0, "--output", export)
    assert content(killed) == content(unbroken)
