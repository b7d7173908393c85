"""Verdicts on questioned texts, and their validation."""
