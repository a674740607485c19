"""fastText's models: the .bin format, and vectors built from hashed character n-grams."""

import struct
from collections.abc import Sequence

import numpy as np
from numba import njit
from numpy.typing import NDArray

from sememe.space.byte_stream import ByteStream
from sememe.space.protocol import Vectors
from sememe.space.table import Subwords

SUPERVISED = 3
LONGEST_NGRAM = 64  # Real models use 6. The bound keeps the work linear in the length of a word.


def read_model(
    stream: ByteStream, limit: int | None
) -> tuple[list[bytes], Vectors, NDArray[np.int64], Subwords | None]:
    """Keys, their vectors and counts, and the n-gram vectors. Labels and the output matrix are of no use here."""
    _, version, dim, *_, model, buckets, shortest, longest, _, _ = struct.unpack("<14id", stream.take(64))
    entries, size, _, _, pruned = struct.unpack("<3i2q", stream.take(28))
    keys, counts = [], []
    for _ in range(entries):
        keys.append(stream.until(b"\0"))
        counts.append(struct.unpack("<qb", stream.take(9))[0])
    stream.take(8 * max(pruned, 0))
    quantised, height, width = struct.unpack("<?2q", stream.take(17))
    if quantised:
        raise ValueError("this fastText model is quantised. Use the .bin or .vec file that it was made from")
    if not (0 < size <= entries and buckets >= 0 and 0 < dim == width and height == size + buckets):
        raise ValueError("the sizes in this fastText model contradict each other. Download it again")
    matrix = np.frombuffer(stream.take(4 * height * dim), "<f4").reshape(height, dim)
    keys, vectors, subwords = keys[:size][:limit], matrix[:size][:limit], None
    if buckets and longest > 0 and (version, model) != (11, SUPERVISED):
        subwords = Subwords(matrix[size:], max(shortest, 1), min(longest, LONGEST_NGRAM))
        _average(vectors, 1 + _add_ngrams(keys, subwords, vectors))
    return keys, vectors, np.array(counts[: len(keys)], np.int64), subwords


def subword_vectors(words: Sequence[str], subwords: Subwords) -> Vectors:
    """The mean of each word's n-gram vectors."""
    sums = np.zeros((len(words), subwords.buckets.shape[1]), np.float32)
    _average(sums, np.maximum(_add_ngrams([word.encode(errors="replace") for word in words], subwords, sums), 1))
    return sums


def _average(sums: Vectors, counts: Vectors) -> None:
    """In place. A row that a damaged n-gram vector has spoilt becomes zero, which places no word."""
    with np.errstate(all="ignore"):
        sums /= counts[:, None]
        sums[~np.isfinite(np.einsum("ij,ij->i", sums, sums))] = 0


def _add_ngrams(keys: Sequence[bytes], subwords: Subwords, sums: Vectors) -> Vectors:
    marked = [b"" if key == b"</s>" else b"<%b>" % key for key in keys]
    bounds = np.cumsum([0, *map(len, marked)])
    return _add_hashed(np.frombuffer(b"".join(marked), np.int8), bounds, *subwords, sums)


@njit(cache=True)
def _add_hashed(
    text: NDArray[np.int8], bounds: NDArray[np.int64], buckets: Vectors, shortest: int, longest: int, sums: Vectors
) -> Vectors:
    """sums[w] += buckets[FNV-1a(g) mod len(buckets)] for each n-gram g of word w. Returns how many each word has.

    The bytes are signed, as in fastText, whose hash of a non-ASCII n-gram depends on that.
    """
    added = np.zeros(len(sums), np.float32)
    for word in range(len(sums)):
        first, stop = bounds[word], bounds[word + 1]
        for start in range(first, stop):
            if text[start] & 0xC0 == 0x80:
                continue
            hashed, length = 2166136261, 0
            for at in range(start, stop):
                hashed = ((hashed ^ text[at]) * 16777619) & 0xFFFFFFFF
                if at + 1 < stop and text[at + 1] & 0xC0 == 0x80:
                    continue
                length += 1
                if length > longest:
                    break
                if length >= shortest and not (length == 1 and (start == first or at + 1 == stop)):
                    sums[word] += buckets[hashed % len(buckets)]
                    added[word] += 1
    return added
