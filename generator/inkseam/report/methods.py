"""What somebody needs to repeat the work."""

import platform
import re
from dataclasses import asdict
from importlib.metadata import requires, version

from msgspec import json

from inkseam.breaches.semi_crf.detector import false_alarm_rates
from inkseam.choices import CHOICES
from inkseam.methods import ATTRIBUTORS, DETECTORS
from inkseam.report.disclosure import allowed
from inkseam.report.links import Record
from inkseam.report.redaction import Screen
from inkseam.settings import Settings

WORD_LISTS = ("drop_words", "word_list")


def methods(settings: Settings, screens: list[Screen]) -> Record:
    values, withheld = asdict(settings), 0
    for key in WORD_LISTS:
        shown = [word for word in values[key] if any(screen.shows(word) for screen in screens)]
        withheld += len(values[key]) - len(shown)
        values[key] = shown
    if not settings.text:  # a column's name, say, is the owner's word and not ours
        values = {key: value for key, value in values.items() if _may_be_shown(key, value)}
    libraries = [re.split(r"[^\w.-]", line)[0] for line in requires("inkseam") or [] if ";" not in line]
    return {
        "settings": values,
        "toml": "\n".join(
            f"{key} = {json.encode(value).decode()}" for key, value in values.items() if value is not None
        ),
        "attribution": asdict(ATTRIBUTORS[settings.attribution]),
        "detector": asdict(DETECTORS[settings.detector]),
        "withheld": withheld,
        "false_alarms": false_alarm_rates()[settings.sensitivity],
        "versions": {
            "inkseam": version("inkseam"),
            "Python": platform.python_version(),
            **{library: version(library) for library in libraries},
        },
    }


def _may_be_shown(key: str, value: object) -> bool:
    return isinstance(value, int | float | None) or key in (*CHOICES, *WORD_LISTS, *allowed.SETTINGS)
