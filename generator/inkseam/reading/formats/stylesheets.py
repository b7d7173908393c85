"""What CSS hides."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from inkseam.reading.formats.markup import Element

_HIDING = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all)", re.IGNORECASE
)
_SCREEN = re.compile(r"@media\s*(?:(?:screen|all)\s*(?:,|$)|(?!.*max-).*min-width)")


def hides(declarations: str) -> bool:
    return bool(_HIDING.search(declarations))


def hidden_by(css: str, root: Element) -> Iterator[Element]:
    """The elements that a stylesheet hides on every screen. Of several rules, the most specific decides."""
    if not (("none" in css or "hidden" in css) and hides(css)):
        return
    from cssselect2 import ElementWrapper

    matcher = _matcher(css)
    for element in ElementWrapper.from_html_root(root).iter_subtree():
        ruling = dict(rule for _, _, pseudo, rule in matcher.match(element) if not pseudo)
        if any(ruling.values()) and "display" not in element.etree_element.get("style", ""):
            yield element.etree_element


@lru_cache(4)  # a book's pages share theirs
def _matcher(css: str) -> Any:
    from cssselect2 import Matcher, SelectorError, compile_selector_list
    from tinycss2 import parse_blocks_contents, parse_stylesheet, serialize

    matcher = Matcher()
    for rule in _on_screen(parse_stylesheet(css)):
        for one in parse_blocks_contents(rule.content):
            if one.type == "declaration" and one.lower_name in ("display", "visibility"):
                with suppress(SelectorError):
                    for selector in compile_selector_list(rule.prelude):
                        matcher.add_selector(selector, (one.lower_name, hides(serialize([one]))))
    return matcher


def _on_screen(rules: list[Any]) -> Iterator[Any]:
    """The rules for a desktop's screen, and not those for print or a telephone."""
    from tinycss2 import parse_rule_list, serialize

    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.content and _SCREEN.match(serialize([rule]).partition("{")[0]):
            yield from _on_screen(parse_rule_list(rule.content))
