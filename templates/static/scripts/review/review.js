// Confirming, rejecting and adding breaches on a document's page. Every change is saved at once.
"use strict";
{
  const { marks, text } = inkseam;
  const { record, stops, select, refresh, current } = inkseam.reader;
  const [form, status, add, stale, page] = ["#review", "#review-status", "#add", "#stale-marks", ".text"].map(
    (name) => document.querySelector(name),
  );
  const { comment, reviewer } = form.elements;
  const { path, sha256 } = record;
  const published = record.marks.filter((mark) => !mark.stale);
  const own = () => marks.all().filter((mark) => mark.path === path && mark.sha256 === sha256);
  const ownAt = (offset) => own().find((mark) => mark.offset === offset);

  // Where the program has no stop, a mark makes one of its own.
  const markStop = (offset) => ({
    id: `at-${offset}`,
    kind: "mark",
    offset,
    label: "reviewer’s mark",
    describe: () => ["A reviewer’s mark", "The program reports no breach at this place."],
  });

  const showForm = () => {
    const stop = current();
    const mark = stop && ownAt(stop.offset);
    form.hidden = !stop;
    if (!stop) return;
    for (const button of form.querySelectorAll("button")) {
      if (button.value) button.ariaPressed = button.value === mark?.decision;
      button.hidden = button.value
        ? mark?.decision === "added"
        : button.dataset.move
          ? mark?.decision !== "added"
          : !mark;
    }
    if (comment.value !== (mark?.comment ?? "")) comment.value = mark?.comment ?? "";
    form
      .querySelector("ul")
      .replaceChildren(
        ...published.filter(({ offset }) => offset === stop.offset).map((one) => marks.line(one)),
      );
  };

  const showMarks = () => {
    const decisions = new Map([...published, ...own()].map(({ offset, decision }) => [offset, decision]));
    for (const offset of decisions.keys())
      if (!stops.some((stop) => stop.offset === offset)) stops.push(markStop(offset));
    for (const stop of stops)
      stop.marked = decisions.has(stop.offset) && stop === stops.find(({ offset }) => offset === stop.offset);
    refresh();
    for (const { anchor, offset, marked } of stops) {
      anchor?.setAttribute("data-decision", marked ? decisions.get(offset) : "");
    }
    const outdated = marks.all().filter((mark) => mark.path === path && mark.sha256 !== sha256);
    stale.hidden = !outdated.length;
    stale.querySelector("ul").replaceChildren(...outdated.map((mark) => marks.removable(mark, true)));
    showForm();
  };

  // A mark with neither a decision nor a comment is no mark.
  const save = (offset, changes) => {
    const mark = {
      path,
      sha256,
      offset,
      decision: "comment",
      comment: "",
      ...ownAt(offset),
      ...changes,
      reviewer: reviewer.value,
      excerpt: text.excerpt(offset),
    };
    const kept = marks.put(mark, mark.decision === "comment" && !mark.comment ? undefined : mark);
    status.textContent = kept
      ? "Saved in this browser."
      : "This browser will not keep your marks: export them before you leave the page.";
  };

  const place = (offset, note = "") => {
    const there = stops.some((stop) => stop.offset === offset && stop.kind === "breach");
    save(offset, {
      decision: there ? "confirmed" : "added",
      comment: note || (ownAt(offset)?.comment ?? ""),
    });
    select(
      stops.find((stop) => stop.offset === offset),
      false,
    );
  };

  const move = (offset, direction) => {
    const free = text.sentences(offset).filter((start) => direction * (start - offset) > 0 && !ownAt(start));
    if (!free.length) return;
    const note = ownAt(offset).comment;
    save(offset, { decision: "comment", comment: "" });
    place(free.at(direction > 0 ? 0 : -1), note);
    current().anchor.scrollIntoView({ block: "nearest" });
  };

  const picking = (on) => {
    add.ariaPressed = on;
    add.textContent = on ? "Add it here" : "Add a breach";
    page.classList.toggle("picking", on);
    status.textContent = on
      ? "Click the sentence where the new hand begins. Or add it where you are reading, and then move it. Esc cancels."
      : "";
  };

  const pick = (offset) => {
    const starts = text.sentences(offset);
    picking(false);
    place(starts.findLast((start) => start <= offset) ?? starts[0]);
  };

  add?.addEventListener("click", () => (add.ariaPressed === "true" ? pick(text.reading()) : picking(true)));
  page.addEventListener("click", ({ clientX, clientY }) => {
    if (add?.ariaPressed !== "true") return;
    const caret = document.caretPositionFromPoint?.(clientX, clientY); // older Safari has only the selection
    const [node, at] = caret
      ? [caret.offsetNode, caret.offset]
      : [getSelection().anchorNode, getSelection().anchorOffset];
    const offset = node ? text.offsetOf(node, at) : undefined;
    if (offset !== undefined) pick(offset);
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && add?.ariaPressed === "true" && picking(false));

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("click", ({ target }) => {
    const { offset } = current();
    if (!target.matches("button")) return;
    if (target.value) save(offset, { decision: target.ariaPressed === "true" ? "comment" : target.value });
    else if (target.dataset.move) move(offset, Number(target.dataset.move));
    else save(offset, { decision: "comment", comment: "" });
  });
  comment.addEventListener("input", () => save(current().offset, { comment: comment.value }));
  reviewer.addEventListener("change", () => {
    const before = inkseam.recall("reviewer") ?? "";
    inkseam.remember("reviewer", reviewer.value);
    for (const mark of marks.all().filter((one) => one.reviewer === before))
      marks.put(mark, { ...mark, reviewer: reviewer.value });
  });
  reviewer.value = inkseam.recall("reviewer") ?? "";

  addEventListener("stopchange", showForm);
  addEventListener("markschange", showMarks);
  showMarks();
}
