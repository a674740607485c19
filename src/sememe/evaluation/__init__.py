"""Metrics, and the experiments of the two papers."""
