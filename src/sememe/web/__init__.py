"""The local web page and the JSON API behind it."""
