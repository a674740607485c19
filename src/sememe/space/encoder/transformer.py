"""The forward pass, a layer at a time in ONNX Runtime.

A word is two or three pieces between [CLS] and [SEP], so those two are almost half of the work. In LaBSE
they are attention sinks: through the first eight layers their states hardly depend on the word, and they
equal each other. Where `find_sinks` sees that, the pass reads their states from a table instead.
"""

import json
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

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
        """Updates the first `keep` tokens of each text. They also attend to the `shared` rows, which come first.

        Token j counts `copies[j]` times.
        """
        texts, length, width = states.shape
        shared = states[0, :0] if shared is None else shared
        own = np.arange(texts * length, dtype=np.int64).reshape(texts, length)
        memory = _prepend(np.arange(len(shared)) + own.size, own)
        inputs = {"rows": states, "shared": shared, "bias": np.log(copies), "asking": own[:, :keep], "memory": memory}
        return self._run(f"layer{layer}", **inputs).reshape(texts, -1, width)

    def _run(self, graph: str, **inputs: NDArray[Any]) -> Vectors:
        rows = {name: np.ascontiguousarray(array).reshape(-1, array.shape[-1]) for name, array in inputs.items()}
        return self._graphs[graph].run(None, rows)[0]


def _prepend(rows: NDArray[Any], batch: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([np.broadcast_to(rows, (len(batch), *rows.shape)), batch], axis=1)
