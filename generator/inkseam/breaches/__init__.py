"""Detectors of a change of hand inside one document."""
