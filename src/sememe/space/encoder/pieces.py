"""Splits words into an encoder's pieces.

Loading LaBSE's half a million pieces takes most of a second. WordPiece only ever picks substrings of its input,
so for the first several thousand words the tokenizer is given just those, from an indexed table.
"""

import json
import sqlite3
from contextlib import closing
from functools import cached_property
from itertools import groupby
from pathlib import Path

import orjson
from tokenizers import Tokenizer

from sememe.errors import SememeError

FEW_CHARACTERS = 150_000  # In all calls together. Beyond that, loading every piece costs less.
LONGEST_ACRONYM = 4
TABLE, OUTLINE = "pieces.sqlite", "outline.json"


class Pieces:
    def __init__(self, folder: Path, max_tokens: int, lower_case: bool) -> None:
        self._folder, self._max_tokens, self._lower_case = folder, max_tokens, lower_case
        self._characters = 0

    def split(self, words: list[str]) -> list[list[int] | None]:
        """The ids of each word, between the two edge tokens. None for a word of which no piece is known."""
        words = [word.lower() for word in words] if self._lower_case else words
        self._characters += sum(map(len, words))
        few = self._characters <= FEW_CHARACTERS
        tokenizer = self._narrowed(words) if few and (self._folder / TABLE).exists() else self._whole
        blanks = {tokenizer.token_to_id(token) for token in ("[UNK]", "<unk>", "▁")}
        return [None if blanks.issuperset(ids[1:-1]) else ids for ids in (_ids(tokenizer, word) for word in words)]

    @cached_property
    def _whole(self) -> Tokenizer:
        return self._tokenizer((self._folder / "tokenizer.json").read_text("utf-8"))

    def _narrowed(self, words: list[str]) -> Tokenizer:
        outline = (self._folder / OUTLINE).read_text("utf-8")
        settings, splitter = json.loads(outline), self._tokenizer(outline)
        model = settings["model"]
        wanted: set[str] = set()
        for word in {*words, *map(str.lower, words)}:
            for part, _ in splitter.pre_tokenizer.pre_tokenize_str(splitter.normalizer.normalize_str(word)):
                ends = range(1, min(len(part), model["max_input_chars_per_word"]) + 1)
                wanted.update(part[:end] for end in ends)
                wanted.update(model["continuing_subword_prefix"] + part[i:end] for end in ends for i in range(1, end))
        with closing(sqlite3.connect(self._folder / TABLE)) as table:
            query = "SELECT piece, id FROM pieces WHERE piece IN (SELECT value FROM json_each(?))"
            model["vocab"].update(table.execute(query, [json.dumps(list(wanted), ensure_ascii=False)]))
        return self._tokenizer(json.dumps(settings))

    def _tokenizer(self, settings: str) -> Tokenizer:
        tokenizer = Tokenizer.from_str(settings)
        tokenizer.no_padding()
        tokenizer.enable_truncation(self._max_tokens)
        tokenizer.encode_special_tokens = True  # A word spelled `[SEP]` is text.
        return tokenizer


def _ids(tokenizer: Tokenizer, word: str) -> list[int]:
    runs = ((capitals, " ".join(run)) for capitals, run in groupby(word.split(" "), str.isupper))
    return tokenizer.encode(" ".join(_usual_case(tokenizer, run) if capitals else run for capitals, run in runs)).ids


def _usual_case(tokenizer: Tokenizer, capitals: str) -> str:
    """A cased model reads `HANDCUFFS` badly and `NATO` well. Its vocabulary tells which is the usual spelling."""
    extra = len(tokenizer.encode(capitals)) - len(tokenizer.encode(capitals.lower()))
    is_long = sum(map(str.isalpha, capitals)) > LONGEST_ACRONYM
    return capitals.lower() if extra > 0 or (extra == 0 and is_long) else capitals


def index_pieces(tokenizer: Path, folder: Path) -> None:
    """Writes the table of pieces, and the tokenizer without them, if it is of the kind that can be narrowed."""
    try:
        settings = orjson.loads(tokenizer.read_bytes())
        model, added = settings["model"], settings.get("added_tokens", [])
        plain = settings.get("normalizer") and settings.get("pre_tokenizer") and all(t["special"] for t in added)
        if is_narrowed := plain and "max_input_chars_per_word" in model:  # Old files don't say "WordPiece".
            pieces, unknown = model["vocab"], model["unk_token"]
            model["vocab"] = {unknown: pieces[unknown]} | {token["content"]: token["id"] for token in added}
        Tokenizer.from_str(outline := json.dumps(settings))
    except Exception as error:  # tokenizers raises nothing narrower.
        raise SememeError(f"Can't read the encoder's tokenizer.json ({error}). Save the encoder again.") from error
    if is_narrowed:
        with closing(sqlite3.connect(folder / TABLE)) as table, table:
            table.execute("CREATE TABLE pieces (piece TEXT PRIMARY KEY, id INTEGER) WITHOUT ROWID")
            query = "INSERT INTO pieces SELECT key, value FROM json_each(?) ORDER BY key"
            table.execute(query, [orjson.dumps(pieces).decode()])
        (folder / OUTLINE).write_text(outline)
