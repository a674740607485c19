"""Features for the tokens of running text, and corpora searched by them."""
