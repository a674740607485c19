import json
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from threading import Event

import openpyxl
import pytest
from fastapi import FastAPI

from sememe.progress import progress
from sememe.review.exploring import Explorer
from sememe.tagging.corpus import indexing
from sememe.tagging.corpus.search import Search
from sememe.tagging.corpus.store import Corpus, IndexChangedError
from sememe.web import app, guard


def upload(client, files, name="mine", **fields):
    parts = [("metadata" if file == "about.csv" else "files", (file, text.encode())) for file, text in files]
    return client.post("/api/corpora", data={"name": name, "lang": "en", **fields}, files=parts)


def finished(client):
    while (found := client.get("/api/corpora").json())["indexing"]["running"]:
        time.sleep(0.02)
    return found


def test_the_tools_answer_in_pages_and_in_files(connect, reindex):
    client = connect(reindex())
    page = client.get("/api/search", params={"query": "animal [] food", "limit": 1}).json()
    assert (page["total"], page["lines"][0]["left"], page["lines"][0]["match"]) == (1, "<b>the ", "dog ate bread")
    assert client.get("/api/search", params={"query": """word:"'); DROP TABLE x; --\""""}).json()["total"] == 0
    page = client.get("/api/frequencies?by=word&order=-count&containing=A&limit=2&offset=1").json()
    assert (page["total"], [row["key"] for row in page["rows"]], page["queries"][0]) == (
        7,
        ["hammer", "saw"],
        "word:hammer",
    )
    assert client.get("/api/collocates?query=word:ate&window=1&side=right").json()["rows"][0]["key"] == "food"
    listed = next(id_ for id_ in client.get("/api/values").json()["id"] if "list" in id_)
    page = client.get("/api/keyness", params={"group": [f"id={listed}", "id=Typo"]}).json()
    assert (page["rows"][0]["id"], "No document has id=Typo" in page["notes"][0]) == ("tool", True)
    assert client.get("/api/search", params={"query": "food", "where": f"id!={listed}"}).json()["total"] == 61

    response = client.get("/api/search?query=tool&format=xlsx&limit=1")
    assert response.headers["Content-Disposition"].endswith("story-concordance.xlsx")
    lefts = [(cell.value, cell.data_type) for cell in openpyxl.load_workbook(BytesIO(response.content)).active["E"]]
    assert lefts[1:] == [("=", "s"), ("=hammer ", "s")]
    for wrong in ("search?query=(animal", "frequencies?order=label", "frequencies?where=x", "keyness"):
        assert client.get(f"/api/{wrong}").status_code == 400


def test_a_request_names_a_corpus_and_never_a_path(connect, reindex, tmp_path):
    index = reindex()
    assert "No corpus is open" in connect().get("/api/search", params={"query": "animal", "corpus": index}).text
    client = connect(index)
    assert "Choose one of story.index" in client.get("/api/frequencies", params={"corpus": index}).text
    for name in ("story.index", "../story", ""):
        assert client.delete("/api/corpora", params={"corpus": name}).status_code == 400
    for name in ("../story", ".hidden", "story.index", " "):
        assert upload(client, [("a.txt", "dog")], name).status_code == 400
    assert (Corpus.open(index).documents, (tmp_path / "corpora").exists()) == (2, False)


def test_an_index_may_be_made_again_under_the_server(connect, reindex):
    stale = Corpus.open(reindex())
    client = connect(stale.path)

    def animals():
        rows = client.get("/api/frequencies?containing=animal").json()["rows"]
        return client.get("/api/search?query=animal").json()["total"], rows[0]["count"]

    assert animals() == (61, 61)
    reindex("wolf wolf")
    assert animals() == (2, 2)
    with pytest.raises(IndexChangedError, match="indexed again"):
        Search(stale, "animal").page(1)


