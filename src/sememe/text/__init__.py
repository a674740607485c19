"""Users' text: files, tables, word lists, corpora, tokens and lemmas."""
