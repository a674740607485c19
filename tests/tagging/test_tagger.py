import itertools
import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sememe
from sememe.errors import SememeError
from sememe.language.language import Language
from sememe.tagging import grammar, monolingual
from sememe.tagging.classes import ADV, CLASSES, PART, PUNCT
from sememe.tagging.results import GivenToken, Passage
from sememe.tagging.splitting import split


def tags(tokens):
    return [" ".join(feature.id for feature in token.features) for token in tokens]


def test_each_token_has_its_offsets_its_tag_and_the_tags_origin(tagger_with):
    text = " Dogs,  the puppy; 12 qzx"
    tokens = tagger_with().tag(text)
    assert [text[token.start : token.end] for token in tokens] == ["Dogs", ",", "the", "puppy", ";", "12", "qzx"]
    assert tags(tokens) == ["L2", "", "Z5", "L2", "", "N1", ""]
    assert [token.source for token in tokens] == ["entry", None, "entry", "neighbours", None, "number", None]
    assert tokens[0].evidence == ("dog",)
    assert tokens[3].evidence[0] == "dog"


def test_tags_are_whole(tagger_with):
    assert tags(tagger_with().tag("good chicken")) == ["A5.1+", "L2/F1"]


def test_grammar_chooses_the_part_of_speech(tagger_with):
    assert tags(tagger_with().tag("the walk"))[1] == "K1"
    assert tags(tagger_with().tag("dogs walk out"))[1] == "M1"


def test_a_given_lemma_and_class_are_used(tagger_with):
    passage = Passage("the walk x", tokens=[GivenToken("the", 0), GivenToken("walk", 4, None, "VERB")])
    passage.tokens.append(GivenToken("x", 9, "bread", "NOUN"))
    assert tags(next(next(tagger_with().stream([passage])).tokens())) == ["Z5", "M1", "F1"]


def test_templates_have_wildcards_and_gaps(tagger_with):
    tokens = tagger_with().tag("Anna stubbed the cigarette out")
    assert tags(tokens) == ["Z1", "O4.6-", "Z5", "F3", "O4.6-"]
    assert [token.expression for token in tokens] == [None, 1, None, None, 1]
    assert (tokens[4].source, tokens[4].evidence) == ("template", ("stub*_VERB {Np} out_ADV",))
    assert "O4.6-" not in tags(tagger_with().tag("stub the cigarette, out"))


@pytest.mark.parametrize(
    ("gap", "between", "matches"),
    [
        ("{N*/P*/R*}", "bread", True),
        ("{N*/P*/R*}", "Anna", True),
        ("{N*/P*/R*}", "two", False),
        ("{N*/P*/R*}", ",", False),
        ("{AT*/J*}", "the good", True),
        ("{NN*}", "the", False),
        ("{the}", "the", True),
        ("{the}", "good", False),
        ("{the}", "", True),
        ("{a/to}", "good", False),
        ("{ADJ/br*}", "good bread", True),
        ("{ADJ/br*}", "good money", False),
        ("{good} {bread_NOUN}", "good bread", True),
    ],
)
def test_a_gap_names_classes_of_any_tagset_and_words(tagger_with, tmp_path, gap, between, matches):
    (path := tmp_path / "gaps.tsv").write_text(f"mwe_template\tsemantic_tags\nstub*_* {gap} out_*\tO4.6-\n")
    found = tags(tagger_with(templates=(path,)).tag(f"dogs stub {between} out"))
    assert [tag == "O4.6-" for tag in found[1:]] == [matches, *[False] * len(between.split()), matches]


def test_df_stands_for_the_heads_own_tag(tagger_with):
    assert tags(tagger_with().tag("bread shortages")) == ["F1/N5-"] * 2


def test_an_own_lexicon_comes_first_and_the_source_fills_its_gaps(tagger_with, tmp_path):
    (own := tmp_path / "own.tsv").write_text("lemma\tpos\tsemantic_tags\nkutya\tNOUN\tS2\n")
    tokens = tagger_with(lang="hu", own_lexicon=sememe.load_lexicon(own, "hu")).tag("kutya kenyér")
    assert [(token.features[0].id, token.source) for token in tokens] == [("S2", "entry"), ("F1", "neighbours")]


def test_top_adds_the_next_best(tagger_with):
    features = tagger_with(top=3).tag("the bank")[1].features
    assert [feature.id for feature in features[:2]] == ["I1", "W3"]
    assert len(features) == 3
    assert features[0].score >= features[1].score >= features[2].score


def test_no_tag_depends_on_the_batch_or_on_what_is_in_memory(tagger_with, passages, monkeypatch):
    together = list(next(tagger_with(cache=False).stream(passages)).tokens())
    monkeypatch.setattr(monolingual, "WORDS_IN_MEMORY", 3)
    forgetful = tagger_with()
    assert [forgetful.tag(passage.text) for passage in reversed(passages)] == together[::-1]


def test_a_word_is_analysed_once_even_across_runs(tagger_with, monkeypatch):
    analysed, analyse = [], monolingual.LanguageTagger.analyse
    monkeypatch.setattr(
        monolingual.LanguageTagger, "analyse", lambda self, keys: analysed.extend(keys) or analyse(self, keys)
    )
    tagger_with().tag("puppy dog puppy")
    tagger_with().tag("puppy wolf")
    assert sorted(analysed) == ["dog", "puppy", "wolf"]


