"""Reads binary records in bounded steps, so that a size claimed by a header never decides an allocation."""

from typing import BinaryIO

BLOCK = 2**20


class ByteStream:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._block = b""
        self._at = 0

    def peek(self) -> bytes:
        """A block of what comes next; less only at the end of the file."""
        self._block = self._block[self._at :] + self._file.read(max(0, BLOCK - len(self._block) + self._at))
        self._at = 0
        return self._block

    def take(self, size: int) -> bytearray:
        data = bytearray(self._block[self._at : self._at + size])
        self._at += len(data)
        while len(data) < size:
            more = self._file.read(min(size - len(data), 16 * BLOCK))
            if not more:
                raise EOFError
            data += more
        return data

    def until(self, mark: bytes) -> bytes:
        """What precedes the next `mark`, which is passed over."""
        end = self._block.find(mark, self._at)
        if end < 0 and (end := self.peek().find(mark)) < 0:
            if len(self._block) < BLOCK:
                raise EOFError
            raise ValueError("a key runs on for over a megabyte. Check that this is a file of word vectors")
        data, self._at = self._block[self._at : end], end + 1
        return data
