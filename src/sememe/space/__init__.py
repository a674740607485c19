"""Spaces put the words of several languages near their translations."""
