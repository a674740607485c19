"""Drives the page in the Chromium that is on PATH."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from sememe.lexicon.lexicon import Meaning
from sememe.review.decisions import history
from sememe.review.project import Project

ARABIC, HEBREW, CHINESE, SCRIPT = "كلب", "תפוח", "斧头", "<script>alert(1)</script>"
PATIENCE = 120_000  # Milliseconds. On a cold cache, the first tagging compiles its kernels.
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Opens a tab. A script's error, a dialog, or a request to anywhere else fails the test."""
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


@pytest.fixture
def scripts(toy):
    """Gives the Arabic word the place of `puppy`, the Chinese one that of `axe` and the Hebrew one that of `pear`."""
    rows = f"{ARABIC} 0.96 0 0.28 0\n{CHINESE} 0 0.6 0 0.8\n{HEBREW} 0 0.28 0.96 0\n"
    toy[1].write_text(toy[1].read_text().replace("9 4", "12 4") + rows, "utf-8")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def add(page, typed):
    press(page, "/")
    page.keyboard.type(f"{typed}\n")
    expect(page.locator("#add")).not_to_be_focused()


def shows(page, word):
    expect(page.locator("#headword h1")).to_have_text(word)
    expect(page.locator("#desk")).to_have_attribute("aria-busy", "false")


def entries(path):
    with Project.open(path) as project:
        return [(d.reviewer, d.action, [" ".join(sense.features) for sense in d.senses]) for d in history(project)]


def direction(locator):
    return locator.evaluate("element => getComputedStyle(element).direction")


def test_a_review_by_keyboard_alone_and_its_figures(visit, start, path):
    address = start(path)[1]
    page = visit(address, "Anna")
    shows(page, "puppy")
    expect(page.locator("#context")).to_contain_text("dog")
    press(page, "0")
    for feature in ("ANI", "pet", "wil"):
        add(page, feature)
    press(page, "s", "Enter")  # Splits off the last one.
    shows(page, "axe")
    press(page, "k")
    shows(page, "pear")
    expect(page.locator("#counts")).to_have_text("1 of 3 reviewed · 1 skipped")
    press(page, "0", "Enter")
    shows(page, "axe")
    press(page, "u")
    shows(page, "pear")
    press(page, "2", "ArrowUp", " ", "2")
    first = page.locator(".choice").first.get_attribute("data-id")
    press(page, "Enter")
    shows(page, "axe")
    assert entries(path) == [
        ("Anna", "accept", ["animal pet", "wild"]),
        ("Anna", "skip", []),
        ("Anna", "accept", [first]),
    ]

    page.locator("#reviewer").click()
    page.keyboard.type("Bela\n")
    shows(page, "axe")
    press(page, "q")
    shows(page, "axe")
    press(page, "q")
    shows(page, "puppy")
    expect(page.locator("#context")).not_to_contain_text("Anna")
    press(page, "0", "Enter")
    expect(page.locator("#counts")).to_contain_text("1 disputed")
    page.get_by_role("link", name="Results").click()
    expect(page.locator("#figures")).to_contain_text("Anna and Bela")
    page.locator("[name=format]").select_option("tsv")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.suggested_filename == "toy.tsv"
    assert download.value.path().read_text().splitlines()[1].startswith(f"pear\t\t\t{first}\t")


def test_words_of_any_script_and_markup_are_shown_as_written(scripts, draft, visit, start, tmp_path):
    draft(f"رأيت هناك {ARABIC} في الحديقة الكبيرة\n", "--corpus")
    draft(f"word\tgloss\n{CHINESE}\t\n{SCRIPT}\t<img src=x onerror=alert(2)>\n=1+1\t\n")
    path = tmp_path / "toy.sememe"
    page = visit(start(path)[1], "<i>علي")

    def go_to(word):
        press(page, "g")
        page.keyboard.insert_text(word)
        press(page, "Enter")
        shows(page, word)

    go_to(ARABIC)
    assert direction(page.locator("#headword bdi")) == direction(page.locator(".example")) == "rtl"
    expect(page.locator(".example mark")).to_have_text(ARABIC)
    for word in (CHINESE, "=1+1", SCRIPT):
        press(page, "0", "1", "Enter")
        expect(page.locator("#saved")).to_contain_text("Saved")
        go_to(word)
        assert direction(page.locator("#headword h1 bdi")) == "ltr"
    expect(page.locator("#headword")).to_contain_text("<img src=x")
    assert page.locator("main :is(script, img, i)").count() == 0
    (reviewer, _, arabic), (_, _, chinese), _ = entries(path)
    assert (reviewer, arabic[0] in ("animal", "pet"), chinese[0] in ("tool", "sharp")) == ("<i>علي", True, True)


