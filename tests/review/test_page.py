"""Drives the page in the Chromium that is on PATH."""

import pytest
from playwright.sync_api import expect

from sememe.lexicon.lexicon import Meaning
from sememe.review.decisions import history
from sememe.review.project import Project

ARABIC, HEBREW, CHINESE, SCRIPT = "كلب", "תפוח", "斧头", "<script>alert(1)</script>"
# The next decision reaches the server, and its answer is lost.
LOSE_AN_ANSWER = """() => {
  const real = window.fetch;
  window.fetch = async (path, options) => {
    const answer = await real(path, options);
    if (!path.includes("/decisions")) return answer;
    window.fetch = real;
    throw new TypeError("lost");
  };
}"""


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


def test_a_double_click_a_new_queue_a_lost_answer_and_a_new_draft_lose_nothing(draft, visit, start, path):
    page = visit(start(path)[1], "Anna")
    page.locator("#save").dblclick(delay=250)
    shows(page, "axe")
    press(page, "0")
    add(page, "wild")
    page.locator("#queue").select_option("disputed")
    page.locator("#queue").select_option("frequency")
    expect(page.locator("#senses")).to_have_text("1wild")

    page.evaluate(LOSE_AN_ANSWER)
    press(page, "Enter")
    expect(page.locator("#notice")).to_be_in_viewport()
    add(page, "tool")
    press(page, "Enter")
    shows(page, "pear")
    assert [senses for _, _, senses in entries(path)][1:] == [["wild"], ["wild tool"]]

    press(page, "Enter")
    expect(page.locator("#finished")).to_be_visible()
    draft(f"word,gloss\nwolf,http://{'long' * 100}\n", name="more.csv")
    shows(page, "wolf")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_senses_and_polarity_are_set_by_mouse_and_digits_tick_on_any_keyboard(draft, toy, visit, start, tmp_path):
    toy[0].write_text("lemma\tsemantic_tags\ndog\tL2 A5.1-\nhammer\tO2\nsaw\tA5\n")
    draft()
    page = visit(start(tmp_path / "toy.sememe")[1], "Anna")
    page.get_by_role("button", name="Untick all").click()
    page.dispatch_event("body", "keydown", {"key": "+", "code": "Digit1"})  # Czech.
    expect(page.locator(".choice").first).to_be_checked()
    expect(page.locator("#senses")).not_to_contain_text("+")
    page.get_by_role("button", name="Untick", exact=True).click()
    for id_ in ("L2", "O2"):
        page.locator(f".choice[data-id='{id_}']").click()
    page.get_by_role("button", name="Move to sense 1").click()
    page.locator("#add").click()
    page.get_by_role("option").filter(has_text="A5").get_by_role("button").click()
    expect(page.locator("#add-matches [role=option]")).to_contain_text(["no words yet"])
    page.get_by_role("option").filter(has_text="A5.1").click()
    for name in ("Positive", "Put first", "Save and next"):
        page.get_by_role("button", name=name).click()
    shows(page, "axe")
    with Project.open(tmp_path / "toy.sememe") as project:
        assert history(project)[0].senses == (Meaning(("A5.1",), "A5.1+"), Meaning(("L2", "O2")))


def test_a_features_list_is_accepted_and_undone_and_the_table_changes_words(draft, visit, start, tmp_path):
    draft("word,gloss\nkutya,dog\neb,dog\nfejsze,axe\n", name="words.csv")
    path = tmp_path / "toy.sememe"
    page = visit(start(path)[1], "Anna")
    page.get_by_role("link", name="By feature").click()
    page.locator("#tree").get_by_role("link", name="animal").click()
    page.locator(".suggested").filter(has_text="eb").get_by_role("checkbox").uncheck()
    press(page, "Enter")
    expect(page.locator("#members")).to_have_text("kutya")
    assert sorted(entries(path)) == [("Anna", "add", ["animal"]), ("Anna", "reject", ["animal"])]
    press(page, "u")
    expect(page.locator("#list-saved")).to_have_text("Undone 2 words")
    page.get_by_role("button", name="Accept 1, reject 1").click()
    expect(page.locator("#members")).to_have_text("kutya")

    page.get_by_role("link", name="Words", exact=True).click()
    page.get_by_label("Filter by spelling").fill("DOG")
    rows = page.locator("#word-table tbody tr")
    expect(rows).to_contain_text(["eb", "kutya"])
    expect(rows).to_have_count(2)
    rows.first.get_by_role("button", name="Remove").click()
    expect(rows).to_have_count(1)
    rows.get_by_role("button", name="Reopen").click()
    expect(rows).to_contain_text("to review")
    page.locator("#word-saved").get_by_role("button", name="Undo").click()
    rows.get_by_role("link", name="Correct").click()
    shows(page, "kutya")
    expect(page.locator("#senses")).to_have_text("1animal")


def test_a_chip_of_evidence_names_its_pole(draft, toy, visit, start, tmp_path):
    toy[0].write_text("lemma\tsemantic_tags\ndog\tL2 E4.1-\nhammer\tO2\napple\tF1/L3\n")
    draft()
    page = visit(start(tmp_path / "toy.sememe")[1], "Anna")
    script = """async () => {
      const main = document.querySelector("script[type=module]").src;
      const { labels, neighbours } = await import(main.replace("main.js", "features.js"));
      labels.set("E4.1", "Happy/sad: Happy");
      const words = ["E4.1-", "E4.1+"].map((pole) => ({ word: "w", features: ["E4.1"], poles: [pole], similarity: 1 }));
      return [...neighbours(words, [], 50).querySelectorAll(".chip")].map((chip) => chip.textContent);
    }"""
    assert page.evaluate(script) == ["Sad", "Happy"]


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
