"""Vector instructions for Numba, which let a kernel decide what stays in the processor's registers.

A value of the type `Lanes` is a run of floats on which +, −, × and ÷ work lane by lane. It is one of LLVM's portable
vectors, so the same code compiles for AVX2, AVX-512 and ARM's NEON.
Nothing here checks bounds. Matrices are C-contiguous float32, with rows padded to whole registers.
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

# The features that Numba compiles for. It keys its cache by them too, so a cached kernel always has the same lanes.
CHOSEN_FEATURES: str | None = getattr(config, "CPU_FEATURES", None)
FEATURES = (codegen.get_host_cpu_features() if CHOSEN_FEATURES is None else CHOSEN_FEATURES).split(",")
LANES = 16 if "+avx512f" in FEATURES and "-avx512f" not in FEATURES else 8  # Floats in a register.
LINE = 16  # Floats in a cache line.
INT = ir.IntType(32)


def padded_zeros(rows: int, dim: int, unit: int = LINE) -> Vectors:
    """Makes a matrix of zeros that starts on a cache line. Its rows are padded to a multiple of `unit`."""
    width = -(-dim // unit) * unit
    buffer = np.zeros(rows * width + LINE, np.float32)
    skip = -(buffer.ctypes.data // 4) % LINE
    return buffer[skip : skip + rows * width].reshape(rows, width)


class Lanes(types.Type):
    """Numba's type for `size` floats that are held in one or more registers."""

    def __init__(self, size: int) -> None:
        self.size = size
        super().__init__(name=f"Lanes({size})")


@register_model(Lanes)
class LanesModel(models.PrimitiveModel):
    """Tells Numba how a `Lanes` is represented in LLVM."""

    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, ir.VectorType(ir.FloatType(), lanes.size))


MATRIX_CELL = (types.float32[:, ::1], types.intp, types.intp)


def _address(context: Any, builder: Any, arguments: Any, pointee: Any) -> Any:
    matrix = context.make_array(MATRIX_CELL[0])(context, builder, arguments[0])
    width = builder.extract_value(matrix.shape, 1)
    row = builder.gep(matrix.data, [builder.mul(arguments[1], width)])
    return builder.bitcast(builder.gep(row, [arguments[2]]), pointee.as_pointer())


def _shuffle(builder: Any, left: Any, right: Any, order: Sequence[int]) -> Any:
    return builder.shuffle_vector(left, right, ir.Constant(ir.VectorType(INT, len(order)), list(order)))


@intrinsic(prefer_literal=True)
def load(typing: Any, matrix: Any, row: Any, column: Any, size: Any) -> Any:
    """Reads matrix[row, column:column + size]. The size must be a constant."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = context.get_value_type(signature.return_type)
        return builder.load(_address(context, builder, arguments, vector), align=4)

    return Lanes(size.literal_value)(*MATRIX_CELL, size), build


@intrinsic
def store(typing: Any, matrix: Any, row: Any, column: Any, value: Any) -> Any:
    """Writes the lanes of `value` into a row of the matrix, starting at `column`."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[3], _address(context, builder, arguments, arguments[3].type), align=4)

    return types.void(*MATRIX_CELL, value), build


@intrinsic
def prefetch(typing: Any, matrix: Any, row: Any, column: Any) -> Any:
    """Starts to fetch matrix[row, column] into the cache, ready for writing."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, INT, INT, INT])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        address = _address(context, builder, arguments, ir.IntType(8))
        builder.call(function, [address, INT(1), INT(3), INT(1)])  # For writing, into every level, as data.

    return types.void(*MATRIX_CELL), build


@intrinsic(prefer_literal=True)
def splat(typing: Any, value: Any, size: Any) -> Any:
    """Repeats a number in `size` lanes. The size must be a constant."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = context.get_value_type(signature.return_type)
        first = builder.insert_element(vector(ir.Undefined), arguments[0], INT(0))
        return _shuffle(builder, first, first, [0] * vector.count)

    return Lanes(size.literal_value)(types.float32, size), build


@intrinsic
def totals(typing: Any, values: Any) -> Any:
    """Sums each of up to eight registers. Lane i of the result is the sum of values[i], and the others are zero."""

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

    return Lanes(LANES)(values), build


@intrinsic
def at_most(typing: Any, value: Any, limit: Any) -> Any:
    """Takes the smaller of `value` and `limit` in each lane."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", *arguments), *arguments)

    return value(value, value), build


def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    """Makes a Python operator work on two `Lanes` of one size, by an LLVM instruction."""

    @intrinsic
    def apply(typing: Any, left: Any, right: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return getattr(builder, instruction)(*arguments, flags=["contract"])  # Lets a * b + c fuse.

        return left(left, left), build

    @overload(operation)
    def choose(left, right):  # type: ignore[no-untyped-def]  # Numba wants the same signature as the lambda's.
        return (lambda left, right: apply(left, right)) if isinstance(left, Lanes) and left == right else None


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
