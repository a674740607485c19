"""USAS: semantic tags, their titles, and multiword templates."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from sememe.errors import SememeError
from sememe.files.problems import Problems
from sememe.files.tables import open_table
from sememe.files.text import open_text
from sememe.term import normalise

_CODE = r"[A-Z]\d{1,2}(?:\.\d{1,2}){0,4}"
_PART = rf"{_CODE}[-+%@mfnci]*"
_TAG = re.compile(rf"{_PART}(?:/{_PART})*")
# `Df` stands for the tag that the template's first word has by itself.
_TEMPLATE_TAG = re.compile(rf"(?:{_PART}|Df[-+%@mfnci]*)(?:/(?:{_PART}|Df[-+%@mfnci]*))*")
_TEMPLATE_COLUMNS = {"template": ("mwetemplate", "template"), "tags": ("semantictags", "tags")}


class Slot(NamedTuple):
    """One token of a template. In both fields, `*` matches any characters."""

    word: str
    pos: str


class Gap(NamedTuple):
    """Tokens that may come between two slots: `{ADV/PART}`. The choices are as the file writes them."""

    choices: tuple[str, ...]


class Template(NamedTuple):
    text: str
    parts: tuple[Slot | Gap, ...]
    tags: tuple[str, ...]  # Whole, the likeliest first.


@lru_cache(maxsize=2**14)
def base_codes(tag: str) -> tuple[str, ...]:
    """`F4/S2mf` has the codes F4 and S2. A malformed tag has none."""
    return tuple(dict.fromkeys(re.findall(_CODE, tag))) if _TAG.fullmatch(tag) else ()


def unescape(word: str) -> str:
    """The English lexicon spells some characters as HTML does: `AT&amp;T`."""
    if "&" not in word:
        return word
    import html

    return re.sub(r"&\w+;", lambda entity: html.unescape(entity[0]), word)


def read_titles(path: Path) -> dict[str, str]:
    """The title of each code in UCREL's tag file."""
    import yaml

    def titles(tree: dict[str, Any]) -> Iterator[tuple[str, str]]:
        for code, node in tree.items():
            if isinstance(node, dict):
                if "title" in node:
                    yield code, str(node["title"]).strip()
                yield from titles(node)

    with open_text(path) as text:
        try:
            return dict(titles(yaml.load(text.read(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))))
        except (yaml.YAMLError, AttributeError) as error:
            raise SememeError(f"{path} is not the list of USAS tags. Delete it, and it is downloaded again.") from error


def read_templates(path: Path, problems: Problems | None = None) -> list[Template]:
    """Multiword templates in the file's order. Malformed ones go to `problems`, or else into a note."""
    found = problems or Problems(path)
    templates: dict[str, Template] = {}
    with open_table(path, _TEMPLATE_COLUMNS) as table:
        for line, cells in table.rows:
            cells.append("")
            text = normalise(cells[table.columns.get("template", 0)])
            tags = cells[table.columns.get("tags", 1)].split()
            parts = [_part(item) for item in text.split()]
            if None in parts or not tags or not any(isinstance(part, Slot) for part in parts):
                found.add(line, text, "is not a template of word_POS items with tags")
                continue
            valid = list(templates[text].tags) if text in templates else []
            for tag in tags:
                if _TEMPLATE_TAG.fullmatch(tag):
                    valid.append(tag)
                else:
                    found.add(line, tag, "is not a USAS tag")
            if valid:
                templates[text] = Template(text, tuple(filter(None, parts)), tuple(dict.fromkeys(valid)))
    if not templates:
        raise found.nothing_usable("USAS templates", "Each row needs one, such as `ice_* cream*_NOUN`, and its tags.")
    if problems is None:
        found.report()
    return list(templates.values())


def _part(item: str) -> Slot | Gap | None:
    if item[0] == "{" and item[-1] == "}":
        choices = tuple(filter(None, item[1:-1].split("/")))
        return Gap(choices) if choices else None
    word, _, pos = item.rpartition("_")
    return Slot(unescape(word), pos) if word and pos and "{" not in item and "}" not in item else None
