"""One pass through the page in Firefox."""

import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from sememe.review.decisions import history
from sememe.review.project import Project


@pytest.fixture
def firefox(require, tmp_path, monkeypatch):
    browser, driver = shutil.which("firefox"), shutil.which("geckodriver")
    require(browser and driver, "firefox and geckodriver on PATH")
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    packaged = Path(browser).with_name("FirefoxApp") / "firefox"  # conda-forge's `firefox` is a script that starts it.
    options.binary_location = str(packaged) if packaged.exists() else browser
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(tmp_path))
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as page:
        yield page


def test_every_view_works_in_firefox(firefox, start, path, tmp_path):
    waiting = WebDriverWait(firefox, 120, 0.05, [StaleElementReferenceException])

    def see(selector, text=""):
        def found(page):
            is_idle = not page.find_elements("css selector", "[aria-busy=true]")
            shown = (own for own in page.find_elements("css selector", selector) if own.is_displayed())
            return is_idle and next((own for own in shown if text in own.text), None)

        return waiting.until(found, f"{selector} with {text!r}")

    def press(*keys):
        ActionChains(firefox).send_keys(*keys).perform()

    firefox.get(start(path)[1])
    see("#name").send_keys("Anna", Keys.ENTER)
    see("#headword h1", "puppy")
    press("0", "/", "wil", Keys.ENTER)  # Firefox has a use of its own for the slash.
    see("#senses", "wild")
    ActionChains(firefox).click(see("#save")).pause(0.2).click().perform()
    see("#headword h1", "axe")

    see("nav a", "By feature").click()
    see("#tree a", "tool").click()
    see(".suggested", "axe")
    see("#accept-list", "Accept 1").click()
    see("#members", "axe")
    see("nav a", "Words").click()
    see("#word-text").send_keys("PEA")
    see("#word-pages", "1 word")
    see("#word-table button", "Remove").click()
    see("#word-table", "No word matches")
    with Project.open(path) as project:
        assert [(d.action, d.features) for d in history(project)] == [
            ("accept", ("wild",)),
            ("add", ("tool",)),
            ("remove", ()),
        ]

    see("nav a", "Explore").click()
    see("#view-explore [name=word]").send_keys("pear", Keys.ENTER)
    see(".neighbours", "apple")
    see("nav a", "Text").click()
    see("#view-text textarea").send_keys("the dog ate bread", Keys.CONTROL, Keys.ENTER)
    see(".token", "dog")
    see("nav a", "Results").click()
    see("#figures", "Anna")
    see("#export button", "Download").click()
    waiting.until(lambda _: (tmp_path / "toy.xlsx").exists())
