"""What somebody needs to repeat the work."""

import platform
import re
from dataclasses import asdict
from importlib.metadata import requires, version

from msgspec import json

from inkseam.breaches.semi_crf.detector import false_alarm_rates
from inkseam.methods import ATTRIBUTORS, DETECTORS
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
    libraries = [re.split(r"[^\w.-]", line)[0] for line in requires("inkseam") or [] if ";" not in line]
    return {
        "settings": values,
        "toml": "\n".join(f"{key} = {json.encode(value).decode()}" for key, value in values.items()),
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
