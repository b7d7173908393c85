"""Reference writers: others of the kind, who inform a verdict and are never candidates."""

from collections import Counter
from collections.abc import Iterator, Mapping

from inkseam.reading.document import Notice
from inkseam.reading.wording import listed

FOLDERS = {"reference", "impostors", "background"}


def writer_of(path: str, author: str | None, folder: str, stated: str) -> str | None:
    """A label that tells this text's writer from the other reference writers, if it is by one.

    `folder` is the folder that would name its author, and `stated` the author in the metadata.
    """
    if author is None:
        return None
    if folder.lower() in FOLDERS:
        inside = path.split("/")[path.split("/").index(folder) + 1 :]
        if stated and stated.lower() not in FOLDERS:
            return f"{folder}/{stated}"
        return f"{folder}/{inside[0]}"
    return f"reference/{path}" if author.lower() in FOLDERS else None


def doubts(writers: Mapping[str, str], authors: Mapping[str, str | None]) -> Iterator[Notice]:
    """A notice where the texts may be meant as a candidate's: there is no other, or they lie like one's."""
    if not writers:
        return
    folders = sorted({f"{writer.partition('/')[0]}/" for writer in writers.values()})
    texts = Counter(filter(None, authors.values()))
    loose = all(path.endswith(writer) for path, writer in writers.items())
    if not texts or (loose and len(writers) <= max(texts.values())):
        yield Notice(
            "reference",
            f"The texts of {listed(folders)} count as other writers', who are never named.",
            "If they are by a candidate, name the folder after that author. "
            "If not, give each writer a subfolder there.",
            tuple(writers),
        )
