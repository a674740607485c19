"""What belongs to a language: its code, letter case, normal form, tokens, lemmas and frequencies."""
