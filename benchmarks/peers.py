"""Other ways from a folder to one Delta matrix as CSV.

Usage: python peers.py plain|faststylometry FOLDER
"""

import csv
import re
import sys
from collections import Counter
from pathlib import Path

WORDS = 1000


def plain(files: list[Path]) -> None:
    """The baseline: what a careful user would write with the standard library and scipy."""
    import numpy as np
    from scipy.spatial.distance import cdist

    texts = [Counter(re.findall(r"[^\W\d_]+", file.read_text("utf-8").lower())) for file in files]
    corpus: Counter[str] = Counter()
    for text in texts:
        corpus.update(text)
    listed = dict(corpus.most_common(WORDS))
    table = np.array([np.divide([text[word] for word in listed], text.total()) for text in texts])
    z = (table - table.mean(0)) / table.std(0)
    csv.writer(sys.stdout).writerows(cdist(z, z, "cosine"))


def faststylometry(files: list[Path]) -> None:
    import faststylometry as peer

    corpus = peer.Corpus()
    for file in files:
        corpus.add_book(file.stem, file.stem, file.read_text("utf-8"))
    corpus.tokenise(peer.tokenise_remove_pronouns_en)
    peer.calculate_burrows_delta(corpus, corpus, vocab_size=WORDS).to_csv(sys.stdout)


if __name__ == "__main__":
    files = sorted(Path(sys.argv[2]).rglob("*.txt"))
    {"plain": plain, "faststylometry": faststylometry}[sys.argv[1]](files)
