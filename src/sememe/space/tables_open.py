"""Opens a vector file or a trained folder as a Space."""

import hashlib
from itertools import islice
from pathlib import Path

from sememe.space.table import Table
from sememe.space.table_space import TableSpace
from sememe.space.trained import LOOKUP, TrainedSpace, is_trained
from sememe.space.vector_files import read_vectors
from sememe.space.vocabulary import Vocabulary
from sememe.storage import cached, digest
from sememe.text.preparation import Preparation, split_key

LARGE = 2**23  # Bytes. A smaller file is parsed in a tenth of a second.


def open_tables(path: Path) -> TableSpace | TrainedSpace | None:
    """None for a folder that is not a trained space."""
    if path.is_dir():
        return TrainedSpace.load(path) if is_trained(path) else None
    status = path.stat()
    if status.st_size < LARGE:
        key, table = hashlib.sha256(path.read_bytes()).hexdigest(), read_vectors(path)
    else:
        # Hashing gigabytes would take longer than the prediction.
        key = digest(bytes(path.resolve()), repr((status.st_size, status.st_mtime_ns, status.st_ctime_ns)))
        table = Table.load(cached("vectors", key, lambda folder: read_vectors(path).save(folder)))
    return TableSpace(Vocabulary(None, table, evident_preparation(table)), str(path), digest(LOOKUP, key))


def evident_preparation(table: Table) -> Preparation:
    """A vector file doesn't say how its text was prepared, but keys such as `dog#NOUN` give it away."""
    tagged = [split_key(key)[1] is not None for key in islice(table.words, 1000)]
    return Preparation.MORPHOLOGY if 3 * sum(tagged) > len(tagged) else Preparation.WORDS