def test_uploads_are_indexed_under_their_own_names_and_kept(connect, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    client = connect()
    files = [("tales/é.txt", "dog"), ("../../b.txt", "a wolf"), ("about.csv", "file,author\né,Ann\nb.txt,Bo\n")]
    assert upload(client, [*files, ("tales/about.csv", files[2][1])]).status_code == 202
    assert finished(client)["indexing"]["error"] is None
    lines = connect().get("/api/search?query=animal&corpus=mine").json()["lines"]  # A later server finds it too.
    assert [(line["document"], line["metadata"]) for line in lines] == [
        ("b.txt", {"file": "b.txt", "author": "Bo"}),
        ("tales/é.txt", {"file": "tales/é.txt", "folder": "tales", "author": "Ann"}),
    ]
    assert "already" in upload(client, files).text
    assert "Two of the files" in upload(client, [files[0]] * 2, "other").text
    assert "No files" in upload(client, files[2:], "other").text
    assert "no lexicon" in upload(client, files, "other", lexicon=str(tmp_path / "toy.tsv")).text
    upload(client, [("posts.csv", "a,b\n1,2\n")], "other")
    assert finished(client)["indexing"]["error"].startswith("posts.csv has no column 'text'")
    assert client.delete("/api/corpora?corpus=mine").status_code == 204
    assert [*scratch.iterdir(), *(tmp_path / "corpora").iterdir()] == []
    monkeypatch.setattr(guard, "LARGEST_UPLOAD", 0)
    monkeypatch.setattr(guard, "MOST_FILES", 0)
    assert upload(client, files).status_code == 413


def test_indexing_shows_its_progress_and_can_be_stopped(connect, tmp_path, monkeypatch):
    started, may_go_on = Event(), Event()

    def slowly(*_):
        for _ in progress("Analysing", range(5)):
            started.set()
            may_go_on.wait(60)

    monkeypatch.setattr(indexing, "_tagged", slowly)
    client = connect()
    upload(client, [("a.txt", "dog")])
    assert started.wait(60)
    step = client.get("/api/corpora").json()["indexing"]["steps"][-1]
    assert (step["description"], step["total"], client.get("/api/progress").json()) == ("Analysing", 5, [])
    assert "is being indexed" in upload(client, [("a.txt", "dog")], "other").text
    client.delete("/api/corpora?corpus=mine")
    may_go_on.set()
    assert "was stopped" in finished(client)["indexing"]["error"]
    assert list((tmp_path / "corpora").iterdir()) == []


def test_all_else_is_answered_while_a_language_is_being_placed(connect, monkeypatch):
    started, may_go_on, place = Event(), Event(), Explorer._common_words

    def slowly(explorer, lang):
        with progress("Placing", total=10) as bar:
            bar.update(3)
            started.set()
            assert may_go_on.wait(60)
        return place(explorer, lang)

    monkeypatch.setattr(Explorer, "_common_words", slowly)
    monkeypatch.setattr("sememe.review.exploring._map", lambda *_: [])
    client = connect()
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(client.get, "/api/word?word=pear&lang=en")
        assert started.wait(60)
        assert client.get("/api/progress").json() == [
            {"description": "Placing", "done": 3, "total": 10, "unit": "words"}
        ]
        others = "overview", "word?word=pear&lang=en&brief=true", "feature?id=pet"
        assert all(client.get(f"/api/{call}").is_success for call in others)
        assert client.post("/api/tag", json={"text": "dog"}).is_success
        assert not waiting.done()
        may_go_on.set()
    assert (waiting.result().json()["language"], client.get("/api/progress").json()) == ("English (en)", [])


def test_marks_on_a_word_are_read_and_not_encoded(connect, toy):
    toy[0].write_text(toy[0].read_text() + "pupp*\tyoung\n" + "".join(f"w{n}\tfood\n" for n in range(400)))
    client = connect()
    verb, stem = (client.get("/api/word", params={"word": w, "brief": True}).json() for w in ("saw#VERB", "pupp*"))
    assert (verb["prediction"]["word"], verb["pos"], verb["lexicon_words"][0]["word"]) == ("saw", "VERB", "hammer")
    assert (stem["prediction"]["word"], stem["prediction"]["listed"]) == ("puppy", True)
    assert len(client.get("/api/feature?id=food").json()["listed"]) == 402


@pytest.mark.parametrize(
    "text",
    [
        "The dog ate the bread.\r\n\r\nAnd then a hot\r\ndog 😀 saw the apple of the wolf.",
        "This is the story of a dog that was so very hot\ndog days being what they are.\n\nThe end.\n",
    ],
    ids=["lines", "wrapped"],
)
def test_pasted_text_is_tagged_as_its_file_is(connect, cli, toy, tmp_path, text):
    toy[0].write_text(toy[0].read_text() + "hot dog\tfood\n")
    (file := tmp_path / "a.txt").write_bytes(text.encode())
    run = cli("tag", file, "--lexicon", toy[0], "--space", toy[1], "--format", "jsonl")
    expected = [(t["text"], t["features"]) for line in run.out.splitlines() for t in json.loads(line)["tokens"]]
    found = connect().post("/api/tag", json={"text": text}).json()
    assert [(text[t["start"] : t["end"]], t["features"]) for t in found["tokens"]] == expected
    assert found["language"] == "English (en)"


def test_no_request_is_reported_to_a_collector(connect, monkeypatch):
    monkeypatch.setenv("FASTAPI_OTEL_AUTO_CONFIGURE", "true")
    made = []
    monkeypatch.setattr(app, "FastAPI", lambda **options: made.append(options) or FastAPI(**options))
    connect()
    assert made[0]["telemetry"] == {"tracing": False, "metrics": False, "logs": False, "auto_configure": False}
