"""The open dictionaries that serve each language."""

import re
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

# Languages whose dictionaries are tried for a word that a language's own lack. In those before a plus, a word of the
# same spelling mostly means the same. In those after it, only cognates are sought.
_RELATIVES = """
    ms:id id:ms kxd:ms meo:ms bew:id min:id bjn:id iba:ms ace:+id ban:+id mad:+id su:+id jv:+id
    nn:nb nb:nn,da no:nn,da fo:+is af:nl li:nl fy:+nl nds:+de lb:+de gsw:de bar:de hrx:de pdc:de ksh:+de pdt:+de
    gl:pt mwl:pt ast:es an:es lad:es oc:ca+fr co:it scn:it nap:it vec:it fur:+it lij:+it lmo:+it pms:+it sc:+it rm:+it
    lld:+it frm:fr nrf:+fr wa:+fr frp:+fr rup:+ro ia:+it,es
    crs:mfe+fr mfe:crs+fr ht:+fr lou:ht+fr gcf:ht pap:+es,pt kea:+pt
    dsb:hsb+pl,cs,de hsb:dsb+cs,pl sk:cs szl:pl csb:pl rue:uk be:+uk,ru ltg:lv gv:+ga kw:+cy,br br:+cy
    vro:et krl:olo,fi olo:krl,fi izh:fi vot:+fi vep:+fi fkv:fi fit:fi smn:+se sms:+se smj:+se
    gag:tr crh:tr tk:+tr kaa:kk ky:+kk tt:+ba ba:+tt bua:+mn
    nd:zu nr:zu ss:zu xh:zu zu:xh nso:tn,st tn:nso,st st:nso,tn ktu:kg kg:ktu dyu:bm bm:dyu
    hil:+ceb war:+ceb bik:+fil haw:+mi mi:+haw ty:+mi to:+mi
    skr:ur awa:hi bho:hi mag:hi mai:hi hne:hi mwr:hi doi:hi ne:+hi syl:+bn ctg:+bn
    yue:zh nan:zh hak:zh wuu:zh lzh:zh
    arz:ar ary:ar aeb:ar apc:ajp,ar ajp:apc,ar apd:ar ayl:ar acw:ar afb:ar acm:ar arq:ary,ar
    nah:nci,nhn,nhe nhe:nch,nci nch:nhe,nci nhn:nci nci:nhn,nah tzm:ber zgh:tzm,ber ber:tzm
"""
# Languages that have lent many words in the same script, each with its borrowers.
_LENDERS = {
    "en": "cpf jam kri pcm srn tpi sco sw ha yo ak ee gaa efi tiv lg luo ki bem ny tum tn st nso ts ve xh fj haw mi to "
    "mh chk tkl cy gv gd mt",
    "es": "qu ay gn arn nah nci nhn nhe nch nhg yua kek quc mam zap ch ilo pam pag hil war bik",
    "fr": "br mg wo bm dyu ff mos fon bci sg ln kg ktu lu rw rn sus ty",
    "ru": "ab ady kbd av ce os kum ba tt cv sah tyv alt bua ky kaa mn tg udm kv chm myv mdf evn gld niv",
    "pt": "tet",
    "it": "mt",
    "id": "bbc bts btx bug mak tft mqs",
    "ar": "ota ps ckb",
}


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
def relatives_of(lang: str, distant: bool = True) -> list[str]:
    """The codes of the language's relatives, the closest first. The `distant` ones only give cognates or loans."""
    entry = next((entry.partition(":")[2] for entry in _RELATIVES.split() if entry.startswith(f"{lang}:")), "")
    close, _, others = entry.partition("+")
    lenders = [lender for lender, borrowers in _LENDERS.items() if lang in borrowers.split()]
    return re.findall(r"\w+", f"{close} {others}") + lenders if distant else re.findall(r"\w+", close)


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
