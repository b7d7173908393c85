"""A report without its texts. `allowed.py` lists what may be published, and everything else is out.

`restriction.py` narrows the corpus before it is analysed, so that no sentence can come to hold a withheld
name. `sieve.py` then blanks every string in the records and marks that the lists do not cover.
"""
