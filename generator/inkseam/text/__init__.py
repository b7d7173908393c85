"""Text to arrays: tokens, paragraphs and sentences, as spans of the unaltered text."""
