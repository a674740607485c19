import fnmatch
import re


def glob(pattern: str) -> re.Pattern[str]:
    """`*` is any run of characters, and every other character is itself. Use `match`; it never backtracks far."""
    return re.compile(fnmatch.translate(re.sub(r"([?\[])", r"[\1]", pattern)))
