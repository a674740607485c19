"""Names and defaults that the command line shows before the library is imported."""

METHODS = ("neighbours", "prototypes")
DEFAULT_METHOD = "neighbours"
DEFAULT_LEXICON = "roget"
DEFAULT_SPACE = "LaBSE"
