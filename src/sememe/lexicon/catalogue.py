"""The lexicons that load by name, and the files behind them."""

from pathlib import Path
from typing import NamedTuple

from sememe.files.downloads import Download, download


class Listing(NamedTuple):
    """What is known of a lexicon without downloading it."""

    description: str
    lang: str
    words: int
    features: int
    licence: str
    credit: str
    files: tuple[str, ...] = ()  # The entries come first, then what names their features.


_GITHUB = "https://raw.githubusercontent.com"
_CLSP = f"{_GITHUB}/thunlp/CL-SP/30b529244166597b95131d04de2a4289429bdf5f/data"
_USAS = f"{_GITHUB}/UCREL/Multilingual-USAS/442dc9a975ea1c3b0db20246a5a58565a200d581/English"

FILES = {
    "hownet.txt": Download(f"{_CLSP}/hownet.txt", "0b7d00529dd57bb88f30d848a5bf319e98c24f427a9dd77870ee5bc5aad6b795"),
    "hownet-sememes.txt": Download(
        f"{_CLSP}/eval_data/sememe_1400_EnZh.txt", "ea443e3544f8891181d7f3f0e11d3de73bd81cc37f7a345db5a87bf3d211e310"
    ),
    "4lang.tsv": Download(
        f"{_GITHUB}/kornai/4lang/9e2d6b118c4f48a0540a27f98167ce0eff6e315f/4lang",
        "8a1624a3b90622f4441d54976e96d0955c635f7730f61dafe8093a049e9b7573",
    ),
    "usas-en.tsv": Download(
        f"{_USAS}/semantic_lexicon_en.tsv", "2cbb4fbb7c1f2893c1b50153b1a1115ae8931b8811ee68ee7584557112deec99"
    ),
    "usas-en-mwe.tsv": Download(
        f"{_USAS}/mwe-en.tsv", "a070efa7f75d1bda0c4cd462b861d344f8effcf8aa609dc23ca66394ea60f63e"
    ),
    "usas-tags.yaml": Download(
        f"{_GITHUB}/UCREL/USAS-Evaluation-Framework/9114730abf98d536aff728d67f00ad32e8a4181b"
        "/src/usas_evaluation_framework/data/usas/usas_mapper.yaml",
        "25d99b6397fb6cf9c146bafc2e2eaa5bc305bf77b23549eb96ca56561cafa2b3",
    ),
    "semdom.xml": Download(
        f"{_GITHUB}/sillsdev/liblcm/9fdb0603023e8eb1b8542b91eafd8f37400a780c/src/SIL.LCModel/Templates/SemDom.xml",
        "228e5ca67aab64c77fe81c19796ee291d569a369fb3d5cd6082f39a855046656",
    ),
}

_ROGET = (
    "CC BY 4.0 and the WordNet licence",
    "Roget's Thesaurus (1911, public domain; text assembled by L. John Old), brought up to date with Open English "
    "WordNet and with model-labelled heads and senses",
)
_HOWNET = "MIT", "HowNet (Dong and Dong), via thunlp/CL-SP", ("hownet.txt", "hownet-sememes.txt")
_FOURLANG = "MIT", "4lang (Kornai et al.)", ("4lang.tsv",)
_UCREL = "CC BY-NC-SA 4.0", "USAS (UCREL, Lancaster University)", ("usas-en.tsv", "usas-tags.yaml")
_WORDNET = "CC BY 4.0 and the WordNet licence", "Princeton University and the Open English WordNet team"
_SIL = "CC BY-SA 4.0", "Semantic Domains (SIL International)", ("semdom.xml",)

CATALOGUE = {
    "roget": Listing("Thesaurus heads (default)", "en", 28_216, 1_180, *_ROGET),
    "roget-pos": Listing("Heads by part of speech", "en", 28_216, 3_690, *_ROGET),
    "hownet": Listing("Sememes", "zh", 58_429, 1_400, *_HOWNET),
    "4lang": Listing("Tokens of definitions", "en", 2_890, 1_800, *_FOURLANG),
    "4lang2": Listing("Predicates of definitions", "en", 2_890, 4_178, *_FOURLANG),
    "usas": Listing("Semantic fields", "en", 47_260, 223, *_UCREL),
    "semdom": Listing("Semantic domains", "en", 25_590, 1_792, *_SIL),
    "wordnet": Listing("Ancestors of a synset", "en", 146_099, 2_701, *_WORDNET),
}


def fetch(name: str) -> Path:
    """The path of one of the lexicons' files, which is downloaded if there is no local copy."""
    return download({name: FILES[name]}, name)[0]
