"""Names and defaults that the command line shows before the library is imported."""

METHODS = ("blend", "neighbours", "prototypes")
DEFAULT_METHOD = "blend"
DEFAULT_LEXICON = "roget"
DEFAULT_SPACE = "LaBSE"
