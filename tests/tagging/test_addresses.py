import pytest

import sememe


@pytest.mark.parametrize("exact", [True, False])
def test_an_address_has_features_only_by_an_entry_for_addresses(toy, exact):
    lexicon = {"net": ["@nasa", "http*", "www.a.org"], "animal": ["dog*", "wolf"]}
    text = "@NASA @dog https://b.org/dog www.a.org dog@c.org"
    tokens = sememe.load(lexicon, toy[1]).tag(text, "en", exact=exact)
    assert [[feature.id for feature in token.features] for token in tokens] == [["net"], [], ["net"], ["net"], []]
