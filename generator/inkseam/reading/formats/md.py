"""Markdown, by way of HTML."""

import re
from dataclasses import replace

from pyromark import Markdown, Options

from inkseam.reading.formats import Extract, html, txt

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_HEADING_ATTRIBUTES
)
# The parser's own option for this would also swallow any passage between two rules of dashes.
_FRONT_MATTER = re.compile(r"\A---[ \t]*\r?\n[\w-]+:.*?\n(---|\.\.\.)[ \t]*\r?\n", re.DOTALL)


def extract(data: bytes) -> Extract:
    source = txt.extract(data)
    markdown, front_matter = _FRONT_MATTER.subn("", source.text)
    page = html.from_source(Markdown(options=_OPTIONS).html(markdown))
    return replace(page, encoding=source.encoding, left_out=("front matter",) * front_matter + page.left_out)
