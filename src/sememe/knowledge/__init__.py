"""What dictionaries and wordnets say of a word: its senses, and their places in WordNet."""
