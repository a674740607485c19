"""Field dictionaries in LIFT and Toolbox format: their senses, and the way back into the same file."""
