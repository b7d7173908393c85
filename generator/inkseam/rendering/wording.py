"""Numbers in words: the filters that templates use."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from html import escape
from string import ascii_uppercase
from typing import Any

from markupsafe import Markup

SURENESS = (
    (0.95, "very likely"),
    (0.8, "likely"),
    (0.6, "more likely than not"),
    (0.4, "about as likely as not"),
    (0.1, "unlikely"),
    (0.0, "very unlikely"),
)


def number(value: float | None) -> str:
    """A whole number with its thousands marked; any other to about three figures."""
    if value is None:
        return "–"
    if isinstance(value, int) or abs(value) >= 100 or not value:
        return f"{value:,.0f}"
    return f"{value:.{1 if abs(value) >= 10 else 2 if abs(value) >= 0.1 else 3}f}"


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


def chance(probability: float | None) -> str:
    """A probability, which is never shown as a certainty."""
    if probability is not None and not 0.01 <= probability <= 0.99:
        return "over 99%" if probability > 0.5 else "under 1%"
    return percent(probability)


def portion(share: float) -> str:
    """A part of a whole, which is never shown as none of it or all."""
    return chance(share)


def odds(likelihood_ratio: float) -> str:
    """A likelihood ratio to two figures; below a half, as a fraction."""
    if 0 < likelihood_ratio < 0.5:
        return f"1/{odds(1 / likelihood_ratio)}"
    return f"{float(f'{likelihood_ratio:.2g}'):,.2f}".rstrip("0").rstrip(".")


def ratio(likelihood_ratio: float, author: str) -> str:
    times = max(likelihood_ratio, 1 / likelihood_ratio)
    if times < 1.05:
        return f"The style is as probable if {author} wrote the text as if somebody else did."
    more, less = (author, "somebody else") if likelihood_ratio > 1 else ("somebody else", author)
    return f"The style is about {odds(times)} times as probable if {more} wrote the text as if {less} did."


def sureness(probability: float) -> str:
    return next(words for least, words in SURENESS if probability >= least)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def sentence(reason: str) -> str:
    """A reason such as "it is empty", made to stand on its own."""
    return reason and f"{reason[0].upper()}{reason[1:].rstrip('.')}."


def letter(hand: int) -> str:
    """A for hand 0, and after Z, AA."""
    return (letter(hand // 26 - 1) if hand >= 26 else "") + ascii_uppercase[hand % 26]


def along(offset: int, body: list[int]) -> float:
    """How far through a document's body an offset lies, in percent."""
    return round(100 * (offset - body[0]) / max(body[1] - body[0], 1), 2)


def outline(curve: list[list[float]], body: list[int]) -> str:
    """A curve of (offset, height from 0 to 1) as SVG points, in a box 100 wide and 1 high."""
    start, scale = body[0], 100 / max(body[1] - body[0], 1)
    return " ".join([f"{(offset - start) * scale:.2f},{1 - height:.2f}" for offset, height in curve])


def paragraphs(text: str) -> Markup:
    """Of a block's text, where a NUL parts them."""
    return Markup("<p>" + escape(text, quote=False).replace("\0", "</p><p>") + "</p>")


def grouped(records: Iterable[Mapping[str, Any]], field: str) -> list[tuple[Any, list[Mapping[str, Any]]]]:
    """Like Jinja's `groupby`, but in order of first appearance."""
    groups = defaultdict(list)
    for record in records:
        groups[record[field]].append(record)
    return list(groups.items())


FILTERS = {
    each.__name__: each
    for each in (
        number,
        percent,
        chance,
        portion,
        odds,
        ratio,
        sureness,
        counted,
        sentence,
        letter,
        along,
        outline,
        paragraphs,
        grouped,
    )
}
