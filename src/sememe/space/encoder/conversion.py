"""Rewrites a Hugging Face checkpoint as the files that `Transformer` runs."""

import json
import shutil
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any

import numpy as np
from numpy.lib.format import write_array_header_1_0
from safetensors import SafetensorError, safe_open

from sememe.errors import SememeError
from sememe.parallel import beside
from sememe.progress import progress
from sememe.space.graphs import GELU_FLOOR, Graph, quantise
from sememe.space.protocol import Vectors

SUPPORTED = {
    "model_type": ["bert", "xlm-roberta", "roberta", "camembert"],
    "hidden_act": ["gelu"],
    "position_embedding_type": ["absolute"],
}
ROWS_AT_ONCE = 2**8  # So few stay in the processor's cache.


class Tensors:
    """The tensors of a safetensors file, by their names in a plain BERT."""

    def __init__(self, path: Path) -> None:
        # The file is mapped anew for each read, or all that was read would count as this process's memory.
        self._open = partial(safe_open, path, "numpy")
        # A checkpoint with a task head prefixes every name, and an old one says gamma and beta.
        self._names = {
            key.removeprefix("bert.")
            .removeprefix("roberta.")
            .replace(".gamma", ".weight")
            .replace(".beta", ".bias"): key
            for key in self._open().keys()  # noqa: SIM118
        }

    def __getitem__(self, name: str) -> Vectors:
        return self._open().get_tensor(self._names[name]).astype(np.float32, copy=False)

    def affine(self, name: str) -> tuple[Vectors, Vectors]:
        weight = self[f"{name}.weight"]
        return weight, self[f"{name}.bias"] if f"{name}.bias" in self._names else np.zeros(len(weight), np.float32)

    def save_quantised(self, name: str, path: Path) -> Vectors:
        """Saves a table as 8-bit rows, and returns their scales. LaBSE's is 1.5 GB, so it passes through in slices."""
        height, width = self._open().get_slice(self._names[name]).get_shape()
        scales = np.empty(height, np.float32)
        with path.open("wb") as file:
            write_array_header_1_0(file, {"descr": "|i1", "fortran_order": False, "shape": (height, width)})
            for start in range(0, height, ROWS_AT_ONCE):
                if start % (64 * ROWS_AT_ONCE) == 0:
                    table = self._open().get_slice(self._names[name])
                span = slice(start, min(start + ROWS_AT_ONCE, height))
                rows, scales[span] = quantise(table[span].astype(np.float32, copy=False), 127)
                file.write(rows.data)
        return scales


def convert(source: Path, output: Path) -> None:
    """Write the graphs, tables and settings of the encoder in `source`, or refuse one that would not run as saved."""
    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        if not (source / name).is_file():
            raise SememeError(
                f"{source} has no {name}. A space is a folder from `sememe train`, a vector file, or an encoder "
                "with config.json, tokenizer.json and model.safetensors, as `save_pretrained` writes them."
            )
    try:
        config = _json(source / "config.json")
        for key, known in SUPPORTED.items():
            if (value := config.get(key, known[0])) not in known:
                raise SememeError(f"{source} has the {key} {value!r}. Choose an encoder with {' or '.join(known)}.")
        checkpoint = Tensors(source / "model.safetensors")
        settings = {"layers": config["num_hidden_layers"]} | _write_head(source, output, config["hidden_size"])
        options = _json(source / "sentence_bert_config.json")
        limit = options.get("max_seq_length") or _json(source / "tokenizer_config.json").get("model_max_length")
        embeddings = partial(_write_embeddings, checkpoint, config, limit and int(limit), output)
        settings["max_tokens"] = beside(embeddings, partial(_write_layers, checkpoint, config, output), Event())
    except (SafetensorError, AttributeError, KeyError, TypeError, ValueError) as error:
        raise SememeError(
            f"Can't read the encoder in {source} ({error}). Save it again, with float32 or float16 weights."
        ) from error
    settings["lower_case"] = options.get("do_lower_case", False)
    (output / "settings.json").write_text(json.dumps(settings))
    shutil.copyfile(source / "tokenizer.json", output / "tokenizer.json")


