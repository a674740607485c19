class SememeError(Exception):
    """A mistake that the user can repair. The message gives the value, the place and the remedy."""
