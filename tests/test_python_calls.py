"""The calls of `sememe`, as a notebook's user makes them."""

import inspect
import json
import logging
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from itertools import product
from pathlib import Path

import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

import sememe
from sememe import SememeError
from sememe.progress import _PythonNotes
from sememe.results import distinct_headings

CATEGORIES = {"living things": ["dog", "wolf*"], "tool": ["hammer", "saw"], "food": ["apple", "bread"]}


@pytest.fixture
def model(toy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return sememe.load(*toy, lexicon_lang="en")


@pytest.mark.parametrize("name", [name for name in sememe.__all__ if name.islower()])
def test_each_call_says_what_it_takes_and_gives(name):
    call = getattr(sememe, name)
    assert "Args:" in call.__doc__ and "Returns:" in call.__doc__
    assert all(argument in call.__doc__ for argument in inspect.signature(call).parameters if argument != "options")


def test_the_version_is_that_of_the_command(cli):
    assert cli("--version").out.split()[-1] == sememe.__version__


@pytest.mark.parametrize(
    "lexicon",
    [
        CATEGORIES,
        pd.DataFrame([(w, name) for name, words in CATEGORIES.items() for w in words], columns=["Word", "Category"]),
        pl.DataFrame([(w, [n]) for n, ws in CATEGORIES.items() for w in ws], ["word", "features"], orient="row"),
    ],
    ids=["dict", "pandas", "polars"],
)
def test_a_lexicon_may_be_a_dict_or_a_frame(lexicon, toy):
    predictions = sememe.load(lexicon, toy[1]).predict(["wolfhound", "axe"], lang="en", top=1)
    assert [(p.features[0].id, p.listed) for p in predictions] == [("living things", True), ("tool", False)]


def test_find_gives_what_the_command_gives(model, cli, toy):
    Path("words.txt").write_text("puppy\naxe\npear\nwolf\n")
    command = "find", "--lexicon", toy[0], "--space", toy[1], "--input", "words.txt", "--lang", "en"
    assert cli(*command, "--output", "command.csv").code == 0
    model.find(words="words.txt", lang="en", output="call.csv")
    assert Path("call.csv").read_bytes() == Path("command.csv").read_bytes()
    found = sememe.find("animal", ["axe", "puppy", "wolf"], lexicon=toy[0], space=toy[1])
    assert [(match.word, match.listed) for match in found] == [("wolf", True), ("puppy", False)]
    with pytest.raises(SememeError, match="both an input and the output"):
        model.find(words=["puppy"], output=toy[0], force=True)


def test_words_may_come_as_a_frame(model):
    frame = pd.DataFrame({"word": ["puppy", "saw"], "lang": ["en", "de"]})
    assert [(p.word, p.lang) for p in model.predict(frame)] == [("puppy", "en"), ("saw", "de")]
    assert [match.word for match in model.find("animal", frame)] == ["puppy"]


def test_a_word_list_is_searched_and_shown_in_its_detected_language(model, cli, toy):
    toy[1].write_text(toy[1].read_text().replace("puppy", "Hündchen").replace("axe", "Werkzeug"), "utf-8")
    Path("words.txt").write_text("Hündchen\nWerkzeug\nSchmetterling\nKrankenhaus\nFreundschaft\n", "utf-8")
    options = "--lexicon", toy[0], "--space", toy[1], "--input", "words.txt"
    found = cli("find", *options, "--format", "jsonl")
    assert {json.loads(line)["lang"] for line in found.out.splitlines()} == {"de"} and "German" in found.err
    assert cli("predict", *options).out.splitlines()[2].split()[:2] == ["Hündchen", "de"]
    assert cli("predict", *options, "--format", "csv").out.splitlines()[1].endswith(",de")
    assert "lang" not in cli("predict", *options, "--lang", "de").out.splitlines()[0]


def test_tag_takes_the_options_of_the_command(model):
    def tags(tokens):
        return [[feature.id for feature in token.features][:1] for token in tokens]

    assert tags(model.tag("puppy saw", "en")) == [["animal"], ["tool"]]
    assert tags(model.tag("puppy saw", "en", exact=True)) == [[], ["tool"]]
    assert tags(model.tag("puppy saw", "en", own_lexicon={"toy": ["puppy"]})) == [["toy"], ["tool"]]
    tagged = model.tag(pl.DataFrame({"body": ["dog", "bread saw"]}), "en", text_column="body")
    assert list(map(tags, tagged)) == [[["animal"]], [["food"], ["tool"]]]
    assert tagged.to_pandas()[["passage", "text"]].values.tolist() == [[1, "dog"], [2, "bread"], [2, "saw"]]


def test_an_index_is_searched_scored_and_compared(model, toy):
    Path("a.csv").write_text("id,side,text\na,x,dog wolf puppy dog\nb,y,hammer saw bread hammer\n")
    index = model.index("a.csv", "a.index", lang="en")
    assert [line.match for line in sememe.search("a.index", "tool")] == ["hammer", "saw", "hammer"]
    assert sememe.score(index) == sememe.score("a.index") == model.score("a.csv", "en")
    keys = {key.id: (key.count, key.reference_count) for key in sememe.keyness(index, group={"side": ["x"]})}
    assert (keys["animal"], keys["tool"]) == ((4, 0), (0, 3))
    keys = sememe.keyness(["dog wolf dog"], ["hammer saw"], model=model, lang="en")
    assert {key.id: key.count for key in keys}["animal"] == 3


def test_a_draft_is_exported(model):
    assert model.draft(["puppy", sememe.Term("axe", pos="NOUN")], "a.sememe", lang="en") == 2
    assert sememe.draft(["pear"], "a.sememe") == 1  # With the model that the project remembers.
    sememe.export("a.sememe", "a.tsv", accept_above=0)
    pairs = {(sense.word, id_) for sense in sememe.load_lexicon("a.tsv").senses for id_ in sense.features}
    assert pairs >= {("puppy", "animal"), ("axe", "tool"), ("pear", "food")} and ("axe", "food") not in pairs


def test_an_aligned_space_is_loaded_and_evaluated(model, toy):
    words = [line.split()[0] for line in toy[1].read_text().splitlines()[1:]]
    Path("nl.vec").write_text("9 4\n" + "".join(f"nl{line}\n" for line in toy[1].read_text().splitlines()[1:]))
    Path("pairs.tsv").write_text("".join(f"{word}\tnl{word}\n" for word in words))
    space = sememe.align(toy[1], "nl.vec", "pairs.tsv", "en-nl", source_lang="en", target_lang="nl", map="orthogonal")
    (result,) = sememe.evaluate({"animal": ["nlpuppy"], "tool": ["nlpear"]}, "nl", lexicon=toy[0], space=space)
    assert (result["words"], result["p_at_1"]) == (2, 50)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda model: sememe.load(5), "a name, a path, a data frame or a dict"),
        (lambda model: sememe.load({"crime": "theft"}), "a list of words"),
        (lambda model: sememe.load({"crime": ["theft", None]}), "must be a string"),
        (lambda model: sememe.load(pd.DataFrame({"a": [1]})), "The data frame has no"),
        (lambda model: sememe.load(space=5), "name or a path, not int"),
        (lambda model: sememe.load({"a": ["b"]}, min_count="2"), "a whole number"),
        (lambda model: model.score("missing.csv"), "no file missing.csv"),
        (lambda model: model.score(5), "a list of strings, a data frame or a Path, not int"),
        (lambda model: model.score({"text": "dog"}), "not dict"),
        (lambda model: model.score(["dog", b"dog"]), "Text 2 must be a string, not bytes"),
        (lambda model: model.score(pd.DataFrame({"post": ["dog"]})), "no column 'text', only 'post'"),
        (lambda model: model.score("dog", exakt=True), "no option 'exakt'.*exact"),
        (lambda model: model.score("dog", lang=5), "`lang` must be a string or None, not int"),
        (lambda model: model.score("dog", exact="no"), "`exact` must be True or False"),
        (lambda model: model.draft(["dog"], "new", size=0), "`size` must be at least 1"),
        (lambda model: sememe.embed("a.txt", "a.vec", window=0), "`window` must be from 1 to 1000"),
        (lambda model: sememe.embed("a.txt", "a.vec", sample=float("nan")), "`sample` must be from"),
        (lambda model: model.score("dog", values="all"), "both, counts, shares"),
        (lambda model: model.find(5, ["dog"]), "features must be strings, not int"),
        (lambda model: model.index(["a dog"], 5), "`output` must be a string or a Path"),
        (lambda model: model.index("missing.txt", "out"), "missing.txt"),
        (lambda model: sememe.score("dog", model="usas"), "a Model from"),
        (lambda model: sememe.score("dog", model=model, lexicon="usas"), "has its lexicon already"),
        (lambda model: sememe.train("a", "b", "c", "d", source_lang="en", target_lang="de", dims=3), "no option"),
    ],
)
def test_a_wrong_argument_gets_a_message_that_names_the_right_kind(model, call, message):
    with pytest.raises(SememeError, match=message):
        call(model)


