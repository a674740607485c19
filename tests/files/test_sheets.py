import csv
import io

from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from sememe.files.sheets import unguarded, write_rows, write_sheet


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
