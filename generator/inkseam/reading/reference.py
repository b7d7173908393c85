"""Reference writers: others of the kind, who inform a verdict and are never candidates."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from inkseam.reading.document import Notice
from inkseam.reading.labels import REFERENCE, plain
from inkseam.reading.wording import listed


def writer_of(path: str, author: str | None, folders: Sequence[str] = ()) -> str | None:
    """A label that tells this text's writer from the other reference writers, if it is by one.

    `author` is what the metadata or the text itself says, and `folders` run from its reference folder down.
    """
    is_marked = author is not None and plain(author) in REFERENCE
    if not folders:
        return f"reference/{path}" if is_marked else None
    own = author if author and not is_marked else [*folders[1:], path.rpartition("/")[2]][0]
    return f"{folders[0]}/{own}"


def candidates_among(writers: Mapping[str, str], authors: Mapping[str, str | None]) -> dict[str, str]:
    """The reference texts whose writer is also a candidate, who would thus count against themselves."""
    known = {plain(name): name for name in set(authors.values()) if name}
    named = {path: known.get(plain(writer.partition("/")[2])) for path, writer in writers.items()}
    return {path: name for path, name in named.items() if name}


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
            f"The texts of {listed(folders)} count as reference writers', who are never named as the author.",
            "If they are by a candidate, name the folder after that author. "
            "If not, give each writer a subfolder there.",
            tuple(writers),
        )
