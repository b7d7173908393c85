"""Questioned messages, joined by a column into texts that are long enough to judge."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from inkseam.errors import InkseamError
from inkseam.reading.document import POOLED
from inkseam.reading.files import Draft, draft_of
from inkseam.reading.labels import is_missing
from inkseam.reading.metadata import heading_of
from inkseam.reading.wording import counted, listed


def pool(drafts: Sequence[Draft], column: str) -> list[Draft]:
    """The drafts, with the questioned ones that agree in `column` and in their claim as one."""
    key = heading_of(column)
    columns = sorted({name for draft in drafts for name in draft.metadata})
    if key not in columns:
        raise InkseamError(
            f"there is no column '{column}' to pool by; there are: {listed(columns) or 'none'}"
        )
    groups: dict[tuple[str, str] | str, list[Draft]] = defaultdict(list)
    for draft in drafts:
        value = draft.metadata.get(key, "")
        apart = draft.author is not None or is_missing(value)
        groups[draft.path if apart else (value, draft.metadata.get("claimed", ""))].append(draft)
    claims = Counter(group[0] for group in groups if isinstance(group, tuple))
    return [
        members[0]
        if isinstance(group, str)
        else _joined(members, f"{key}={group[0]}" + (f", claimed={group[1]}" if claims[group[0]] > 1 else ""))
        for group, members in groups.items()
    ]


def _joined(members: Sequence[Draft], path: str) -> Draft:
    text = "\n\n".join(member.text[slice(*member.body)].strip() for member in members)
    shared = {
        name: value
        for name, value in members[0].metadata.items()
        if all(member.metadata.get(name) == value for member in members)
    }
    set_aside = Counter[str]()
    for member in members:
        set_aside.update(member.set_aside)
    return replace(
        draft_of(text, path),
        title=f"{path.replace('=', ' ')} ({counted(len(members), 'text')})",
        sha256=hashlib.sha256(text.encode(errors="replace")).hexdigest(),
        format=POOLED,
        set_aside=dict(set_aside),
        metadata=shared | {POOLED: ", ".join(member.path for member in members)},
        notices=tuple(notice for member in members for notice in member.notices),
    )
