"""Writes the package's tables of dictionaries and WordNet files, and its count of languages for each synset.

    python scripts/build_knowledge_catalogue.py ../shared/data

The folder holds `knowledge.tsv` (file, licence, sha256, url, bytes) and the files under `lexicons/knowledge/`.
"""

import csv
import gzip
import re
import sys
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

import langcodes

from sememe.language.codes import language_code
from sememe.language.language import Language

PACKAGE = Path(__file__).parents[1] / "src" / "sememe"

# Wiktionary's names that `language_code` lacks, or takes for another language or for a whole family.
# A language that ISO 639 has no code for gets one from the range that the standard leaves for local use.
WIKTIONARY = {
    "Bourguignon": "qbg",
    "Central Franconian": "ksh",
    "Dupaningan Agta": "duo",
    "East Central German": "sxu",
    "Ladino": "lad",
    "Old Polish": "qpl",
    "Old Portuguese": "qpt",
    "Old Swedish": "qsv",
    "Phuthi": "qph",
    "Prakrit": "pra",
    "Rwanda-Rundi": "rw rn",
    "Serbo-Croatian": "sr hr bs cnr",
    "Tarantino": "qta",
    "Westrobothnian": "qbw",
    "Norwegian": "no nb nn",
    "Norwegian Bokmål": "nb no",
    "Laz": "lzz",
    "Mon": "mnw",
    "Tagalog": "fil tl",
}
# By file.
OTHERS = {
    "omw/wikt-Xnah.tab": "nah",
    "omw/wikt-hbs.tab": "sr hr bs cnr",
    "omw/wikt-nob.tab": "nb no",
    "omw/wikt-tgl.tab": "fil tl",
    "omw/wikt-sro.tab": "sc sro",
    "omw/nor-nob.tab": "nb no",
    "omw/hrv-hrv.tab": "hr bs",
    "omw/cwn-qcn.tab": "zh",
    "gatitos/ar-MA_en.tsv": "ary",
    "gatitos/gom_en.tsv": "gom kok",
}
WORDNETS = {
    "als": "Albanet",
    "arb": "Arabic WordNet",
    "bul": "BulTreeBank Wordnet",
    "cow": "Chinese Open Wordnet",
    "cwn": "Chinese Wordnet (Taiwan)",
    "dan": "DanNet",
    "ell": "Greek Wordnet",
    "fas": "Persian Wordnet",
    "fra": "WOLF",
    "heb": "Hebrew Wordnet",
    "hrv": "Croatian Wordnet",
    "isl": "IceWordNet",
    "ita": "MultiWordNet",
    "iwn": "ItalWordNet",
    "mcr": "Multilingual Central Repository",
    "msa": "Wordnet Bahasa",
    "nld": "Open Dutch WordNet",
    "nor": "Norwegian Wordnet",
    "pol": "plWordNet",
    "por": "OpenWordnet-PT",
    "slk": "Slovak and Lithuanian WordNets",
    "slv": "sloWNet",
    "swe": "WordNet-SALDO",
    "wikt": "Extended Open Multilingual Wordnet",
}


def describe(file: str, url: str) -> tuple[str, str]:
    """The name of the dictionary that a file belongs to, and the codes of the languages that it serves."""
    folder, name = file.split("/")
    parts = name.split(".")[0].split("-")
    if folder == "wiktionary":
        language = re.search(r"/([^/]+?)-English Wiktionary", unquote(url))[1]
        return f"Wiktionary ({language})", WIKTIONARY.get(language) or language_code(str(langcodes.find(language)))
    if folder == "wiktionary-dsl":
        names = "–".join(Language.of(code).name.split(" (")[0] for code in parts)
        return f"Wiktionary ({names})", next(code for code in parts if code != "en")
    if folder == "omw":
        return WORDNETS[parts[0]], OTHERS.get(file) or language_code(parts[1])
    variety = name.removesuffix("_en.tsv")
    return f"GATITOS ({variety})" if "-" in variety else "GATITOS", OTHERS.get(file) or language_code(variety)


def languages_by_concept(knowledge: Path) -> bytes:
    """For each number of the Interlingual Index, in how many languages Wiktionary has a word for the concept."""
    counts: Counter[str] = Counter()
    for path in knowledge.glob("omw/wikt-*.tab"):
        counts.update(set(re.findall(r"^\d{8}-.", path.read_text("utf-8"), re.MULTILINE)))
    pairs = re.findall(r"i(\d+)\t(\S+)", (knowledge / "wordnet/ili-map-pwn30.tab").read_text("utf-8"))
    table = bytearray(1 + max(int(number) for number, _ in pairs))
    for number, offset in pairs:
        table[int(number)] = counts[offset.replace("s", "a")]
    return bytes(table)


def main(data: Path) -> None:
    wordnet, dictionaries = ["file\turl\tsha256\tbytes"], ["languages\tdictionary\tlicence\tfile\turl\tsha256\tbytes"]
    for row in csv.DictReader((data / "knowledge.tsv").read_text("utf-8").splitlines(), delimiter="\t"):
        pin = [row["file"], row["url"], row["sha256"], row["bytes"]]
        if row["file"].startswith("wordnet/"):
            wordnet.append("\t".join(pin))
        else:
            name, codes = describe(row["file"], row["url"])
            licence = re.sub(r"CC.BY.SA", "CC BY-SA", row["licence"]).replace("CC-BY", "CC BY")
            dictionaries.append("\t".join([codes, name, licence.replace("wordnet", "the WordNet licence"), *pin]))
    (PACKAGE / "lexicon/data/wordnet.tsv").write_text("\n".join(wordnet) + "\n", "utf-8")
    (PACKAGE / "knowledge/data/dictionaries.tsv").write_text("\n".join(dictionaries) + "\n", "utf-8")
    counts = languages_by_concept(data / "lexicons" / "knowledge")
    (PACKAGE / "lexicon/data/wordnet-languages.gz").write_bytes(gzip.compress(counts, mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
