import logging
import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from sememe.cli.main import main
from sememe.files.storage import cache_folder

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"
USER_CACHE = cache_folder()
PATIENCE = 120_000  # Milliseconds, in a browser. On a cold cache, the first tagging compiles its kernels.
os.environ["SEMEME_OFFLINE"] = "1"  # No test may reach the catalogue's hosts. Those with a mock server unset it.


@pytest.fixture(autouse=True)
def isolated(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("SEMEME_CACHE", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.delenv("SEMEME_DATA", raising=False)
    yield
    logging.getLogger("sememe").handlers = []  # `main` binds one to this test's standard error.


@pytest.fixture(scope="session")
def require():
    """Skips a test for want of something optional. CI insists on everything."""

    def check(present, what):
        if not present:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")

    return check


@pytest.fixture(scope="session")
def data(require):
    """The folder of real data beside the checkout."""
    require((SHARED / "data").is_dir(), "the real data in ../shared")
    return SHARED / "data"


@pytest.fixture
def catalogue(data, monkeypatch):
    """Makes the catalogue's lexicons loadable by name, with no download."""
    monkeypatch.setenv("SEMEME_DATA", str(data / "lexicons"))


@pytest.fixture
def labse(catalogue, monkeypatch):
    """The catalogue in the default encoder. It uses the user's own cache, since filling one takes minutes."""
    monkeypatch.setenv("SEMEME_CACHE", str(USER_CACHE))


@pytest.fixture
def toy(tmp_path):
    """A lexicon and vectors, as paths, whose cosines can be checked on paper. The last three words are unlisted."""
    lexicon, vectors = tmp_path / "toy.tsv", tmp_path / "toy.vec"
    lexicon.write_text(
        "word\tfeatures\ndog\tanimal pet\nwolf\tanimal wild\nhammer\ttool\nsaw\ttool sharp\n"
        "apple\tfood fruit\nbread\tfood\n"
    )
    vectors.write_text(
        "9 4\ndog 1 0 0 0\nwolf 0.8 0 0 0.6\nhammer 0 1 0 0\nsaw 0 0.8 0 0.6\napple 0 0 1 0\nbread 0 0 0.8 0.6\n"
        "puppy 0.96 0 0.28 0\naxe 0 0.6 0 0.8\npear 0 0.28 0.96 0\n"
    )
    return lexicon, vectors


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


@pytest.fixture
def start():
    """Starts `sememe serve` in a process of its own, and gives the process and its address."""
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "sememe", "serve", *map(str, arguments), "--port", "0", "--no-browser"]
            process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
            stack.callback(process.kill)
            return process, process.stdout.readline().strip()

        yield start


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Opens a tab. A script's error, a dialog, or a request to anywhere else fails the test."""
    from playwright.sync_api import expect

    faults = []

    def visit(address, reviewer=None):
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(address.split("#")[0]) or faults.append(request.url))
        page.goto(address)
        if reviewer:
            expect(page.locator("#name")).to_be_focused()
            page.keyboard.type(f"{reviewer}\n")
            expect(page.locator("#desk")).to_have_attribute("aria-busy", "false")
        return page

    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE)
        yield visit
    assert not faults


class Faults:
    """Runs a command in a process of its own, and checks that it stops as it should."""

    def kill(self, script, *arguments):
        """`script` runs first, and arranges for `die()` to be called."""
        assert self._run(script, arguments).returncode == -signal.SIGKILL

    def kill_before_renaming(self, path, *arguments):
        renaming = f"event == 'os.rename' and str(paths[1]) == {str(path.resolve())!r}"
        self.kill(f"sys.addaudithook(lambda event, paths: {renaming} and die())", *arguments)

    def fill_disk(self, room, *arguments):
        result = self._run(f"resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))", arguments)
        assert (result.returncode, result.stderr.count("Error: "), "Traceback" in result.stderr) == (1, 1, False)

    def _run(self, fault, arguments):
        start = "import os, resource, sys\nfrom sememe.cli.main import main\ndie = lambda: os.kill(os.getpid(), 9)"
        command = [sys.executable, "-c", f"{start}\n{fault}\nmain()", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture
def faults():
    if sys.platform == "win32":
        pytest.skip("needs SIGKILL and a limit on the size of files")
    return Faults()
