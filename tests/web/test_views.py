"""Drives the views other than the review, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

ARABIC, SCRIPT = "كلب", "<script>alert(1)</script>"


@pytest.fixture
def serve(toy, start, tmp_path):
    toy[1].write_text(toy[1].read_text().replace("9 4", "10 4") + f"{ARABIC} 0.96 0 0.28 0\n", "utf-8")
    return lambda *more: start("--lexicon", toy[0], "--space", toy[1], "--corpora", tmp_path / "corpora", *more)[1]


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def test_words_and_texts_keep_their_place_through_tabs_reload_and_back(serve, visit):
    page = visit(serve())
    held = []
    page.route(re.compile(r"/api/word\?word=axe$"), lambda route: held.append(route))
    expect(page.get_by_label("Word", exact=True)).to_be_focused()
    page.keyboard.type("axe\n")
    expect(page.locator(".neighbours a").first).to_have_text("saw")  # The map is still to come.
    expect(page.locator("#activity")).to_contain_text("Working")
    held[0].continue_()
    expect(page.locator(".map .asked")).to_have_text("axe")
    expect(page.locator("#exploration")).to_contain_text("Read as English (en). If that is wrong")
    page.unroute_all()
    page.locator(".features").get_by_role("link", name="tool").click()
    expect(page.locator(".cloud a")).to_have_text(["hammer", "saw"])

    follow(page, "Text")
    text = f"{ARABIC} 😀 {SCRIPT}\nbread, dog." + "\n" * 300
    page.get_by_label("Text", exact=True).fill(text)
    page.keyboard.press("Control+Enter")
    tokens = page.locator(".token")
    expect(tokens).to_have_text([ARABIC, "bread", "dog"])
    assert (page.locator(".passage").text_content(), "bread" in page.url) == (text, False)
    arabic, bread, dog = (token.get_attribute("class") for token in tokens.all())
    assert arabic == dog != bread
    page.locator(".key").get_by_label("food").uncheck()
    expect(tokens.nth(1)).to_have_class("token ")
    tokens.first.click()
    tokens.last.hover()
    expect(page.locator("#token")).to_contain_text("Predicted from dog")
    page.get_by_label("Text", exact=True).fill("half typed")

    follow(page, "Explore")
    expect(page.locator(".cloud a")).to_have_text(["hammer", "saw"])
    page.go_back()
    page.set_viewport_size({"width": 768, "height": 1024})
    page.reload()
    expect(page.locator("#token")).to_contain_text("Predicted from dog")
    expect(page.locator("#token")).to_be_in_viewport()
    expect(page.get_by_label("Text", exact=True)).to_have_value("half typed")

    follow(page, "API")
    word = page.locator(".operation", has_text="/api/word")
    expect(word).to_contain_text("at most 500 characters")
    expect(word).to_contain_text("default false")
    word.get_by_role("button", name="Try it").click()
    expect(word).to_contain_text('"word": "kutya"')


def test_a_corpus_is_uploaded_and_its_tools_lead_to_each_other(serve, visit, reindex, tmp_path):
    page = visit(serve("--corpus", reindex()) + "#corpus?tool=files")
    expect(page.locator("#limits")).to_contain_text("200 MB")
    (file := tmp_path / "tools.txt").write_text("the hammer and the saw\n" * 5)
    page.get_by_label("Choose files").set_input_files(file)
    page.get_by_role("button", name="Index").click()
    page.get_by_text("It is ready").click()
    expect(page.locator(".keys .key-name").first).to_have_text("tool")

    follow(page, "Keyness")
    expect(page.locator(".legend")).to_contain_text("more in story.index")
    page.locator(".bars").get_by_role("link", name="animal").click()  # The lines are those of the other corpus.
    expect(page.locator(".concordance .line").first).to_have_text("<b>the dog ate bread")
    page.set_viewport_size({"width": 768, "height": 500})
    assert page.locator(".place").first.evaluate("cell => cell.scrollWidth <= cell.clientWidth")
    turn, status = page.get_by_role("button", name="Next"), page.locator(".pager [role=status]")
    turn.click()
    expect(status).to_have_text("26–50 of 61")
    expect(turn).to_be_in_viewport()
    page.reload()
    expect(status).to_have_text("26–50 of 61")

    follow(page, "Collocates")
    expect(page.locator(".heading").first).to_contain_text("Collocates")
    page.locator("[name=by]").select_option("word")
    with page.expect_download() as download:
        expect(page.locator(".keys th").first).to_have_text("word")
        page.get_by_role("button", name="CSV").click()
    assert download.value.path().read_text("utf-8-sig").startswith("key,label,count,")
    follow(page, "ate")
    expect(status).to_have_text("1–1 of 1")
    page.get_by_label("Query").fill("(animal")
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text("In the query")
    expect(page.locator("#notice")).to_be_in_viewport()
    page.go_back()
    expect(page.get_by_label("Query")).to_have_value("feature:animal AND pos:CONTENT")
