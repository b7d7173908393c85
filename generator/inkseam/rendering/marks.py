"""Where each review mark stands in the report as it is now, and which marks are in dispute."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from inkseam.rendering.anchors import TELLING, Manuscript, Match, Seal
from inkseam.rendering.mark_files import Revision, standing_marks
from inkseam.rendering.owner import log
from inkseam.report.disclosure.sieve import sieved_marks

UNPLACED = "review.html"  # the page that lists the marks that have no place
EXCERPT = 60  # characters
WHOLE = 0.9  # of a mark's letters; with fewer in the text of its name, the others are searched too
RENAMED = 0.7  # of them must agree in a text of another name

Mark = dict[str, Any]
Place = tuple["_Text", int]


def published_marks(corpus: Path | None, records: Mapping[str, Any]) -> dict[str, list[Mark]]:
    """The marks by the address of the page that shows them. They quote today's text, never their own."""
    marks = standing_marks(corpus) if corpus else []
    if not marks:
        return {}
    texts = _Texts(records, {mark.seal for mark in marks if mark.seal})
    places = {mark.id: texts.place(mark) for mark in marks}
    # A later mark may have shown what became of an earlier one's text.
    places = {mark.id: places[mark.id] or texts.place(mark, anywhere=False) for mark in marks}
    found, homeless = defaultdict(list), set()
    for mark in marks:
        text, offset = places[mark.id] or (next(iter(texts.likely(mark)), None), None)
        if text is None:
            homeless.add(mark.path)
        elif offset is not None and (stop := text.stop(mark, offset)):
            found[text.url].append(_placed(mark, text, offset, stop))
        else:
            found[UNPLACED].append(_unplaced(mark, text, "words" if offset is None else "finding"))
    for path in sorted(homeless):
        log.warning(
            f"The review marks on {path} stay in their file, unpublished: the corpus has no such text, "
            "and no other has their words."
        )
    if count := len(found.get(UNPLACED, ())):
        log.warning(f"Review marks that no longer have a place are listed in {UNPLACED}: {count}.")
    return sieved_marks({page: _with_disputes(some) for page, some in found.items()}, records["contents"])


def _unplaced(mark: Revision, text: _Text, gone: str) -> Mark:
    said = ("id", "revision", "maker", "reviewer", "time", "subject", "decision", "comment")
    place = {"path": text.path, "sha256": text.hash, "offset": mark.offset, "stop": "", "excerpt": ""}
    return (
        {key: getattr(mark, key) for key in said} | place | {"author": None, "stale": True, "unplaced": gone}
    )


def _placed(mark: Revision, text: _Text, offset: int, stop: str) -> Mark:
    about = {"excerpt": text.excerpt(offset)} if mark.subject == "breach" else {"author": mark.author}
    return _unplaced(mark, text, "") | {
        "offset": offset,
        "stop": stop,
        "stale": False,
        "seal": mark.seal,
        **about,
    }


def _with_disputes(marks: list[Mark]) -> list[Mark]:
    upheld = {mark["stop"] for mark in marks if mark["decision"] in ("confirmed", "added")}
    disputed = upheld & {mark["stop"] for mark in marks if mark["decision"] == "rejected" and mark["stop"]}
    marks.sort(key=lambda mark: (mark["path"], mark["offset"], mark["reviewer"], mark["time"], mark["id"]))
    return [mark | {"disputed": mark["stop"] in disputed} for mark in marks]


class _Text:
    """One document. Its records are parsed only if a mark needs them."""

    def __init__(self, entry: Mapping[str, Any], record: Any, seals: Collection[Seal]) -> None:
        self.path, self.url, self.hash = entry["path"], entry["url"], entry["hash"]
        self._batch, self._record, self._seals = entry["batch"], record, seals

    @cached_property
    def _layout(self) -> Any:
        return self._record(f"texts/{self._batch}")[self.path]

    @cached_property
    def _whole(self) -> str:
        return str(self._layout["text"] or self._record("withheld").get(self.path, ""))

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self._whole.encode()).hexdigest()

    @cached_property
    def body(self) -> range:
        return range(*self._layout["body"])

    @cached_property
    def manuscript(self) -> Manuscript:
        places = self._layout["sentences"] or [offset for offset, *_ in self._layout["seals"]]
        return Manuscript(self._whole[self.body.start : self.body.stop], self.body.start, places, self._seals)

    def find(self, mark: Revision) -> Match | None:
        if mark.seal:
            return self.manuscript.find_seal(mark.seal, mark.offset)
        return self.manuscript.find_words(mark.before, mark.after, mark.offset)

    def excerpt(self, offset: int) -> str:
        return " ".join(self._layout["text"][offset : min(offset + EXCERPT, self.body.stop)].split())

    def stop(self, mark: Revision, offset: int) -> str | None:
        """The mark's anchor on the page; None if the part or claim that it judges is no longer there."""
        if mark.subject == "breach":
            return f"at-{offset}"
        document = self._record(f"documents/{self._batch}")[self.path]
        if mark.subject == "claim":
            return (
                "claim-review" if document["claim"] and document["claim"]["claimed"] == mark.author else None
            )
        for number, part in enumerate(document["parts"], 1):
            if part["start"] <= offset < part["end"] and part["author"] == mark.author:
                return f"part-{number}"
        return None


class _Texts:
    def __init__(self, records: Mapping[str, Any], seals: Collection[Seal]) -> None:
        record = cache(lambda name: records.get(name, {}))
        self._all = [_Text(entry, record, seals) for entry in records["contents"]["documents"]]
        self._by_hash, self._by_name = defaultdict(list), defaultdict(list)
        self._successors: dict[tuple[str, str], list[_Text]] = {}
        for text in self._all:
            self._by_hash[text.hash].append(text)
            for name in {text.path, text.path.rpartition("#")[0]}:  # a file may hold several texts
                self._by_name[name].append(text)

    def likely(self, mark: Revision) -> list[_Text]:
        """The text in which its fellow marks were found; or else those that have its name."""
        return self._successors.get((mark.path, mark.sha256)) or self._by_name.get(mark.path, [])

    def place(self, mark: Revision, anywhere: bool = True) -> Place | None:
        """In the text that the mark was made on, if that is unchanged; else wherever its words are."""
        named = self._by_name.get(mark.path, [])
        same = [text for text in named if text.sha256 == mark.sha256] + self._by_hash.get(mark.sha256, [])
        if same:
            self._successors[mark.path, mark.sha256] = same[:1]
            return (same[0], mark.offset) if mark.offset in same[0].body else None
        likely = list(dict.fromkeys(self.likely(mark) + named))
        found = {text: match for text in likely if (match := text.find(mark))}
        if anywhere and all(match.share < WHOLE for match in found.values()):
            found |= self._renamed(mark, likely)
        best = max((match.share for match in found.values()), default=0)
        leaders = [text for text in found if found[text].share == best]
        if not leaders or (len(leaders) > 1 and leaders[0] not in likely):
            return None
        if best >= RENAMED:
            self._successors.setdefault((mark.path, mark.sha256), leaders[:1])
        return leaders[0], leaders[0].manuscript.offset_of(found[leaders[0]])

    def _renamed(self, mark: Revision, tried: list[_Text]) -> Iterator[tuple[_Text, Match]]:
        for text in self._all if mark.seal or mark.after else ():
            if text not in tried and (mark.seal or text.manuscript.may_hold(mark.before, mark.after)):
                match = text.find(mark)
                if match and match.share >= RENAMED and match.agreeing >= TELLING:
                    yield text, match
