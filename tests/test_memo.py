from sememe.memo import Memo


def test_only_new_keys_are_worked_on_and_the_least_recent_are_forgotten():
    memo, asked = Memo(2), []

    def find(keys):
        asked.append("".join(keys))
        return map(str.upper, keys)

    for keys in ("aba", "a", "c", "abc"):
        assert memo.of(keys, find) == list(keys.upper())
    assert asked == ["ab", "", "c", "b"]
