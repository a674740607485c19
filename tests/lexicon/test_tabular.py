import gzip

import openpyxl
import pytest

from sememe.errors import SememeError
from sememe.lexicon.lexicon import Feature, Sense
from sememe.lexicon.load import load_lexicon

CLEAN = "word\tfeatures\nkéz\tbody part\nnan\tperson\nice cream\tfood cold\nempath*\tfeeling\n"
ENTRIES = [("kéz", ("body", "part")), ("nan", ("person",)), ("ice cream", ("food", "cold")), ("empath*", ("feeling",))]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.partition("\n")[2],
        CLEAN.replace("é", "e\u0301").replace("\n", " \r\r"),
        CLEAN + "nan\tperson\n",
        "My categories\n\n" + CLEAN.replace("\t", ";").replace("word;features", "Term;Tags"),
        'word,features\nkéz,"body, part"\nnan,person\nice  cream,"food,cold"\nempath*,feeling\n',
        "kéz,body;part\nnan,person\nice cream,food;cold\nempath*,feeling\n",
        "kéz,body,part\nnan,person\nice cream,food,cold\nempath*,feeling\n",
        "id,features,note,lemma\n1,body|part,,kéz\n2,person,a b,nan\n3,food|cold,,ice cream\n4,feeling,,empath*\n",
    ],
)
def test_forms_of_one_table(entries, caplog, text):
    assert entries(text) == ENTRIES
    assert not caplog.text


def test_compressed_and_excel_files(load, tmp_path):
    (tmp_path / "table.gz").write_bytes(gzip.compress(CLEAN.encode("utf-16")))
    book = openpyxl.Workbook()
    for line in CLEAN.splitlines():
        book.active.append(line.split("\t"))
    book.save(tmp_path / "table.xlsx")
    assert {load_lexicon(tmp_path / name).fingerprint for name in ("table.gz", "table.xlsx")} == {
        load(CLEAN).fingerprint
    }


def test_each_row_is_a_sense(load):
    assert load("word,pos,lang,features\nfog,n,en,weather\nfog,verb,hun,hold\n").senses == [
        Sense("fog", ("weather",), "en", "NOUN"),
        Sense("fog", ("hold",), "hu", "VERB"),
    ]


@pytest.mark.parametrize("text", ["word,category\ndog,Farm animal\n", "dog\tFarm animal\ncat\tPet; Small, furry\n"])
def test_a_feature_may_hold_spaces(entries, text):
    assert entries(text)[0] == ("dog", ("Farm animal",))


@pytest.mark.parametrize(
    "text",
    [
        "Care,Harm\nhelp,hurt\nkind,kill\n",
        "Exported,May\n\nCare,Harm\nhelp,hurt\nkind,kill\n",
        "value,category,word\n1,care,help\n0,harm,help\n1,care,kind\n1,harm,hurt\n1,harm,kill\n",
        "Care,Harm\nhelp,hurt\n\nkind,kill\n",
        "Care,Harm,Remarks\nhelp,hurt,\nkind,kill,from the 2019 list\n",
        "care,harm,notes\nhelp,hurt,see source\nkind,kill,ok\n",
        "Notes,Care,Harm\nchecked,help,hurt\nchecked,kind,kill\n",
        "care: help, kind\n\nharm: hurt; kill\n",
        "Care\tHarm\nhelp\thurt\nkind\tkill\n",
        ",care,harm\n0,help,hurt\n1,kind,kill\n",
        'category,words\ncare,"help, kind"\nharm,hurt; kill\n',
        "category,words\ncare,help,kind\nharm,hurt,kill\n",
        "Category\tKeywords\ncare\thelp kind\nharm\thurt kill\n",
        'words,category\n"help, kind",care\n"hurt, kill",harm\n',
        "word,category,value\nhelp,care,1\nhelp,harm,0\nkind,care,1\nhurt,harm,1\nkill,harm,2\n",
        "word,emotion,flag\nhelp,care,1\nhelp,harm,0\nkind,care,1\nhurt,harm,1\nkill,harm,1\n",
        ",word,category\n0,help,care\n1,kind,care\n2,hurt,harm\n3,kill,harm\n",
        "1,help,care\n2,kind,care\n3,hurt,harm\n4,kill,harm\n",
        "Unnamed: 0,word,care,harm\n0,help,1,0\n1,kind,1,0\n2,hurt,0,1\n3,kill,0,1\n",
        "care\t1\nharm\t2\n%\nhelp\t1\nkind\t1\nhurt\t2\nkill\t2\n",
    ],
)
def test_forms_of_one_category_list(entries, text):
    assert {word: tuple(map(str.lower, names)) for word, names in entries(text, "list.csv")} == {
        "help": ("care",),
        "kind": ("care",),
        "hurt": ("harm",),
        "kill": ("harm",),
    }


