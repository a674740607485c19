"""Drafts of a new lexicon, and the decisions that people make about them."""
