import json
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from io import BytesIO
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

import openpyxl
import pytest
import uvicorn
from fastapi.testclient import TestClient

import sememe
from sememe.errors import SememeError
from sememe.review.decisions import history
from sememe.review.project import Project
from sememe.web.app import STATIC, create_app
from sememe.web.guard import MAX_BODY
from sememe.web.text_api import LONGEST_TEXT
from sememe.web.workspace import Workspace

ADDRESS = "http://127.0.0.1:8765"


@pytest.fixture
def connect(toy):
    """A client that calls the application directly, with no network."""
    with ExitStack() as stack:

        def connect(project=None, load=lambda: sememe.load(*toy)):
            workspace = stack.enter_context(Workspace(load, project))
            return stack.enter_context(TestClient(create_app(workspace), base_url=ADDRESS))

        yield connect


@pytest.fixture
def client(connect, path):
    return connect(path)


def card(client, reviewer="Anna"):
    return client.get("/api/review/next", params={"reviewer": reviewer}).json()["card"]


def decision(card, *features, reviewer="Anna"):
    return {"word": card["id"], "revision": card["revision"], "reviewer": reviewer, "senses": [{"features": features}]}


def stored(path):
    with Project.open(path) as project:
        return [(decision.reviewer, decision.features) for decision in history(project)]


def call(address, body=None):
    request = Request(address, body and json.dumps(body).encode(), {"Content-Type": "application/json"})
    with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
        return json.load(response)


def test_a_confirmed_decision_survives_a_kill(start, path):
    for number, feature in enumerate(["pet", "sharp"], 1):
        server, address = start(path)
        turn = call(f"{address}api/review/next?reviewer=Anna")
        assert turn["progress"]["reviewed"] == number - 1
        call(f"{address}api/review/decisions", decision(turn["card"], feature))
        server.kill()
        server.wait()
    assert list(path.parent.glob(f"{path.name}*")) == [path]  # So a copy of the one file has everything.
    assert stored(path) == [("Anna", ("pet",)), ("Anna", ("sharp",))]


def test_of_tabs_and_servers_that_race_for_a_word_one_wins(client, connect, path):
    shown, clients = card(client), [client, connect(path)]

    def save(tab):
        return clients[tab % 2].post("/api/review/decisions", json=decision(shown, "pet", reviewer=f"tab {tab}"))

    with ThreadPoolExecutor(6) as pool:
        responses = list(pool.map(save, range(6)))
    statuses = [response.status_code for response in responses]
    assert sorted(statuses) == [200, *[409] * 5]
    winner = f"tab {statuses.index(200)}"
    assert stored(path) == [(winner, ("pet",))]
    assert all(winner in response.json()["detail"] for response in responses if response.status_code == 409)


def test_drafting_again_under_a_running_server_keeps_decisions_and_open_cards(client, draft, path):
    shown = client.post("/api/review/decisions", json=decision(card(client), "wild")).json()["card"]
    assert draft("wolf\npear\naxe\npuppy\n").code == 0
    turn = client.post("/api/review/decisions", json=decision(shown, "tool")).json()
    assert (shown["word"], turn["card"]["word"], turn["progress"]["open"]) == ("axe", "pear", 2)
    assert stored(path) == [("Anna", ("wild",)), ("Anna", ("tool",))]


def test_a_tab_of_another_project_can_save_nothing(client, connect, path, tmp_path):
    own = {"project": client.get("/api/review/inventory").json()["project"]}
    other = shutil.copy(path, tmp_path / "other.sememe")
    refused = connect(other).post("/api/review/decisions", params=own, json=decision(card(client), "pet"))
    assert (refused.status_code, "other.sememe" in refused.text, stored(other)) == (409, True, [])
    assert connect(path).post("/api/review/decisions", params=own, json=decision(card(client), "pet")).is_success


