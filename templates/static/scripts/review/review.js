// Judging a document's breaches, parts and claim, and adding breaches. Every change is saved at once.
"use strict";
{
  const { make, marks, text } = inkseam;
  const { stops, select, refresh, current, isPoint, start } = inkseam.reader;
  const { keyOf, anchor, placed, prepare } = inkseam.placing;
  const [form, status, add, unplaced, page, names] = [
    "#review",
    "#review-status",
    "#add",
    "#unplaced-marks",
    ".text",
    "#reviewer",
  ].map((name) => document.querySelector(name));
  const { comment } = form.elements;
  const findings = stops.filter(({ kind }) => ["breach", "part", "claim"].includes(kind));
  let here; // the marks on this page, as `placed` gives them

  const at = (stop, some) => some.filter((one) => one.stop === keyOf(stop)).map(({ mark }) => mark);
  const everyAt = (stop) => at(stop, [...here.published, ...here.own]);
  const mineAt = (stop) => at(stop, here.own).find(({ reviewer }) => reviewer === marks.reviewer());

  // Where the program has no stop, a mark makes one of its own.
  const pointAt = (offset) => {
    const describe = () => ["A reviewer’s mark", "The program reports no breach at this place."];
    const stop = stops.find((one) => isPoint(one) && one.offset === offset);
    if (!stop) stops.push({ id: `at-${offset}`, kind: "mark", offset, label: "reviewer’s mark", describe });
    return stop ?? stops.at(-1);
  };

  const outcome = (some) => {
    const [added, confirmed, rejected, comment] = ["added", "confirmed", "rejected", "comment"].map(
      (decision) => some.some((mark) => mark.decision === decision) && decision,
    );
    return rejected && (added || confirmed) ? "disputed" : added || confirmed || rejected || comment || "";
  };

  const left = () => findings.filter((stop) => (mineAt(stop)?.decision ?? "comment") === "comment");

  const showProgress = () => {
    const [count, all] = [left().length, findings.length];
    for (const progress of document.querySelectorAll(".progress")) {
      const [words, button] = progress.children;
      words.textContent = count ? `${count} of ${all} left to review.` : `All ${all} reviewed.`;
      button.textContent = count === all && !current() ? "Start reviewing" : "Review the next";
      button.hidden = !left().some((stop) => stop !== current());
    }
  };

  const showForm = () => {
    const stop = current();
    showProgress();
    form.hidden = !stop;
    if (!stop) return;
    const mark = mineAt(stop);
    for (const button of form.querySelectorAll("button")) {
      if (button.value) button.ariaPressed = button.value === mark?.decision;
      button.hidden = button.value
        ? mark?.decision === "added"
        : button.dataset.move
          ? mark?.decision !== "added"
          : !mark;
    }
    if (comment.value !== (mark?.comment ?? "")) comment.value = mark?.comment ?? "";
    const others = everyAt(stop).filter((one) => one !== mark);
    form.querySelector("ul").replaceChildren(...others.map((one) => marks.line(one)));
  };

  const showMarks = () => {
    here = placed();
    for (const stop of stops) stop.marked = false;
    for (const { stop } of [...here.published, ...here.own])
      if (stop.startsWith("at-")) pointAt(Number(stop.slice(3))).marked = true;
    refresh();
    for (const stop of stops) {
      const decision = stop.marked || !isPoint(stop) ? outcome(everyAt(stop)) : "";
      for (const badge of [stop.anchor, document.querySelector(`#overview [href="#${stop.id}"]`)])
        badge?.setAttribute("data-decision", decision);
    }
    unplaced.hidden = !here.unplaced.length;
    unplaced
      .querySelector("ul")
      .replaceChildren(...here.unplaced.map((mark) => marks.listed(mark, "unplaced")));
    names.elements.correct.hidden = !marks.standing().some(({ reviewer }) => reviewer === marks.reviewer());
    showForm();
  };

  // A mark with neither a decision nor a comment is no mark.
  const save = (stop, changes, old = mineAt(stop)) => {
    const mark = { ...(old ?? marks.begin()), ...anchor(stop), ...changes };
    if (mark.decision !== "comment" || mark.comment) marks.revise(mark);
    else if (old) marks.withdraw(mark);
    status.textContent = marks.kept()
      ? "Saved in this browser."
      : "This browser will not keep your marks: export them before you leave the page.";
  };

  const place = (offset, moved) => {
    const stop = pointAt(offset);
    save(stop, { decision: stop.kind === "breach" ? "confirmed" : "added" }, moved);
    select(stop, false);
  };

  const move = (stop, direction) => {
    const free = text
      .sentences(stop.offset)
      .filter((offset) => direction * (offset - stop.offset) > 0 && !mineAt({ offset }));
    if (!free.length) return;
    place(free.at(direction > 0 ? 0 : -1), mineAt(stop));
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
    place(starts.findLast((one) => one <= offset) ?? starts[0] ?? offset);
  };

  add?.addEventListener("click", () => (add.ariaPressed === "true" ? pick(text.reading()) : picking(true)));
  page.addEventListener("click", ({ clientX, clientY }) => {
    if (add?.ariaPressed !== "true") return;
    const caret = document.caretPositionFromPoint?.(clientX, clientY); // older Safari has only the selection
    const [node, offset] = caret
      ? [caret.offsetNode, caret.offset]
      : [getSelection().anchorNode, getSelection().anchorOffset];
    const chosen = node ? text.offsetOf(node, offset) : undefined;
    if (chosen !== undefined) pick(chosen);
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && add?.ariaPressed === "true" && picking(false));

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    if (target.value) save(current(), { decision: target.ariaPressed === "true" ? "comment" : target.value });
    else if (target.dataset.move) move(current(), Number(target.dataset.move));
    else save(current(), { decision: "comment", comment: "" });
  });
  comment.addEventListener("input", () => save(current(), { comment: comment.value }));

  const { reviewer, correct, corrected } = names.elements;
  reviewer.value = marks.reviewer();
  reviewer.addEventListener("change", () => {
    const before = marks.reviewer();
    marks.sign(reviewer.value.trim());
    if (before !== marks.reviewer() && marks.standing().some((mark) => mark.reviewer === before))
      status.textContent = `The earlier marks stay ${before ? `under “${before}”` : "without a name"}. If they are yours, ${before ? "type that name" : "clear the name"} and choose “Correct my name”.`;
  });
  correct.addEventListener("click", () => {
    corrected.closest("p").hidden = false;
    corrected.value = marks.reviewer();
    corrected.select();
  });
  names.addEventListener("submit", (event) => {
    event.preventDefault();
    if (corrected.closest("p").hidden) return;
    corrected.closest("p").hidden = true;
    marks.correctName((reviewer.value = corrected.value.trim()));
    status.textContent = "Your marks now carry the corrected name.";
  });

  const next = () => {
    const rest = left().filter((stop) => stop !== current());
    select(rest.find((stop) => findings.indexOf(stop) > findings.indexOf(current())) ?? rest[0]);
    form.querySelector("button").focus({ preventScroll: true });
  };
  // The way in stands at the top of the page too, since the text is far below it.
  if (findings.length) {
    const progress = () =>
      make("p", { class: "progress" }, make("span"), " ", make("button", { type: "button", click: next }));
    document.querySelector(".opening")?.append(progress());
    form.after(progress());
  }

  addEventListener("stopchange", showForm);
  addEventListener("markschange", showMarks);
  showMarks();
  prepare().then(showMarks).finally(start);
}
