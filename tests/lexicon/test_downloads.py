import csv
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from sememe.errors import SememeError
from sememe.files.downloads import Download, local_copy
from sememe.files.storage import cache_folder
from sememe.lexicon.catalogue import FILES, fetch
from sememe.lexicon.load import load_lexicon

CONTENT = b"dog\tkutya\tcanis\tpies\t1\tu\tN\tanimal, bark\t%\n"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    """Stands in for the host of 4lang."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.status, server.body = 0, 200, CONTENT
        url = f"http://127.0.0.1:{server.server_port}/4lang"
        monkeypatch.setitem(FILES, "4lang.tsv", Download(url, hashlib.sha256(CONTENT).hexdigest()))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("SEMEME_OFFLINE")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_a_lexicon_is_downloaded_once(server):
    assert load_lexicon("4lang").senses[0].features == load_lexicon("4lang2").senses[0].features == ("animal", "bark")
    assert server.requests == 1


def test_the_data_folder_comes_first(server, write, monkeypatch):
    path = write("anything", "4lang.tsv")
    monkeypatch.setenv("SEMEME_DATA", str(path.parent))
    assert (fetch("4lang.tsv"), server.requests) == (path, 0)


@pytest.mark.parametrize(("status", "body"), [(200, CONTENT[:10]), (200, CONTENT.upper()), (404, CONTENT)])
def test_a_failed_download_leaves_nothing_and_can_be_repeated(server, status, body):
    server.status, server.body = status, body
    with pytest.raises(SememeError, match=r"Could not download 4lang\.tsv"):
        fetch("4lang.tsv")
    assert local_copy("4lang.tsv") is None and not any((cache_folder() / "downloads").iterdir())
    server.status, server.body = 200, CONTENT
    assert fetch("4lang.tsv").read_bytes() == CONTENT


def test_offline_the_error_says_which_file_to_put_where(server, cli):
    server.shutdown()
    server.server_close()
    result = cli("lexicons", "4lang")
    assert result.code == 1
    place = str(cache_folder() / "downloads" / "4lang.tsv")
    assert all(text in result.err for text in [FILES["4lang.tsv"].url, place, "SEMEME_DATA"])


def test_the_pins_are_those_of_the_real_data(data):
    rows = csv.DictReader((data / "sources.tsv").read_text("utf-8").splitlines(), delimiter="\t")
    pins = {row["file"].removeprefix("lexicons/"): (row["url"], row["sha256"]) for row in rows}
    assert {name: (*pins[name], 0) for name in FILES} == FILES
