import pickle

import pytest

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def test_spacy_finds_the_component_and_keeps_its_tags(files, tmp_path):
    import spacy

    lexicon, vectors, _ = files
    lexicon.write_text(lexicon.read_text() + "hot dog\tNOUN\tF1\n")
    nlp = spacy.blank("en")
    nlp.add_pipe("sememe", config={"lexicon": str(lexicon), "space": str(vectors), "method": "neighbours"})
    nlp.to_disk(tmp_path / "pipeline")
    nlp = spacy.load(tmp_path / "pipeline")
    doc = nlp("The  puppy, hot dog")
    assert [token._.sememe_features for token in doc] == [("Z5",), (), ("L2",), (), ("F1",), ("F1",)]
    assert (doc[2]._.sememe_source, doc[2]._.sememe_evidence[0]) == ("neighbours", "dog")
    assert [(span.text, span.label_) for span in doc.spans["sememe"]] == [("hot dog", "F1")]
    assert "L2" in spacy.tokens.Doc(nlp.vocab).from_bytes(doc.to_bytes())[2]._.sememe_features
    assert pickle.dumps(nlp.get_pipe("sememe"))  # As `nlp.pipe` does for its processes.

    given = spacy.tokens.Doc(nlp.vocab, ["the", "walk"], pos=["DET", "VERB"])
    assert nlp(given)[1]._.sememe_features == ("M1",)
