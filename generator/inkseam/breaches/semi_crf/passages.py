"""A document cut into a bounded number of passages: sentences in a short text, runs of them in a long one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from inkseam.reading.document import Document
from inkseam.reading.headings import Heading
from inkseam.text.arrays import Floats, Indices, Mask, code_points, firsts, ranges
from inkseam.text.sentences import capitalised
from inkseam.text.tokens import Tokens

PASSAGES, MOST_PASSAGES, LONGEST = 120, 480, 2_500  # more than 120 only to keep each within 2,500 tokens
RUN_ON, CLAUSE = 150, 25  # a longer run of tokens is no sentence, and is cut into pieces of about 25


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

    @cached_property
    def letters(self) -> Indices:
        """Each form's length. A logogram counts as a long word, unless it is frequent."""
        forms = self.tokens.vocabulary
        frequent = self.tokens.counts >= max(3, len(self.tokens) / 500)
        return np.where(self.is_logogram, np.where(frequent, 5, 9), forms.ends - forms.starts)

    @cached_property
    def is_logogram(self) -> Mask:
        """For each form, whether it is a Chinese character, or of katakana, which spells names and loans."""
        first = self.tokens.vocabulary.codes[self.tokens.vocabulary.starts]
        return ((first >= 0x30A0) & (first < 0x3100)) | ((first >= 0x3400) & (first < 0xA000))

    def tally(self, columns: Indices, width: int, places: Indices | slice = slice(None)) -> Floats:
        """Counts (passages, width) of the tokens at `places`, given each one's column or -1."""
        cells = np.repeat(np.arange(len(self)) * (width + 1) + 1, self.sizes)[places]
        cells += columns
        counts = np.bincount(cells, minlength=len(self) * (width + 1))
        return counts.reshape(len(self), -1)[:, 1:].astype(np.float32)


def cut(document: Document, headings: Sequence[Heading] = ()) -> Passages:
    """The tokens of `headings` are left out, so that they are evidence of nothing."""
    text, tokens = document.text, document.tokens
    opens = np.zeros(len(tokens), np.int8)
    opens[document.sentences] = 1
    opens[document.paragraphs] = 2
    if headings:
        starts, ends = tokens.starts.searchsorted(np.array([(h.start, h.end) for h in headings], np.int32).T)
        kept = np.ones(len(tokens), bool)
        kept[ranges(starts, ends - starts)] = False
        opens[ends[(starts < ends) & (ends < len(tokens))]] = 2
        tokens, opens = tokens[kept], opens[kept]
    opens[_within_run_ons(text, tokens, np.flatnonzero(opens))] = 1
    sentences = np.flatnonzero(opens)
    opens_paragraph, edges = opens[sentences] == 2, sentences
    most = min(max(PASSAGES, len(tokens) // LONGEST), MOST_PASSAGES)
    if len(sentences) > most:
        edges = sentences[_nearest(sentences * ((most - 1) / len(tokens)), opens_paragraph)]
    return Passages(
        tokens, capitalised(text, tokens), sentences, opens_paragraph, np.append(edges, len(tokens))
    )


def _within_run_ons(text: str, tokens: Tokens, sentences: Indices) -> Indices:
    """Where sentence marks are lacking, evenly spaced tokens stand in for them: line starts, if near."""
    lengths = np.diff(sentences, append=len(tokens))
    long = lengths > RUN_ON
    if not long.any():
        return sentences[:0]
    inside = ranges(sentences[long] + CLAUSE, lengths[long] - 2 * CLAUSE)
    lines = np.searchsorted(
        np.flatnonzero(code_points(text) == 10), tokens.starts[np.stack([inside - 1, inside])]
    )
    return inside[_nearest(inside / CLAUSE, lines[0] < lines[1])]


def _nearest(positions: Floats, preferred: Mask) -> Indices:
    """For each whole number, the closest of the positions that round to it; a preferred one, if any."""
    points = np.rint(positions)
    order = np.argsort(2 * points + ~preferred + np.abs(positions - points), kind="stable")
    return order[firsts(points[order])]
