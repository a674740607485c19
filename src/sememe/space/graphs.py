"""Small ONNX graphs whose matrix products run in 8 bits: a transformer's layers, and an index.

Each row is quantised by its own maximum, so that no row depends on the others in its batch.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from sememe.space.protocol import Vectors

# AVX2 adds two products in 16 bits. 2 × 255 × 64 is the most that can't overflow.
WEIGHT_LIMIT = 64
GELU_FLOOR = -0.17
CONTRIB = "com.microsoft"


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
        self._inputs = dict.fromkeys(inputs, onnx.TensorProto.FLOAT) | dict.fromkeys(indices, onnx.TensorProto.INT64)
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def node(self, operator: str, *operands: Any, **attributes: Any) -> str:
        names = [operand if isinstance(operand, str) else self._constant(operand) for operand in operands]
        output = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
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
        *inputs, result = (
            helper.make_tensor_value_info(name, kind, [None, None])
            for name, kind in (*self._inputs.items(), (output, onnx.TensorProto.FLOAT))
        )
        graph = helper.make_graph(self._nodes, "graph", inputs, [result], self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(CONTRIB, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()

    def _constant(self, value: Any) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name
