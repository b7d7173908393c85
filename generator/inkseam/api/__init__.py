"""One function for each question. Keywords named `settings` are those of `inkseam.toml`, and overrule it.

A `source` is a folder, a single file, a corpus from `read`, or a mapping such as
`{"Austen/Emma": text, "unknown/Sanditon": text}`, whose names are read as paths would be.
"""
