import errno
import json

import numpy as np
import pytest
from scipy.linalg import eigh, orthogonal_procrustes

from sememe.errors import SememeError
from sememe.lexicon.dictionary import Dictionary
from sememe.space.maps import Origin
from sememe.space.preparation import Preparation
from sememe.space.protocol import unit_rows
from sememe.space.table import VectorTable
from sememe.space.trained import TrainedSpace
from sememe.space.vector_files import write_vectors
from sememe.space.vocabulary import Vocabulary
from sememe.term import Term
from sememe.training import mapping
from sememe.training.mapped import align
from sememe.training.mapping_seeds import above_floor, hold_out, load_seed_dictionary, seed_rows
from sememe.training.settings import MAPS, MappingSettings

ROLES = [("source", "en"), ("target", "hu")]


def twins(words=400, dim=12, target_dim=12, noise=0.05):
    """Two languages with one geometry: `en7` translates as `hu7`."""
    random = np.random.default_rng(0)
    x = random.normal(size=(words, dim))
    rotation = np.linalg.qr(random.normal(size=(target_dim, dim)))[0].T
    z = x @ rotation + noise * random.normal(size=(words, target_dim)) + 0.5
    return [
        Vocabulary(
            lang, VectorTable([f"{lang}{n}" for n in range(words)], v.astype(np.float32), np.arange(words, 0, -1))
        )
        for lang, v in (("en", x), ("hu", z))
    ]


def pairs(count):
    return Dictionary([(f"en{n}", f"hu{n}") for n in range(count)])


def accuracy(space):
    best = (space.source.table.vectors @ space.target.table.vectors.T).argmax(axis=1)
    return np.mean(best == np.arange(len(best)))


@pytest.fixture
def seeds():
    return [mapping.standardise(side.table.vectors) for side in twins(noise=0.7)]


def test_least_squares_solves_the_normal_equations(seeds):
    x, z = seeds
    assert mapping.least_squares(x, z) == pytest.approx(np.linalg.solve(x.T @ x, x.T @ z), abs=1e-5)


def test_procrustes_agrees_with_scipy(seeds):
    assert mapping.procrustes(*seeds)[0] == pytest.approx(orthogonal_procrustes(*seeds)[0], abs=1e-5)


def test_canonical_map_agrees_with_the_eigenproblem_of_cca(seeds):
    x, z = (side.astype(float) for side in seeds)
    xx, zz = (m + mapping.SHRINKAGE * np.trace(m) / len(m) * np.eye(len(m)) for m in (x.T @ x, z.T @ z))
    squares, directions = eigh(x.T @ z @ np.linalg.solve(zz, z.T @ x), xx)
    assert abs(mapping.canonical(x, z)[0]) == pytest.approx(abs(directions * np.sqrt(squares))[:, ::-1], abs=1e-5)


def test_mutual_pairs_agree_with_the_whole_csls_matrix(seeds):
    x, z = seeds[0] @ mapping.procrustes(*seeds)[0], seeds[1][:300]
    cosines = x @ z.T
    csls = 2 * cosines - np.sort(cosines)[:, -10:].mean(axis=1)[:, None] - np.sort(cosines.T)[:, -10:].mean(axis=1)
    expected = [[i, j] for i, j in enumerate(csls.argmax(axis=1)) if csls[:, j].argmax() == i]
    assert mapping.mutual_pairs(x, z).tolist() == expected


def test_standardising_leaves_zero_rows_and_its_input_alone():
    vectors = np.array([[2, 0], [0, 0], [0, 5]], np.float32)
    assert mapping.standardise(vectors) == pytest.approx(np.array([[1, -1], [0, 0], [-1, 1]]) / 2**0.5)
    assert vectors[0, 0] == 2


@pytest.mark.parametrize("name", MAPS)
@pytest.mark.parametrize("target_dim", [12, 16])
def test_every_map_translates_words_that_it_never_saw(name, target_dim):
    result = align(*twins(target_dim=target_dim), pairs(150).swapped(), MappingSettings(name))
    assert accuracy(result.space) > 0.97
    assert result.tested == 30
    assert result.precision[name][1] > 0.9
    assert result.space.seeds == pairs(150).pairs


