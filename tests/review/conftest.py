import pytest

from sememe.lexicon.lexicon import Meaning
from sememe.review.decisions import Choice
from sememe.review.project import Project
from sememe.review.records import Action
from sememe.review.session import ReviewSession


@pytest.fixture
def draft(cli, toy, tmp_path):
    """Drafts words from the toy lexicon into `toy.sememe`."""

    def draft(words="puppy\naxe\npear\n", *options, name="words.txt"):
        (tmp_path / name).write_text(words, "utf-8")
        model = "--lexicon", toy[0], "--space", toy[1]
        return cli("draft", tmp_path / name, *model, "--output", tmp_path / "toy.sememe", *options)

    return draft


@pytest.fixture
def path(draft, tmp_path):
    assert draft().code == 0
    return tmp_path / "toy.sememe"


@pytest.fixture
def session(path):
    with Project.open(path) as project:
        yield ReviewSession(project)


@pytest.fixture
def decide():
    """Decides a word as the page would. Each sense is a string of features."""

    def decide(session, word, *senses, reviewer="Anna", action=Action.ACCEPT, proposed=()):
        id_, revision = session.project.rows("SELECT id, revision FROM words WHERE word = ?", word)[0]
        meanings = [sense if isinstance(sense, Meaning) else Meaning(tuple(sense.split())) for sense in senses]
        return session.decide([Choice(id_, revision, action, meanings, proposed)], reviewer)

    return decide
