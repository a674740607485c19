"""What a user may choose about tagging."""

from dataclasses import dataclass
from pathlib import Path

from sememe.lexicon.lexicon import Lexicon


@dataclass(frozen=True)
class TaggingOptions:
    """The options of `sememe tag` that concern the tags, and not how files are read."""

    lang: str | None = None
    top: int | None = None  # The best so many features, however unlikely, in place of those of the chosen sense.
    pretokenized: bool = False
    fast: bool = False  # A word that a dictionary knows is never encoded.
    exact: bool = False  # Entries only, as written: no lemmas, expressions, context or predictions.
    own_lexicon: Lexicon | None = None  # In the text's language. It comes before the model's.
    templates: tuple[Path, ...] = ()  # USAS multiword templates, which come before those of the catalogue.
    cache: bool = True  # Whether analysed words are kept on disk for later runs.
