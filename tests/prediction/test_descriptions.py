"""Features that a lexicon describes, as SIL's domains are."""

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

import sememe
from sememe.lexicon.load import load_lexicon
from sememe.prediction.blend.descriptions import Descriptions
from sememe.term import Term

DOMAIN = """<CmSemanticDomain><Abbreviation><AUni ws="en">{}</AUni></Abbreviation><Name><AUni ws="en">{}</AUni></Name>
<Description><AStr ws="en"><Run>{}</Run></AStr></Description><Questions><CmDomainQ>
<Question><AUni ws="en">(1) {}</AUni></Question><ExampleWords><AUni ws="en">{}</AUni></ExampleWords>
</CmDomainQ></Questions></CmSemanticDomain>"""
ROWS = [
    ("1.1", "Animal", "beast of the field", "which beast bark", "dog, wolf"),
    ("2", "Tool", "thing of iron", "which thing cut", ""),
    ("2.1", "Food", "fruit of the field", "which fruit", "apple, bread"),
]


@pytest.fixture
def described(tmp_path):
    (tmp_path / "own.xml").write_text(f"<LangProject>{''.join(DOMAIN.format(*row) for row in ROWS)}</LangProject>")
    return load_lexicon(tmp_path / "own.xml")


def test_a_domain_keeps_its_description_and_questions_even_without_examples(described):
    assert described.descriptions["2"] == "thing of iron\nwhich thing cut"
    assert list(described.features) == ["1.1", "2", "2.1"]


def test_shared_words_are_a_tf_idf_cosine(described, toy):
    model = sememe.load(described, toy[1], knowledge=False)
    descriptions = Descriptions(model.anchors, model.knowledge, lambda vectors: vectors, model.anchors.vectors)
    texts = [" ".join([row[1], *row[1:4], row[4] or row[1]]) for row in ROWS]
    reference = TfidfVectorizer(sublinear_tf=True).fit(texts)
    expected = (reference.transform(["field beast beast"]) @ reference.transform(texts).T).toarray()[0]
    np.testing.assert_allclose(descriptions._overlap(["field", "beast", "beast", "unknown"]), expected, atol=1e-6)


def test_field_glosses_find_their_domains(labse):
    glosses = {"coconut.crab": "1.6.1.9", "squirrelfish": "1.6.1.5", "to sneeze": "2.2.2", "Kambala": "9.7"}
    predictions = sememe.load("semdom").predict([Term("x", "mis", None, gloss) for gloss in glosses], top=2)
    for prediction, expected in zip(predictions, glosses.values(), strict=True):
        assert any(feature.id.startswith(expected) for feature in prediction.features), prediction