def test_a_bundle_of_features_stays_whole(toy):
    assert tags(sememe.load(*toy).tag("dog!")) == ["animal pet", ""]


@pytest.mark.parametrize("text", ["", " \n", "\0", "a" * 10_000, "́ 👩‍👩‍👧"])
def test_odd_text_is_tagged(tagger_with, text):
    assert "".join(token.text for token in tagger_with().tag(text)) == "".join(text.split())


@pytest.mark.parametrize("text", [None, float("nan"), "\ud800"])
def test_what_is_no_text_is_refused(tagger_with, text):
    with pytest.raises(SememeError, match="not valid text"):
        tagger_with().tag(text)


@given(st.lists(st.text("ab.'1,é北京😀 \t\n\u3000\xa0", max_size=12), max_size=5), st.booleans())
def test_batches_are_split_as_each_text_would_be(texts, pretokenized):
    keys, words, starts, _, bounds = split(
        [Passage(text) for text in texts], None if pretokenized else Language.of(None).tokenise
    )
    tokens = [(keys[word], start) for word, start in zip(words, starts, strict=True)]
    items = lambda text: [(match[0], match.start()) for match in re.finditer(r"\S+", text)]  # noqa: E731
    tokenise = items if pretokenized else Language.of(None).tokenise
    expected = [[tuple(token) for token in tokenise(text)] for text in texts]
    assert [tokens[start:end] for start, end in itertools.pairwise(bounds)] == expected


def test_clitics_are_parted_where_the_lexicon_lists_them():
    tokeniser = Language.of("en").tokeniser(["n't", "'s", "l'", "let's"])
    assert tokeniser('"Don’t') == [('"', 0), ("Do", 1), ("n’t", 3)]
    words = "O'Neil's", "L'acqua", "Let's", "o'clock"
    assert [len(tokeniser(word)[0][0]) for word in words] == [6, 2, 5, 7]


def test_forward_backward_is_the_sum_over_all_paths():
    priors = np.random.default_rng(0).random((3, len(CLASSES))).astype(np.float32)
    factors = grammar.transitions("en", 1)
    emitted = np.column_stack([priors, priors[:, ADV] + priors[:, PART]])
    paths = np.einsum(
        "i,i,ij,j,jk,k,k->ijk", factors[PUNCT], emitted[0], factors, emitted[1], factors, emitted[2], factors[:, PUNCT]
    )
    states = np.array([paths.sum(axis=axes) for axes in ((1, 2), (0, 2), (0, 1))]) / paths.sum()
    expected = states[:, :-1].copy()
    expected[:, [ADV, PART]] += states[:, -1:] * priors[:, [ADV, PART]] / emitted[:, -1:]
    np.testing.assert_allclose(grammar.forward_backward(priors, np.array([0, 3]), factors), expected, atol=1e-5)


def test_any_templates_are_used_or_refused(tagger_with, tmp_path):
    items = ["*_*", "*_NOUN", "d*g*_*", "the_*", "{Np}", "{ADV/DET}", "{*}", "{}", "_", "[_(", "*" * 50 + "x_*", "{a"]
    items += ["{N*/P*}", "{the/dog}", "{d*/,}"]
    template = st.lists(st.sampled_from(items) | st.text("a*_{}/", max_size=5), min_size=1, max_size=14).map(" ".join)
    rows = st.tuples(template, st.sampled_from(["F1", "Df", "Df/N5-", "Df+ Z5", "", "04.1"])).map("\t".join)

    @given(st.lists(rows, max_size=8))
    def check(lines):
        (path := tmp_path / "fuzzed.tsv").write_text("\n".join(["mwe_template\tsemantic_tags", *lines]))
        try:
            tokens = tagger_with(templates=(path,), cache=False).tag("the dog , the dog out " * 6)
        except SememeError as error:
            assert "fuzzed.tsv" in str(error)
        else:
            assert all("Df" not in tag for tag in tags(tokens))
            assert all(t.expression is None or tokens[t.expression].expression == t.expression for t in tokens)

    check()


def test_usas_in_english_and_in_a_language_with_no_lexicon(labse, cli, tmp_path):
    def tagged(text, lang):
        (path := tmp_path / "text.txt").write_text(text, "utf-8")
        out = cli("tag", path, "--lexicon", "usas", "--lang", lang, "--format", "jsonl").out
        return {token["text"]: token for token in json.loads(out)["tokens"]}

    english = tagged("She stubbed the cigarette out and fed the elefant.", "en")
    assert english["stubbed"]["expression"] == english["out"]["expression"] == 1
    assert english["elefant"]["features"][0]["id"].startswith("L2")
    hungarian = tagged("Tegnap Kovács és a kutya 12 almát evett.", "hu")
    expected = {"és": "Z5", "a": "Z5", "kutya": "L2", "12": "N1"}
    assert {word: hungarian[word]["features"][0]["id"][:2] for word in expected} == expected
    assert hungarian["Kovács"]["pos"] == "PROPN"
    assert not hungarian["."]["features"]


def test_most_words_stay_untagged_by_a_dictionary_of_a_few_topics(labse, data):
    model = sememe.load(data / "samples/mfd2.0.dic")
    tokens = model.tag("A katonák megölték a rabot, és az asztal mellett 12 almát ettek.", "hu")
    found = {token.text: token.features[0].id for token in tokens if token.features}
    assert found["megölték"] == "care.vice"
    assert not found.keys() & {"A", "a", "és", "az", "asztal", "mellett", "12", "almát"}
