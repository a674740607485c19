import pytest

from sememe.lexicon.load import load_lexicon


@pytest.fixture
def write(tmp_path, caplog):
    caplog.set_level("INFO", "sememe")

    def write(text, name="file.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


@pytest.fixture
def load(write):
    return lambda text, name="file.txt", **options: load_lexicon(write(text, name), **options)


@pytest.fixture
def entries(load):
    """A file's senses as (word, features), with a star on wildcards."""
    return lambda *file, **options: [(s.entry, s.features) for s in load(*file, **options).senses]
