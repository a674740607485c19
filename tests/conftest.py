import os
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from sememe.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(autouse=True)
def isolated(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("SEMEME_CACHE", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.delenv("SEMEME_DATA", raising=False)


@pytest.fixture(scope="session")
def data():
    """The folder of real data beside the checkout. Only CI insists on it."""
    if not (SHARED / "data").is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no real data in ../shared")
    return SHARED / "data"


@pytest.fixture
def catalogue(data, monkeypatch):
    """Makes the catalogue's lexicons loadable by name, with no download."""
    monkeypatch.setenv("SEMEME_DATA", str(data / "lexicons"))


class Run(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        code = stop.value.code
        return Run(1, out, err + code) if isinstance(code, str) else Run(code or 0, out, err)

    return run
