import pytest

from sememe.review.candidates import in_plain_words
from sememe.review.records import Candidate
from sememe.term import Term


@pytest.mark.parametrize(
    ("gloss", "definition", "expected"),
    [
        ("DIM", "DIM: diminutive suffix", "diminutive suffix"),
        ("they+PST", "", "they"),
        ("3s VOL", "", "pronoun"),
        ("TV", "", "TV"),
        ("Malay.apple", "a red fruit", "Malay.apple"),
        ("the 1990s", "a decade", "the 1990s"),
        (None, "", None),
    ],
)
def test_abbreviations_give_way_to_plain_words(gloss, definition, expected):
    assert in_plain_words(Candidate(Term("x", gloss=gloss), definition=definition)).gloss == expected
