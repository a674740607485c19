import pytest
from hypothesis import given
from hypothesis import strategies as st

from sememe.language.language import Language

tokenise = Language.of(None).tokenise


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Hello, world!", "Hello , world !"),
        ("The F.B.I. didn't call.", "The F.B.I. didn't call ."),
        ("a well-known $1,000.50 fee", "a well-known $ 1,000.50 fee"),
        ("see https://example.org/a?b=1.", "see https://example.org/a?b=1 ."),
        ("मुझे हिन्दी पसंद है।", "मुझे हिन्दी पसंद है ।"),
        ("kenye\u0301r", "kenye\u0301r"),
        ("我们喜欢Python和音乐。", "我们 喜欢 Python 和 音乐 。"),
        ("ฉันรักภาษาไทย", "ฉัน รัก ภาษา ไทย"),
        ("ខ្ញុំស្រលាញ់អ្នក", "ខ្ញុំ ស្រលាញ់ អ្នក"),
        ("ຂ້ອຍຮັກເຈົ້າ", "ຂ້ອຍ ຮັກ ເຈົ້າ"),
        ("私は猫が好きです。", "私 は 猫 が 好き です 。"),
        ("@anna: www.example.org, a.b@example.org", "@anna : www.example.org , a.b@example.org"),
        ("_italic_ snake_case friend\xadship well‑being", "_ italic _ snake_case friend\xadship well‑being"),
        ("ok 👨‍👩‍👧", "ok 👨‍👩‍👧"),
    ],
)
def test_tokens(text, tokens):
    assert [token.text for token in tokenise(text)] == tokens.split()


def test_punctuation_is_not_a_word():
    assert [token.is_word for token in tokenise("Yes, 42!")] == [True, False, True, False]


def test_entries_with_symbols_stay_whole_but_break_no_address():
    tokens = Language.of("fr").tokeniser([":)", ":/", "#love*", "d'abord"])(
        "l’amour d'abord :) #lovely #hate http://a.b"
    )
    assert [token.text for token in tokens] == ["l’", "amour", "d'abord", ":)", "#lovely", "#", "hate", "http://a.b"]


@given(st.text() | st.text(st.sampled_from("a'’_-我のน้ำ@.1 \u200b")))
def test_offsets_find_each_token_and_only_spaces_are_lost(text):
    tokens = tokenise(text)
    assert all(text.startswith(token.text, token.start) for token in tokens)
    visible = str.maketrans("", "", "\xad\u200b")
    assert "".join("".join(token.text for token in tokens).split()).translate(visible) == "".join(
        text.split()
    ).translate(visible)
