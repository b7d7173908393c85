import re
import textwrap

import pytest

from inkseam.breaches.semi_crf.detector import detect
from inkseam.reading.files import from_text


def quoting(text):
    return re.sub(r"\bof (\w+) ", r'of "\1" -- ', text)


def wrapped(text):
    return "\n\n".join(textwrap.fill(part, 72, break_on_hyphens=False) for part in text.split("\n\n"))


CHANGES = [
    (lambda text: re.sub(r'"(\w+)"', r"“\1”", text), "quotation marks", "straight", "curly"),
    (lambda text: re.sub(r'"(\w+)"', r"« \1 »", text), "quotation marks", "straight", "angled"),
    (lambda text: text.replace("--", "—"), "dashes", "hyphens", "em dashes"),
    (lambda text: text.replace(". ", ".  "), "spaces after a full stop", "one", "two"),
    (wrapped, "line wrapping", "unwrapped", "wrapped"),
]


@pytest.fixture(scope="module")
def halves(speech):
    return quoting(speech("1801-Jefferson-1", 1500)), quoting(speech("1801-Jefferson-1", 1500, skip=1500))


@pytest.mark.parametrize(("retyped", "what", "before", "after"), CHANGES)
def test_a_change_of_typography_is_a_seam_and_no_evidence_of_a_breach(halves, retyped, what, before, after):
    first, second = halves
    plain, found = (detect(from_text(first + rest)) for rest in (second, retyped(second)))
    assert plain.seams == ()
    assert [(seam.what, seam.before, seam.after) for seam in found.seams] == [(what, before, after)]
    assert 0 <= found.seams[0].offset - len(first) < 1000
    assert found.probability == pytest.approx(plain.probability, abs=0.02)


def test_two_styles_used_side_by_side_make_no_seam(halves):
    turns = iter(([r"“\1”"] * 5 + [r'"\1"'] * 3 + [r"“\1”"] * 2 + [r'"\1"'] * 2) * 100)
    assert detect(from_text(re.sub(r'"(\w+)"', lambda m: m.expand(next(turns)), "".join(halves)))).seams == ()
