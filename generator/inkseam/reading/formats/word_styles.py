"""What a Word document's styles say of its text: whether it is hidden, a heading or an entry in a list."""

import re
from dataclasses import dataclass, replace

from inkseam.reading import reasons
from inkseam.reading.formats.markup import Element, attribute

_VALUE = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}val"  # but for strict files
_LISTS = {"toc": reasons.CONTENTS, "table of figures": reasons.CONTENTS, "index": reasons.INDEX}


@dataclass(frozen=True)
class Style:
    hidden: bool = False
    level: int = 0  # of a heading
    reason: str | None = None  # to set its paragraphs aside


def value(element: Element | None) -> str:
    stated = None if element is None else element.get(_VALUE)
    return attribute(element, "val") if stated is None else stated


def is_on(switch: Element) -> bool:
    return value(switch) not in ("0", "false", "off")


def outline_level(setting: Element) -> int:
    """Word counts from 0, and gives body text a 9."""
    return int(value(setting)) + 1 if re.fullmatch("[0-8]", value(setting)) else 0


def styles_of(root: Element | None) -> dict[str, Style]:
    """The styles that say anything, by their identifiers."""
    elements = {attribute(one, "styleId"): one for one in (() if root is None else root.iterfind("{*}style"))}
    styles = {f"Heading{level}": Style(level=level) for level in range(1, 10)}  # Word knows these unstated
    for key in elements:
        chain = [key]
        while len(chain) < 64 and (base := value(elements[chain[-1]].find("{*}basedOn"))) in elements:
            chain.append(base)
        styles[key] = Style()
        for name in reversed(chain):
            styles[key] = _amended(styles[key], elements[name])
    return {key: style for key, style in styles.items() if style != Style()}


def _amended(style: Style, element: Element) -> Style:
    name = value(element.find("{*}name")).lower()
    if re.fullmatch("heading [1-9]", name):
        style = replace(style, level=int(name[-1]))
    if reason := _LISTS.get(re.sub(r" (\d|heading)$", "", name)) if name != "index" else None:
        style = replace(style, reason=reason)
    if (setting := element.find("{*}pPr/{*}outlineLvl")) is not None:
        style = replace(style, level=outline_level(setting))
    if (switch := element.find("{*}rPr/{*}vanish")) is not None:
        style = replace(style, hidden=is_on(switch))
    return style
