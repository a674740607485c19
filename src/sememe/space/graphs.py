"""Small ONNX graphs whose matrix products run in 8 bits: a transformer's layers, and an index.

Each row is quantised by its own maximum, so that no row depends on the others in its batch.
"""

import runpy
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sememe.space.protocol import Vectors

# AVX2 adds two products in 16 bits. 2 × 255 × 64 is the most that can't overflow.
WEIGHT_LIMIT = 64
GELU_FLOOR = -0.17
CONTRIB = "com.microsoft"

# Only ONNX's message classes are loaded. Importing the package takes most of a second, for types that aren't used here.
_MODEL = runpy.run_path(str(Path(find_spec("onnx").origin).with_name("onnx_ml_pb2.py")))["ModelProto"]  # type: ignore
_TYPES = {"float32": 1, "uint8": 2, "int8": 3, "int64": 7}
_ATTRIBUTES = {float: ("f", "FLOAT"), int: ("i", "INT"), list: ("ints", "INTS")}


def quantise(rows: Vectors, limit: int) -> tuple[NDArray[np.int8], Vectors]:
    """Integers within ±limit and a scale for each row: rows ≈ integers * scales[:, None]."""
    scales = np.maximum(np.maximum(rows.max(axis=1), -rows.min(axis=1)), np.float32(1e-20)) / limit
    steps = rows / scales[:, None]
    return np.rint(steps, out=steps).astype(np.int8), scales


class Graph:
    """Methods take the names of (rows, width) tensors, and return the name of their result.

    The `inputs` are matrices of floats, and the `indices` are matrices of row numbers.
    """

    def __init__(self, *inputs: str, indices: Sequence[str] = ()) -> None:
        self._model = _MODEL(ir_version=8, graph={"name": "graph"})
        self._graph = self._model.graph
        for domain, version in ("", 17), (CONTRIB, 1):
            self._model.opset_import.add(domain=domain, version=version)
        for name in *inputs, *indices:
            self._graph.input.add(name=name, type=_matrix("int64" if name in indices else "float32"))

    def node(self, operator: str, *operands: Any, domain: str | None = None, **attributes: Any) -> str:
        names = [operand if isinstance(operand, str) else self._constant(operand) for operand in operands]
        output = f"node{len(self._graph.node)}"
        node = self._graph.node.add(op_type=operator, input=names, output=[output], domain=domain)
        for name, value in attributes.items():
            field, kind = _ATTRIBUTES[type(value)]
            node.attribute.add(name=name, type=kind, **{field: value})
        return output

    def product(self, rows: str, weight: Vectors, floor: float | None = None) -> str:
        """rows @ weight.T"""
        return self.node("Mul", *self.unscaled_product(rows, weight, floor))

    def unscaled_product(self, rows: str, weight: Vectors, floor: float | None = None) -> tuple[str, str]:
        """The product, each row short of a positive factor, and those factors. No value in `rows` is below `floor`."""
        lowest = self.node("ReduceMin", rows, axes=[1]) if floor is None else np.float32(floor)
        peak = self.node("Max", self.node("ReduceMax", rows, axes=[1]), self.node("Neg", lowest), np.float32(1e-20))
        scale = self.node("Div", peak, np.float32(127))
        by_row, zero_point = self.node("Reshape", scale, [-1]), np.uint8(128)
        zero_points = self.node("Expand", zero_point, self.node("Shape", by_row))
        codes = self.node("QuantizeLinear", rows, by_row, zero_points, axis=0)
        integers, scales = quantise(weight, WEIGHT_LIMIT)
        operands = codes, integers.T, np.float32(1), scales, zero_point
        return self.node("MatMulIntegerToFloat", *operands, domain=CONTRIB), scale

    def smooth(self, rows: str, weight: Vectors, gain_and_bias: Sequence[Vectors]) -> tuple[str, Vectors]:
        """The same product, with half of a layer norm's outliers moved into the weights, where they round better."""
        spread = np.maximum(np.hypot(*gain_and_bias), max(np.median(np.abs(gain_and_bias[0])), np.float32(1e-6))) ** 0.5
        return self.node("Mul", rows, 1 / spread), (weight * spread).astype(np.float32)

    def linear(self, rows: str, weight: Vectors, bias: Vectors, floor: float | None = None) -> str:
        return self.node("Add", self.product(rows, weight, floor), bias)

    def gelu(self, rows: str, weight: Vectors, bias: Vectors) -> str:
        return self.node("BiasGelu", self.product(rows, weight), bias, domain=CONTRIB)

    def add_and_norm(self, rows: str, residual: str, gain_and_bias: Sequence[Vectors], epsilon: float) -> str:
        return self.node("LayerNormalization", self.node("Add", rows, residual), *gain_and_bias, epsilon=epsilon)

    def attend(self, queries: str, keys: str, values: str, bias: str, heads: int, width: int) -> str:
        """softmax(Q Kᵀ + bias) V for each head, with a row for each query. The three are (texts, tokens, width)."""
        q, k, v = (
            self.node("Transpose", self.node("Reshape", part, [0, 0, heads, -1]), perm=order)
            for part, order in ((queries, [0, 2, 1, 3]), (keys, [0, 2, 3, 1]), (values, [0, 2, 1, 3]))
        )
        weights = self.node("Softmax", self.node("Add", self.node("MatMul", q, k), bias))
        return self.node(
            "Reshape", self.node("Transpose", self.node("MatMul", weights, v), perm=[0, 2, 1, 3]), [-1, width]
        )

    def save(self, output: str, path: Path) -> None:
        path.write_bytes(self.serialise(output))

    def serialise(self, output: str) -> bytes:
        self._graph.output.add(name=output, type=_matrix("float32"))
        return self._model.SerializeToString()

    def _constant(self, value: Any) -> str:
        name, array = f"constant{len(self._graph.initializer)}", np.asarray(value)
        content = array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes()
        self._graph.initializer.add(name=name, dims=array.shape, data_type=_TYPES[array.dtype.name], raw_data=content)
        return name


def _matrix(dtype: str) -> dict[str, Any]:
    return {"tensor_type": {"elem_type": _TYPES[dtype], "shape": {"dim": [{}, {}]}}}
