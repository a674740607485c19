from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient

import sememe
from sememe.web.app import create_app
from sememe.web.corpora import Corpora
from sememe.web.workspace import Workspace


@pytest.fixture
def reindex(cli, toy, tmp_path):
    """Indexes a story, in which `dog` and `puppy` are the animals, with a shopping list."""

    def reindex(story="<b>the dog ate bread\n" + "a puppy found an apple\n" * 60):
        (folder := tmp_path / "texts").mkdir(exist_ok=True)
        (folder / "the-long-story-of-a-dog-and-a-puppy.txt").write_text(story)
        (folder / "list.txt").write_text("=hammer saw bread\n")
        model = "--lexicon", toy[0], "--space", toy[1], "--lang", "en"
        assert cli("index", folder, *model, "--output", tmp_path / "story.index").code == 0
        return tmp_path / "story.index"

    return reindex


@pytest.fixture
def connect(toy, tmp_path):
    """A client that calls the application directly, with no network."""
    with ExitStack() as stack:

        def connect(*indexes):
            corpora = Corpora(indexes, tmp_path / "corpora")
            workspace = stack.enter_context(Workspace(lambda: sememe.load(*toy), None, corpora))
            return stack.enter_context(TestClient(create_app(workspace), base_url="http://127.0.0.1:8765"))

        yield connect
