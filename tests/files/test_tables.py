import csv
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sememe.errors import SememeError
from sememe.files import sources
from sememe.files.tables import open_table

COLUMNS = {"word": ["word"], "pos": ["pos", "partofspeech"]}
ROWS = [["tűz", "NOUN"], ["nan", "NOUN"], ["run", "VERB"]]


def parse(path):
    with open_table(path, COLUMNS) as table:
        return table.columns, list(table.rows)


@pytest.fixture
def read(tmp_path):
    def read(text, name="table.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return parse(tmp_path / name)

    return read


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "text",
    [
        "word,pos\ntűz,NOUN\nnan,NOUN\nrun,VERB\n",
        " WORD , Part of speech \n tűz , NOUN \n\n,\nnan,NOUN\nrun,VERB",
        '"word","pos"\n"tűz", "NOUN"\n"nan","NOUN"\n"run","VERB"\n',
        "Field notes\nword,pos\ntűz,NOUN\nnan,NOUN\nrun,VERB\n",
        "Words,\nExported,May\n,\nword,pos\ntűz,NOUN\nnan,NOUN\nrun,VERB\n",
        "sep=,\nword,pos\ntűz,NOUN\nnan,NOUN\nword,pos\nrun,VERB\n",
        "```csv\nword,pos\ntűz,NOUN\nnan,NOUN\nrun,VERB\n```\n",
    ],
)
def test_forms_of_one_table(read, text, delimiter):
    columns, rows = read(text.replace(",", delimiter))
    assert columns == {"word": 0, "pos": 1}
    assert [cells for _, cells in rows] == ROWS


def test_rows_know_the_line_on_which_they_start(read):
    _, rows = read('word,pos\n\n"a\n\nb, ""c""",X\nd\n')
    assert rows == [(3, ['a\n\nb, "c"', "X"]), (6, ["d", ""])]


def test_a_cell_may_hold_a_long_document(read):
    document = "A sentence, with a comma.\n" * 20_000 + "End."
    assert read(f'word,pos\n"{document}",X\nb,Y\n')[1] == [(2, [document, "X"]), (20_003, ["b", "Y"])]


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("a;b,c\nd;e,f\n", [["a", "b,c"], ["d", "e,f"]]),
        ("a,b;c\nd,e;f\n", [["a", "b;c"], ["d", "e;f"]]),
        ("a, b\tc\nd, e\tf\n", [["a, b", "c"], ["d, e", "f"]]),
        ("a,b\tc\nd,e\nf,g\n", [["a", "b\tc"], ["d", "e"], ["f", "g"]]),
        (",,a,b\n,,c,d\n", [["a", "b"], ["c", "d"]]),
        ("cat,X\nword,pos\n", [["cat", "X"], ["word", "pos"]]),
        ('"\tPUNCT\na\tDET\n"\tSYM\n', [['"', "PUNCT"], ["a", "DET"], ['"', "SYM"]]),
        ('"big" cat\tX\n5"\tY\n"a\tZ\n', [['"big" cat', "X"], ['5"', "Y"], ['"a', "Z"]]),
    ],
)
def test_tables_without_a_header(read, text, cells):
    columns, rows = read(text)
    assert (columns, [row for _, row in rows]) == ({}, cells)


def test_an_unclosed_quote_names_its_line(read):
    with pytest.raises(SememeError, match=r"table\.csv, line 3: the quote"):
        read('word,pos\na,X\n"b,X\nc,X\n')


@given(st.lists(st.tuples(*[st.sampled_from(['"a', 'a"', '"', "a", 'a "b" c', '"a" b'])] * 2), min_size=1, max_size=6))
def test_stray_quotes_in_a_tsv_swallow_no_row(tmp_path_factory, rows):
    (path := tmp_path_factory.getbasetemp() / "stray.tsv").write_text(
        "\n".join(map("\t".join, [("word", "pos"), *rows]))
    )
    assert [cells for _, cells in parse(path)[1]] == list(map(list, rows))


def test_a_quote_that_may_hold_rows_is_refused(read):
    with pytest.raises(SememeError, match="line 2: the quote"):
        read('word\tpos\na\t"X\n\nb\tY"\n')


def test_r_writes_no_heading_above_its_row_numbers(read):
    assert read('"word","pos"\n"1","a","X"\n"2","b","Y"\n')[0] == {"word": 1, "pos": 2}


def test_an_opendocument_workbook(tmp_path):
    cell = "<table:table-cell office:value-type='string'><text:p>{}</text:p></table:table-cell>".format
    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in [["word", "pos"], *ROWS])
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"<office:spreadsheet><table:table table:name='a'>{rows}</table:table>")
    assert [cells for _, cells in parse(tmp_path / "a.ods")[1]] == ROWS


def test_limits_on_a_line_and_on_columns(read, monkeypatch):
    with pytest.raises(SememeError, match="more than 16,384 columns"):
        read("word,pos" + ",a" * 20_000)
    monkeypatch.setattr(sources, "MAX_ROW", 100)
    with pytest.raises(SememeError, match="line 2 is longer than 100"):
        read("word\n" + "a" * 200)


CELL = st.text(st.sampled_from('ab é,;"\n'), max_size=6).map(lambda text: f"{text}z".strip())


@given(st.lists(st.lists(CELL, min_size=2, max_size=2), max_size=5), st.sampled_from(",;\t"))
def test_what_a_csv_writer_writes_is_read_back(tmp_path_factory, rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([["word", "pos"], *rows])
    (path := tmp_path_factory.getbasetemp() / "written.csv").write_bytes(text.getvalue().encode())
    assert [cells for _, cells in parse(path)[1]] == rows


@pytest.fixture
def workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["About this export"])
    sheet = book.create_sheet("Words")
    for row in [[], [None, "Words"], [None, "Word", "POS"], [None, " tűz ", "NOUN"], [None, True], [None, 1984, "NUM"]]:
        sheet.append(row)
    book.save(tmp_path / "table.xlsx")
    return tmp_path / "table.xlsx"


def test_the_sheet_with_a_header_is_read_whatever_the_file_is_named(workbook):
    expected = {"word": 0, "pos": 1}, [(4, ["tűz", "NOUN"]), (5, ["true", ""]), (6, ["1984", "NUM"])]
    assert parse(workbook) == expected
    assert parse(workbook.rename(workbook.with_suffix(".csv"))) == expected


def test_a_damaged_workbook_is_an_error(workbook):
    workbook.write_bytes(workbook.read_bytes()[:900])
    with pytest.raises(SememeError, match="damaged or cut short"):
        parse(workbook)


def test_limits_on_a_workbook(workbook, monkeypatch):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "word"
    book.save(workbook)
    with pytest.raises(SememeError, match="Cell limit exceeded"):
        parse(workbook)
    monkeypatch.setattr(sources, "MAX_BYTES", 2**20)
    with zipfile.ZipFile(workbook, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(2**21))
    with pytest.raises(SememeError, match="unpacks to more than 1 MB"):
        parse(workbook)
