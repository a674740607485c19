"""Each form in which users bring a file gives what its clean twin gives, through every command that reads it."""

import gzip
import io
import json
import lzma
import unicodedata
from typing import NamedTuple

import numpy as np
import pytest
from openpyxl import Workbook

from sememe.space.preparation import Preparation
from sememe.space.table import VectorTable
from sememe.space.trained import TrainedSpace
from sememe.space.vocabulary import Vocabulary

# A code page is told by its letters, so every file has some French in it.
FRENCH = ["crème brûlée", "pâté", "éclair", "soufflé", "purée", "gruyère", "crêpe", "entrée"]
ODD = ["nan", "null", "NA", "hot dog"]
TARGETS = {"dog": "chien", "wolf": "loup", "hammer": "marteau", "saw": "scie", "apple": "pomme", "pear": "poire"}
TARGETS |= {"bread": "pâtisserie", "puppy": "bébé", "axe": "épée", "pâté": "pâtée", "crêpe": "crêpière"}
PAIRS = [("dog", "cabot"), *TARGETS.items()]


def lines(rows, delimiter="\t"):
    return "".join(delimiter.join(row) + "\n" for row in rows)


def workbook(rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def any_text(text):
    return {
        "bom": text.encode("utf-8-sig"),
        "crlf": text.replace("\n", "\r\n"),
        "cr": text.replace("\n", "\r"),
        "blank lines": "\n" + text.replace("\n\n", "\n\n\n") if "\n\n" in text else "\n" + text.replace("\n", "\n\n"),
        "utf-16": text.encode("utf-16"),
        "code page": text.encode("cp1252"),
        "nfd": unicodedata.normalize("NFD", text),
        "gzip.gz": gzip.compress(text.encode()),
        "xz.xz": lzma.compress(text.encode()),
    }


def any_table(header, *rows):
    return {
        "commas.csv": lines([header, *rows], ","),
        "semicolons.csv": lines([header, *rows], ";"),
        "quoted.csv": lines(([f'"{cell}"' for cell in row] for row in [header, *rows]), ","),
        "capitals": lines([map(str.upper, header), *rows]),
        "title.csv": "Collected in spring\n\n" + lines([header, *rows], ","),
        "excel.xlsx": workbook([["Collected in spring"], header, *rows]),
        "padding": lines([f"  {cell} " for cell in row] for row in [header, *rows]),
    }


def binary(rows):
    body = b"".join(key.encode() + b" " + np.float32(values).tobytes() + b"\n" for key, *values in rows)
    return b"%d 4\n" % len(rows) + body


WORDS = [[word, "noun"] for word in ["puppy", "axe", "pear", "pear", *ODD, *FRENCH]]
ENTRIES = [["dog", "animal pet"], ["wolf", "animal wild"], ["hammer", "tool"], ["saw", "tool sharp"]]
ENTRIES += [[word, "food"] for word in ["apple", *ODD, *FRENCH]]
USAS = [["dog", "L2/S3.1mfn A5.1+"], ["wolf", "L2%@"], ["saw", "O2ci A1.1.1-"], ["f***", "Z4"], ["apple", "F1"]]
USAS_TWIN = [["dog", "L2 S3.1"], ["dog", "A5.1"], ["wolf", "L2"], ["saw", "O2"], ["saw", "A1.1.1"], *USAS[3:]]
SEMEMES = [["dog", "animal|兽 New York|纽约"], ["dog", "human|人"], ["saw", "tool|用具 cut|切削"]]
MANY = [f"s{n}|甲" for n in range(40)]
CATEGORIES = [["dog", "animal pet"], ["wol*", "animal"], ["saw", "tool"], ["hot dog", "food"], ["apple", "food"]]
DIC = "%\n1\tanimal\n2\tpet\n3\ttool\n4\tfood\n%\ndog\t1\t2\nwol*\t1\nsaw\t3\nhot dog\t4\napple\t4\n"
GRID = "DicTerm,animal,pet,tool,food\ndog,X,X,,\nwol*,X,,,\nsaw,,,X,\nhot dog,,,,X\napple,,,,X\n"
FOURLANG = (
    "bread\tkenye1r\tNA\t#\t1\tu\tN\tfood, <brown>, light/739\t%\n"
    "wolf\t#\tN/A\twilk\t2\tu\tN\t=agt hunt, in @Siberia\t%\n"
    "saw\tfu3re1sz\tserra\tpil1a\t3\tu\tN\ttool\t%\n"
    "axe\tfejsze\tNA\t#\t4\tu\tN\tTODO\t%\n"
)
RECORD = "NO.={}\nW_C=\nW_E={}\nDEF={}\n\n".format
TOY = "dog 1 0 0 0,wolf .8 0 0 .6,hammer 0 1 0 0,saw 0 .8 0 .6,apple 0 0 1 0,bread 0 0 .8 .6,puppy .96 0 .28 0"
VECTORS = [row.split() for row in f"{TOY},axe 0 .6 0 .8,pear 0 .28 .96 0".split(",")]
VECTORS += [[word.replace(" ", "_"), "0", f".0{n}", "1", f".{n}"] for n, word in enumerate([*ODD, *FRENCH], 11)]
VEC = f"{len(VECTORS)} 4\n{lines(VECTORS, ' ')}"


def treebank(words):
    rows = ([str(n), word, word, "NOUN", "_", "Number=Plur", *"____"] for n, word in enumerate(words, 1))
    return f"# sent_id = 1\n{lines(rows)}\n" * 2


CONLLU = treebank([*TARGETS, *FRENCH])


class Kind(NamedTuple):
    """`forms` are by name, which ends in the suffix of the file, if that matters."""

    role: str
    clean: str
    forms: dict[str, str | bytes]


KINDS = {
    "word list": Kind("words", plain := lines(row[:1] for row in WORDS), any_text(plain)),
    "word table": Kind("words", lines([["word", "pos"], *WORDS]), any_table(["word", "pos"], *WORDS)),
    "lexicon": Kind(
        "lexicon",
        table := lines([["word", "features"], *ENTRIES]),
        any_text(table) | any_table(["word", "features"], *ENTRIES) | {"duplicates": table + lines(ENTRIES)},
    ),
    "USAS": Kind(
        "lexicon",
        lines([["lemma", "semantic_tags"], *([word, tags.replace(" ", "/")] for word, tags in USAS_TWIN)]),
        {
            "ranked tags with suffixes": lines([["lemma", "semantic_tags"], *USAS]),
            "no header": lines(USAS),
            "extra columns": lines([["id", "lemma", "semantic_tags", "note"], *(["7", *row, "new"] for row in USAS)]),
            "empty and starred pos": lines(
                [["lemma", "pos", "semantic_tags"], *([w, "*" * (n % 2), t] for n, (w, t) in enumerate(USAS))]
            ),
            "several tagsets": lines(
                [w, pos, t] for pos, (w, t) in zip(["NN1", "noun", "NOUN", "n", "NN"], USAS, strict=True)
            ),
            "malformed tags": lines([["lemma", "semantic_tags"], *USAS, ["apple", "04.1 S2.2."]]),
        },
    ),
    "HowNet": Kind(
        "lexicon",
        lines(SEMEMES),
        {
            "by sense": "dog\t{animal|兽,New York|纽约};{human|人}\nsaw\t{tool|用具,cut|切削}\n",
            "records": RECORD(1, "dog", '{animal|兽:location={"New York|纽约"},host={~}}')
            + RECORD(2, "dog", "{human|人:agent={?},patient={$}}")
            + RECORD(3, "saw", "{tool|用具};{cut|切削:instrument={~}}"),
        },
    ),
    "40 sememes": Kind(
        "lexicon",
        lines([["dog", " ".join(MANY)], SEMEMES[2]]),
        {"braces": f"dog\t{{{','.join(MANY)}}}\n{lines(SEMEMES[2:])}"},
    ),
    "4lang": Kind(
        "lexicon",
        "bread\tfood brown light\nwolf\t=agt hunt in @Siberia\nsaw\ttool\n",
        {"its own file": FOURLANG, "in utf-16": FOURLANG.encode("utf-16")},
    ),
    "LIWC": Kind(
        "lexicon",
        lines(CATEGORIES),
        {
            "tabs.dic": DIC,
            "spaces.dic": DIC.replace("\t", "  "),
            "doubled tabs.dic": DIC.replace("\t", "\t\t"),
            "padded ids.dic": DIC.replace("\t1", "\t001").replace("\n3", "\n03"),
            "repeated terms.dic": DIC.replace("\t1\t2", "\t1") + "dog\t2\t1\n",
            "hierarchy.dic": DIC.replace("\n2\t", "\n\t2\t"),
            "conditional.dic": DIC.replace("saw\t3", "saw\t(02 4)1/3"),
            "marks.dicx": GRID,
            "ones.dicx": GRID.replace("DicTerm", "Entry").replace("X", "1"),
            "weights.dicx": GRID.replace("X,X", "2.5,0.5").replace("X", "3"),
        },
    ),
    "vectors": Kind(
        "vectors",
        VEC,
        any_text(VEC)
        | {
            "binary.bin": binary(VECTORS),
            "GloVe": lines(VECTORS, " "),
            "fastText.vec": VEC.replace("\n", " \n"),
            "keys with spaces": VEC.replace("_", " "),
            "keys with no-break spaces": VEC.replace("_", "\u00a0"),
            "a key cut inside a character": VEC.encode().replace(b"\npuppy", b"\npuppy\xc3"),
        },
    ),
    "dictionary": Kind(
        "dictionary",
        pairs := lines(PAIRS),
        any_text(pairs)
        | any_table(["source", "target"], *PAIRS)
        | {
            "spaces": lines(PAIRS, " "),
            "other order": lines(pair[::-1] for pair in PAIRS),
            "slashes": pairs.replace("\ndog\t", "/"),
            "scores": lines([*pair, "0.9"] for pair in PAIRS),
            "duplicates": pairs * 2,
            "CC-CEDICT": "# A comment\n" + "".join(f"字 {fr} [zi4] /a {en}/CL:個|个[ge4]/\n" for en, fr in PAIRS),
        },
    ),
    "CoNLL-U": Kind(
        "corpus",
        CONLLU,
        any_text(CONLLU)
        | {
            "ranges and empty nodes.conllu": CONLLU.replace("\n1\t", "\n1-2\tdogwolf" + "\t_" * 8 + "\n1\t").replace(
                "\n6\t", "\n5.1\tis\tbe\tAUX" + "\t_" * 6 + "\n6\t"
            ),
            "no lemma": CONLLU.replace("dog\tdog", "dog\t_"),
            "an escape in MISC": CONLLU.replace("_\n", "Sememes=human\\p人|SpaceAfter=No\n"),
            "no last blank line": CONLLU.rstrip(),
        },
    ),
}
READERS = {
    "words": ["predict", "find"],
    "lexicon": ["predict", "find", "evaluate", "gold", "lexicons", "joint"],
    "vectors": ["predict", "find", "evaluate", "lexicons", "align"],
    "dictionary": ["translate", "align", "induction", "mapped"],
    "corpus": ["prepare", "mapped", "joint"],
}
TRAIN = "train --source {corpus} --target {french} --dim 4 --epochs 1 --min-count 1 --threads 1 --no-subwords"
BILINGUAL = "--source-lang en --target-lang fr --dictionary {dictionary} --output {out}"
MODEL = "--lexicon {lexicon} --lexicon-lang en --space {vectors} --method neighbours --format jsonl"
COMMANDS = {
    "predict": f"predict --input {{words}} --top 3 {MODEL}",
    "find": f"find --input {{words}} --top 3 {MODEL}",
    "evaluate": f"evaluate sanity {MODEL}",
    "gold": f"evaluate --gold {{lexicon}} {MODEL}",
    "lexicons": "lexicons {lexicon} --lexicon-lang en --space {vectors}",
    "translate": f"predict chien pâtée --lang fr --dictionary {{dictionary}} --top 3 {MODEL} --method blend",
    "align": f"align --source {{vectors}} --target {{french_vectors}} {BILINGUAL}",
    "induction": "evaluate induction --space {space} --dictionary {dictionary} --format jsonl",
    "mapped": f"{TRAIN} --method mapped --prepare words {BILINGUAL}",
    "joint": f"{TRAIN} --lexicon {{lexicon}} {BILINGUAL}",
    "prepare": "prepare {corpus}",
}


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    """A clean file for each role, and the other files that the commands need."""
    folder = tmp_path_factory.mktemp("clean")
    french = [french for _, french in PAIRS]
    vectors = np.float32([next(row[1:] for row in VECTORS if row[0] == english) for english, _ in PAIRS])
    texts = {kind.role: kind.clean for kind in reversed(KINDS.values())}
    texts["french"] = f"{' '.join(french)}\n" * 2
    texts["french_vectors"] = lines(([word, *map(str, row)] for word, row in zip(french, vectors, strict=True)), " ")
    for role, text in texts.items():
        (folder / role).write_text(text, "utf-8")
    english = VectorTable([english for english, _ in PAIRS], vectors)
    TrainedSpace(Vocabulary("en", english), Vocabulary("fr", VectorTable(french, vectors)), "mapped").save(
        folder / "space"
    )
    return {path.name: path for path in folder.iterdir()}


@pytest.fixture
def run(cli, clean, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("SEMEME_CACHE", str(clean["space"].with_name("cache")))  # What is clean is learned from once.

    def run(command, role, content, name="file"):
        folder = tmp_path_factory.mktemp("run")
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        paths = clean | {role: folder / name, "out": folder / "out"}
        return cli(*(part.format(**paths) for part in COMMANDS[command].split())), folder / "out"

    return run


def essence(command, result, folder):
    """What must not depend on the form of a file. Its name, the labels and the spelling of a query may."""
    assert result.code == 0, result.err
    out = unicodedata.normalize("NFC", result.out)
    if folder.exists():
        space = TrainedSpace.load(folder)
        return len(space.seeds), space.source.table.vectors.tolist(), space.target.table.vectors.tolist()
    if command in ("predict", "translate"):
        records = list(map(json.loads, out.splitlines()))
        assert any(record["features"] for record in records)
        return [(record["word"], [(f["id"], f["score"]) for f in record["features"]]) for record in records]
    return out.splitlines()[-3:] if command == "lexicons" else out


@pytest.fixture(scope="module")
def twins():
    return {}


@pytest.mark.parametrize(("kind", "form"), [(name, form) for name, kind in KINDS.items() for form in kind.forms])
def test_a_form_gives_what_its_clean_twin_gives(run, twins, kind, form):
    role, clean, forms = KINDS[kind]
    for command in READERS[role]:
        if (kind, command) not in twins:
            twins[kind, command] = essence(command, *run(command, role, clean))
        assert essence(command, *run(command, role, forms[form], form)) == twins[kind, command], command


def test_the_clean_twins_lose_no_word(run):
    predictions = essence("predict", *run("predict", "words", KINDS["word list"].clean))
    assert [word for word, _ in predictions] == [word for word, _ in WORDS]
    assert [features[0][0] for _, features in predictions] == ["animal", "tool", *["food"] * (len(WORDS) - 2)]
    assert "crème_brûlée#NOUN #Pl" in run("prepare", "corpus", CONLLU)[0].out


@pytest.mark.parametrize(
    ("role", "name", "content", "code", "message"),
    [
        ("words", "a.csv", 'word,pos\n"puppy,noun\naxe,noun\n', 1, "a.csv, line 2: the quote"),
        ("words", "a.txt", "pâté\n".encode() * 9 + b"p\xe2t\n", 1, "a.txt, line 10: byte 0xE2"),
        ("lexicon", "a.tsv", lines([*USAS, ["red", "04.1 S2.2."]]), 0, "line 6: '04.1' is not a USAS tag"),
        ("lexicon", "a.dic", DIC + "axe\t(02 4)1/3\n", 0, "line 12: 'axe\\t(02 4)1/3' has a condition"),
        ("lexicon", "a.dicx", bytes(range(256)) * 4, 1, "encrypted"),
        ("lexicon", "a.gz", gzip.compress(DIC.encode(), mtime=0)[:-9], 1, "a.gz is damaged or cut short"),
        ("vectors", "a.vec", VEC.replace("21 4", "22 4"), 1, "a.vec: the header promises 22 vectors"),
        ("vectors", "a.vec", f"{lines(VECTORS, ' ')}a 0 0 0 0\nb nan 1 1 1\n", 0, "2 words have a zero or NaN vector"),
        ("dictionary", "a.tsv", lines(PAIRS) + "cat\n", 0, "line 13: 'cat' is not a word and its translation"),
        ("corpus", "a.conllu", CONLLU.replace("\tNOUN", " NOUN", 1), 1, "a.conllu, line 2 has 9 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_what_cannot_be_used_is_named(run, role, name, content, code, message):
    for command in READERS[role]:
        result, folder = run(command, role, content, name)
        assert (result.code, message in result.err) == (code, True), (command, result.err)
        assert not (code and folder.exists())


def test_4lang_gives_its_hungarian_names_their_accents(cli, tmp_path):
    names = {"kenye1r": "kenyér", "so2r": "sör", "tu3z": "tűz"}
    (tmp_path / "4lang").write_text("".join(f"x\t{name}\tNA\t#\t1\tu\tN\tthing\t%\n" for name in names))
    assert ", ".join(names.values()) in cli("lexicons", tmp_path / "4lang", "--lexicon-lang", "hu").out


@pytest.mark.parametrize(
    ("word", "key"),
    [
        *((form, "apple") for form in ["Apple", "APPLE", "apples", "aplpe"]),
        *((word, word) for word in ["किताब", "น้ำแข็ง"]),
        ("F.B.I.", "f.b.i."),
    ],
)
def test_a_word_is_found_however_it_is_written(cli, tmp_path, word, key):
    keys = ["apple", "किताब", "न", "น้ำแข็ง", "น", "f.b.i.", "f"]
    source, target = (VectorTable(words, np.eye(7, dtype=np.float32)) for words in (list("0123456"), keys))
    TrainedSpace(Vocabulary("de", source), Vocabulary("en", target, Preparation.LEMMAS), "mapped").save(tmp_path / "s")
    (tmp_path / "lexicon").write_text(lines([str(n), f"of-{key}"] for n, key in enumerate(keys)), "utf-8")
    result = cli(
        "predict",
        word,
        "--lexicon",
        tmp_path / "lexicon",
        "--space",
        tmp_path / "s",
        "--method",
        "neighbours",
        "--format",
        "jsonl",
    )
    assert (json.loads(result.out)["word"], json.loads(result.out)["features"][0]["id"]) == (word, f"of-{key}")