def test_results_show_text_as_text(model):
    results = model.predict(["puppy", "<script>\x1b[2J"] * 20, lang="en")
    tags, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.add(tag)
    parser.feed(html := results._repr_html_())
    assert tags == {"table", "thead", "tbody", "tr", "th", "td", "p"} and "&lt;script&gt;" in html
    assert "40 results" in html and "\x1b" not in repr(results)
    assert repr(results[:1]).splitlines()[1].split()[:2] == ["puppy", "animal"]
    assert results[:1].to_polars()["id"][0] == results[:1].to_pandas()["id"][0] == "animal"
    assert len(repr(model.lexicon)) < 80


def test_a_note_reaches_a_program_once_and_names_its_argument():
    script = (
        "import sememe\nmodel = sememe.load({'animal': ['Katze']})\n"
        "for _ in range(2): print(model.score('Die Katze schläft heute auf dem Sofa.', exact=True)[0]['animal'])"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("1\n1\n", "The text is read as German (de). If that is wrong, give `lang`.\n")


@pytest.mark.parametrize(
    ("note", "shown"),
    [
        ("Run `sememe languages it --fetch`, or give --lang.", "Run `sememe languages it --fetch`, or give `lang`."),
        ("--top N gives more, as does --all-words.", "`top` gives more, as does `content=False`."),
        ("a--b.csv needs --lexicon-lang.", "a--b.csv needs `lexicon_lang`."),
    ],
)
def test_a_note_names_arguments_but_leaves_commands_whole(note, shown, capsys, monkeypatch):
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    _PythonNotes().emit(logging.makeLogRecord({"msg": note}))
    assert capsys.readouterr().err == f"{shown}\n"


def test_a_dictionary_of_other_languages_is_mentioned_once(toy, tmp_path, caplog):
    (path := tmp_path / "en-de.tsv").write_text("dog\tHund\nwolf\tWolf\nbread\tBrot\napple\tApfel\n")
    model = sememe.load(*toy, lexicon_lang="en", dictionaries=path)
    model.predict(["Hund"], "de")
    model.predict(["собака", "волк"], "ru")
    assert [note for note in caplog.messages if "your dictionaries" in note] == [
        "None of your dictionaries leads from Russian (ru), so none is used for it."
    ]


def test_languages_are_listed(monkeypatch):
    monkeypatch.delattr("sememe.language.lemmas._Forms")  # Storing all their tables would take minutes.
    assert [support.code for support in sememe.languages("Finnish")] == ["fi"]
    assert "Quechua" in sememe.languages().to_polars()["language"]


def test_numeric_metadata_is_numeric_in_every_workbook(model, cli, toy):
    Path("a.csv").write_text("id,year,text\n7,2019,dog\n")
    options = "--lexicon", toy[0], "--exact", "--lang", "en"
    cli("index", "a.csv", *options, "--output", "index")
    cli("search", "index", "animal", "--output", "lines.xlsx")
    cli("tag", "a.csv", *options, "--output", "tags.xlsx")
    model.draft(pd.DataFrame({"word": ["puppy"], "page": [12]}), "a.sememe", "en")
    sememe.export("a.sememe", "words.xlsx", accept_above=0)
    rows = [dict(zip(*load_workbook(f"{name}.xlsx").active.values, strict=True)) for name in ("lines", "tags", "words")]
    assert (rows[0]["document"], rows[0]["year"], rows[1]["document"], rows[2]["page"]) == (7, 2019, 7, 12)


@given(*[st.lists(st.sampled_from(["a", "b", "a_x", "a_x_x", "b_x"]))] * 2)
def test_headings_are_distinct_and_change_only_if_they_must(names, taken):
    headings = distinct_headings(names, taken, "_x")
    assert len(set(headings) - set(taken)) == len(names)
    assert all(headings[names.index(name)] == name for name in names if name not in taken)


def test_a_search_for_neighbours_finds_every_predicted_word(toy, tmp_path):
    (path := tmp_path / "hu-en.tsv").write_text("kutya\tdog\nfarkas\twolf\nkenyér\tbread\nalma\tapple\n")
    index = sememe.load(*toy, lexicon_lang="en", dictionaries=path).index(["a kutya"], tmp_path / "index", "hu")
    for source in ("neighbours", "dictionary"):
        assert [line.match for line in sememe.search(index, f"animal AND source:{source}")] == ["kutya"]


TEXTS = {"texts": pd.DataFrame({"text": ["a dog", "an apple"] * 3, "coded": [1, 0] * 3}), "lang": "en"}
SPACES = {"dictionary": "pairs.tsv", "output": "new", "source_lang": "en", "target_lang": "nl"}
TINY = {"dim": 4, "epochs": 1, "min_count": 1, "threads": 1}
# For each call: arguments that work, and the names of any options that its signature does not show.
CALLS = {
    "predict": ({"words": "puppy", "lang": "en"}, ""),
    "find": ({"features": "animal", "words": ["puppy"], "lang": "en"}, ""),
    "similar": ({"word": "puppy", "other": "dog", "lang": "en"}, ""),
    "tag": ({"text": "a dog", "lang": "en"}, "exact own_lexicon templates text_column lines metadata pretokenized"),
    "score": (TEXTS, "exact id_column paragraphs fast"),
    "validate": (TEXTS | {"coded": "coded"}, ""),
    "index": (TEXTS | {"output": "new"}, "exact"),
    "keyness": ({"target": "index", "reference": "index"}, ""),
    "draft": ({"words": ["puppy"], "output": "new", "lang": "en"}, "corpus size domain gloss"),
    "evaluate": ({"held_out": 1}, ""),
    "search": ({"index": "index", "query": "animal", "near": "[]"}, ""),
    "frequencies": ({"index": "index"}, ""),
    "collocates": ({"index": "index", "query": "animal"}, ""),
    "export": ({"project": "project", "output": "new.csv", "accept_above": 0}, ""),
    "languages": ({"lang": "fi"}, ""),
    "load": ({"lexicon": CATEGORIES}, ""),
    "load_lexicon": ({"spec": CATEGORIES}, ""),
    "embed": ({"corpus": "text.txt", "output": "new.vec"} | TINY, "model window negative sample learning_rate seed"),
    "train": (SPACES | TINY | {"source": "text.txt", "target": "text.txt"}, "seed_weight epsilon subwords"),
    "align": (SPACES | {"source": "text.vec", "target": "text.vec"}, "map rounds pieces held_out seed compare"),
}


@pytest.mark.parametrize("name", CALLS)
def test_no_wrong_value_of_any_argument_ends_in_a_foreign_error(model, toy, name):
    call, (usual, options) = getattr(sememe, name), CALLS[name]
    names = [p.name for p in inspect.signature(call).parameters.values() if p.kind != p.VAR_KEYWORD]
    given = usual | ({"model": model} if "model" in names else {})
    model.index(output="index", **TEXTS)
    model.draft(["puppy"], "project", "en")
    shutil.copy(toy[1], "text.vec")
    Path("text.txt").write_text("a dog ate an apple\n" * 50)
    Path("pairs.tsv").write_text("dog\tdog\napple\tapple\nate\tate\nbread\tbread\n")
    faults = []
    for argument, value in [
        ("", None),
        *product(dict.fromkeys([*names, *usual, *options.split()]), (-1, 0.5, object())),
    ]:
        for made in Path().glob("new*"):
            shutil.rmtree(made) if made.is_dir() else made.unlink()
        try:
            call(**given | ({argument: value} if argument else {}))
            faults += [f"{argument} takes any object"] * (type(value) is object)
        except SememeError:
            assert argument
        except Exception as error:
            faults.append(f"{argument}={value}: {error!r}")
    assert not faults
