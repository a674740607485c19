"""The encoder against sentence-transformers, and against a plain forward pass that needs no PyTorch."""

import hashlib
import importlib.util
import json
import string
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file
from scipy.special import erf, softmax
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

import sememe
from sememe import SememeError, Term
from sememe.space.encoder import hub
from sememe.space.load import load_space

WIDTH, HEADS, LAYERS = 32, 4, 2
WORDS = ["dog", "hound", "a", "big black cat", "hammers"]
MANY_SCRIPTS = ["handcuffs", "zongorista", "独木舟", "kurjenmiekka", "take off", "Москва", "किताब", "F.B.I"]
REFERENCE = """
import json, sys
import numpy as np
from sentence_transformers import SentenceTransformer

*names, words, output = sys.argv[1:]
np.savez(output, *(SentenceTransformer(n).encode(json.loads(words), normalize_embeddings=True) for n in names))
"""


def write_encoder(folder, family="bert"):
    folder.mkdir()
    chance = np.random.default_rng(0)
    special = ["[CLS]", "[PAD]", "[SEP]", "[UNK]"]
    pieces = [*special, *string.ascii_lowercase, *(f"##{c}" for c in string.ascii_lowercase), "dog", "ham", "##mer"]
    tokenizer = Tokenizer(models.WordPiece({piece: i for i, piece in enumerate(pieces)}, unk_token="[UNK]"))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.BertNormalizer(), pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 0))
    tokenizer.add_special_tokens(special)
    tokenizer.save(str(folder / "tokenizer.json"))
    heights = {"word": len(pieces), "position": 40, "token_type": 2}
    weights = {f"embeddings.{name}_embeddings.weight": chance.normal(size=(n, WIDTH)) for name, n in heights.items()}
    square = ["attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense"]
    shapes = {"embeddings.LayerNorm": (WIDTH,)}
    for layer in range(LAYERS):
        own = dict.fromkeys(square, (WIDTH, WIDTH)) | {"intermediate.dense": (64, WIDTH), "output.dense": (WIDTH, 64)}
        own |= dict.fromkeys(["attention.output.LayerNorm", "output.LayerNorm"], (WIDTH,))
        shapes |= {f"encoder.layer.{layer}.{name}": shape for name, shape in own.items()}
    for name, shape in shapes.items():
        weights[f"{name}.weight"] = chance.normal(len(shape) == 1, 0.2, shape)
        weights[f"{name}.bias"] = chance.normal(0, 0.1, shape[0])
    save_file({name: array.astype(np.float32) for name, array in weights.items()}, folder / "model.safetensors")
    config = {"model_type": family, "hidden_size": WIDTH, "num_attention_heads": HEADS, "num_hidden_layers": LAYERS}
    config |= {"intermediate_size": 64, "vocab_size": len(pieces), "max_position_embeddings": 40, "pad_token_id": 1}
    (folder / "config.json").write_text(json.dumps(config))
    settings = {"tokenizer_class": "PreTrainedTokenizerFast", "pad_token": "[PAD]", "model_max_length": 38}
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))
    return folder


