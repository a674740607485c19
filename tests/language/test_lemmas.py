import pytest
from simplemma.strategies import DefaultDictionaryFactory

from sememe.language import lemmas


@pytest.mark.parametrize("backwards", [False, True])
def test_the_stored_table_is_simplemmas(monkeypatch, backwards):
    """Only Swahili's is sorted backwards, and it is large. So a small one's flag is set, which reverses its words."""
    expected = dict(DefaultDictionaryFactory().get_dictionary("ms"))
    if backwards:
        header = lemmas._read_header
        monkeypatch.setattr(lemmas, "_read_header", lambda data: (True, *header(data)[1:]))
        expected = {form[::-1]: lemma[::-1] for form, lemma in expected.items() if (form + lemma).isascii()}
    table = lemmas.lemmatiser_of("ms").get_dictionary("ms")
    assert len(expected) > 10 * lemmas.BLOCK
    assert {form: table[form] for form in expected} == expected
    assert backwards or (set(table), len(table)) == (set(expected), len(expected))
    assert [table.get(form) for form in ("", " ", "zzzzz", "\ud800", "\U0010ffff")] == [None] * 5
