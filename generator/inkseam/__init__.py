"""Stylometry: whose writing is alike, who wrote a text, and where the hand changes."""
