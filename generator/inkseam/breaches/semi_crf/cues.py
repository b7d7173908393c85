"""What the text looks like right at each edge between passages."""

import numpy as np

from inkseam.breaches.semi_crf.passages import Passages
from inkseam.text.arrays import Floats
from inkseam.text.vocabulary import keys_of

# Model-written kinds of English sentence openers. Those of the first three lean on the sentence before.
_OPENERS = [
    keys_of(words.split())
    for words in (
        "he she it they his her its their this that these those such",
        "but and so or yet nor then",
        "however thus therefore also instead otherwise moreover furthermore hence still besides "
        "another finally",
        "i we my our i'm i've",
        "the",
    )
]
_ENDINGS = [keys_of(marks) for marks in (".", "!?", '"', ":")]
GLANCE = np.arange(12)  # the tokens looked at on each side of an edge


def cues(passages: Passages) -> Floats:
    """Features (inner edges, cues)."""
    tokens, forms, at = passages.tokens, passages.tokens.vocabulary, passages.edges[1:-1]
    sentence = np.searchsorted(passages.sentences, at)
    lengths = np.log(np.diff(passages.sentences, append=len(tokens)))
    opens = passages.opens_paragraph[sentence]
    ahead, behind = np.minimum(at[:, None] + GLANCE, len(tokens) - 1), np.maximum(at[:, None] - 1 - GLANCE, 0)
    after, before = tokens.ids[ahead], tokens.ids[behind]
    letters = forms.ends - forms.starts

    # A new text brings words that stay, and the old one takes its own away.
    places = np.arange(len(tokens), dtype=np.int32)
    first, last = np.full(len(forms), len(tokens), np.int32), np.zeros(len(forms), np.int32)
    np.minimum.at(first, tokens.ids, places)
    np.maximum.at(last, tokens.ids, places)
    weight = np.log1p(np.clip(tokens.counts - 1, 0, 10)) * (letters > 3)
    arriving, leaving = first[after] >= at[:, None], last[before] < at[:, None]
    return np.column_stack(
        [
            opens,
            opens * np.log(opens.mean() + 0.01),
            np.full(len(at), opens.mean()),
            lengths[sentence] - lengths.mean(),
            lengths[sentence - 1] - lengths.mean(),
            np.log(letters[after[:, 0]]),
            ~forms.is_word[after[:, 0]],
            forms.is_word[before[:, 0]],
            passages.is_name[after[:, 0]],
            passages.capitals[ahead[:, 1:5]].mean(1),
            passages.capitals[behind[:, :4]].mean(1),
            *(np.sqrt((weight[after] * chosen).sum(1)) / 2 for chosen in (arriving, ~arriving)),
            *(np.sqrt((weight[before] * chosen).sum(1)) / 2 for chosen in (leaving, ~leaving)),
            np.log(at / len(tokens)) / 2,
            np.log(1 - at / len(tokens)) / 2,
            *((forms.keys[after[:, :1]] == keys).any(1) & (tokens.language == "en") for keys in _OPENERS),
            *((forms.keys[before[:, :1]] == keys).any(1) for keys in _ENDINGS),
        ]
    )
