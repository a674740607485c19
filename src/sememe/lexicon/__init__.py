"""Lexicons and dictionaries: the types, one reader a format, and the catalogue."""
