"""The files of docs/tutorials/field-dictionary.md: the first entries of a dictionary from FieldWorks."""

import zipfile
from pathlib import Path

import sememe
from sememe.review.fieldwork.document import DictionaryFile


def prepare(folder, data, size=150):
    with zipfile.ZipFile(data / "samples/fieldwork/Sena.zip") as archive:
        entries = archive.read("Sena/Sena.lift").split(b"</entry>")[:size]
    (folder / "sena.lift").write_bytes(b"</entry>".join([*entries, b"\n</lift>\n"]))


def check(answers):
    """With no decisions the file is the same, and the suggestions that are added are marked and mostly right."""
    assert Path("sena-classified.lift").read_bytes() == Path("sena.lift").read_bytes()
    senses = DictionaryFile.read(Path("sena-suggested.lift")).dictionary.senses
    assert sum(bool(sense.unreviewed) for sense in senses) >= 10
    domains = sememe.load_lexicon("semdom")
    listed = [(s.unreviewed[0], domains.lookup(sememe.Term(s.glosses.get("en", "")))) for s in senses if s.unreviewed]
    right = [any(id_ in own.features for own in entries) for id_, entries in listed if entries]
    assert sum(right) >= 0.7 * len(right) > 0
