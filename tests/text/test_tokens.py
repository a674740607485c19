import pytest
from hypothesis import given
from hypothesis import strategies as st

from sememe.text.tokens import tokenise


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Hello, world!", "Hello , world !"),
        ("The F.B.I. didn't call.", "The F.B.I. didn't call ."),
        ("a well-known $1,000.50 fee", "a well-known $ 1,000.50 fee"),
        ("see https://example.org/a?b=1.", "see https://example.org/a?b=1 ."),
        ("मुझे हिन्दी पसंद है।", "मुझे हिन्दी पसंद है ।"),
        ("น้ำ ที่นี่", "น้ำ ที่นี่"),
        ("kenye\u0301r", "kenye\u0301r"),
        ("我们喜欢Python和音乐。", "我们 喜欢 Python 和 音乐 。"),
        ("ok 👨‍👩‍👧", "ok 👨‍👩‍👧"),
    ],
)
def test_tokens(text, tokens):
    assert [token.text for token in tokenise(text)] == tokens.split()


def test_punctuation_is_not_a_word():
    assert [token.is_word for token in tokenise("Yes, 42!")] == [True, False, True, False]


@given(st.text(), st.booleans())
def test_offsets_find_each_token_and_only_spaces_are_lost(text, pretokenized):
    tokens = tokenise(text, pretokenized=pretokenized)
    assert all(text[token.start : token.end] == token.text for token in tokens)
    assert "".join("".join(token.text for token in tokens).split()) == "".join(text.split())


@given(st.text(st.sampled_from("a,我 \t\xa0\u3000\x1c\x85")))
def test_pretokenized_text_splits_as_python_does(text):
    assert [token.text for token in tokenise(text, pretokenized=True)] == text.split()
