"""Results to plain records for pages: no numpy, no HTML."""