def pooled(folder, word):
    weights = load_file(folder / "model.safetensors")

    def linear(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(axis=1, keepdims=True)) / x.std(axis=1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    ids = Tokenizer.from_file(str(folder / "tokenizer.json")).encode(word).ids
    rows = {"word": ids, "position": slice(len(ids)), "token_type": 0}
    x = norm(sum(weights[f"embeddings.{name}_embeddings.weight"][own] for name, own in rows.items()), "embeddings")
    for at in (f"encoder.layer.{layer}" for layer in range(LAYERS)):
        heads = [np.hsplit(linear(x, f"{at}.attention.self.{name}"), HEADS) for name in ("query", "key", "value")]
        context = np.hstack([softmax(q @ k.T / q.shape[1] ** 0.5, axis=1) @ v for q, k, v in zip(*heads, strict=True)])
        x = norm(x + linear(context, f"{at}.attention.output.dense"), f"{at}.attention.output")
        inner = linear(x, f"{at}.intermediate.dense")
        x = norm(x + linear(inner * (1 + erf(inner / 2**0.5)) / 2, f"{at}.output.dense"), f"{at}.output")
    return x.mean(axis=0)


def unit(vector):
    return vector / np.linalg.norm(vector)


def add_modules(folder, *kinds):
    """Lists the modules after the transformer, and gives their folders."""
    modules = [{"type": f"models.{kind}", "path": f"{n}_{kind}"} for n, kind in enumerate(["Transformer", *kinds])]
    (folder / "modules.json").write_text(json.dumps(modules))
    for module in modules[1:]:
        (folder / module["path"]).mkdir()
        (folder / module["path"] / "config.json").write_text('{"pooling_mode": "mean"}')
    return [folder / module["path"] for module in modules[1:]]


def embed(space, words):
    return space.embed(list(map(Term, words)))


@pytest.fixture
def tiny(tmp_path):
    return write_encoder(tmp_path / "tiny")


def test_vectors_match_a_plain_forward_pass(tiny):
    expected = np.array([unit(pooled(tiny, word)) for word in WORDS])
    assert (embed(load_space(tiny), WORDS) * expected).sum(axis=1).min() > 0.999


@pytest.mark.parametrize("width", [WIDTH, 20])
def test_the_modules_run_in_order_with_residual_and_truncation(tiny, width):
    dense = add_modules(tiny, "Pooling", "Normalize", "Dense", "Normalize")[2]
    linear, residual = np.random.default_rng(1).normal(0, 0.4, (2, width, WIDTH)).astype(np.float32)
    save_file({"linear.weight": linear, "residual.weight": residual}, dense / "model.safetensors")
    (dense / "config.json").write_text('{"activation_function": "torch.nn.Tanh", "use_residual": true}')
    (tiny / "config_sentence_transformers.json").write_text('{"truncate_dim": 12}')
    rows = np.array([unit(pooled(tiny, word)) for word in WORDS])
    expected = np.tanh(rows @ linear.T) + (rows if width == WIDTH else rows @ residual.T)
    assert (embed(load_space(tiny), WORDS) * list(map(unit, expected[:, :12]))).sum(axis=1).min() > 0.997


@pytest.mark.parametrize(
    ("name", "key"), [("sentence_bert_config.json", "max_seq_length"), ("tokenizer_config.json", "model_max_length")]
)
def test_a_text_is_cut_at_the_models_length(tiny, name, key):
    (tiny / name).write_text(json.dumps({key: 4}))
    assert embed(load_space(tiny), ["a b c d"])[0] @ unit(pooled(tiny, "a b")) > 0.999


def test_a_layer_before_the_pooling_is_refused(tiny):
    add_modules(tiny, "Dense", "Pooling")
    with pytest.raises(SememeError, match="runs Transformer, Dense, Pooling"):
        load_space(tiny)


def test_an_interrupted_download_resumes_at_the_pinned_revision(tmp_path, monkeypatch):
    content, asked = bytes(range(200)), []
    about = SimpleNamespace(etag=hashlib.sha256(content).hexdigest(), size=len(content))

    def get(url, file, resume_size, **_):
        asked.append((url.split("/")[-2], resume_size))
        file.write(content[resume_size : resume_size + 120])
        if len(asked) == 1:
            raise ConnectionError("reset")

    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.get_hf_file_metadata", lambda url: about)
    monkeypatch.setattr("huggingface_hub.file_download.http_get", get)
    monkeypatch.setattr("huggingface_hub.snapshot_download", lambda name, revision, **_: revision)
    ((name, revision),) = hub.REVISIONS.items()
    with pytest.raises(SememeError, match="reset"):
        hub.download_encoder(name)
    assert str(hub.download_encoder(name)) == revision
    assert asked == [(revision, 0), (revision, 120)]
    assert next(tmp_path.glob(f"*/blobs/{about.etag}")).read_bytes() == content


def test_vectors_match_sentence_transformers(labse, require, tmp_path):
    require(importlib.util.find_spec("sentence_transformers"), "sentence-transformers")
    tiny = [str(write_encoder(tmp_path / family, family)) for family in ("bert", "xlm-roberta")]
    published = [f"sentence-transformers/{name}" for name in ("LaBSE", "paraphrase-multilingual-MiniLM-L12-v2")]
    words, output = WORDS + MANY_SCRIPTS, tmp_path / "reference.npz"
    ours = [embed(load_space(name), words) for name in tiny + published]
    subprocess.run([sys.executable, "-c", REFERENCE, *tiny, *published, json.dumps(words), output], check=True)
    with np.load(output) as reference:
        for vectors, expected in zip(ours, reference.values(), strict=True):
            cosines = (vectors * expected).sum(axis=1)[vectors.any(axis=1)]
            assert len(cosines) >= len(WORDS) and cosines.min() > 0.98 and cosines.mean() > 0.994


def test_a_vector_ignores_its_batch(labse, monkeypatch):
    """One word takes the narrowed tokenizer, and many take the whole one."""
    alone = [embed(load_space(), [word])[0].tolist() for word in MANY_SCRIPTS[:4]]
    monkeypatch.setattr("sememe.space.encoder.pieces.FEW_CHARACTERS", 0)
    assert embed(load_space(), MANY_SCRIPTS + [f"filler{n}" for n in range(400)])[:4].tolist() == alone


def test_a_dictionarys_marks_are_not_read(labse):
    marked, plain = ["كِتَاب", "ٱِسْتِغاثَة", "שָׁלוֹם", "вода́", "ice_cream"], ["كتاب", "استغاثة", "שלום", "вода", "ice cream"]
    assert embed(load_space(), marked).tolist() == embed(load_space(), plain).tolist()


def test_unreadable_and_overlong_words(tiny):
    vectors = embed(load_space(tiny), ["独木舟", "", "ab " * 200, "[SEP]"])
    assert vectors.any(axis=1).tolist() == [False, False, True, True]


def test_remembered_words_are_not_encoded_again(tiny, monkeypatch):
    space = load_space(tiny)
    first = space.embed(list(map(Term, WORDS)), remember="Placing")
    asked, encode = [], space.encode
    monkeypatch.setattr(space, "encode", lambda terms: (asked.extend(terms), encode(terms))[1])
    second = space.embed(list(map(Term, [*WORDS, "new"])), remember="Placing")
    assert (asked, second[:-1].tolist()) == ([Term("new")], first.tolist())


def test_joined_spaces_average_their_cosines(tiny, toy):
    parts = [embed(load_space(part), ["dog", "wolf"]) for part in (tiny, toy[1])]
    dog, wolf = embed(load_space(f"{tiny}+{toy[1]}"), ["dog", "wolf"])
    assert dog @ wolf == pytest.approx((parts[0][0] @ parts[0][1] + 0.3 * 0.8) / 1.3, abs=1e-5)
    (prediction,) = sememe.load(toy[0], f"{tiny}+{toy[1]}").predict("puppy", top=1)
    assert len(prediction.features) == 1


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("model.safetensors", None, "has no model.safetensors"),
        ("model.safetensors", "cut short", "Can't read the encoder"),
        ("config.json", '{"model_type": "t5"}', "'t5'"),
        ("config.json", "{", "Can't read the encoder"),
        ("config_sentence_transformers.json", '{"prompts": {"q": "query: "}, "default_prompt_name": "q"}', "'query: '"),
        ("tokenizer.json", "{}", "tokenizer.json"),
    ],
)
def test_a_broken_encoder_is_named(tiny, name, content, message):
    (tiny / name).unlink() if content is None else (tiny / name).write_text(content)
    with pytest.raises(SememeError, match=message):
        load_space(tiny)


def test_a_missing_file_is_not_taken_for_a_model_name():
    with pytest.raises(SememeError, match="does not exist"):
        load_space("vectors.vec")
