import gzip
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sememe.errors import SememeError
from sememe.knowledge.dsl import inverted, read_dsl
from sememe.knowledge.knowledge import Knowledge
from sememe.knowledge.stardict import read_stardict
from sememe.knowledge.word_lists import from_pairs
from sememe.term import Term

DSL = """#NAME "Mine"
#INDEX_LANGUAGE "Hungarian"

kutya
eb(ecske)
\t[p]n[/p] [t]ˈkucɒ[/t]
\t[m1]1) [trn]dog[/trn] {{check}}[/m]
\t[m2][*][ex]a kutya ugat — the dog barks[/ex][/*][/m]
\t[m1]2) \\[slang\\] hound[/m]
kalapács
  [m1]hammer[/m]
"""


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


def translations(paths, word, lang="hu"):
    return [sense.translations[0] for sense in Knowledge(paths, catalogue=False).senses(Term(word, lang))]


@pytest.mark.parametrize("pairs", ["kutya\tdog\nfog\ttooth\nköd\tfog\n", "dog\tkutya\ntooth\tfog\nfog\tköd\n"])
@pytest.mark.parametrize("lang", ["hu", None])
def test_pairs_are_read_in_either_order(write, pairs, lang):
    assert translations([write("d.tsv", pairs)], "fog", lang) == ["tooth"]


@pytest.mark.parametrize(("order", "is_ranked"), [("cat dog hound", False), ("dog hound cat", True)])
def test_the_first_translation_is_the_main_one_unless_all_are_sorted(order, is_ranked):
    articles = from_pairs((f"word {n}", translation) for n in range(20) for translation in order.split()).articles
    first, second, _ = articles[0].definitions
    assert (first.weight > second.weight) == is_ranked


def test_dictionaries_chain_to_english_and_beyond(write, wordnet):
    german, english = write("a.tsv", "kutya\tHund\nkalapács\tSchlägel\n"), write("b.tsv", "dog\tHund\nhouse\tHaus\n")
    chinese = write("c.tsv", "狗\tdog\n房子\thouse\n")
    knowledge = Knowledge([chinese, german, english])
    (dog,), (hammer,) = knowledge.senses(Term("kutya", "hu")), knowledge.senses(Term("kalapács", "hu"))
    assert (dog.translations, dog.synsets[0][0], [term.word for term in dog.equivalents]) == (
        ("dog",),
        1,
        ["Hund", "狗"],
    )
    assert (hammer.translations, hammer.synsets) == (("Schlägel",), ())
    (house,) = knowledge.senses(Term("house", "en"))
    assert (house.translations, [term.word for term in house.equivalents]) == (("house",), ["房子", "Haus"])


def test_the_users_dictionary_comes_before_the_catalogue(write, wordnet, wiktionary):
    wiktionary("quechua", "allqu | noun | dog")
    senses = Knowledge([write("mine.tsv", "allqu\thammer\n")]).senses(Term("allqu", "qu"))
    assert [(sense.gloss, sense.source) for sense in senses] == [
        ("hammer", "mine.tsv"),
        ("dog", "Wiktionary (Quechua)"),
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("d.dsl", DSL.encode()),
        ("d.dsl", DSL.replace("\n", "\r\n").encode("utf-16")),
        ("d.dsl.dz", gzip.compress(DSL.encode("utf-16"), mtime=0)),
    ],
    ids=["utf-8", "utf-16", "compressed"],
)
def test_dsl(write, name, content):
    path = write(name, content)
    assert (
        translations([path], "kutya")
        == translations([path], "eb")
        == translations([path], "ebecske")
        == ["dog", "hound"]
    )
    assert translations([path], "kalapács") == ["hammer"]


def test_a_dictionary_from_english_is_turned_round(write):
    card = (
        "bank\n\t[b]~[/b] [p]<n>[/p] [c gray]/bæŋk/[/c] (edge of a river)\n\t[m1]берег [p]<m>[/p] /béreg/, край[/m]\n"
    )
    saying = "dogs bark\n\t[p]<proverb>[/p]\n\t[m1]собака, которая лает[/m]\n"
    *articles, whole = inverted(read_dsl(write("d.dsl", card + saying))).articles
    assert whole.headword == "собака, которая лает"
    assert [(word, *senses[0][:2]) for word, senses in articles] == [
        (word, "bank (edge of a river)", "NOUN") for word in ("берег", "край")
    ]


@pytest.mark.parametrize(
    ("types", "article"),
    [
        ("h", "<i>n.</i> dog<br>hound"),
        ("m", "n. 1. dog 2. hound"),
        ("tm", "kucɒ\0dog\nhound"),
        ("", "tkucɒ\0mdog\nhound\0"),
        ("x", "<k>kutya</k>\n<tr>kucɒ</tr> <abr>n</abr> dog <ex>good dog</ex>\nhound"),
    ],
)
def test_stardict_as_files_a_folder_or_an_archive(write, stardicts, tmp_path, types, article):
    parts = stardicts.parts([("kutya", article)], [("kutyusok", 0)], types)
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for name, content in parts.items():
            archive.write(write(name, content), f"folder/{name}")
        archive.writestr("__MACOSX/folder/._d.ifo", "")
    for path in (
        tmp_path / "d.ifo",
        tmp_path / "d.dict.dz",
        tmp_path,
        tmp_path / "all.zip",
        write("all.tar.gz", stardicts.tar(parts)),
    ):
        assert translations([path], "kutyusok") == ["dog", "hound"]


def test_what_is_wrong_with_a_dictionary_is_named(write, stardicts, tmp_path):
    parts = stardicts.parts([("kutya", "dog")])
    cases = {
        "does not exist": tmp_path / "none.tsv",
        "lacks the .idx and .dict file": write("d.ifo", parts["d.ifo"]),
        "damaged or cut short": write("cut.tar.gz", stardicts.tar(parts)[:90]),
        "several dictionaries": write("two.tar.gz", stardicts.tar(parts | {"e.ifo": b""})),
        "no headword with a meaning": write("d.dsl", "#NAME 'Empty'\n"),
    }
    for message, path in cases.items():
        with pytest.raises(SememeError, match=message):
            translations([path], "kutya")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["d.ifo", "d.idx", "d.dict.dz", "d.syn"]),
    st.integers(0, 60),
    st.binary(max_size=4),
    st.sampled_from(["h", "tm", ""]),
)
def test_a_damaged_stardict_is_read_or_refused(write, stardicts, name, place, junk, types):
    parts = stardicts.parts([("kutya", "mdog\0"), ("ház", "Phouse")], [("kutyák", 0)], types)
    parts[name] = parts[name][:place] + junk + parts[name][place + 2 :]
    try:
        contents = read_stardict(write("d.tar.gz", stardicts.tar(parts)))
    except SememeError as error:
        assert "damaged" in str(error)
    else:
        assert all(number < len(contents.articles) for number in contents.form_articles)
