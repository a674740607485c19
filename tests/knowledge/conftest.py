import gzip
import io
import struct
import tarfile

import pytest
import yaml

from sememe.lexicon.wordnet_files import wordnet_files

# Members, part of speech, gloss, and the position of the hypernym. A word's senses come in this order.
SYNSETS = [
    ("animal", "n", "a living creature that moves", None),
    ("dog, hound", "n", "a domestic animal that barks", 0),
    ("tool", "n", "an implement for work", None),
    ("bank", "n", "an institution that keeps money", None),
    ("bank, shore", "n", "the land beside a river", None),
    ("river", "n", "a stream of water", None),
    ("money", "n", "what one pays with: coins and notes", None),
    ("dog, chase", "v", "go after", None),
    ("goose", "n", "a bird that's kept on farms, " + "and that honks " * 8 + "loudly", 0),
    ("house", "n", "a building to live in", None),
    ("hammer", "n", "a tool for driving nails", 2),
    ("Turkey", "n", "a country", None),
    ("turkey", "n", "a large bird", 0),
    ("true", "a", "as it is in fact", None),
]


def offset(row):
    return f"{row + 1:08}-{SYNSETS[row][1]}"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty data folder. Writing `folder("gatitos/qu_en.tsv", text)` gives a language a dictionary."""
    monkeypatch.setenv("SEMEME_DATA", str(tmp_path / "data"))

    def write(name, content):
        path = tmp_path / "data" / "knowledge" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def wordnet(folder):
    """A WordNet of `SYNSETS`, written by a real YAML library. It gives each synset's id."""
    synsets, entries = {}, {}
    for row, (members, pos, gloss, hypernym) in enumerate(SYNSETS):
        synsets[offset(row)] = {"definition": [gloss], "ili": f"i{900000 + row}", "members": members.split(", ")}
        if hypernym is not None:
            synsets[offset(row)]["hypernym"] = [offset(hypernym)]
        for word in members.split(", "):
            entry = entries.setdefault(word, {}).setdefault(pos, {"sense": []})
            entry["sense"].append({"id": f"{word}%{row}::", "synset": offset(row)})
    entries["goose"]["n"]["form"] = ["geese"]
    entries["hammer"]["n"]["sense"][0]["derivation"] = ["house%9::"]
    for name in wordnet_files():
        folder(name.removeprefix("knowledge/"), "")
    folder("wordnet/noun.Tops.yaml", yaml.dump(synsets))
    folder("wordnet/entries-a.yaml", yaml.dump(entries))
    folder("wordnet/ili-map-pwn30.tab", "".join(f"i{900000 + row}\t{offset(row)}\n" for row in range(len(SYNSETS))))
    return offset


class StarDicts:
    """Writes StarDict dictionaries."""

    @staticmethod
    def parts(articles, forms=(), types="h"):
        index = text = b""
        for word, article in articles:
            index += word.encode() + b"\0" + struct.pack(">II", len(text), len(article.encode()))
            text += article.encode()
        info = "StarDict's dict ifo file\nversion=3.0.0\n" + (f"sametypesequence={types}\n" if types else "")
        synonyms = b"".join(form.encode() + b"\0" + struct.pack(">I", number) for form, number in forms)
        return {"d.ifo": info.encode(), "d.idx": index, "d.dict.dz": gzip.compress(text), "d.syn": synonyms}

    @staticmethod
    def tar(parts):
        buffer = io.BytesIO()
        with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
            for name, content in parts.items():
                member = tarfile.TarInfo(f"some folder/{name}")
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
        return buffer.getvalue()


@pytest.fixture(scope="session")
def stardicts():
    return StarDicts


@pytest.fixture
def wiktionary(folder, stardicts):
    """Writes a language's Wiktionary from lines such as `kutya | noun | dog | (slang) hound | = kutyák`."""

    def write(language, *lines):
        articles, forms = [], []
        for line in lines:
            word, pos, *fields = line.split(" | ")
            forms += [(field[2:], len(articles)) for field in fields if field[0] == "="]
            items = "".join(f"<li>{field}</li>" for field in fields if field[0] != "=")
            articles.append((word, f"<i>{pos}</i><br><ol>{items}</ol>"))
        return folder(f"wiktionary/{language}.tar.gz", stardicts.tar(stardicts.parts(articles, forms)))

    return write
