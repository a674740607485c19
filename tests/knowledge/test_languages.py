import csv
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from sememe.files import downloads
from sememe.knowledge.catalogue import catalogue, dictionaries_of
from sememe.knowledge.knowledge import Knowledge
from sememe.knowledge.languages import languages
from sememe.language.language import Language
from sememe.lexicon.wordnet_files import wordnet_files
from sememe.term import Term

CONTENT = b"yaka\thouse\n"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(self.server.status)
        self.end_headers()
        self.wfile.write(CONTENT)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch, wordnet):
    """Stands in for the host of the only dictionaries of Acholi and Alur."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.status = 0, 200
        pin = downloads.Download(f"http://127.0.0.1:{server.server_port}/", hashlib.sha256(CONTENT).hexdigest(), 11)
        for lang in ("ach", "alz"):
            (dictionary,) = dictionaries_of(lang)
            monkeypatch.setitem(dictionary.files, f"knowledge/gatitos/{lang}_en.tsv", pin)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("SEMEME_OFFLINE")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_a_dictionary_is_downloaded_once(server):
    assert [Knowledge().senses(Term("yaka", "ach"))[0].gloss for _ in range(2)] == ["house", "house"]
    assert server.requests == 1


def test_after_a_failure_there_is_one_note_and_no_more_waiting(server, caplog, monkeypatch):
    server.status = 503
    knowledge = Knowledge()
    assert knowledge.senses(Term("yaka", "ach")) == knowledge.senses(Term("yaka", "alz")) == []
    assert caplog.text.count("Could not download") == caplog.text.count("sememe languages ach --fetch") == 1
    assert (Knowledge().has("alz"), server.requests) == (False, 1)
    server.status = 200
    monkeypatch.setattr(downloads, "PAUSE", 0)
    assert Knowledge().has("alz")


def test_fetch_fails_aloud_and_then_prepares_for_work_offline(server, cli, monkeypatch):
    server.status = 404
    assert not Knowledge().has("ach")
    failed = cli("languages", "ach", "--fetch")
    assert failed.code == 1 and "ach_en.tsv" in failed.err
    server.status = 200
    assert cli("languages", "Acoli", "--fetch").code == 0
    monkeypatch.setenv("SEMEME_OFFLINE", "1")
    assert all(each.at_hand for each in languages("ach")[0].dictionaries) and Knowledge().has("ach")


def test_a_language_is_described_with_licence_and_credit(cli, folder):
    folder("gatitos/qu_en.tsv", CONTENT)
    lines = [" ".join(line.split()) for line in cli("languages", "Quechua").out.splitlines()]
    assert "GATITOS qu 0.06 yes CC BY 4.0 Google Research and its translators" in lines
    assert any(line.startswith("Wiktionary (Quechua) qu 0.73 no CC BY-SA") for line in lines)
    assert "No open dictionary" in cli("languages", "mzh").out
    assert (cli("languages", "mzh", "--fetch").code, cli("languages", "--fetch").code) == (1, 1)


def test_every_dictionary_can_be_reached_by_a_code():
    reached = {each.name for language in languages() for each in language.dictionaries}
    assert reached >= {each.name for dictionaries in catalogue().values() for each in dictionaries}


@pytest.mark.parametrize(
    ("lang", "name"),
    [
        ("bs", "Serbo-Croatian"),
        ("no", "Norwegian Bokmål"),
        ("tl", "Tagalog"),
        ("zsm", "Malay"),
        ("cmn", "Chinese"),
        ("mn", "Mongolian"),
        ("mnw", "Mon"),
        ("lld", "Ladin"),
        ("lad", "Ladino"),
        ("sq", "Albanian"),
    ],
)
def test_a_code_leads_to_its_own_dictionary(lang, name):
    found = [each.name for each in dictionaries_of(Language.of(lang).code) if each.collection == "wiktionary"]
    assert set(found) - {"Wiktionary (Norwegian)"} == {f"Wiktionary ({name})"}


def test_the_pins_are_those_of_the_real_data(data):
    rows = csv.DictReader((data / "knowledge.tsv").read_text("utf-8").splitlines(), delimiter="\t")
    files = {name: file for found in catalogue().values() for each in found for name, file in each.files.items()}
    assert files | wordnet_files() == {f"knowledge/{r['file']}": (r["url"], r["sha256"], int(r["bytes"])) for r in rows}
