"""Training of the default breach detector."""
