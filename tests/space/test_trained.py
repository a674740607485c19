import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from gensim.models import KeyedVectors

from sememe.errors import SememeError
from sememe.space.table import VectorTable
from sememe.space.tables_open import open_tables
from sememe.space.trained import TrainedSpace
from sememe.term import Term

# Users keep folders like this one. Never write it anew: add one beside it for each later version.
VERSION_1 = Path(__file__).parent / "stored" / "version-1"


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(VERSION_1, tmp_path / "space"))


def edit_manifest(folder, **changes):
    (folder / "space.json").write_text(json.dumps(json.loads((folder / "space.json").read_bytes()) | changes))


def test_a_folder_of_version_1_opens():
    space = open_tables(VERSION_1)
    terms = [Term("hounds", "en"), Term("wait", "en", "VERB"), Term("vár"), Term("kutyáknak", "hu"), Term("dog")]
    expected = [[1, 0, 0], [0, 1, 0], [0, 0.6, 0.8], [1, 0, 0], [0, 0, 0]]
    assert space.embed(terms) == pytest.approx(np.array(expected))
    assert (space.source_lang, space.method, space.settings) == ("en", "mapped", {"min_count": 5})
    assert space.seeds == [("dog#NOUN", "kutya")]
    assert space.target.table.counts.tolist() == [8, 6]
    assert space.sememes.words == ["animal|兽"]
    assert isinstance(space.source.table.vectors.base, np.memmap)


def test_a_folder_of_version_1_with_a_piecewise_map_opens():
    origin = TrainedSpace.load(VERSION_1.with_name("version-1-mapped")).origin
    assert origin.vectors.tolist() == [[1, 0], [0, 1]]
    assert origin.map(np.float32([[1, 0], [0, 1], [4, 3]])) == pytest.approx(
        np.array([[0, 1], [-1, 0], [0.4960, 0.8683]]), abs=1e-3
    )


def test_saving_loses_nothing(tmp_path):
    TrainedSpace.load(VERSION_1).save(tmp_path / "copy")
    files = [path.relative_to(VERSION_1) for path in VERSION_1.rglob("*.*")]
    assert len(files) == 11
    for file in files:
        load = (lambda path: np.load(path).tolist()) if file.suffix == ".npy" else lambda p: json.loads(p.read_bytes())
        assert load(tmp_path / "copy" / file) == load(VERSION_1 / file)


def test_the_fingerprint_follows_the_content_and_not_the_place(folder):
    space = TrainedSpace.load(folder)
    assert space.fingerprint == TrainedSpace.load(VERSION_1).fingerprint == replace(space).fingerprint
    moved = replace(space.target, table=VectorTable(space.target.table.words, -space.target.table.vectors))
    assert replace(space, target=moved).fingerprint != space.fingerprint


def test_additions_are_ignored_and_a_newer_version_is_refused(folder):
    edit_manifest(folder, added_later=True)
    (folder / "source" / "added-later.npy").touch()
    assert TrainedSpace.load(folder).dim == 3
    edit_manifest(folder, version=2, source=None)
    with pytest.raises(SememeError, match=r"format version 2, and this release reads up to 1\. Upgrade"):
        TrainedSpace.load(folder)


@pytest.mark.parametrize("file", ["space.json", "seeds.json", "target/words.json", "source/vectors.npy"])
@pytest.mark.parametrize("kept", [0, -5])
def test_a_file_cut_short_is_reported(folder, file, kept):
    (folder / file).write_bytes((folder / file).read_bytes()[:kept])
    with pytest.raises(SememeError, match="is damaged"):
        TrainedSpace.load(folder)


def test_a_pickle_is_never_loaded(folder):
    np.save(folder / "target" / "vectors.npy", np.array([[{}] * 3] * 2), allow_pickle=True)
    with pytest.raises(SememeError, match="is damaged"):
        TrainedSpace.load(folder)


def test_languages_must_tell_the_sides_apart():
    space = TrainedSpace.load(VERSION_1)
    with pytest.raises(SememeError, match="has words of en and hu, not of 'de'"):
        space.embed([Term("Hund", "de")])
    with pytest.raises(SememeError, match="both 'en'"):
        replace(space, target=space.source)


def test_another_folder_is_no_space_and_is_not_overwritten(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert open_tables(tmp_path) is None
    with pytest.raises(SememeError, match="never overwritten"):
        TrainedSpace.load(VERSION_1).save(tmp_path)
    with pytest.raises(SememeError, match="not a writable folder"):
        TrainedSpace.load(VERSION_1).save(tmp_path / "notes.txt" / "space")


def test_export_for_gensim(cli, tmp_path):
    output = tmp_path / "out.vec"
    assert cli("vectors", VERSION_1, "--lang", "hun", "--output", output).code == 0
    assert KeyedVectors.load_word2vec_format(str(output))["vár"].tolist() == [0, 3, 4]
    assert "--force" in cli("vectors", VERSION_1, "--sememes", "--output", output).err
    assert cli("vectors", VERSION_1, "--sememes", "--output", output, "--force").code == 0
    assert "animal|兽" in cli("vectors", output).out
    assert "morphology" in cli("vectors", VERSION_1).out
