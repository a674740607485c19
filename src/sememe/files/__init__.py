"""Paths to lines, tables and documents; atomic writes, downloads and the cache."""
