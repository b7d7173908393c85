"""The pages of a site: which template each has, and what it is filled with."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from inkseam.errors import InkseamError
from inkseam.rendering.blocks import blocks
from inkseam.rendering.marks import Mark
from inkseam.rendering.notes import Notes

if TYPE_CHECKING:
    from inkseam.rendering.templates import Templates

Context = dict[str, Any]
Page = tuple[str, str, Callable[[], Context]]  # its address, its template, and what makes its context

GENERAL = {  # these pages, and the records that they show
    "index.html": ("findings", "charts", "validations", "claims"),
    "attribution.html": ("summaries", "validations", "health"),
    "authors.html": ("authors", "health"),
    "documents.html": ("summaries",),
    "review.html": ("summaries",),
    "health.html": ("summaries", "health"),
    "methods.html": ("summaries", "methods", "health"),
}
MOST_NOTICES = 5  # in a case report, and texts in each
FOR_EACH_LANGUAGE = ("similarity", "clusters", "contrasts")


class Pages:
    """Lists pages from the light records alone; the heavy ones, and Jinja, wait until a page is made."""

    def __init__(
        self,
        records: Mapping[str, Any],
        notes: Notes,
        marks: dict[str, list[Mark]],
        overrides: dict[str, Path],
    ) -> None:
        self._record = lru_cache(12)(records.__getitem__)
        self._site, self._contents = records["site"], records["contents"]
        self._notes, self._marks, self._overrides = notes, marks, overrides

    def __iter__(self) -> Iterator[Page]:
        for address, names in GENERAL.items():
            yield address, address, partial(self._general, names)
        if self._site["claims"]:
            yield "claims.html", "claims.html", partial(self._general, ("claims", "validations"))
        for language in self._site["languages"]:
            for name in FOR_EACH_LANGUAGE:
                yield f"{name}{language['suffix']}.html", f"{name}.html", partial(self._language, language)
        for author in self._contents["authors"]:
            yield author["url"], "author.html", partial(self._author, author["name"])
        for entry in self._contents["documents"]:
            yield entry["url"], "document.html", partial(self._document, entry)
            if entry["case_url"]:
                yield entry["case_url"], "case.html", partial(self._case, entry)
        for address, title in self._notes.pages.items():
            yield address, "note.html", partial(dict, title=title)

    def make(self, address: str, template: str, context: Callable[[], Context]) -> bytes:
        root, parts = "../" * address.count("/"), []
        for note in self._notes.on.get(address, ()):
            from inkseam.rendering.prose import note_parts

            parts += note_parts(note, self._notes, root, self._chart)
        return self._templates.fill(template, {"root": root, "address": address, "note": parts, **context()})

    @cached_property
    def _templates(self) -> Templates:
        from inkseam.rendering.templates import Templates

        return Templates(self._overrides, {**self._site, "pages": self._notes.pages})

    def _general(self, names: tuple[str, ...]) -> Context:
        return {"marks": self._marks, **{name: self._record(name) for name in names}}

    def _language(self, language: Context) -> Context:
        return {"language": language, "charts": self._record("charts")[language["code"]]}

    def _author(self, name: str) -> Context:
        return {
            "author": self._record("authors")[name],
            "attributed": self._attributed[name],
            "claims": self._claimed[name],
            "changed": self._changed,
        }

    @cached_property
    def _attributed(self) -> dict[str, list[Context]]:
        def authors(document: Context) -> list[str]:
            return (
                [document["verdict"]["author"], *document["change"]["writers"]] if document["verdict"] else []
            )

        return _grouped(self._record("summaries"), authors)

    @cached_property
    def _claimed(self) -> dict[str, list[Context]]:
        return _grouped(self._record("claims")["listed"], lambda claim: [claim["claimed"]])

    @cached_property
    def _changed(self) -> dict[str, Context]:
        return {d["path"]: d["change"] for d in self._record("summaries") if d["change"]["places"]}

    @cached_property
    def _noticed(self) -> dict[str, list[Context]]:
        """The notices that belong to one case: they list few texts, and no other questioned one."""
        questioned = {entry["path"] for entry in self._contents["documents"] if entry["case_url"]}
        notices = self._record("health")["notices"]
        own = [
            n
            for n in notices
            if len(n["paths"]) <= MOST_NOTICES and len(questioned.intersection(n["paths"])) == 1
        ]
        return _grouped(own, lambda notice: notice["paths"])

    def _findings_on(self, entry: Context) -> Context:
        document = self._record(f"documents/{entry['batch']}")[entry["path"]]
        return {
            "document": document,
            "validation": self._record("validations").get(document["language"]["code"]),
        }

    def _document(self, entry: Context) -> Context:
        return {
            **self._findings_on(entry),
            "blocks": blocks(self._record(f"texts/{entry['batch']}")[entry["path"]]),
            "marks": self._marks.get(entry["url"], []),
        }

    def _case(self, entry: Context) -> Context:
        found = self._findings_on(entry)
        return {
            **found,
            "material": self._record("material")[found["document"]["language"]["code"]],
            "methods": self._record("methods"),
            "notices": self._noticed[entry["path"]][:MOST_NOTICES],
        }

    def _chart(self, name: str) -> Context:
        slug = name.partition("/")[2]
        groups = [charts.values() for charts in self._record("charts").values()]
        groups += [validation["charts"] for validation in self._record("validations").values()]
        groups += [[p["curve"] for p in a["profiles"]] for a in self._record("authors").values() if slug]
        for entry in self._contents["documents"]:
            if entry["slug"] == slug:
                groups.append(self._record(f"documents/{entry['batch']}")[entry["path"]]["charts"].values())
        charts = {chart["name"]: chart for group in groups for chart in group}
        if name not in charts:
            nearest = get_close_matches(name, charts, n=1, cutoff=0)
            hint = f"the nearest is '{nearest[0]}', and each" if nearest else "each"
            raise InkseamError(f"there is no chart named '{name}'; {hint} chart's table gives its name")
        return charts[name]


def _grouped(items: Iterable[Context], keys: Callable[[Context], Iterable[str]]) -> dict[str, list[Context]]:
    groups = defaultdict(list)
    for item in items:
        for key in set(keys(item)):
            groups[key].append(item)
    return groups
