"""What a report without its texts may publish. Whatever is not listed here is withheld."""

# What the owner may add with `publish`, besides any column of the metadata.
OPTIONAL = {
    "titles": "the texts' titles",
    "headings": "the titles of chapters",
    "vocabulary": "the commonest words",
    "comments": "reviewers' comments",
    "reviewers": "reviewers' names",
    "notes": "your notes",  # withheld only where the names are
}

# The fields that go into the analysis unchanged. `restriction.py` rewrites some more, and empties the rest.
DOCUMENT = ("language", "text", "body", "tokens", "sha256", "format", "encoding", "set_aside", "headings")
SKIPPED = ("questioned", "too_short")
COLUMNS = ("hands",)

# Notices that are worded from the restricted corpus alone, and quote nothing of a text.
NOTICES = {
    *("duplicate", "near-duplicate", "contained", "shared-passages"),
    *("languages", "short", "unequal", "ocr", "noise", "confound", "set-aside", "word-breaks"),
}

# Settings whose strings are shown, besides those that only choose among our own names.
SETTINGS = ("title", "byline", "publish", "hands")

# In the records, a string must be a published name or a checksum, or stand under one of these fields.
WORDS = {"label", "labels", "words", "features"}  # if the screen shows it
OURS = {  # always, since only the program's wording and published names can get into them
    *("status", "sentence", "reason", "message", "advice", "method", "support", "kind", "unit", "note"),
    *("voter", "what", "before", "after", "disagreed", "measure", "family", "by"),
    *("basis", "cautions", "population", "origin", "case_url", "name"),
    *("code", "suffix", "direction", "language", "format", "encoding", "left_out"),
    *("data", "names", "edges", "dendrogram", "consensus", "counts"),
}
WHOLE_RECORDS = ("methods",)  # `report/methods.py` makes it from SETTINGS

# In review marks. The path and the author are copied from the records, not from the reviewer's file.
MARKS = {"id", "subject", "decision", "stop", "unplaced", "author", "path", "sha256"}
OPTIONAL_IN_MARKS = {"comment": "comments", "reviewer": "reviewers", "maker": "reviewers"}
