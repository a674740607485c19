import csv
import gzip
import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sememe
from sememe.errors import SememeError
from sememe.files.sheets import write_sheet
from sememe.tagging import documents
from sememe.tagging.documents import Layout, read_passages

ROWS = [("NA", "Első, „idézet”\nés még", {"Year": "-5"}), ("b", "", {"Year": ""})]


def read(*paths, **layout):
    passages = read_passages(paths, Layout(**layout))
    return [(passage.document, passage.text, dict(passage.metadata)) for passage in passages]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id,text,Year\nNA,"Első, „idézet”\nés még",-5\nb,,\n'.encode()),
        ("a.csv", 'My data\r\n\r\nYear;TEXT;Doc ID\r\n-5;"Első, „idézet”\r\nés még";NA\r\n;;b\r\n'.encode("utf-8-sig")),
        ("excel.txt", 'id\ttext\tYear\rNA\t"Első, „idézet”\rés még"\t-5\rb\r'.encode("utf-16")),
        ("a.csv.gz", gzip.compress('id,body,Year\nNA,"Első, „idézet”\nés még",-5\n\nb,,\n'.encode())),
        ("a", '{"id":"NA","text":"Első, „idézet”\\nés még","Year":-5}\n\n{"Text":null,"id":"b","Year":null}'.encode()),
    ],
    ids=["clean", "titled", "utf-16", "gzip", "json-lines"],
)
def test_tables_as_users_save_them(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert read(tmp_path / name) == ROWS


def test_a_workbook(tmp_path):
    write_sheet(tmp_path / "a.xlsx", [("id", "text", "Year"), *((id_, text, m["Year"]) for id_, text, m in ROWS)])
    assert read(tmp_path / "a.xlsx") == ROWS


def test_any_table_reads_back(tmp_path):
    @given(st.lists(st.text('aé,;"\n \t', max_size=12).map(str.strip), min_size=1, max_size=5))
    def check(texts):
        with (path := tmp_path / "a.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("id", "text"), *enumerate(texts)])
        assert read(path) == [(str(number), text, {}) for number, text in enumerate(texts)]

    check()


@pytest.mark.parametrize(
    ("name", "content", "layout", "message"),
    [
        ("a.csv", "nr,speech\n1,Hi\n", {}, "no column 'text', only 'nr', 'speech'. Name one with --text-column"),
        ("a.csv", "id,text\n1,Hi\n", {"id_column": "nr"}, "no column 'nr'"),
        ("a.csv", "id,text\n1,Hi\n2,Well, well\n", {}, "line 3 has 3 cells under 2 headings"),
        ("a.jsonl", '{"text": "a"}\n{"text": \n', {}, "line 2: .* is not a JSON object"),
        ("a.json", '[{"text": "a"}]', {}, "each document on one line"),
        ("a.jsonl", '{"text": ["a"]}', {}, "line 1: 'text' is not a string"),
        ("a.jsonl", '{"text": "a"}\n{"speech": "a"}', {}, "line 2 has no column 'text'"),
        ("a.jsonl", '{"text": "", "a": ' + "[" * 90_000 + "]" * 90_000 + "}", {}, "line 1"),
        ("a.conllu", "1 dog\n", {}, "line 1 has 1 columns"),
    ],
    ids=range(9),
)
def test_faults_are_named(tmp_path, name, content, layout, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(SememeError, match=message):
        read(tmp_path / name, **layout)


def test_other_columns_can_be_named(tmp_path):
    (path := tmp_path / "a.csv").write_text("Nr,Beszéd,text\n7,Hi,x\n", "utf-8")
    assert read(path, text_column="beszéd", id_column="NR") == [("7", "Hi", {"text": "x"})]


def test_a_folder_with_metadata(tmp_path, caplog, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "books/old").mkdir(parents=True)
    contents = {"a.txt": b"One\n", "b.txt": b"", ".hidden": b"x", "c.docx": b"PK\3\4", "../meta.csv": b"file,by\na,X\n"}
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    found = read(folder.parent.relative_to(tmp_path), metadata=folder / "../meta.csv", paragraphs=None)
    assert found == [
        ("books/old/a.txt", "One", {"file": "books/old/a.txt", "folder": "old", "by": "X"}),
        ("books/old/b.txt", "", {"file": "books/old/b.txt", "folder": "old"}),
    ]
    assert "books/old/c.docx is damaged" in caplog.text
    assert "no row for 1 of the documents" in caplog.text


@pytest.mark.parametrize(
    "content",
    ["text\na\n\nb\n\n", 'text\na\n""\nb\n', "text,by\na,\n,\n\nb,\n,\n", '{"text":"a"}\n{"text":NaN}\n{"text":"b"}'],
)
def test_an_empty_text_keeps_its_row(tmp_path, content):
    (path := tmp_path / "a.csv").write_text(content)
    assert [row[:2] for row in read(path)] == [("1", "a"), ("2", ""), ("3", "b")]
    write_sheet(path := tmp_path / "a.xlsx", [["text"], ["a"], [""], ["b"]])
    assert [row[:2] for row in read(path)] == [("1", "a"), ("2", ""), ("3", "b")]


def test_json_may_hold_nan_and_half_an_emoji(tmp_path):
    (path := tmp_path / "a.jsonl").write_text(r'{"id":1,"text":"\ud83d\ude00 help \ud83d","age":NaN,"to":["\ud83d"]}')
    assert read(path) == [("1", "😀 help \ufffd", {"age": "", "to": '["\ufffd"]'})]


@pytest.fixture
def years(tmp_path):
    """Reads two files of one name with a table of metadata, and gives each one's party."""
    for year in "2019", "2020":
        (tmp_path / "texts" / year).mkdir(parents=True)
        (tmp_path / "texts" / year / "speech.txt").write_text("help")

    def parties(table):
        (tmp_path / "m.csv").write_text(table)
        return [metadata["party"] for _, _, metadata in read(tmp_path / "texts", metadata=tmp_path / "m.csv")]

    return parties


@pytest.mark.parametrize(
    "table",
    [
        "file,folder,party\nspeech.txt,2019,A\nspeech.txt,2020,B\n",
        "file,party\n2019/speech.txt,A\n2020/speech,B\n",
        "path,party\ntexts\\2019\\speech.txt,A\n./2020/speech.txt,B\n",
    ],
)
def test_files_of_one_name_are_told_by_their_folders(years, table):
    assert years(table) == ["A", "B"]


@pytest.mark.parametrize("rows", ["speech.txt,A\nspeech.txt,B\n", "speech.txt,A\n"])
def test_metadata_that_fits_two_files_is_refused(years, rows):
    with pytest.raises(SememeError, match=r"'speech\.txt'.* each file with its folder"):
        years(f"file,party\n{rows}")


def test_a_linked_folder_is_read_once(tmp_path, caplog):
    for name in "texts", "more":
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.txt").write_text(name)
    for name, target in {"texts/link": "more", "texts/twice": "more", "more/back": "texts"}.items():
        (tmp_path / name).symlink_to(tmp_path / target)
    assert [text for _, text, _ in read(tmp_path / "texts")] == ["texts", "more"]
    assert "twice is left out" in caplog.text


def test_an_overlong_line_is_cut_but_keeps_its_offsets(cli, options, files, tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "LONGEST_PASSAGE", 40)
    (path := tmp_path / "a.txt").write_text(line := "The dog ate the bread. " * 9)
    passages = list(read_passages([path]))
    assert [passage.opens_document for passage in passages] == [True, *[False] * 8]
    assert "".join(passage.text for passage in passages) == line
    rows = map(json.loads, cli("tag", path, *options, "--format", "jsonl").out.splitlines())
    assert "".join(line[t["start"] : t["end"]] for row in rows for t in row["tokens"]) == line.replace(" ", "")
    tokens = sememe.load(*files[:2]).tag(line, lang="en")
    assert "".join(line[token.start : token.end] for token in tokens) == line.replace(" ", "")


@pytest.mark.parametrize(("second", "passages"), [("ends.", 2), ("Another sentence with no stop", 4)])
def test_tag_splits_a_file_as_index_does(cli, options, tmp_path, second, passages):
    (path := tmp_path / "a.txt").write_text(
        f"This line goes on until it meets the margin, and there it\n{second}\n\nA.\n"
    )
    rows = cli("tag", path, *options, "--format", "jsonl").out.splitlines()
    assert len(rows) == len(read(path, paragraphs=None)) == passages


def test_wrapped_text_is_read_by_paragraphs(tmp_path):
    line = "This line goes on until it meets the margin, and there it"
    (path := tmp_path / "a.txt").write_text(f"{line}\nends.\n\n\nAnother.\n")
    assert [text for _, text, _ in read(path, paragraphs=None)] == [f"{line}\nends.", "Another."]
    assert [id_ for id_, _, _ in read(path, paragraphs=None, lines=True)] == list("12345")


def test_json_lines_has_a_line_for_each_line(cli, options, tmp_path):
    (path := tmp_path / "a.txt").write_text('the "dog" , =1\u2028x\n\nbread.\n', "utf-8")
    rows = list(map(json.loads, cli("tag", path, *options, "--pretokenized", "--format", "jsonl").out.splitlines()))
    assert [[t["text"] for t in row["tokens"]] for row in rows] == [["the", '"dog"', ",", "=1", "x"], [], ["bread."]]
    assert rows[0]["tokens"][0] == {
        "text": "the",
        "start": 0,
        "end": 3,
        "lemma": "the",
        "pos": "DET",
        "expression": None,
        "source": "entry",
        "evidence": ["the"],
        "features": [{"id": "Z5", "label": "Z5", "score": 1.0, "confidence": None, "polarity": None}],
    }


def test_tables_agree_and_hold_no_formula(cli, options, tmp_path):
    (path := tmp_path / "a.txt").write_text(unicodedata.normalize("NFD", '=1+1 " hot dog kenyér\n'), "utf-8")
    rows = list(csv.DictReader(cli("tag", path, *options, "--pretokenized", "--format", "csv").out.splitlines()))
    assert [row["text"] for row in rows[:2]] == ["'=1+1", '"']
    assert [(row["features"], row["expression"]) for row in rows[2:]] == [("F1", "2"), ("F1", "2"), ("F1", "")]
    cli("tag", path, *options, "--pretokenized", "--output", tmp_path / "a.xlsx")
    assert [text for _, text, _ in read(tmp_path / "a.xlsx")] == ["=1+1", *(row["text"] for row in rows[1:])]
    assert "template: hot_* dog*_NOUN" in cli("tag", path, *options).out


def without_tags(conllu):
    def line(cells):
        kept = [item for item in cells[-1].split("|") if not item.startswith("Sem")]
        return "\t".join([*cells[:-1], "|".join(kept) or "_"]) if len(cells) == 10 else cells[0]

    return "\n".join(line(text.split("\t")) for text in conllu.split("\n"))


def test_conllu_loses_nothing(cli, options, tmp_path):
    rows = ["1-2 dog's _ _", "1 dog dog NOUN", "2 's be AUX", "2.1 x _ _", "3 hot hot ADJ", "4 dogs dog NOUN"]
    treebank = (
        "# newdoc id = d\n# note\n" + "".join("\t".join([*r.split(), *"_____", "A=b"]) + "\n" for r in rows) + "\n"
    )
    (path := tmp_path / "a.conllu").write_text(treebank)
    out = cli("tag", path, *options, "--format", "conllu").out
    assert without_tags(out) == treebank
    assert "A=b|Sem=F1|SemSource=template|SemEvidence=hot_*\\sdog*_NOUN|SemMWE=3\n\n" in out
    assert read(path) == [("d", "dog's hot dogs", {})]
    path.write_text(out)
    assert cli("tag", path, *options, "--format", "conllu").out == out


@pytest.mark.parametrize("name", ["en.conllu", "hu.conllu"])
def test_real_treebanks_lose_nothing(cli, data, files, name):
    out = cli(
        "tag", data / "samples" / name, "--lexicon", files[0], "--space", files[1], "--exact", "--format", "conllu"
    )
    assert without_tags(out.out) == (data / "samples" / name).read_text("utf-8")


def test_text_becomes_conllu_with_its_spaces_and_metadata(cli, options, tmp_path):
    (path := tmp_path / "a.jsonl").write_text('{"id": "x", "text": " Dog,\\n bread", "by": "A"}')
    cli("tag", path, *options, "--output", tmp_path / "a.conllu")
    out = without_tags((tmp_path / "a.conllu").read_text())
    assert [line.split("\t")[-1] for line in out.split("\n")[4:7]] == [
        "SpacesBefore=\\s|SpaceAfter=No",
        "SpacesAfter=\\n\\s",
        "_",
    ]
    assert read(tmp_path / "a.conllu") == [("x", "Dog, bread", {"by": "A"})]


def test_a_failed_run_keeps_the_earlier_output(cli, options, tmp_path):
    (path := tmp_path / "a.jsonl").write_text('{"text": "dog"}\nbroken\n')
    (output := tmp_path / "out.tsv").write_text("earlier")
    assert "line 2" in cli("tag", path, *options, "--output", output).err
    assert output.read_text() == "earlier"
    assert "both an input and the output" in cli("tag", path, *options, "--output", path).err
