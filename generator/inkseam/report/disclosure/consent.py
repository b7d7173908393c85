"""A site that was built without texts or names stays so until its owner asks for them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from inkseam.errors import InkseamError
from inkseam.settings import Settings

SWITCHES = {"text": "the texts", "names": "the names"}


@dataclass(frozen=True)
class Consent:
    settings: Settings
    withheld: dict[str, bool]  # the switches that are off, and whether each overrules the settings file
    notices: tuple[str, ...]


def consent(
    settings: Settings, given: Mapping[str, Any], stated: Mapping[str, Any], last: Mapping[str, bool]
) -> Consent:
    """`given` are the options, `stated` is the settings file, and `last` is what the site now withholds.

    A `true` that already stood in the file when an option overruled it is no new request.
    """
    asked = {name for name in SWITCHES if given.get(name) or (stated.get(name) and not last.get(name))}
    kept = [name for name in SWITCHES if name in last and name not in asked and getattr(settings, name)]
    names = settings.names and "names" not in kept
    if given.get("text") and not names:
        raise InkseamError("the texts would give the names away; add --names to publish both")
    text, publish = settings.text and names and "text" not in kept, tuple(map(str.lower, settings.publish))
    settings = replace(settings, text=text, names=names, publish=publish)
    return Consent(
        settings,
        {name: bool(stated.get(name)) for name in SWITCHES if not getattr(settings, name)},
        tuple(
            f"The site was last built without {SWITCHES[name]}, and stays so. To publish them, add --{name}."
            for name in kept
        ),
    )
