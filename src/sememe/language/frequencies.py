"""wordfreq's lists, and the keys under which they hold words."""

import gzip
import zlib
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sememe.files.storage import cached, digest

# English, the commonest case, comes first.
LISTED = tuple(
    """en ar bg bn ca cs da de el es fa fi fil fr he hi hu id is it ja ko lt lv mk ms nb nl pl pt ro ru sh sk sl sv ta
    tr uk ur vi zh""".split()  # noqa: SIM905
)
_SHARED_LISTS = {"bs": "sh", "hr": "sh", "sr": "sh", "no": "nb"}


def list_name(code: str | None) -> str | None:
    """Which of `LISTED` serves a language, if any."""
    name = _SHARED_LISTS.get(code or "", code)
    return name if name in LISTED else None


def frequency_list(code: str | None, rare: bool = False) -> dict[str, float]:
    """Each key's share of running text, the commonest first. Keys rarer than one in a million come only with `rare`."""
    return {} if (name := list_name(code)) is None else _shares(name, rare)


@cache
def _shares(name: str, rare: bool) -> dict[str, float]:
    is_large = rare and (_data() / f"large_{name}.msgpack.gz").exists()
    buckets = enumerate(_buckets(name, "large" if is_large else "small"))
    return {key: share for number, bucket in buckets for share in [10 ** (-number / 100)] for key in bucket}


def _buckets(name: str, size: str) -> list[list[str]]:
    """The nth holds the keys whose share is n centibels below one."""
    return _unpacked(f"{size}_{name}")[1:]


def _unpacked(name: str) -> Any:
    import msgpack

    with gzip.open(_data() / f"{name}.msgpack.gz") as file:
        return msgpack.load(file, strict_map_key=False)


def _data() -> Path:
    """wordfreq's files. Importing it would take longer than reading one."""
    spec = find_spec("wordfreq")
    assert spec and spec.origin
    return Path(spec.origin).with_name("data")


def frequency_key(word: str, code: str) -> str:
    """The word as the language's list would hold it: Serbian in Latin letters, Chinese simplified, and so on."""
    if word.isascii() and code != "tr":
        return word.lower()
    from wordfreq.preprocess import preprocess_text

    key = preprocess_text(word, "sr" if list_name(code) == "sh" else code)  # type: ignore[arg-type]
    return key.translate(_simplified()) if code == "zh" else key


def zipfs_in_all_lists(words: Sequence[str]) -> NDArray[np.float32]:
    """A row for each word and a column for each of `LISTED`: its Zipf value there, or zero."""
    hashes, columns, zipfs = _all_lists()
    table = np.zeros((len(words), len(LISTED)), np.float32)
    for row, word in enumerate(words):
        keys = {word.casefold()} if word.isascii() else {frequency_key(word, c) for c in ("ar", "ro", "sr", "tr", "zh")}
        for key in keys | {word.casefold()}:
            number = np.uint32(zlib.crc32(key.encode(errors="replace")))
            found = slice(hashes.searchsorted(number), hashes.searchsorted(number, "right"))
            table[row, columns[found]] = zipfs[found] / 10
    return table


@cache
def _all_lists() -> list[NDArray[np.integer]]:
    """Loading every list takes seconds, so their keys are stored once as sorted hashes."""

    def build(folder: Path) -> None:
        rows = []
        for column, name in enumerate(LISTED):
            buckets = _buckets(name, "small")
            hashes = np.array([zlib.crc32(word.encode()) for bucket in buckets for word in bucket], np.uint32)
            zipfs = np.repeat(90 - np.arange(len(buckets)) // 10, list(map(len, buckets))).astype(np.uint8)
            rows.append((hashes, np.full(len(hashes), column, np.uint8), zipfs))
        arrays = list(map(np.concatenate, zip(*rows, strict=True)))
        order = np.argsort(arrays[0], kind="stable")
        for number, array in enumerate(arrays):
            np.save(folder / f"{number}.npy", array[order])

    folder = cached("frequencies", digest(*LISTED), build)
    return [np.asarray(np.load(folder / f"{number}.npy", mmap_mode="r")) for number in range(3)]


@cache
def _simplified() -> dict[int, str]:
    """wordfreq's own table. The module that loads it needs a segmenter that is not installed here."""
    return _unpacked("_chinese_mapping")
