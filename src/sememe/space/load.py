import re
from pathlib import Path

from sememe.errors import SememeError
from sememe.methods import DEFAULT_SPACE
from sememe.space.encoder.space import open_folder, open_published
from sememe.space.joined import JoinedSpace
from sememe.space.protocol import Space

_MODEL_NAME = re.compile(r"(?:[A-Za-z0-9][\w.-]*/)?[A-Za-z0-9][\w.-]*", re.ASCII)
_FILE_SUFFIXES = {".bin", ".vec", ".txt", ".gz", ".xz", ".bz2", ".zip"}
_BARE_FAMILIES = ("bert-", "xlm-roberta-", "roberta-", "camembert-")  # The hub knows these with no publisher.


def load_space(spec: str | Path = DEFAULT_SPACE) -> Space:
    """A trained folder, a vector file, an encoder's folder, or the name of an encoder on Hugging Face.

    `a+b` joins spaces, of which the first counts most.
    """
    path = Path(spec).expanduser()
    if spec and path.exists():
        from sememe.space.tables_open import open_tables

        return open_tables(path) or open_folder(path)
    if isinstance(spec, str) and "+" in spec:
        return JoinedSpace([load_space(part.strip()) for part in spec.split("+")])
    if isinstance(spec, Path) or path.suffix.lower() in _FILE_SUFFIXES or not _MODEL_NAME.fullmatch(spec):
        raise SememeError(
            f"The space {str(spec)!r} does not exist. Give a folder from `sememe train`, a vector file, "
            f"or an encoder's folder or name, such as {DEFAULT_SPACE}."
        )
    name = DEFAULT_SPACE if spec.lower() == DEFAULT_SPACE.lower() else spec
    return open_published(name if "/" in name or name.startswith(_BARE_FAMILIES) else f"sentence-transformers/{name}")
