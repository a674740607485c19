"""HowNet's records, 4lang and SIL's semantic domains."""

import pytest

from sememe.errors import SememeError
from sememe.lexicon.fourlang import translation_pairs
from sememe.lexicon.hownet import sememes
from sememe.lexicon.lexicon import Feature, Sense
from sememe.lexicon.load import load_lexicon

RECORDS = """NO.=1
W_C=兽医
G_C=noun [shou4 yi1]
W_E=vet
G_E=noun [1 vet]
DEF={human|人:{doctor|医治:agent={~},patient={animal|兽}}}
RMK=

NO.=2
W_C=跑
G_C=V
W_E=
DEF={run|跑}
NO.=3
W_C=空
DEF=
"""
FOURLANG = """bread\tkenye1r\tpanis\tchleb\t1\tu\tN\tfood, <brown>, from/9 flour, has four(corner, edge)\t%
beer\tso2r\tNA\tpiwo\t2\tu\tN\tdrink, light/739, in @Czech_Republic % a remark\t%
fire\ttu3z\tignis\togien1\t3\tu\tN\tTODO\t%
go_out\t#\tN/A\t#\t4\tu\tU\t=agt lack light/12\t%
"""
DOMAINS = """<?xml version="1.0"?>
<LangProject><CmSemanticDomain>
<Abbreviation><AUni ws="en">1</AUni></Abbreviation><Name><AUni ws="en">Weather</AUni></Name>
<SubPossibilities><CmSemanticDomain>
<Abbreviation><AUni ws="en">1.1</AUni></Abbreviation><Name><AUni ws="en">Rain</AUni></Name>
<Questions><CmDomainQ><ExampleWords>
<AUni ws="en">drizzle (v), pour (heavily, long); 'wet spell', as ... as, it is raining cats and dogs</AUni>
<AUni ws="hu">eső</AUni>
</ExampleWords></CmDomainQ></Questions>
</CmSemanticDomain></SubPossibilities></CmSemanticDomain></LangProject>
"""


def test_records_give_both_languages(load, caplog):
    features = ("human|人", "doctor|医治", "animal|兽")
    assert load(RECORDS).senses == [
        Sense("兽医", features, "zh", "NOUN"),
        Sense("vet", features, "en", "NOUN"),
        Sense("跑", ("run|跑",), "zh", "VERB"),
    ]
    assert "line 14: '空' lacks a word or a definition" in caplog.text


def test_a_language_selects_its_words_and_their_features(load):
    lexicon = load(RECORDS, lang="en")
    assert [sense.word for sense in lexicon.senses] == ["vet"]
    assert [feature.label for feature in lexicon.features.values()] == ["human", "doctor", "animal"]


@pytest.mark.parametrize(
    ("definition", "expected"),
    [
        (
            '{place|地方:belong="New York|纽约",{eat|吃:patient={$},agent={?}}}',
            ("place|地方", "New York|纽约", "eat|吃"),
        ),
        ("{buy|买};{sell|卖:{buy|买}}", ("buy|买", "sell|卖")),
        ("human|人,*look|看,#occupation|职位,(Asia|亚洲)", ("human|人", "look|看", "occupation|职位", "Asia|亚洲")),
        ("{" * 50_000 + "a|甲" + "}" * 50_000, ("a|甲",)),
    ],
    ids=["roles", "semicolon", "old style", "deep"],
)
def test_sememes_of_a_definition(definition, expected):
    assert sememes(definition) == expected


def test_real_records(data):
    assert load_lexicon(data / "samples" / "HowNet.txt").languages == ["zh", "en"]


@pytest.fixture
def toy_fourlang(write, monkeypatch):
    monkeypatch.setenv("SEMEME_DATA", str(write(FOURLANG, "4lang.tsv").parent))


def test_4lang_splits_definitions_into_tokens(load, caplog):
    lexicon = load(FOURLANG)
    assert lexicon.senses == [
        Sense("bread", ("food", "brown", "from", "flour", "has", "four", "corner", "edge"), "en", "NOUN"),
        Sense("beer", ("drink", "light/739", "in", "@Czech_Republic"), "en", "NOUN"),
        Sense("go out", ("=agt", "lack", "light/12"), "en", "VERB"),
    ]
    assert lexicon.features["@Czech_Republic"].label == "Czech Republic"
    assert "line 3: 'fire' lacks a definition" in caplog.text


def test_4lang2_keeps_predicates_whole(toy_fourlang, caplog):
    assert load_lexicon("4lang2").senses[0].features == ("food", "brown", "from.flour", "has.four.corner.edge")
    assert not caplog.text


def test_4lang_in_its_other_languages(toy_fourlang):
    assert [sense.word for sense in load_lexicon("4lang", "hu").senses] == ["kenyér", "sör"]
    assert [sense.word for sense in load_lexicon("4lang", "la").senses] == ["panis"]
    assert translation_pairs().pairs == [("bread", "kenyér"), ("beer", "sör"), ("fire", "tűz")]
    with pytest.raises(SememeError, match="4lang has no 'fi' words"):
        load_lexicon("4lang", "fi")


def test_semantic_domains(load):
    lexicon = load(DOMAINS)
    assert [(s.word, s.lang, s.pos) for s in lexicon.senses] == [
        ("drizzle", "en", "VERB"),
        ("pour", "en", None),
        ("wet spell", "en", None),
        ("eső", "hu", None),
    ]
    assert lexicon.features == {"1.1": Feature("1.1", "Rain")}


@pytest.mark.parametrize("text", [DOMAINS[:200], '<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'])
def test_truncated_xml_and_entities_are_refused(load, text):
    with pytest.raises(SememeError, match="not usable XML"):
        load(text)