def test_a_category_whose_values_are_all_zero_stays(load):
    assert list(load("word,category,value\ntable,fear,0\nfeast,joy,1\n").features) == ["joy", "fear"]


def test_phrases_under_a_plural_heading_stay_whole(entries):
    assert entries("terms,category\nice cream,food\nhot dog,snack\n") == [
        ("ice cream", ("food",)),
        ("hot dog", ("snack",)),
    ]


def test_columns_of_unequal_length_are_categories(entries):
    assert entries("care,harm\nhelp,hurt\n,kill\n") == [("help", ("care",)), ("hurt", ("harm",)), ("kill", ("harm",))]


def test_a_short_table_that_could_be_either_is_refused(load):
    with pytest.raises(SememeError, match="'care, harm' could be a word and its features, or the names"):
        load("care,harm\nhelp,hurt\nkind,kill\n")


@pytest.mark.parametrize(
    "text",
    [
        "Care,Harm,Bemerkung\nhelp,hurt,aus der alten Liste\nkind,kill,noch zu prüfen\n",
        "Care,Harm,Status\nhelp,hurt,\nkind,kill,checked\n",
        "care,harm,status\nhelp,hurt,\nkind,kill,see the source\n",
        "Care,Harm\nhelp,hurt,checked\nkind,kill\n",
    ],
)
def test_what_may_be_remarks_is_never_read_as_words_or_features(load, text):
    with pytest.raises(SememeError, match="could be a remark"):
        load(text)


def test_a_category_with_a_space_is_one_unless_its_parts_stand_alone(entries):
    assert entries("word,categories\ndog,living things\nsaw,tools\n")[0] == ("dog", ("living things",))
    assert entries("word,categories\nglad,posemo affect\nmood,affect\n")[0] == ("glad", ("posemo", "affect"))


@pytest.mark.parametrize(
    ("tags", "lang", "universal"),
    [
        ("S A V PR S-PRO", None, "NOUN ADJ VERB ADP PRON"),
        ("N A R D J", None, "NOUN ADJ ADP ADV CCONJ"),
        ("N R", "cs", "NOUN ADP"),
        ("n a s r v", None, "NOUN ADJ ADJ ADV VERB"),
    ],
)
def test_a_letter_is_read_in_the_tagset_of_its_file(load, tags, lang, universal):
    rows = "".join(f"w{n}\t{tag}\tZ5\n" for n, tag in enumerate(tags.split()))
    senses = load(f"lemma\tpos\tsemantic_tags\n{rows}", lang=lang).senses
    assert [sense.pos for sense in senses] == universal.split()


def test_a_doubtful_divider_is_explained(entries, caplog):
    assert entries("dog\tpet animal\nfox\twild animal\ncat\tpet, furry\n")[0] == ("dog", ("pet animal",))
    assert "so 'pet animal' is one feature" in caplog.text


@pytest.mark.parametrize("header", ["", "word\temotion\tassociation\n"])
def test_a_zero_weight_denies_the_feature(entries, header):
    assert entries(f"{header}gift\tjoy\t1\ngift\tfear\t0\nstorm\tfear\t0.7\n") == [
        ("gift", ("joy",)),
        ("storm", ("fear",)),
    ]


def test_rows_that_are_left_out_share_one_note(entries, caplog):
    assert entries("word,features\ndog,animal\ncat,\n,plant\nfox\nowl\n") == [("dog", ("animal",))]
    [note] = caplog.messages
    assert "left out 4 items (line 3: 'cat' has no features; line 4: 'plant' has no word;" in note


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no words with features"),
        ("dog\ncat\n", "line 1: 'dog' has no features"),
        ("word,colour,size\ndog,brown,big\n", "no column headed `features`"),
    ],
)
def test_what_is_not_a_lexicon(load, text, message):
    with pytest.raises(SememeError, match=message):
        load(text)


def test_flat_hownet_with_senses(load):
    lexicon = load("apple\t{fruit|水果};{computer|电脑,SpeBrand|特定牌子}\nBronx\tplace|地方 New York|纽约\n")
    assert [sense.features for sense in lexicon.senses] == [
        ("fruit|水果",),
        ("computer|电脑", "SpeBrand|特定牌子"),
        ("place|地方", "New York|纽约"),
    ]
    assert lexicon.features["New York|纽约"].label == "New York"


def test_forty_features_keep_their_order(entries):
    features = tuple(f"f{n}" for n in range(40, 0, -1))
    assert entries(f"打\t{' '.join(features)}\n") == [("打", features)]


def test_chinese_sememe_names_get_their_ids(load, catalogue):
    assert list(load("锤子\t用具\n").features.values()) == [Feature("tool|用具", "tool")]
