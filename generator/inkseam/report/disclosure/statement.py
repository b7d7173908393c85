"""What a site without its texts still publishes that could identify somebody, for the owner to read."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from inkseam.reading.wording import counted, listed
from inkseam.report.disclosure import allowed
from inkseam.report.disclosure.labels import Labels
from inkseam.settings import Settings

if TYPE_CHECKING:
    from inkseam.reading.document import Corpus


def remaining_names(public: Corpus, labels: Labels) -> Iterator[str]:
    neutral = {label for label, _ in labels.rows}
    authors = {name for one in public.documents for name in (one.author, one.metadata.get("claimed")) if name}
    paths = {one.path for one in public.documents}
    for whose, names in {"authors'": authors - neutral, "files'": paths - neutral}.items():
        if names:
            yield f"{whose} names: {listed(sorted(names))}"


def statement(names: list[str], settings: Settings, labels: Labels, owners: Mapping[str, int]) -> list[str]:
    """`names` are the remaining ones, and `owners` counts the owner's own files by their kind."""
    typed = [one for one in (settings.title, settings.byline) if one not in (Settings.title, "")]
    chosen = [allowed.OPTIONAL.get(name, f"the column '{name}'") for name in settings.publish]
    own = [counted(count, kind) for kind, count in owners.items() if count]
    matter = [
        *names,
        *([f"your title or byline ({'; '.join(typed)})"] if typed else []),
        *([f"from your own folders, unaltered: {listed(own)}"] if own else []),
        *([f"as you asked, {listed(chosen)}"] if chosen else []),
        "each text's length, checksums and counts, by which somebody who has a copy can recognise it",
    ]
    lines = ["The site has no texts. It still shows, and these may identify somebody:"]
    lines += [f"- {one}" for one in matter]
    if names:
        lines.append("--no-names gives authors and files neutral labels.")
    if not settings.names and "notes" not in settings.publish:
        lines.append("Any notes of yours are left out, as they may use the names. --publish notes adds them.")
    if labels.rows:
        lines.append(f"The key to the labels is {labels.file}. Keep it as private as the corpus.")
    return lines
