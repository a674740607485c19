"""docs/tutorials/notebook.md makes its own data, and its text says what the answers are."""


def prepare(folder, data):
    pass


def check(answers):
    assert [[feature.id for feature in word.features] for word in answers["words"]] == [["economy"], ["crime"], []]
    scores = answers["scores"]
    for topic in ("economy", "crime"):
        is_about = scores["topic"] == topic
        assert list(scores[topic] > 0) == list(is_about)
        assert scores[f"{topic}_score"][is_about].min() > scores[f"{topic}_score"][~is_about].max()
    assert {"Steuern", "Polizei"} <= set(answers["counted"]["text"])
    assert [row.value for row in answers["checks"] if row.measure == "f1"] == [1, 1]
    assert "Polizei" in {line.match for line in answers["lines"]}
