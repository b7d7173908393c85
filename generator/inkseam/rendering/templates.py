"""Jinja, with the owner's `_templates/` searched before ours."""

import traceback
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jinja2
from jinja2.runtime import Context
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup
from msgspec import json

from inkseam.decoding import read_text
from inkseam.errors import InkseamError
from inkseam.methods import ATTRIBUTORS
from inkseam.rendering.wording import FILTERS
from inkseam.resources import resource

_DICT_METHODS = frozenset(dir(dict))


class _Environment(jinja2.Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """Records are dicts, and Jinja would find each key only after an AttributeError."""
        if type(obj) is dict and attribute in obj and attribute not in _DICT_METHODS:
            return obj[attribute]
        return super().getattr(obj, attribute)


class Templates:
    def __init__(self, overrides: Mapping[str, Path], site: Mapping[str, Any]) -> None:
        self._overrides = {str(file) for file in overrides.values()}
        ours = jinja2.FileSystemLoader(resource("templates"))
        theirs = jinja2.FunctionLoader(
            lambda name: (
                (read_text(overrides[name]), str(overrides[name]), None) if name in overrides else None
            )
        )
        # A corpus may come from somebody else, so its templates cannot reach Python. Ours skip the checks.
        self._jinja = (SandboxedEnvironment if overrides else _Environment)(
            loader=jinja2.ChoiceLoader([theirs, ours, jinja2.PrefixLoader({"inkseam": ours})]),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            auto_reload=False,
        )
        self._jinja.filters.update(FILTERS)
        self._jinja.globals.update(site=site, attributors=ATTRIBUTORS, frame=self._frame)
        self._frames: dict[tuple[str, str], Markup] = {}
        self._jinja.policies["json.dumps_function"] = lambda value, **_: json.encode(value).decode()

    @jinja2.pass_context
    def _frame(self, page: Context, name: str) -> Markup:
        """A part around the page. Ours is the same for all texts and for all authors, so it is made once."""
        folder = page["address"].partition("/")[0]
        key = name, folder
        if self._overrides or folder not in ("documents", "authors") or key not in self._frames:
            self._frames[key] = Markup(self._jinja.get_template(name).render(page.get_all()))
        return self._frames[key]

    def fill(self, name: str, context: Mapping[str, Any]) -> bytes:
        try:
            return self._jinja.get_template(name).render(context).encode()
        except Exception as error:
            frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in self._overrides]
            if isinstance(error, InkseamError) or not self._overrides:
                raise
            where = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else f"_templates, in {name}"
            cause = error.message if isinstance(error, jinja2.TemplateError) else error
            raise InkseamError(f"{where}: {cause} ({type(error).__name__})") from None
