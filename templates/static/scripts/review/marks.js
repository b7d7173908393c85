// A reviewer's marks: kept in the browser, under this report's own address, until they are exported.
"use strict";
{
  const { make, number, root } = inkseam;
  const previewed = document.querySelector("script[data-corpus]")?.dataset.corpus; // previews share an address
  const KEY = `marks:${previewed ?? new URL(root || ".", location.href).pathname}`;
  const DECISIONS = {
    confirmed: "Breach confirmed",
    rejected: "Breach rejected",
    added: "Breach added",
    comment: "Comment",
  };
  let unsaved; // where the browser stores nothing, marks last as long as the page

  const all = () => unsaved ?? inkseam.recall(KEY) ?? [];
  const samePlace = (a, b) => a.path === b.path && a.sha256 === b.sha256 && a.offset === b.offset;

  // Puts `mark` at `place`, or with no mark clears it. Says whether the browser kept the change.
  const put = (place, mark) => {
    const marks = [
      ...all().filter((other) => !samePlace(other, place)),
      ...(mark ? [{ ...mark, time: new Date().toISOString() }] : []),
    ];
    unsaved = inkseam.remember(KEY, marks) ? undefined : marks;
    dispatchEvent(new Event("markschange"));
    return !unsaved;
  };

  const line = (mark, ...more) =>
    make(
      "li",
      { class: "mark" },
      make("b", {}, DECISIONS[mark.decision]),
      mark.reviewer ? [" by ", make("bdi", {}, mark.reviewer)] : [],
      " ",
      ...more,
      mark.excerpt ? make("q", { dir: "auto" }, `${mark.excerpt}…`) : "",
      mark.comment ? make("p", { dir: "auto" }, mark.comment) : "",
    );

  const removable = (mark, stale, ...more) =>
    line(
      mark,
      ...more,
      make("span", { class: "quiet" }, `at character ${number(mark.offset)} `),
      stale ? [make("span", { class: "tag" }, "out of date"), " "] : [],
      make("button", { type: "button", click: () => put(mark) }, "Remove"),
    );

  inkseam.marks = { all, put, line, removable, DECISIONS };

  const list = async () => {
    const own = document.querySelector("#own-marks");
    for (const button of document.querySelectorAll("[data-export]")) button.disabled = !all().length;
    if (!own) return;
    const { documents } = await inkseam.data("catalogue");
    const texts = new Map(documents.map(([title, url, , path, hash]) => [path, { title, url, hash }]));
    const lines = all()
      .toSorted((a, b) => inkseam.collate(a.path, b.path) || a.offset - b.offset)
      .map((mark) => {
        const text = texts.get(mark.path);
        const stale = !text || !mark.sha256.startsWith(text.hash);
        const name = text
          ? make(
              "a",
              { href: `${root}${text.url}${stale ? "" : `#at-${mark.offset}`}`, dir: "auto" },
              text.title,
            )
          : mark.path;
        return removable(mark, stale, "in ", name, " ");
      });
    own.replaceChildren(...(lines.length ? lines : [make("li", { class: "quiet" }, "None yet.")]));
  };

  document.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-export]")) return;
    const content = JSON.stringify({ format: "inkseam-review", version: 1, marks: all() }, null, 2);
    const stamp = new Date().toISOString().slice(0, 19).replace(/\D/g, "");
    inkseam.save(`inkseam-review-${stamp}.json`, inkseam.file(content, "application/json"));
  });
  addEventListener("storage", () => dispatchEvent(new Event("markschange")));
  addEventListener("markschange", list);
  list();
}
