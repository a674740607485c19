"""The forward pass: matrix products in ONNX Runtime, and the attention of short inputs in NumPy.

A word is two or three pieces between [CLS] and [SEP], so those two are almost half of the work. In LaBSE
they are attention sinks: through the first eight layers their states hardly depend on the word, and they
equal each other. Where `find_sinks` sees that, the pass reads their states from a table instead.
"""

import json
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sememe.space.protocol import Indices, Vectors
from sememe.space.runtime import session

SINK_TOLERANCE = 0.08  # Of the spread of the pieces' states. Vectors then move less than 8-bit rounding moves them.


class Sinks(NamedTuple):
    states: Vectors  # (layers, 2, width): the two edge tokens after each of the leading layers.
    twins: bool  # Whether one row can stand for both in the later layers.


class Transformer:
    def __init__(self, folder: Path, sinks: Sinks | None = None) -> None:
        self._settings = json.loads((folder / "settings.json").read_bytes())
        table = np.load(folder / "pieces.npy", mmap_mode="r")
        # Not np.load: in Python 3.11, its parser of headers can fail when threads run it side by side.
        self._pieces = partial(np.memmap, folder / "pieces.npy", table.dtype, "r", table.offset, table.shape)
        self._scales = np.load(folder / "scales.npy", mmap_mode="r")
        self._positions = np.load(folder / "positions.npy", mmap_mode="r")
        self._graphs = {path.stem: session(path) for path in folder.glob("*.onnx")}
        self._sinks = sinks

    def encode(self, ids: Indices) -> Vectors:
        """(texts, tokens) ids, with no padding, to (texts, dim) vectors."""
        states, first = self._embed(ids), 0
        copies = np.ones(ids.shape[1], np.float32)
        if self._sinks and len(self._sinks.states):
            first = len(self._sinks.states)
            edges, states = states[0, [0, -1]], states[:, 1:-1]
            for layer in range(first):
                states, edges = self._layer(layer, states, copies, shared=edges), self._sinks.states[layer]
            if self._sinks.twins:
                edges, copies = edges[:1], np.array([2, *copies[2:]], np.float32)
            states = _prepend(edges, states)
        last, cls = self._settings["layers"] - 1, self._settings["pooling"] == "cls"
        for layer in range(first, last + 1):
            states = self._layer(layer, states, copies, keep=1 if cls and layer == last else None)
        pooled = states[:, 0] if cls else np.average(states, axis=1, weights=copies)
        return self._run("head", rows=pooled)

    def find_sinks(self, batches: list[Indices]) -> Sinks:
        """Runs sample words in full, to see for how many layers the edge tokens keep still."""
        states = [self._embed(ids) for ids in batches]
        still, twins = [], False
        for layer in range(self._settings["layers"] - 1):
            states = [self._layer(layer, batch, np.ones(batch.shape[1], np.float32)) for batch in states]
            edges = np.concatenate([batch[:, [0, -1]] for batch in states])
            pieces = np.concatenate([batch[:, 1] for batch in states])
            tolerance = SINK_TOLERANCE * np.linalg.norm(pieces.std(axis=0))
            if np.linalg.norm(edges.std(axis=0), axis=1).max() > tolerance:
                break
            still.append(edges.mean(axis=0))
            twins = bool(np.linalg.norm(edges[:, 0] - edges[:, 1], axis=1).mean() < tolerance / 4)
        return Sinks(np.array(still, np.float32), twins)

    def _embed(self, ids: Indices) -> Vectors:
        # Mapped anew for each batch. Otherwise all of it soon counts as resident memory: 385 MB for LaBSE.
        pieces = self._pieces()[ids] * self._scales[ids][..., None]
        positions = np.broadcast_to(self._positions[: ids.shape[1]], pieces.shape)
        return self._run("embed", rows=pieces, residual=positions).reshape(pieces.shape)

    def _layer(
        self, layer: int, states: Vectors, copies: Vectors, shared: Vectors | None = None, keep: int | None = None
    ) -> Vectors:
        """Updates the first `keep` tokens of each text. They also attend to the `shared` rows, which come first."""
        texts, length, width = states.shape
        rows = states.reshape(-1, width)
        projected = self._run(f"project{layer}", rows=rows if shared is None else np.vstack([rows, shared]))
        own = projected[: len(rows)].reshape(texts, length, 3 * width)
        memory = _prepend(projected[len(rows) :, width:], own[..., width:]) if shared is not None else own[..., width:]
        keys, values = np.split(memory, 2, axis=2)
        context = attend(own[:, :keep, :width], keys, values, self._settings["heads"], copies)
        return self._run(f"mix{layer}", rows=context, residual=states[:, :keep]).reshape(texts, -1, width)

    def _run(self, graph: str, **inputs: Vectors) -> Vectors:
        rows = {name: np.ascontiguousarray(array).reshape(-1, array.shape[-1]) for name, array in inputs.items()}
        return self._graphs[graph].run(None, rows)[0]


def attend(queries: Vectors, keys: Vectors, values: Vectors, heads: int, copies: Vectors) -> Vectors:
    """softmax(Q Kᵀ) V for each head, where key j counts `copies[j]` times. Arrays are (texts, tokens, width)."""
    q, k, v = (part.reshape(*part.shape[:2], heads, -1).transpose(0, 2, 1, 3) for part in (queries, keys, values))
    weights = q @ k.transpose(0, 1, 3, 2)
    weights = np.exp(weights - weights.max(axis=-1, keepdims=True)) * copies
    weights /= weights.sum(axis=-1, keepdims=True)
    return (weights @ v).transpose(0, 2, 1, 3).reshape(queries.shape)


def _prepend(rows: Vectors, batch: Vectors) -> Vectors:
    return np.concatenate([np.broadcast_to(rows, (len(batch), *rows.shape)), batch], axis=1)
