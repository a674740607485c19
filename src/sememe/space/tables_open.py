"""Opens a vector file or a trained folder as a Space."""

from pathlib import Path

from sememe.files.storage import cached, digest, file_digest
from sememe.space.preparation import Preparation, are_tagged
from sememe.space.table import VectorTable
from sememe.space.table_space import TableSpace
from sememe.space.trained import LOOKUP, TrainedSpace, is_trained
from sememe.space.vector_files import read_vectors
from sememe.space.vocabulary import Vocabulary

LARGE = 2**23  # Bytes. A smaller file is parsed in a tenth of a second.


def open_tables(path: Path) -> TableSpace | TrainedSpace | None:
    """None for a folder that is not a trained space."""
    if path.is_dir():
        return TrainedSpace.load(path) if is_trained(path) else None
    status = path.stat()
    if status.st_size < LARGE:
        key, table = file_digest(path).hex(), read_vectors(path)
    else:
        # Hashing gigabytes would take longer than the prediction.
        key = digest(bytes(path.resolve()), repr((status.st_size, status.st_mtime_ns, status.st_ctime_ns)))
        table = VectorTable.load(cached("vectors", key, lambda folder: read_vectors(path).save(folder)))
    return TableSpace(Vocabulary(None, table, _evident_preparation(table)), str(path), digest(LOOKUP, key))


def read_vocabulary(path: Path, lang: str | None, keys: str | None = None, limit: int | None = None) -> Vocabulary:
    """A vector file's first `limit` words. `keys` names the preparation of the text that they were trained on."""
    table = read_vectors(path, limit)
    return Vocabulary(lang, table, Preparation(keys) if keys else _evident_preparation(table))


def _evident_preparation(table: VectorTable) -> Preparation:
    return Preparation.MORPHOLOGY if are_tagged(table.words[:1000]) else Preparation.WORDS
