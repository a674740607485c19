"""No output replaces an input or stored work, and a run leaves nothing of others' behind."""

import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from sememe.files.storage import atomic

STORED = Path(__file__).parents[1]
EXACT = "--lexicon toy.tsv --exact --lang en"
MODEL = "--lexicon toy.tsv --space toy.vec"


@pytest.fixture(autouse=True)
def inputs(toy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("texts").mkdir()
    for name in ("texts/a.csv", "texts/b.csv", "a.csv", "a.svg"):
        Path(name).write_text("id,text\n1,dog\n")
    shutil.copy("toy.tsv", "own+1.tsv")
    shutil.copy(STORED / "review/stored/version-1.sememe", "project.csv")
    shutil.copytree(STORED / "tagging/stored/version-1", "index")
    shutil.copytree(STORED / "space/stored/version-1", "space")


@pytest.mark.parametrize(
    "command",
    [
        f"score a.csv {EXACT} --own-lexicon own+1.tsv --output own+1.tsv",
        "score a.csv --lexicon toy.tsv+own+1.tsv --exact --output texts/../own+1.tsv",
        f"score a.csv {EXACT} --templates own+1.tsv --output own+1.tsv",
        f"score texts {EXACT} --metadata a.csv --output a.csv",
        f"score texts {EXACT} --output texts/a.csv",
        f"tag texts {EXACT} --output texts/b.csv",
        f"tag a.csv {EXACT} --output project.csv",
        f"tag a.csv {EXACT} --output index/index.json",
        f"predict dog {MODEL} --output space/source/words.json",
        f"predict dog {MODEL} --dictionary a.csv --output a.csv",
        f"find --input a.csv {MODEL} --force --output a.csv",
        f"keyness a.svg a.csv {EXACT} --chart a.svg",
        "search index dog --output index/index.json",
        "vectors toy.vec --force --output toy.vec",
        "evaluate judged a.svg --picture a.svg",
    ],
)
def test_an_output_replaces_no_input_or_stored_work(cli, command):
    output = Path(command.split()[-1])
    before = output.read_bytes()
    result = cli(*command.split())
    assert result.code and "Name another" in result.err and output.read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_a_file_linked_into_a_folder_is_an_input(cli):
    Path("texts/c.csv").symlink_to("../a.csv")
    assert "would be lost" in cli("score", "texts", *EXACT.split(), "--output", "a.csv").err


def test_a_job_may_replace_its_own_output_in_the_folder_that_it_reads(cli):
    results = []
    for _ in range(2):
        assert cli("score", "texts", *EXACT.split(), "--output", "texts/scores.csv").code == 0
        results.append(Path("texts/scores.csv").read_bytes())
    assert results[0] == results[1]


def test_standard_input_is_an_input(cli, monkeypatch):
    with Path("a.csv").open() as file:
        monkeypatch.setattr(sys, "stdin", file)
        assert "both an input" in cli("tag", *EXACT.split(), "--output", "a.csv").err


@pytest.mark.skipif(sys.platform == "win32", reason="needs permissions")
def test_replacing_a_file_keeps_its_permissions(cli):
    Path("a.csv").chmod(0o640)
    assert cli("score", "texts", *EXACT.split(), "--output", "a.csv").code == 0
    assert stat.S_IMODE(Path("a.csv").stat().st_mode) == 0o640


def test_an_empty_folder_is_filled_where_renaming_can_not_replace_it(monkeypatch):
    def as_on_windows(source, target):
        if Path(target).is_dir():
            raise PermissionError(target)
        return source.rename(target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    Path("empty").mkdir()
    with atomic(Path("empty")) as draft:
        shutil.copytree("texts", draft)
    assert sorted(file.name for file in Path("empty").iterdir()) == ["a.csv", "b.csv"]


def run_at_home(home, *arguments):
    """Runs Python for a new user with no network, and gives the files that it leaves in their home."""
    home.mkdir()
    kept = {name: value for name, value in os.environ.items() if name in ("PATH", "PYTHONPATH", "SYSTEMROOT")}
    settings = kept | {"HOME": str(home), "USERPROFILE": str(home), "HF_HUB_OFFLINE": "1", "SEMEME_OFFLINE": "1"}
    result = subprocess.run([sys.executable, *arguments], env=settings, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout, [file.relative_to(home) for file in home.rglob("*") if file.is_file()]


def test_a_run_leaves_only_our_own_files(tmp_path):
    script = (
        "import sememe, huggingface_hub.constants as hub\n"
        "print(sememe.load('toy.tsv', 'toy.vec').predict('puppy')[0].features[0].id, hub.HF_HUB_DISABLE_TELEMETRY)\n"
        "import onnxruntime\n"
        "from onnxruntime.datasets import get_example\n"
        "onnxruntime.InferenceSession(get_example('sigmoid.onnx'), providers=['CPUExecutionProvider'])"
    )
    out, files = run_at_home(tmp_path / "home", "-c", script)
    assert out.split() == ["animal", "True"]
    assert files and all("sememe" in file.parts for file in files)


def test_exact_scores_need_no_encoder(tmp_path):
    out, files = run_at_home(tmp_path / "home", "-m", "sememe", "score", "a.csv", "--lexicon", "toy.tsv", "--exact")
    assert out.splitlines()[1].startswith("1,1,1,1,0") and not any("encoder" in str(file) for file in files)
