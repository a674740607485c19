import re

import pytest

from sememe import progress


@pytest.mark.parametrize(
    ("count", "sized", "shown"), [(1000, False, "1,000 words"), (1000, True, "1,000/1,000"), (3, False, ": 3 words")]
)
def test_a_bar_in_a_log_ends_at_the_whole_count(monkeypatch, capsys, count, sized, shown):
    monkeypatch.setattr(progress, "DELAY", 0)
    list(progress.progress("Predicting", range(count) if sized else iter(range(count))))
    assert shown in re.split("[\r\n]", capsys.readouterr().err.strip())[-1]
