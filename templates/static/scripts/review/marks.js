// Reviewers' marks: kept in the browser, under this report's own address, and exported. See docs/review.md.
//
// A mark keeps its `id` and its `maker` for life. Every change is a new `revision`, and so is its withdrawal.
"use strict";
{
  const { make, recall, root } = inkseam;
  const previewed = document.querySelector("script[data-corpus]")?.dataset.corpus; // previews share an address
  const report = previewed ?? new URL(root || ".", location.href).pathname;
  const [KEY, FIRST_KEY] = [`marks-2:${report}`, `marks:${report}`];
  const fresh = new Set(); // the ids of marks that were made on this visit to the page, and not exported
  let unsaved; // where the browser stores nothing, marks last as long as the page
  let reviewer = recall("reviewer") ?? "";

  const hex = (number) => number.toString(16).padStart(16, "0");
  const newIdentity = () => hex(crypto.getRandomValues(new BigUint64Array(1))[0]);

  // Version 1 had no identities. These are the ones that rendering/mark_files.py derives from an old export.
  const identity = (...facts) =>
    hex(
      new TextEncoder()
        .encode(facts.join("\n").replace(/\p{Surrogate}/gu, "?"))
        .reduce(
          (digest, byte) => BigInt.asUintN(64, (digest ^ BigInt(byte)) * 0x100000001b3n),
          0xcbf29ce484222325n,
        ),
    );
  const migrated = ({ path, sha256, offset, decision, comment, reviewer: name, excerpt, time }) => {
    const whose = name ? [name] : [time, decision, comment];
    const said = { reviewer: name, time, subject: "breach", author: null, decision, comment };
    const place = { path, sha256, offset, before: "", after: excerpt, seal: null };
    return {
      id: identity(path, sha256, offset, ...whose),
      revision: 0,
      maker: identity(...whose),
      ...said,
      ...place,
    };
  };

  // What version 1 stored is left as it is, and stands until a mark of its identity is stored anew.
  const all = () => {
    const marks = [...(recall(FIRST_KEY) ?? []).map(migrated), ...(unsaved ?? recall(KEY) ?? [])];
    return [...new Map(marks.map((mark) => [mark.id, mark])).values()];
  };
  const standing = () => all().filter(({ decision }) => decision !== "withdrawn");
  const madeBy = (name) => all().filter((mark) => mark.reviewer === name);
  const makerFor = (name) => madeBy(name)[0]?.maker ?? newIdentity();

  // Stores the next revision of some marks.
  const revise = (...marks) => {
    const time = new Date().toISOString();
    const next = [
      ...all().filter(({ id }) => !marks.some((mark) => mark.id === id)),
      ...marks.map((mark) => ({ ...mark, revision: mark.revision + 1, time })),
    ];
    unsaved = inkseam.remember(KEY, next) ? undefined : next;
    dispatchEvent(new Event("markschange"));
  };

  const begin = () => {
    const id = newIdentity();
    fresh.add(id);
    return { id, revision: 0, maker: makerFor(reviewer), reviewer, decision: "comment", comment: "" };
  };

  const withdraw = (mark) =>
    revise({ ...mark, decision: "withdrawn", comment: "", before: "", after: "", seal: null });

  const become = (name, marks) => {
    reviewer = name;
    inkseam.remember("reviewer", name);
    revise(...marks.map((mark) => ({ ...mark, reviewer: name })));
  };
  // Another name is another person. Only somebody who has just begun without one takes their marks along.
  const sign = (name) => {
    const unsigned = reviewer ? [] : madeBy("");
    become(name, unsigned.every(({ id }) => fresh.has(id)) && !madeBy(name).length ? unsigned : []);
  };
  const correctName = (name) => become(name, madeBy(reviewer));

  const heading = ({ subject, decision }) =>
    decision === "comment" ? "Comment" : `${subject[0].toUpperCase()}${subject.slice(1)} ${decision}`;

  const line = (mark, ...more) =>
    make(
      "li",
      { class: "mark" },
      make("b", {}, heading(mark)),
      mark.reviewer ? [" by ", make("bdi", {}, mark.reviewer)] : [],
      " ",
      ...more,
      mark.comment ? make("p", { dir: "auto" }, mark.comment) : "",
    );

  // One of this browser's marks, away from its place. Only its maker can remove it.
  const listed = (mark, tag, ...more) =>
    line(
      mark,
      ...more,
      tag ? [make("span", { class: "tag" }, tag), " "] : [],
      mark.reviewer === reviewer
        ? make("button", { type: "button", click: () => withdraw(mark) }, "Remove")
        : "",
      mark.after && mark.subject === "breach"
        ? make("q", { dir: "auto" }, `${[...mark.after].slice(0, 60).join("")}…`)
        : "",
    );

  // The report's texts, and whether a mark was made on one of them as it is now.
  const catalogue = async () => {
    const { documents } = await inkseam.data("catalogue");
    const texts = documents.map(([title, url, , path, hash]) => ({ title, url, path, hash }));
    const byHash = Map.groupBy(texts, ({ hash }) => hash);
    const unchanged = ({ sha256, path }) => {
      const same = byHash.get(sha256.slice(0, 16));
      return same?.find((text) => text.path === path) ?? same?.[0];
    };
    return { texts, unchanged };
  };
  const isNamed = (text, { path }) => text.path === path || text.path.startsWith(`${path}#`);

  inkseam.marks = {
    all,
    standing,
    begin,
    revise,
    withdraw,
    sign,
    correctName,
    line,
    listed,
    catalogue,
    isNamed,
    reviewer: () => reviewer,
    kept: () => !unsaved,
  };

  const list = async () => {
    const own = document.querySelector("#own-marks");
    for (const button of document.querySelectorAll("[data-export]")) button.disabled = !all().length;
    if (!own) return;
    const { texts, unchanged } = await catalogue();
    const lines = standing()
      .sort((a, b) => inkseam.collate(a.path, b.path) || a.offset - b.offset)
      .map((mark) => {
        const published = document.querySelector(`[data-mark="${mark.id}"] > a`)?.getAttribute("href");
        const same = unchanged(mark);
        const text =
          same ??
          texts.find(({ url }) => published?.startsWith(`${url}#`)) ??
          texts.find((one) => isNamed(one, mark));
        const href = same
          ? `${root}${same.url}#${mark.subject === "claim" ? "claim-review" : `at-${mark.offset}`}`
          : (published ?? root + text?.url);
        const name = text ? make("a", { href, dir: "auto" }, text.title) : make("bdi", {}, mark.path);
        return listed(mark, same || published ? "" : "text changed", "in ", name, " ");
      });
    const withdrawn = all().length - lines.length;
    if (withdrawn)
      lines.push(
        make("li", { class: "quiet" }, `${withdrawn} removed. The next export withdraws what was published.`),
      );
    own.replaceChildren(...(lines.length ? lines : [make("li", { class: "quiet" }, "None yet.")]));
  };

  document.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-export]")) return;
    const content = JSON.stringify({ format: "inkseam-review", version: 2, marks: all() }, null, 2);
    const stamp = new Date().toISOString().slice(0, 19).replace(/\D/g, "");
    const name = `inkseam-review-${stamp}-${makerFor(reviewer).slice(0, 6)}.json`;
    inkseam.save(name, inkseam.file(content, "application/json"));
    fresh.clear();
  });
  addEventListener("storage", () => dispatchEvent(new Event("markschange")));
  addEventListener("markschange", list);
  list();
}
