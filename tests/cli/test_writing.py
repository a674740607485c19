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


def content(path):
    return {file.name: content(file) for file in path.iterdir()} if path.is_dir() else path.read_bytes()


@pytest.mark.parametrize("name", REPLACING | NEVER_REPLACING)
def test_a_stopped_command_leaves_no_half_output(cli, faults, toy, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    words = [line.split()[0] for line in toy[1].read_text().splitlines()[1:]]
    Path("words.txt").write_text("\n".join(words))
    Path("pairs.tsv").write_text("".join(f"{word}\t{word}\n" for word in words))
    Path("words.conllu").write_text("".join(f"1\t{word}\t{word}\tNOUN" + "\t_" * 6 + "\n\n" for word in words))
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
