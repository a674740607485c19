"""A register of floats as one value in jitted code, so that kernels decide what stays in registers.

These are LLVM's portable vector operations: one AVX or AVX-512 register each on x86, two NEON registers on ARM.
Nothing here checks bounds. Matrices are C-contiguous float32, with rows padded to whole cache lines.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from llvmlite import ir
from numba import config, extending, types
from numba.core import cgutils, codegen
from numba.extending import models, overload, register_model

from sememe.space.protocol import Vectors

intrinsic: Any = extending.intrinsic  # Its annotations wrongly ask callers for the first argument, Numba's own.

# Numba keys its cache by these features too, so a cached kernel always has the same lanes.
FEATURES: str = getattr(config, "CPU_FEATURES", None) or codegen.get_host_cpu_features()
LANES = 16 if "+avx512f" in FEATURES else 8
LINE = 16  # Floats in a cache line.
INT = ir.IntType(32)
VECTOR = ir.VectorType(ir.FloatType(), LANES)


def padded_zeros(rows: int, dim: int) -> Vectors:
    """A matrix whose rows are whole cache lines, and so whole lanes on any processor."""
    width = -(-dim // LINE) * LINE
    buffer = np.zeros(rows * width + LINE, np.float32)
    skip = -(buffer.ctypes.data // 4) % LINE
    return buffer[skip : skip + rows * width].reshape(rows, width)


class LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


@register_model(LanesType)
class LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, VECTOR)


lanes = LanesType()
MATRIX_CELL = (types.float32[:, ::1], types.intp, types.intp)


def _address(context: Any, builder: Any, arguments: Any) -> Any:
    matrix = context.make_array(MATRIX_CELL[0])(context, builder, arguments[0])
    width = builder.extract_value(matrix.shape, 1)
    row = builder.gep(matrix.data, [builder.mul(arguments[1], width)])
    return builder.bitcast(builder.gep(row, [arguments[2]]), VECTOR.as_pointer())


def _shuffle(builder: Any, left: Any, right: Any, order: Sequence[int]) -> Any:
    return builder.shuffle_vector(left, right, ir.Constant(ir.VectorType(INT, len(order)), list(order)))


@intrinsic
def load(typing: Any, matrix: Any, row: Any, column: Any) -> Any:
    """matrix[row, column:column + LANES]"""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, arguments), align=4)

    return lanes(*MATRIX_CELL), build


@intrinsic
def store(typing: Any, matrix: Any, row: Any, column: Any, value: Any) -> Any:
    """matrix[row, column:column + LANES] = value"""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[3], _address(context, builder, arguments), align=4)

    return types.void(*MATRIX_CELL, lanes), build


@intrinsic
def prefetch(typing: Any, matrix: Any, row: Any, column: Any) -> Any:
    """Starts to fetch matrix[row, column] into the cache, ready for writing."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, INT, INT, INT])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        address = builder.bitcast(_address(context, builder, arguments), cgutils.voidptr_t)
        builder.call(function, [address, INT(1), INT(3), INT(1)])  # For writing, into every level, as data.

    return types.void(*MATRIX_CELL), build


@intrinsic
def splat(typing: Any, value: Any) -> Any:
    """One number in every lane."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(VECTOR(ir.Undefined), arguments[0], INT(0))
        return _shuffle(builder, first, first, [0] * LANES)

    return lanes(types.float32), build


@intrinsic
def totals(typing: Any, values: Any) -> Any:
    """Lane i of the result is the sum of the lanes of values[i], a tuple of up to eight. The other lanes are zero."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        level = cgutils.unpack_tuple(builder, arguments[0])
        if LANES == 16:
            level = [builder.fadd(*(_shuffle(builder, v, v, range(at, at + 8)) for at in (0, 8))) for v in level]
        zero = ir.VectorType(ir.FloatType(), 8)([0.0] * 8)
        level += [zero] * (8 - len(level))
        # Two rounds add neighbours within each half of a register, which is cheap; the last adds the halves.
        within = [0, 2, 8, 10, 4, 6, 12, 14], [1, 3, 9, 11, 5, 7, 13, 15]
        across = [0, 1, 2, 3, 8, 9, 10, 11], [4, 5, 6, 7, 12, 13, 14, 15]
        for orders in (within, within, across):
            pairs = zip(level[::2], level[1::2], strict=True)
            level = [builder.fadd(*(_shuffle(builder, *pair, order) for order in orders)) for pair in pairs]
        return _shuffle(builder, level[0], zero, range(LANES))

    return lanes(values), build


@intrinsic
def at_most(typing: Any, value: Any, limit: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", *arguments), *arguments)

    return lanes(lanes, lanes), build


def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    @intrinsic
    def apply(typing: Any, left: Any, right: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return getattr(builder, instruction)(*arguments, flags=["contract"])  # Lets a * b + c fuse.

        return lanes(lanes, lanes), build

    @overload(operation)
    def choose(left, right):  # type: ignore[no-untyped-def]  # Numba wants the same signature as the lambda's.
        return (lambda left, right: apply(left, right)) if left == right == lanes else None


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
