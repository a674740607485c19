"""Matplotlib figures, saved atomically, with fonts for any script."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from matplotlib import font_manager, rc_context
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font

from sememe.errors import SememeError
from sememe.files.storage import atomic

FORMATS = (".png", ".svg", ".pdf")
DEFAULT_FONT = "DejaVu Sans"
COLOURS = ("#000000", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00")  # Okabe and Ito's, for all eyes.


def check_picture_path(path: Path) -> None:
    if path.suffix.lower() not in FORMATS:
        raise SememeError(f"{path} does not name a picture. End its name with {', '.join(FORMATS)}.")


@contextmanager
def picture(path: Path, text: str) -> Iterator[Any]:
    """Axes that can show `text`, saved when the block ends. Matplotlib's global state is left as it was."""
    check_picture_path(path)
    with rc_context({"font.family": fonts_for(text), "text.parse_math": False}):
        figure = Figure(figsize=(10, 7.5), dpi=130)
        FigureCanvasAgg(figure)
        yield figure.add_subplot()
        with atomic(path) as draft:
            figure.savefig(draft)


def fonts_for(text: str) -> list[str]:
    """Installed font families that have all the glyphs between them."""
    fonts, missing = [DEFAULT_FONT], {ord(character) for character in text if character.isprintable()}
    missing -= FT2Font(font_manager.findfont(DEFAULT_FONT)).get_charmap().keys()
    # The system is asked afresh, because Matplotlib's own list lacks the fonts installed since its first run.
    for file in sorted(font_manager.findSystemFonts()) if missing else ():
        try:
            font = FT2Font(file)
            if glyphs := missing & font.get_charmap().keys():
                font_manager.fontManager.addfont(file)
                fonts.append(font.family_name)
                missing -= glyphs
        except RuntimeError:  # A bitmap or colour font, which Matplotlib can't draw.
            continue
    if missing:
        shown = "".join(map(chr, sorted(missing)[:5]))
        raise SememeError(f"No installed font can draw {shown!r}. Install one for that script, such as Noto Sans.")
    return fonts
