"""Tokens to count tables."""
