"""The open dictionaries that serve each language."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from sememe.files.downloads import Download, local_copy
from sememe.lexicon import wordnet_files
from sememe.lexicon.catalogue import CATALOGUE

_CREDITS = {
    "wiktionary": "Wiktionary's contributors, via Wiktextract and Vuizur",
    "wiktionary-dsl": "Wiktionary's contributors, via open-dsl-dict",
    "omw": "its makers, via the Open Multilingual Wordnet (Bond and Foster)",
    "gatitos": "Google Research and its translators",
}

# Languages whose dictionaries are tried for a word that a language's own lack, since most such words mean the same.
_RELATIVES = """
    ms:id id:ms kxd:ms meo:ms bew:id min:id bjn:id iba:ms nn:nb nb:nn,da no:nn,da gl:pt mwl:pt ast:es an:es lad:es
    oc:ca crs:mfe mfe:crs lou:ht gcf:ht dsb:hsb hsb:dsb sk:cs szl:pl csb:pl rue:uk ltg:lv vro:et krl:olo,fi
    olo:krl,fi izh:fi fkv:fi fit:fi af:nl li:nl gsw:de bar:de hrx:de pdc:de co:it scn:it nap:it vec:it frm:fr
    nd:zu nr:zu ss:zu xh:zu zu:xh nso:tn,st tn:nso,st st:nso,tn gag:tr crh:tr kaa:kk skr:ur
    awa:hi bho:hi mag:hi mai:hi hne:hi mwr:hi doi:hi yue:zh nan:zh hak:zh wuu:zh lzh:zh
    arz:ar ary:ar aeb:ar apc:ajp,ar ajp:apc,ar apd:ar ayl:ar acw:ar afb:ar acm:ar arq:ary,ar
    nah:nci,nhn,nhe nhe:nch,nci nch:nhe,nci nhn:nci nci:nhn,nah tzm:ber zgh:tzm,ber ber:tzm ktu:kg kg:ktu dyu:bm bm:dyu
"""


class Credit(NamedTuple):
    """What to say of a source wherever its content is passed on."""

    name: str
    licence: str
    credit: str


WORDNET = Credit(wordnet_files.NAME, CATALOGUE["wordnet"].licence, CATALOGUE["wordnet"].credit)


class OpenDictionary(NamedTuple):
    """A dictionary of the catalogue. `collection` is its folder, which also decides its format."""

    name: str
    collection: str
    licence: str
    files: dict[str, Download]

    @property
    def credit(self) -> Credit:
        makers = "Wiktionary's contributors" if self.name.startswith("Extended") else f"The makers of {self.name}"
        return Credit(self.name, self.licence, _CREDITS[self.collection].replace("its makers", makers))

    @property
    def size(self) -> int:
        """The bytes to download."""
        return sum(file.size for file in self.files.values())

    def paths(self) -> list[Path]:
        """The local copies of its files, or an empty list if any is missing."""
        found = list(filter(None, map(local_copy, self.files)))
        return found if len(found) == len(self.files) else []


def dictionaries_of(lang: str | None) -> list[OpenDictionary]:
    """The catalogue's dictionaries for a language code, those with full glosses first."""
    return catalogue().get(lang or "", [])


@cache
def relatives_of(lang: str) -> list[str]:
    """The codes of the language's close relatives, the closest first."""
    return next((entry[len(lang) + 1 :].split(",") for entry in _RELATIVES.split() if entry.startswith(f"{lang}:")), [])


@cache
def catalogue() -> dict[str, list[OpenDictionary]]:
    """Every language's dictionaries, by its code."""
    found: dict[str, dict[str, OpenDictionary]] = {}
    for line in (Path(__file__).parent / "data" / "dictionaries.tsv").read_text("utf-8").splitlines()[1:]:
        codes, name, licence, file, url, sha256, size = line.split("\t")
        for code in codes.split():
            dictionary = OpenDictionary(name, file.partition("/")[0], licence, {})
            dictionary = found.setdefault(code, {}).setdefault(file.partition(".")[0], dictionary)
            dictionary.files[f"knowledge/{file}"] = Download(url, sha256, int(size))
    order = list(_CREDITS)
    return {code: sorted(each.values(), key=lambda d: order.index(d.collection)) for code, each in found.items()}
