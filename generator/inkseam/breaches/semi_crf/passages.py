"""A document cut into a bounded number of passages: sentences in a short text, runs of them in a long one."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from inkseam.text.arrays import Floats, Indices, Mask, firsts
from inkseam.text.paragraphs import paragraph_starts
from inkseam.text.sentences import capitalised, sentence_starts
from inkseam.text.tokens import Tokens

PASSAGES, MOST_PASSAGES, LONGEST = 120, 480, 2_500  # more than 120 only to keep each within 2,500 tokens


@dataclass(frozen=True, eq=False)
class Passages:
    """Passage `i` is tokens `edges[i]:edges[i + 1]`. Sentences are numbered by their first tokens."""

    tokens: Tokens
    capitals: Mask  # for each token
    sentences: Indices
    opens_paragraph: Mask  # for each sentence
    edges: Indices

    def __len__(self) -> int:
        return len(self.edges) - 1

    @cached_property
    def sizes(self) -> Indices:
        return np.diff(self.edges)

    @cached_property
    def is_name(self) -> Mask:
        """For each form, whether it mostly has a capital in mid-sentence. German nouns do."""
        ids, forms = self.tokens.ids, self.tokens.vocabulary
        places = np.flatnonzero(self.capitals[1:]) + 1
        after_word = forms.is_word[ids[places - 1]]
        inside, outside = (
            np.bincount(ids[places[m]], minlength=len(forms)) for m in (after_word, ~after_word)
        )
        return (2 * inside > self.tokens.counts - outside) & (forms.ends - forms.starts > 1)

    def tally(self, columns: Indices, width: int, places: Indices | slice = slice(None)) -> Floats:
        """Counts (passages, width) of the tokens at `places`, given each one's column or -1."""
        cells = np.repeat(np.arange(len(self)) * (width + 1) + 1, self.sizes)[places]
        cells += columns
        counts = np.bincount(cells, minlength=len(self) * (width + 1))
        return counts.reshape(len(self), -1)[:, 1:].astype(np.float32)


def cut(text: str, tokens: Tokens) -> Passages:
    paragraphs = paragraph_starts(text, tokens)
    opens = np.zeros(len(tokens), np.int8)
    opens[sentence_starts(text, tokens)] = 1
    opens[paragraphs] = 2
    sentences = np.flatnonzero(opens > 0)
    opens_paragraph, edges = opens[sentences] == 2, sentences
    most = min(max(PASSAGES, len(tokens) // LONGEST), MOST_PASSAGES)
    if len(sentences) > most:
        # Near each of some evenly spaced points, take the closest paragraph start, or else sentence start.
        position = sentences * ((most - 1) / len(tokens))
        point = np.rint(position)
        order = np.argsort(2 * point + ~opens_paragraph + np.abs(position - point), kind="stable")
        edges = sentences[order[firsts(point[order])]]
    return Passages(
        tokens, capitalised(text, tokens), sentences, opens_paragraph, np.append(edges, len(tokens))
    )
