"""Readable semantic features for any word in any language."""