def test_the_server_listens_on_loopback_alone(cli, path, monkeypatch):
    bound = []
    monkeypatch.setattr(uvicorn.Server, "run", lambda _, sockets: bound.extend(s.getsockname() for s in sockets))
    printed = cli("serve", path, "--port", 0).out
    ((host, port),) = bound
    assert (host, printed) == ("127.0.0.1", f"http://127.0.0.1:{port}/\n")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Choose another with --port" in cli("serve", path, "--port", taken.getsockname()[1]).err


@pytest.mark.parametrize(
    "headers",
    [
        *({"Host": host} for host in ["other.invalid", "127.0.0.1.invalid", "localhost:8765.invalid", ""]),
        *({"Origin": origin} for origin in ["http://other.invalid", "null", "http://127.0.0.1:1", f"{ADDRESS}0"]),
        {"Host": "other.invalid:8765", "Origin": "http://other.invalid:8765"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_sites_can_neither_read_nor_write(client, path, headers):
    assert client.post("/api/review/decisions", json=decision(card(client), "pet"), headers=headers).status_code == 403
    assert client.get("/api/overview", headers=headers).status_code == 403
    assert not stored(path)


def test_the_page_is_welcome_under_either_name_and_loads_nothing_from_elsewhere(client):
    for host in ("127.0.0.1:8765", "localhost:9000"):
        response = client.get("/", headers={"Host": host, "Origin": f"http://{host}"})
        assert response.headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert response.status_code == 200
    for file in STATIC.iterdir():
        source = client.get(f"/static/{file.name}").text.replace("http://www.w3.org/2000/svg", "")
        assert not any(needle in source for needle in ("http://", "https://", "innerHTML"))


def test_requests_are_limited_in_size(connect):
    client, headers = connect(), {"Content-Type": "application/json"}
    assert client.post("/api/tag", content=b" " * (MAX_BODY + 1), headers=headers).status_code == 413
    assert client.post("/api/tag", content=iter([b"{}"]), headers=headers).status_code == 411
    assert client.post("/api/tag", json={"text": "a" * (LONGEST_TEXT + 1)}).status_code == 422
    assert client.post("/api/tag", content=b"[" * MAX_BODY, headers=headers).status_code in (400, 422)


def test_no_request_names_a_file(client, tmp_path):
    (notes := tmp_path / "notes.tsv").write_text("private")
    for name in (str(notes), "../" * 20 + str(notes), "../app.py"):
        assert client.get(f"/static/{quote(name, safe='')}").status_code == 404
        assert client.get("/api/review/export", params={"format": name, "accept_above": 0}).status_code == 422
        assert client.get("/api/feature", params={"id": name}).status_code == 404
        assert client.get("/api/word", params={"word": "puppy", "lang": name}).status_code in (400, 422)
    assert notes.read_text() == "private"


def test_a_faulty_request_gets_a_message(client, path):
    sound = decision(card(client), "pet")
    faults = [
        {"word": 99},
        {"word": 2**70},
        {"reviewer": "\ud800"},
        {"senses": [{"features": ["\ud800"]}]},
        {"senses": [{"features": ["pet"], "tag": "\ud800"}]},
        {"proposed": ["vehicle"]},
        {"action": "delete"},
        {"action": "import"},
        {"tab": "\ud800"},
    ]
    requests = [("review/decisions", sound | fault) for fault in faults]
    requests += [("tag", {"text": "\ud800"}), ("tag", {"text": "dog", "lang": "no such"}), ("review/undo", {})]
    for route, body in requests:
        response = client.post(f"/api/{route}", content=json.dumps(body), headers={"Content-Type": "application/json"})
        assert response.status_code in (400, 422)
        assert isinstance(response.json()["detail"], str)
    assert not stored(path)


def test_markup_and_formulas_stay_text_in_a_download(draft, connect, tmp_path):
    draft("<script>\n=1+1\n")
    client = connect((tmp_path / "toy.sememe").rename(tmp_path / 'a "ő"; b.sememe'))
    for _ in range(2):
        client.post("/api/review/decisions", json=decision(card(client), "pet", reviewer="=A1"))
    response = client.get("/api/review/export?format=xlsx")
    assert response.headers["Content-Disposition"] == "attachment; filename*=UTF-8''a%20%22%C5%91%22%3B%20b.xlsx"
    sheet = openpyxl.load_workbook(BytesIO(response.content)).active
    assert [cell.value for cell in sheet["A"]] == ["word", "<script>", "=1+1"]
    assert not any(cell.data_type == "f" for row in sheet for cell in row)
    assert client.get("/api/review/export?format=tsv").text.splitlines()[2].startswith("'=1+1\t")


def test_a_word_is_explored_among_both_languages_and_a_feature_among_its_words(client):
    client.post("/api/review/decisions", json=decision(card(client), "wild"))
    found = client.get("/api/word?word=pear").json()
    assert found["prediction"]["features"][0]["id"] in ("food", "fruit")
    assert [(near["word"], near["similarity"]) for near in found["lexicon_words"][:2]] == [
        ("apple", 0.96),
        ("bread", 0.768),
    ]
    assert found["lang"] == "en"
    assert ("puppy", ["wild"]) in [(near["word"], near["features"]) for near in found["own_words"]]
    assert len(found["points"]) == 1 + len(found["lexicon_words"]) + len(found["own_words"])
    members = client.get("/api/feature?id=wild").json()
    assert (members["listed"], members["reviewed"]) == (["wolf"], ["puppy"])
    assert client.get("/api/feature?id=tool").json()["suggested"] == ["axe"]
    assert client.get("/api/word?word=qqq").json()["prediction"]["reason"]


def test_a_word_that_the_space_lacks_is_explored_by_its_gloss(draft, connect, tmp_path):
    draft("word\tgloss\nkutya\tdog\n")
    found = connect(tmp_path / "toy.sememe").get("/api/word?word=kutya").json()
    assert (found["gloss"], found["lexicon_words"][0]["word"]) == ("dog", "dog")
    assert found["prediction"]["features"][0]["id"] in ("animal", "pet")


def test_a_decision_changes_how_text_is_tagged_until_it_is_undone(client):
    def tags():
        tokens = client.post("/api/tag", json={"text": "bread, puppy"}).json()["tokens"]
        return [(token["start"], token["source"], [feature["id"] for feature in token["features"]]) for token in tokens]

    before = tags()
    turn = client.post("/api/review/decisions", json=decision(card(client), "sharp")).json()
    assert tags() == [(0, "entry", ["food"]), (5, None, []), (7, "entry", ["sharp"])]
    client.post("/api/review/undo", json={"decision": turn["undoable"], "reviewer": "Anna"})
    assert tags() == before
    assert before[2][1] == "neighbours"
    client.post("/api/review/decisions", json=decision(card(client), "pet") | {"action": "reject"})
    assert (sorted(before[2][2]), tags()[2][2]) == (["animal", "pet"], ["animal"])
    client.post("/api/review/decisions", json=decision(card(client)) | {"senses": []})  # No feature fits.
    assert tags() == [*before[:2], (7, "entry", [])]


def test_reviewing_needs_no_model_and_exploring_no_project(connect, path):
    def missing():
        raise SememeError("The lexicon has moved.")

    client = connect(path, missing)
    assert client.post("/api/review/decisions", json=decision(card(client), "pet")).status_code == 200
    assert client.get("/api/word?word=pear").json() == {"detail": "The lexicon has moved."}
    assert connect().get("/api/overview").json()["features"]["pet"] == "pet"
    assert "No project is open" in connect().get("/api/review/next?reviewer=Anna").json()["detail"]


def test_openapi_describes_every_call(connect):
    paths = connect().get("/openapi.json").json()["paths"]
    assert {"/api/review/decisions", "/api/word", "/api/tag", "/api/search"} <= paths.keys()
    assert all(operation["description"] for methods in paths.values() for operation in methods.values())
