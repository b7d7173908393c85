"""What the text looks like right at each edge between passages."""

import numpy as np

from inkseam.breaches.semi_crf.passages import Passages
from inkseam.text.arrays import Floats
from inkseam.text.vocabulary import keys_of

# Model-written kinds of English sentence openers. Those of the first three lean on the sentence before.
_OPENERS = {
    "a pronoun": keys_of("he she it they his her its their this that these those such".split()),  # noqa: SIM905
    "a conjunction": keys_of(["but", "and", "so", "or", "yet", "nor", "then"]),
    "a link": keys_of(
        "however thus therefore also instead otherwise moreover furthermore hence still besides "  # noqa: SIM905
        "another finally".split()
    ),
    "the first person": keys_of(["i", "we", "my", "our", "i'm", "i've"]),
    "the article": keys_of(["the"]),
}
_ENDINGS = {marks: keys_of(marks) for marks in (".", "!?", '"', ":")}
GLANCE = np.arange(12)  # the tokens looked at on each side of an edge


def cues(passages: Passages) -> dict[str, Floats]:
    """Features with a value for each inner edge."""
    tokens, forms, at = passages.tokens, passages.tokens.vocabulary, passages.edges[1:-1]
    sentence = np.searchsorted(passages.sentences, at)
    lengths = np.log(np.diff(passages.sentences, append=len(tokens)))
    opens = passages.opens_paragraph[sentence]
    ahead, behind = np.minimum(at[:, None] + GLANCE, len(tokens) - 1), np.maximum(at[:, None] - 1 - GLANCE, 0)
    after, before = tokens.ids[ahead], tokens.ids[behind]
    letters = passages.letters

    # A new text brings words that stay, and the old one takes its own away.
    places = np.arange(len(tokens), dtype=np.int32)
    first, last = np.full(len(forms), len(tokens), np.int32), np.zeros(len(forms), np.int32)
    np.minimum.at(first, tokens.ids, places)
    np.maximum.at(last, tokens.ids, places)
    weight = np.log1p(np.clip(tokens.counts - 1, 0, 10)) * (letters > 3)
    arriving, leaving = first[after] >= at[:, None], last[before] < at[:, None]
    opener, ending = forms.keys[after[:, :1]], forms.keys[before[:, :1]]
    english = tokens.language == "en"
    return {
        "paragraph": opens,
        "paragraph, by rarity": opens * np.log(opens.mean() + 0.01),
        "share of paragraphs": np.full(len(at), opens.mean()),
        "next sentence": lengths[sentence] - lengths.mean(),
        "last sentence": lengths[sentence - 1] - lengths.mean(),
        "first word's letters": np.log(letters[after[:, 0]]),
        "opens with a mark": ~forms.is_word[after[:, 0]],
        "ends with a word": forms.is_word[before[:, 0]],
        "opens with a name": passages.is_name[after[:, 0]],
        "capitals after": passages.capitals[ahead[:, 1:5]].mean(1),
        "capitals before": passages.capitals[behind[:, :4]].mean(1),
        "words arriving": np.sqrt((weight[after] * arriving).sum(1)) / 2,
        "words returning": np.sqrt((weight[after] * ~arriving).sum(1)) / 2,
        "words leaving": np.sqrt((weight[before] * leaving).sum(1)) / 2,
        "words staying": np.sqrt((weight[before] * ~leaving).sum(1)) / 2,
        "share before": np.log(at / len(tokens)) / 2,
        "share after": np.log(1 - at / len(tokens)) / 2,
        **{f"opens with {name}": (opener == keys).any(1) & english for name, keys in _OPENERS.items()},
        **{f"ends with {name}": (ending == keys).any(1) for name, keys in _ENDINGS.items()},
    }
