"""What CSS hides."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from inkseam.reading import limits
from inkseam.reading.formats.markup import Element

_HIDING = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all)", re.IGNORECASE
)
_SCREEN = re.compile(r"@media\s*(?:(?:screen|all)\s*(?:,|$)|(?!.*max-).*min-width)")


class _Rule(NamedTuple):
    names: set[str]
    selector: Any
    property: str
    hides: bool


def hides(declarations: str) -> bool:
    return bool(_HIDING.search(declarations))


def hidden_by(css: str, root: Element) -> Iterator[Element]:
    """The elements that a stylesheet hides on every screen. Of several rules, the most specific decides."""
    if not (("none" in css or "hidden" in css) and hides(css)):
        return
    names = {name for value in root.xpath("//@class | //@id", smart_strings=False) for name in value.split()}
    rules = [rule for rule in _rules(css) if rule.names <= names]
    if not any(rule.hides for rule in rules):
        return
    if len(rules) * root.xpath("count(//*)") > limits.STYLE_TESTS:
        cause = f"its style rules times its elements are over the limit of {limits.STYLE_TESTS:,}"
        raise limits.Unreadable(f"{cause}; save it as plain text")
    from cssselect2 import ElementWrapper, Matcher

    matcher = Matcher()
    for rule in rules:
        matcher.add_selector(rule.selector, rule)
    for element in ElementWrapper.from_html_root(root).iter_subtree():
        ruling = {rule.property: rule.hides for _, _, pseudo, rule in matcher.match(element) if not pseudo}
        if any(ruling.values()) and "display" not in element.etree_element.get("style", ""):
            yield element.etree_element


@lru_cache(4)  # a book's pages share theirs
def _rules(css: str) -> list[_Rule]:
    from cssselect2 import SelectorError, compile_selector_list
    from tinycss2 import parse_blocks_contents, parse_stylesheet, serialize

    rules = []
    for rule in _on_screen(parse_stylesheet(css)):
        for one in parse_blocks_contents(rule.content):
            if one.type == "declaration" and one.lower_name in ("display", "visibility"):
                with suppress(SelectorError):
                    selectors = zip(_names(rule.prelude), compile_selector_list(rule.prelude), strict=False)
                    rules += [_Rule(*pair, one.lower_name, hides(serialize([one]))) for pair in selectors]
    return rules


def _names(prelude: list[Any]) -> list[set[str]]:
    """For each selector of a list, the classes and identifiers without which it matches nothing."""
    names: list[set[str]] = [set()]
    for before, token in zip([None, *prelude], prelude, strict=False):
        if token == ",":
            names.append(set())
        elif token.type == "hash" or (token.type == "ident" and before == "."):
            names[-1].add(token.value)
    return names


def _on_screen(rules: list[Any]) -> Iterator[Any]:
    """The rules for a desktop's screen, and not those for print or a telephone."""
    from tinycss2 import parse_rule_list, serialize

    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.content and _SCREEN.match(serialize([rule]).partition("{")[0]):
            yield from _on_screen(parse_rule_list(rule.content))
