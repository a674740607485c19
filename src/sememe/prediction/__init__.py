"""Predictors join a lexicon and a space, and so give features to any word."""
