"""The parts of speech that the Chinese and Japanese segmenters know for their words."""

from sememe.language import japanese

# The longest key that begins a word's tag decides. The first class is the likelier.
_JIEBA = {
    "n": "NOUN", "nr": "PROPN", "ns": "PROPN", "nt": "PROPN NOUN", "nz": "NOUN PROPN", "t": "NOUN", "s": "NOUN",
    "f": "ADP NOUN", "v": "VERB", "vn": "NOUN VERB", "vd": "VERB ADV", "a": "ADJ", "ad": "ADJ ADV", "an": "ADJ NOUN",
    "b": "ADJ", "z": "ADJ", "zg": "", "d": "ADV", "m": "NUM", "q": "NOUN", "r": "PRON DET", "p": "ADP",
    "c": "CCONJ SCONJ", "u": "PART", "y": "PART", "k": "PART", "e": "INTJ",
}  # fmt: skip
_IPADIC = {
    "名詞": "NOUN", "名詞,固有名詞": "PROPN", "名詞,代名詞": "PRON", "名詞,数": "NUM", "名詞,サ変接続": "NOUN VERB",
    "名詞,形容動詞語幹": "ADJ", "動詞": "VERB", "動詞,接尾": "AUX", "動詞,非自立": "AUX VERB", "形容詞": "ADJ",
    "副詞": "ADV", "連体詞": "DET ADJ", "接続詞": "CCONJ ADP", "助動詞": "AUX", "助詞": "ADP", "助詞,接続助詞": "SCONJ",
    "助詞,終助詞": "PART", "フィラー": "ADP", "動詞,自立,する": "AUX VERB", "動詞,自立,いる": "AUX VERB",
    "名詞,非自立": "PART NOUN", "名詞,接尾": "PART NOUN",
}  # fmt: skip
_SUFFIXES = ("たち", "ら", "さん")  # Out of context, the segmenter takes these for nouns or verbs.


def segmenter_classes(word: str, lang: str | None) -> list[str]:
    """The classes of a Chinese or Japanese word, the likelier first. Other words have none."""
    if lang not in ("zh", "ja") or word.isascii():
        return []
    if word in _SUFFIXES:
        return ["PART"]
    if lang == "ja":
        tag, table = japanese.part_of_speech(word), _IPADIC
    else:
        import rjieba

        pieces = rjieba.tag(word)
        tag, table = pieces[0][1] if len(pieces) == 1 else "", _JIEBA
    return table.get(max(filter(tag.startswith, table), key=len, default=""), "").split()
