"""Other ways from a folder to one Delta matrix. Usage: python peers.py plain|faststylometry FOLDER"""

import re
import sys
from collections import Counter
from pathlib import Path

WORDS = 1000


def plain(files: list[Path]) -> object:
    """The baseline: what a careful user would write with the standard library and scipy."""
    import numpy as np
    from scipy.spatial.distance import pdist

    texts = [Counter(re.findall(r"[^\W\d_]+", file.read_text("utf-8").lower())) for file in files]
    corpus: Counter[str] = Counter()
    for text in texts:
        corpus.update(text)
    listed = dict(corpus.most_common(WORDS))
    table = np.array([np.divide([text[word] for word in listed], text.total()) for text in texts])
    return pdist((table - table.mean(0)) / table.std(0), "cosine")


def faststylometry(files: list[Path]) -> object:
    import faststylometry as peer

    corpus = peer.Corpus()
    for file in files:
        corpus.add_book(file.stem, file.stem, file.read_text("utf-8"))
    corpus.tokenise(peer.tokenise_remove_pronouns_en)
    return peer.calculate_burrows_delta(corpus, corpus, vocab_size=WORDS)


if __name__ == "__main__":
    print(
        {"plain": plain, "faststylometry": faststylometry}[sys.argv[1]](
            sorted(Path(sys.argv[2]).glob("*.txt"))
        )
    )