@pytest.mark.parametrize(("name", "count"), [("canonical", 5), ("orthogonal", 9)])
def test_self_learning_makes_up_for_few_seeds(name, count):
    before, after = (accuracy(align(*twins(), pairs(count), MappingSettings(name, rounds=n)).space) for n in (0, 10))
    assert before < 0.85 and after > 0.95


def test_pieces_fit_what_one_map_cannot():
    random = np.random.default_rng(0)
    side = np.tile([1, -1], 500)[:, None]
    x = unit_rows(random.normal(size=(1000, 6)) + 6 * side * np.eye(6)[0])
    z = np.where(side > 0, x, x * np.float32([1, -1, -1, 1, 1, 1]))
    errors = [
        np.linalg.norm(mapped - z[800:])
        for mapped in (mapping.piecewise(x[:800], z[:800], 2, 0)(x[800:]), x[800:] @ mapping.least_squares(x, z))
    ]
    assert errors[0] < errors[1] / 2


def test_held_out_words_are_never_learned_from():
    english, hungarian = twins(dim=64, target_dim=64, noise=1000)
    result = align(english, hungarian, pairs(60), MappingSettings(compare=True))
    assert list(result.precision) == list(MAPS)
    assert max(shares[1] for shares in result.precision.values()) < 0.1 < accuracy(result.space)
    learned, gold = hold_out(np.array([[n // 2, n] for n in range(100)]), english, 500, 0)
    assert len(gold) == 10 and len(learned) == 80
    assert all(row not in learned[:, 0] and wanted == {2 * row, 2 * row + 1} for row, wanted in gold.items())


def test_the_floor_drops_rare_seeds():
    sides = twins()
    rows = seed_rows(pairs(100), *sides)
    assert above_floor(rows, *sides, 398).tolist() == [[0, 0], [1, 1], [2, 2]]
    with pytest.raises(SememeError, match="0 of 100 seed pairs are frequent enough"):
        above_floor(rows, *sides, 401)


def test_seeds_from_a_4lang_file_have_their_accents(tmp_path):
    (tmp_path / "own.tsv").write_text("oven\tsu2to3\tfurnus\tpiec\t1\tu\tN\thot\n")
    assert load_seed_dictionary(tmp_path / "own.tsv").pairs == [("oven", "sütő")]


def test_tagged_seeds_pair_like_with_like():
    english, hungarian = (
        Vocabulary(lang, VectorTable(keys, np.eye(3, dtype=np.float32)), Preparation.MORPHOLOGY)
        for lang, keys in [("en", ["wait#NOUN", "wait#VERB", "red#ADJ"]), ("hu", ["vár#VERB", "vár#ADJ", "piros#NOUN"])]
    )
    assert seed_rows(Dictionary([("wait", "vár"), ("red", "piros")]), english, hungarian).tolist() == [[1, 0], [2, 2]]


@pytest.fixture
def align_files(cli, tmp_path):
    for side, name in zip(twins(), ["en.vec", "hu.bin"], strict=True):
        write_vectors(side.table, tmp_path / name)
    (tmp_path / "seeds.tsv").write_text("".join(f"{hu}\t{en}\n" for en, hu in pairs(100).pairs))
    sides = (
        "--source",
        tmp_path / "en.vec",
        "--source-lang",
        "en",
        "--target",
        tmp_path / "hu.bin",
        "--target-lang",
        "hu",
    )
    return lambda *more: cli(
        "align", *sides, "--dictionary", tmp_path / "seeds.tsv", "--output", tmp_path / "out", *more
    )


def test_from_two_vector_files_to_features(cli, tmp_path, align_files):
    run = align_files("--target-keys", "lemmas", "--max-words", 350)
    assert "20 held-out en words" in run.out
    assert run.out.splitlines()[3].split() == ["canonical", "1.000", "1.000", "1.000"]
    target = TrainedSpace.load(tmp_path / "out").target
    assert (target.preparation, len(target.table)) == (Preparation.LEMMAS, 350)
    (tmp_path / "lexicon.tsv").write_text("".join(f"en{n}\tfeature{n}\n" for n in range(400)))
    run = cli(
        "predict", "hu321", "--space", tmp_path / "out", "--lexicon", tmp_path / "lexicon.tsv", "--format", "jsonl"
    )
    assert json.loads(run.out)["features"][0]["id"] == "feature321"
    assert "never overwritten" in align_files().err


def test_a_full_disk_leaves_nothing_and_a_rerun_finishes(tmp_path, align_files, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = set(tmp_path.iterdir())
    with monkeypatch.context() as patch:
        patch.setattr(Origin, "save", fail)
        assert "No space left" in align_files().err
    assert set(tmp_path.iterdir()) == before
    assert align_files().code == 0


@pytest.mark.parametrize("file", ["vectors", "matrices", "centres"])
def test_a_damaged_map_is_reported(tmp_path, align_files, file):
    align_files()
    np.save(tmp_path / "out" / "origin" / f"{file}.npy", np.zeros((3, 12), np.float32))
    with pytest.raises(SememeError, match="is damaged"):
        TrainedSpace.load(tmp_path / "out")


def test_align_refuses_a_dictionary_of_other_words(tmp_path, align_files):
    (tmp_path / "seeds.tsv").write_text("Hund\tchien\nKatze\tchat\n")
    assert "in either column order" in align_files().err
    assert not (tmp_path / "out").exists()


def test_training_on_treebanks_gives_a_space_that_knows_inflections_and_parts_of_speech(cli, data, catalogue, tmp_path):
    corpora = [(f"--{role}", data / "samples" / f"{lang}.conllu", f"--{role}-lang", lang) for role, lang in ROLES]
    small = "--dim", 16, "--epochs", 1, "--min-count", 3, "--threads", 1, "--rounds", 1
    run = cli(
        "train", *corpora[0], *corpora[1], "--dictionary", "4lang", "--method", "mapped", *small, "--output", tmp_path
    )
    assert "P@10" in run.out, run.err
    space = TrainedSpace.load(tmp_path)
    assert ("year#NOUN", "év#NOUN") in space.seeds
    assert space.target.table.words[space.target.find("években")] == "év#NOUN"
    noun, verb = space.embed([Term("work", "en", "NOUN"), Term("work#VERB", "en")])
    assert noun.any() and verb.any() and not np.array_equal(noun, verb)
    run = cli("predict", "években", "--lexicon", "4lang", "--space", tmp_path, "--top", 3, "--format", "jsonl")
    assert len(json.loads(run.out)["features"]) == 3


def test_plain_text_is_lemmatised_and_a_useless_dictionary_fails_before_training(cli, tmp_path, monkeypatch):
    (tmp_path / "en.txt").write_text("the dogs chased the cats\n" * 20)
    (tmp_path / "hu.txt").write_text("a kutyáknak a macskák\n" * 20, "utf-8")
    (tmp_path / "seeds.tsv").write_text("dog\tkutya\ncat\tmacska\n")
    corpora = [(f"--{role}", tmp_path / f"{lang}.txt", f"--{role}-lang", lang) for role, lang in ROLES]
    arguments = "train", *corpora[0], *corpora[1], "--dictionary", tmp_path / "seeds.tsv", "--method", "mapped"
    assert cli(*arguments, "--output", tmp_path / "lemmas").code == 0
    space = TrainedSpace.load(tmp_path / "lemmas")
    assert (space.dim, space.target.table.words) == (300, ["a", "kutya", "macska"])
    monkeypatch.setattr("sememe.training.word2vec.train_vectors", lambda *_, **__: pytest.fail("training began"))
    assert "in either column order" in cli(*arguments, "--prepare", "words", "--output", tmp_path / "words").err
