"""The tags that English templates give to translations of several words, such as "give up" and "alarm clock"."""

from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Self

import orjson

from sememe.files.problems import Problems
from sememe.files.storage import cached, digest
from sememe.knowledge.senses import DictionarySense
from sememe.lexicon.usas import Slot, base_codes, read_templates
from sememe.tagging.classes import COLUMN, only
from sememe.tagging.words import Reading, Weighed, codes

VERSION = "1"
MOST_SENSES = 4


class Idioms:
    """`tags` has each template's first tag, under its words joined by spaces."""

    def __init__(self, tags: Mapping[str, str]) -> None:
        self._tags = tags

    @classmethod
    def of_templates(cls, path: Path) -> Self:
        """Those templates of a file that name all their words. Gaps and classes are ignored."""

        def build(folder: Path) -> None:
            tags: dict[str, str] = {}
            for template in read_templates(path, Problems(path)):
                words = [part.word for part in template.parts if isinstance(part, Slot)]
                if len(words) > 1 and "*" not in words and base_codes(template.tags[0]):
                    tags.setdefault(" ".join(words), template.tags[0])
            (folder / "tags.json").write_bytes(orjson.dumps(tags))

        folder = cached("templates", digest("idioms", VERSION, path.read_bytes()), build)
        return cls(orjson.loads((folder / "tags.json").read_bytes()))

    def add_readings(self, found: Weighed, senses: Sequence[DictionarySense], weight: float) -> None:
        """Adds the tags of a word's translations to its readings. Each gets its sense's share of `weight`."""
        total = sum([sense.weight for sense in senses]) if self._tags else 0
        for sense in senses[:MOST_SENSES] if total else ():
            # The other members of a synset are mostly rare ways to say the first.
            for rank, phrase in enumerate(sense.translations[: 1 if sense.is_synset else 2], 1):
                if " " in phrase and (tag := self._tag(phrase)):
                    same = (item for tags, item in found.items() if codes(tags) == codes((tag,)))
                    reading, weights = next(same, (Reading((tag,), "dictionary", (phrase,)), 0))
                    share = weight * sense.weight / total / rank**2
                    found[reading.tags] = reading, weights + share * only(COLUMN[sense.pos])

    def _tag(self, phrase: str) -> str | None:
        """A template may write its first and last words as stems: `tak* place`, `insurance compan*`."""
        first, *middle, last = phrase.split(" ")
        ends = ((word, f"{word}*", f"{word[:-1]}*") for word in (first, last))
        keys = (" ".join([start, *middle, end]) for start, end in product(*ends))
        return next(filter(None, map(self._tags.get, keys)), None)
