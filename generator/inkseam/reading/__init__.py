"""Files to a corpus of documents."""
