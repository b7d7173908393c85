// Moving through a document: its stops, the j and k keys, the map and the layers.
//
// A stop is a place that the panel can show: { id, kind, offset, card, anchor }. The kinds are breach, candidate,
// khan, seam, part, claim, and a reviewer's mark.
"use strict";
{
  const { keep, make, text } = inkseam;
  const record = JSON.parse(document.querySelector("#document").textContent);
  const [reader, desk, map, panel, slider, position] = [
    ".reader",
    ".desk",
    ".map",
    "#panel",
    "#weaker",
    "#position",
  ].map((name) => document.querySelector(name));
  const [first, end] = record.body;
  const percent = (offset) => (100 * (offset - first)) / Math.max(end - first, 1);
  const spanning = (from, to) => `left:${percent(from)}%;width:${percent(to) - percent(from)}%`;
  const [range, cursor, ticks] = ["range", "cursor", "lane"].map((name) =>
    map.appendChild(make("div", { class: name })),
  );
  const layer = (name) => document.querySelector(`[data-layer=${name}]`);
  const layers = [...desk.querySelectorAll("[data-layer]")];
  let current;

  const described = (kind, heading, sentence) => (place, at) => ({
    id: `${kind}-${at + 1}`,
    kind,
    offset: place.offset,
    label: heading,
    describe: () => [`${heading} ${at + 1}`, sentence(place)],
  });
  const stops = [
    ...[...panel.querySelectorAll(".card")].map((card) => {
      const { id, kind, offset, probability, author } = card.dataset;
      return {
        id,
        kind,
        card,
        author,
        offset: Number(offset),
        anchor: document.getElementById(id),
        label: `candidate, ${Math.round(100 * probability)}%`,
      };
    }),
    ...record.khan.map(
      described(
        "khan",
        "Khan’s border",
        ({ disagreed }) =>
          `The windows on its two sides disagree in: ${disagreed.join("; ") || "no single feature"}. This method cuts far more often than writers change.`,
      ),
    ),
    ...record.seams.map(
      described(
        "seam",
        "Typographic seam",
        ({ what, before, after }) =>
          `A change of ${what}, from ${before} to ${after}. Text may have been pasted in here; it is no evidence of another writer.`,
      ),
    ),
  ];

  const colours = new Map(
    stops
      .filter(({ kind }) => kind === "part")
      .map(({ author, card }) => [author, Number(card.dataset.colour)]),
  );
  const rank = (stop) => Number(stop.id.split("-")[1]);
  const visible = (stop) =>
    stop.marked ||
    (stop.kind === "candidate"
      ? rank(stop) <= slider.value
      : (layer(stop.kind)?.checked ?? stop.kind !== "mark"));
  // A part or a claim is a stretch of the text, and the other stops are points in it.
  const isPoint = ({ kind }) => kind !== "part" && kind !== "claim";
  const points = () => stops.filter((stop) => isPoint(stop) && visible(stop));

  // Pins are put into the text the first time that they are needed.
  const refresh = () => {
    for (const stop of stops) {
      if (visible(stop) && !stop.anchor) {
        stop.anchor = make("a", {
          class: `pin ${stop.kind}`,
          href: `#${stop.id}`,
          "data-label": stop.label,
          "aria-label": stop.label,
        });
        text.insert(stop.offset, stop.anchor);
      }
      if (stop.anchor) stop.anchor.hidden = !visible(stop);
    }
    const pinned = points().filter((stop) => stop.kind !== "breach");
    ticks.replaceChildren(
      ...pinned.map(({ kind, offset }) =>
        make("span", { class: `tick ${kind}`, style: `left:${percent(offset)}%` }),
      ),
    );
    for (const button of desk.querySelectorAll("[data-step]")) button.disabled = !points().length;
    if (slider) {
      const weakest = stops.find(({ id }) => id === `candidate-${slider.value}`);
      slider.nextElementSibling.value = weakest
        ? `${slider.value}, down to ${weakest.label.split(" ")[1]}`
        : "none";
    }
    if (current && !visible(current)) show();
  };

  const cardFor = (stop) => {
    const [heading, sentence] = stop.describe();
    const card = make(
      "article",
      { class: "card" },
      make("h3", {}, make("a", { href: `#${stop.id}` }, heading)),
      make("p", {}, sentence),
    );
    panel.querySelector(".review").before(card);
    return card;
  };

  const show = (stop, scroll = true) => {
    for (const element of document.querySelectorAll(".reader .current")) element.classList.remove("current");
    current = stop;
    range.hidden = !stop?.card?.dataset.earliest;
    if (stop) {
      if (!visible(stop) && stop.kind === "candidate") slider.value = rank(stop);
      else if (!visible(stop)) layer(stop.kind).checked = true;
      if (!stop.anchor || stop.anchor.hidden) refresh();
      stop.card ??= cardFor(stop);
      for (const element of [stop.card, stop.anchor]) element.classList.add("current");
      range.style = spanning(stop.card.dataset.earliest, stop.card.dataset.latest);
      panel.scrollTop = 0;
      if (scroll) text.jump(Number(stop.card.dataset.start ?? stop.offset), stop.anchor);
    }
    dispatchEvent(new Event("stopchange"));
    track();
  };

  const controls = () => ({
    weaker: Number(slider?.value),
    layers: layers.flatMap((box) => (box.checked ? box.dataset.layer : [])).join(" "),
  });

  const select = (stop, scroll) => {
    show(stop, scroll);
    keep({ place: stop?.id, ...controls() });
  };

  const stopAt = (place) =>
    stops.find((stop) => stop.id === place && (stop.kind !== "mark" || visible(stop))) ??
    points().find(({ offset }) => `at-${offset}` === place);

  const goTo = (place) => {
    const stop = stopAt(place);
    document.querySelector("#here")?.remove();
    if (stop !== current) show(stop);
    if (stop || !/^at-\d+$/.test(place)) return;
    const [offset, pin] = [Number(place.slice(3)), make("span", { class: "pin", id: "here" })];
    text.insert(Math.max(offset, first), pin);
    text.jump(offset, pin);
  };

  const inView = (stop) => {
    const top = stop?.anchor.getBoundingClientRect().top;
    return top >= 0 && top <= innerHeight;
  };

  const step = (direction) => {
    const order = points().sort((a, b) => direction * (a.offset - b.offset));
    const here = text.reading();
    const next =
      order.includes(current) && inView(current)
        ? order[order.indexOf(current) + 1]
        : order.find(({ offset }) => direction * (offset - here) > 0);
    if (next) select(next);
  };

  const track = () => {
    const here = inView(current) && isPoint(current) ? current.offset : text.reading();
    const point = record.curve.reduce(
      (best, one) => (Math.abs(one[0] - here) < Math.abs(best[0] - here) ? one : best),
      record.curve[0],
    );
    cursor.style.left = `${percent(here)}%`;
    position.value = `${Math.round(percent(here))}% in${point ? ` · breach here ${Math.round(100 * point[1])}%` : ""}`;
  };

  let rolling;

  const reveal = (view) => {
    if (slider) slider.value = Number(view.weaker) || 0;
    for (const box of layers) box.checked = view.layers.split(" ").includes(box.dataset.layer);
    if (layer("rolling")?.checked)
      rolling ??= map.appendChild(inkseam.rollingLane(record.body, spanning, colours));
    if (rolling) rolling.hidden = !layer("rolling").checked;
    refresh();
  };

  const highlight = ({ habit: label }) => {
    for (const button of panel.querySelectorAll("[data-habit]")) button.ariaPressed = button.value === label;
    text.highlight(label);
  };

  reader.addEventListener("click", (event) => {
    const { target } = event;
    const link = target.closest("a[href^='#']");
    const stop = link && stops.find(({ id }) => `#${id}` === link.hash);
    // A pointer picks a place on the map; the keyboard, a segment.
    if (map.contains(target) && event.detail) {
      event.preventDefault();
      const { left, width } = map.getBoundingClientRect();
      const x = (offset) => left + (width * percent(offset)) / 100;
      const near = points().find((one) => Math.abs(x(one.offset) - event.clientX) < 6);
      if (near) select(near);
      else keep({ place: `at-${Math.round(first + ((end - first) * (event.clientX - left)) / width)}` });
    } else if (stop) {
      event.preventDefault();
      select(stop, !link.closest(".text"));
    } else if (target.dataset.step) step(Number(target.dataset.step));
    else if (target.matches("[data-habit]"))
      keep({ habit: target.ariaPressed === "true" ? "" : target.value });
    else if (target.matches(".close")) select();
  });
  desk.addEventListener("input", ({ target }) => {
    const place = current && !visible(current) ? { place: "" } : {};
    keep({ ...controls(), ...place }, target === slider && slider);
  });
  addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
    const typing =
      target.matches("textarea, select, input:not([type=range], [type=checkbox])") ||
      target.closest("dialog");
    if (typing || ctrlKey || metaKey || altKey || !["j", "k"].includes(key)) return;
    step(key === "j" ? 1 : -1);
    // A screen reader then names the stop, and Tab leads on to its habits and the review.
    current?.card.querySelector("a").focus({ preventScroll: true });
  });
  addEventListener("scroll", track, { passive: true });
  new ResizeObserver(() => reader.style.setProperty("--desk", `${desk.offsetHeight}px`)).observe(desk);

  // The reviewer's marks are stops too, so the review starts the reader once it has placed them.
  const start = () => {
    range.hidden = true;
    for (const [listener, pick] of [
      [reveal, inkseam.picking("weaker", "layers")],
      [highlight, inkseam.picking("habit")],
      [goTo, (view) => view.place],
    ]) {
      inkseam.onView(listener, pick);
      listener(pick(inkseam.view()));
    }
    track();
  };
  inkseam.reader = { record, stops, select, refresh, start, isPoint, current: () => current };
}