def _json(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.is_file() else {}


def _write_embeddings(checkpoint: Tensors, config: dict[str, Any], max_tokens: int | None, output: Path) -> int:
    """Returns the most tokens that a text may have."""
    scales = checkpoint.save_quantised("embeddings.word_embeddings.weight", output / "pieces.npy")
    first = 0 if config["model_type"] == "bert" else config.get("pad_token_id", 1) + 1
    positions = checkpoint["embeddings.position_embeddings.weight"][first:][:max_tokens]
    np.save(output / "scales.npy", scales)
    np.save(output / "positions.npy", positions + checkpoint["embeddings.token_type_embeddings.weight"][0])
    graph = Graph("rows", "residual")
    normed = graph.add_and_norm("rows", "residual", checkpoint.affine("embeddings.LayerNorm"), _epsilon(config))
    graph.save(normed, output / "embed.onnx")
    return len(positions)


def _write_layers(checkpoint: Tensors, config: dict[str, Any], output: Path) -> None:
    for layer in progress("Converting the encoder", range(config["num_hidden_layers"]), unit="layers"):
        _write_layer(checkpoint, config, layer, output)


def _write_layer(checkpoint: Tensors, config: dict[str, Any], layer: int, output: Path) -> None:
    """The graph updates the rows `asking`. Each text attends to its `memory`, of the `rows` and the `shared`."""

    def part(name: str) -> tuple[Vectors, Vectors]:
        return checkpoint.affine(f"encoder.layer.{layer}.{name}")

    width, heads = config["hidden_size"], config["num_attention_heads"]
    query, key, value = (part(f"attention.self.{name}") for name in ("query", "key", "value"))
    scale = (width / heads) ** -0.5
    weight, bias = (np.concatenate([q * scale, k, v]) for q, k, v in zip(query, key, value, strict=True))
    graph = Graph("rows", "shared", "bias", indices=["asking", "memory"])
    before = checkpoint.affine(f"encoder.layer.{layer - 1}.output.LayerNorm" if layer else "embeddings.LayerNorm")
    projected = graph.linear(*graph.smooth(graph.node("Concat", "rows", "shared", axis=0), weight, before), bias)
    queries, keys, values = (
        graph.node("Gather", graph.node("Slice", projected, [start], [start + width], [1]), rows)
        for start, rows in ((0, "asking"), (width, "memory"), (2 * width, "memory"))
    )
    attended = graph.linear(graph.attend(queries, keys, values, "bias", heads, width), *part("attention.output.dense"))
    residual = graph.node("Gather", "rows", graph.node("Reshape", "asking", [-1]))
    between, (weight, bias) = part("attention.output.LayerNorm"), part("intermediate.dense")
    middle = graph.add_and_norm(attended, residual, between, _epsilon(config))
    update = graph.linear(graph.gelu(*graph.smooth(middle, weight, between), bias), *part("output.dense"), GELU_FLOOR)
    final = graph.add_and_norm(update, middle, part("output.LayerNorm"), _epsilon(config))
    graph.save(final, output / f"layer{layer}.onnx")


def _write_head(source: Path, output: Path, dim: int) -> dict[str, Any]:
    """What sentence-transformers does after the transformer. A bare checkpoint gets its default, the mean."""
    general = _json(source / "config_sentence_transformers.json")
    if prompt := (general.get("prompts") or {}).get(general.get("default_prompt_name")):
        raise SememeError(f"{source} puts the prompt {prompt!r} before each text. Choose an encoder with no prompt.")
    modules = [(m["type"].rpartition(".")[2], source / m["path"]) for m in _json(source / "modules.json")]
    if modules and [kind for kind, _ in modules[:2]] != ["Transformer", "Pooling"]:
        kinds = ", ".join(kind for kind, _ in modules)
        raise SememeError(f"{source} runs {kinds}. Choose an encoder that begins with Transformer and Pooling.")
    pooling = _pooling(_json(modules[1][1] / "config.json"), modules[1][1]) if modules else "mean"
    while modules and modules[-1][0] == "Normalize":  # Every space's vectors are given unit length anyway.
        modules.pop()
    graph = Graph("rows")
    rows = graph.node("Identity", "rows")
    for kind, folder in modules[2:]:
        if kind == "Normalize":
            rows = graph.node("LpNormalization", rows, axis=1)
        else:
            rows, dim = _dense(graph, rows, dim, kind, folder)
    if (general.get("truncate_dim") or dim) < dim:
        dim = general["truncate_dim"]
        rows = graph.node("Slice", rows, [0], [dim], [1])
    graph.save(rows, output / "head.onnx")
    return {"pooling": pooling, "dim": dim}


def _dense(graph: Graph, rows: str, dim: int, kind: str, folder: Path) -> tuple[str, int]:
    """Adds a Dense module to the graph, and returns its result and width."""
    config = _json(folder / "config.json")
    activation = config.get("activation_function", "Tanh").rpartition(".")[2]
    names = {config.get(key) or "sentence_embedding" for key in ("module_input_name", "module_output_name")}
    if kind != "Dense" or activation not in ("Tanh", "Identity") or names != {"sentence_embedding"}:
        raise SememeError(f"{folder} is a kind of {kind} module that can't be run. Choose another encoder.")
    weights = Tensors(folder / "model.safetensors")
    weight, bias = weights.affine("linear")
    result = graph.node(activation, graph.linear(rows, weight, bias))
    if config.get("use_residual"):
        result = graph.node(
            "Add", result, rows if dim == len(bias) else graph.product(rows, weights["residual.weight"])
        )
    return result, len(bias)


def _pooling(config: dict[str, Any], folder: Path) -> str:
    flags = [key.removeprefix("pooling_mode_") for key, on in config.items() if key.startswith("pooling_mode_") and on]
    mode = config.get("pooling_mode") or "+".join(flags).replace("_tokens", "").replace("_token", "")
    if mode not in ("cls", "mean"):
        raise SememeError(f"{folder} pools by {mode!r}. Choose an encoder that pools by cls or mean.")
    return mode


def _epsilon(config: dict[str, Any]) -> float:
    return float(config.get("layer_norm_eps", 1e-12))
