import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from sememe.errors import SememeError
from sememe.files.sheets import as_number, unguarded, write_rows, write_sheet


@given(st.lists(st.text("'=+-@ \t\r\n\",a", min_size=1), min_size=1), st.sampled_from(",\t"))
def test_cells_read_back_and_none_is_a_formula(cells, delimiter):
    stream = io.StringIO(newline="")
    write_rows(stream, [cells], delimiter)
    (written,) = csv.reader(io.StringIO(stream.getvalue(), newline=""), delimiter=delimiter)
    assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for cell in written)
    assert list(map(unguarded, written)) == cells


def test_a_workbook_keeps_text_as_text(tmp_path):
    write_sheet(tmp_path / "out.xlsx", [["=1+1", "007", -1.5]])
    cells = next(load_workbook(tmp_path / "out.xlsx").active.iter_rows())
    assert [(cell.value, cell.data_type) for cell in cells] == [("=1+1", "s"), ("007", "s"), (-1.5, "n")]


def test_odd_characters_survive_a_workbook(tmp_path):
    cells = ["a\ufffeb", "a\x01b", "_x0041_", "<r>a & b</r>", "http://example.org", "{=1}"]
    write_sheet(tmp_path / "out.xlsx", [cells])
    written = next(load_workbook(tmp_path / "out.xlsx").active.iter_rows(values_only=True))
    assert list(map(unescape, written)) == cells


@pytest.mark.parametrize("row", [[0] * 16_385, ["a" * 32_768]], ids=["wide", "long"])
def test_what_excel_cannot_hold_is_refused(tmp_path, row):
    with pytest.raises(SememeError, match="Excel's limit"):
        write_sheet(tmp_path / "out.xlsx", [row])
    assert not list(tmp_path.iterdir())


def test_plain_numbers_become_numbers(tmp_path):
    write_sheet(tmp_path / "out.xlsx", [list(map(as_number, ["2019", "-0.50", "007", "1e5", "1234567890123456789"]))])
    written = next(load_workbook(tmp_path / "out.xlsx").active.iter_rows(values_only=True))
    assert written == (2019, -0.5, "007", "1e5", "1234567890123456789")
