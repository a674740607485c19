"""The default predictor: neighbours, a classifier and other clues to a word, as calibrated probabilities."""