def test_neither_a_second_tab_nor_a_dead_server_loses_work_silently(visit, start, path):
    server, address = start(path)
    first, second = visit(address, "Anna"), visit(address)
    shows(second, "puppy")
    for page, feature in ((first, "wild"), (second, "sharp")):
        press(page, "0")
        add(page, feature)
        press(page, "Enter")
        expect(page.locator("#saved" if page is first else "#notice")).to_contain_text("aved")
    expect(second.locator("#notice")).to_contain_text("yours is not saved")
    expect(second.locator(".decided")).to_contain_text("wild")
    expect(second.locator("#senses")).to_contain_text("sharp")

    server.kill()
    server.wait()
    press(first, "Enter")
    expect(first.locator("#notice")).to_contain_text("The server does not answer")
    shows(first, "axe")
    assert entries(path) == [("Anna", "accept", ["wild"])]


def test_usas_polarity_is_set_by_key(draft, toy, visit, start, tmp_path):
    toy[0].write_text("lemma\tsemantic_tags\ndog\tL2 A5.1-\nhammer\tO2\napple\tF1/L3\n")
    draft()
    page = visit(start(tmp_path / "toy.sememe")[1], "Anna")
    press(page, "0")
    add(page, "l2")
    add(page, "a5")
    press(page, "+", "+", "f", "Enter")
    shows(page, "axe")
    with Project.open(tmp_path / "toy.sememe") as project:
        assert history(project)[0].senses == (Meaning(("A5.1",), "A5.1++"), Meaning(("L2",)))


def test_words_and_texts_are_explored_without_a_project(scripts, toy, index, visit, start):
    page = visit(start("--lexicon", toy[0], "--space", toy[1], "--corpus", index)[1])
    expect(page.get_by_label("Word", exact=True)).to_be_focused()
    page.keyboard.insert_text(CHINESE)
    press(page, "Enter")
    expect(page.locator(".neighbours a").first).to_have_text("saw")
    expect(page.locator(".map .asked")).to_have_text(CHINESE)
    page.locator(".features").get_by_role("link", name="tool").click()
    expect(page.locator(".cloud a")).to_have_text(["hammer", "saw"])
    page.get_by_role("link", name="Find it in the corpus").click()
    expect(page.locator("#concordance")).to_contain_text("Nothing matches")

    page.get_by_label("Query").fill("animal")
    press(page, "Enter")
    expect(page.locator(".concordance .line").first).to_have_text("<b>the dog ate bread")
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#concordance [role=status]")).to_have_text("26–31 of 31")

    text = f"{ARABIC} 😀 {HEBREW} {SCRIPT}\nbread, dog."
    page.get_by_label("Text", exact=True).fill(text)
    press(page, "Control+Enter")
    expect(page.locator(".token")).to_have_text([ARABIC, HEBREW, "bread", "dog"])
    assert (page.locator(".passage").text_content(), direction(page.locator(".passage"))) == (text, "rtl")
    arabic, _, bread, dog = (token.get_attribute("class") for token in page.locator(".token").all())
    assert arabic == dog != bread
    page.locator(".key").get_by_label("food").uncheck()
    expect(page.locator(".token").nth(2)).to_have_class("token ")
    page.locator(".key").get_by_label("pet").check()  # The latest choice wins over `animal`.
    assert page.locator(".token").last.get_attribute("class") not in (dog, "token ")
    page.locator(".token").first.focus()
    expect(page.locator("#token")).to_contain_text("Predicted from dog")

    page.get_by_role("link", name="API").click()
    expect(page.locator("#view-api")).to_contain_text("/api/search")
