// Moving through a document: its stops, the j and k keys, the map and the layers.
//
// A stop is a place that the panel can show: { id, kind, offset, card, anchor }. The kinds are breach, candidate,
// khan, seam, and a reviewer's mark.
"use strict";
{
  const { make, text } = inkseam;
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
      const { id, kind, offset, probability } = card.dataset;
      return {
        id,
        kind,
        card,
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

  const rank = (stop) => Number(stop.id.split("-")[1]);
  const visible = (stop) =>
    stop.marked ||
    (stop.kind === "candidate"
      ? rank(stop) <= slider.value
      : (layer(stop.kind)?.checked ?? stop.kind === "breach"));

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
    const pinned = stops.filter((stop) => stop.kind !== "breach" && visible(stop));
    ticks.replaceChildren(
      ...pinned.map(({ kind, offset }) =>
        make("span", { class: `tick ${kind}`, style: `left:${percent(offset)}%` }),
      ),
    );
    for (const button of desk.querySelectorAll("[data-step]")) button.disabled = !stops.some(visible);
    if (slider) {
      const weakest = stops.find(({ id }) => id === `candidate-${slider.value}`);
      slider.nextElementSibling.value = weakest
        ? `${slider.value}, down to ${weakest.label.split(" ")[1]}`
        : "none";
    }
    if (current && !visible(current)) select();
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

  const select = (stop, scroll = true) => {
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
      if (scroll) text.jump(stop.offset, stop.anchor);
    }
    history.replaceState(null, "", stop ? `#${stop.id}` : "#text");
    dispatchEvent(new Event("stopchange"));
    track();
  };

  const goTo = (offset) => {
    const stop = stops.find((one) => one.offset === offset && visible(one));
    if (stop) return select(stop);
    document.querySelector("#here")?.remove();
    const pin = make("span", { class: "pin", id: "here" });
    text.insert(Math.max(offset, first), pin);
    text.jump(offset, pin);
  };

  const inView = (stop) => {
    const top = stop?.anchor.getBoundingClientRect().top;
    return top >= 0 && top <= innerHeight;
  };

  const step = (direction) => {
    const order = stops.filter(visible).sort((a, b) => direction * (a.offset - b.offset));
    const here = text.reading();
    const next = inView(current)
      ? order[order.indexOf(current) + 1]
      : order.find(({ offset }) => direction * (offset - here) > 0);
    if (next) select(next);
  };

  const follow = () => {
    const id = location.hash.slice(1);
    const stop = stops.find((one) => one.id === id);
    if (stop) select(stop);
    else if (/^at-\d+$/.test(id)) goTo(Number(id.slice(3)));
  };

  const track = () => {
    const here = inView(current) ? current.offset : text.reading();
    const point = record.curve.reduce(
      (best, one) => (Math.abs(one[0] - here) < Math.abs(best[0] - here) ? one : best),
      record.curve[0],
    );
    cursor.style.left = `${percent(here)}%`;
    position.value = `${Math.round(percent(here))}% in${point ? ` · breach here ${Math.round(100 * point[1])}%` : ""}`;
  };

  // Windows overlap, so each owns the stretch nearest to its middle; stretches with one verdict are joined.
  const rollingLane = () => {
    const { windows } = JSON.parse(
      document.querySelector(`[data-name^="rolling/"]:not(.note *) script`).textContent,
    );
    const middles = windows.map((window) => (window.start + window.end) / 2);
    const authors = [...new Set(windows.map(({ author }) => author).filter(Boolean))];
    const runs = [];
    windows.forEach(({ author, status }, at) => {
      const name = author ?? status.replaceAll("-", " ");
      if (runs.at(-1)?.name !== name)
        runs.push({
          name,
          colour: authors.indexOf(author),
          from: at ? (middles[at - 1] + middles[at]) / 2 : first,
        });
    });
    return map.appendChild(
      make(
        "div",
        { class: "lane" },
        runs.map(({ name, colour, from }, at) =>
          make(
            "span",
            {
              class: `window ${colour < 0 ? "" : `hand-${(colour + 2) % 8}`}`,
              style: spanning(from, runs[at + 1]?.from ?? end),
              title: name,
            },
            name,
          ),
        ),
      ),
    );
  };
  let rolling;

  const highlight = (label) => {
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
      const near = stops.find((one) => visible(one) && Math.abs(x(one.offset) - event.clientX) < 6);
      goTo(near?.offset ?? Math.round(first + ((end - first) * (event.clientX - left)) / width));
    } else if (stop) {
      event.preventDefault();
      select(stop, !link.closest(".text"));
    } else if (target.dataset.step) step(Number(target.dataset.step));
    else if (target.matches("[data-habit]")) highlight(target.ariaPressed === "true" ? "" : target.value);
    else if (target.matches(".close")) select();
  });
  desk.addEventListener("input", ({ target }) => {
    if (target.dataset.layer === "rolling") (rolling ??= rollingLane()).hidden = !target.checked;
    refresh();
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
  addEventListener("hashchange", follow);
  new ResizeObserver(() => reader.style.setProperty("--desk", `${desk.offsetHeight}px`)).observe(desk);

  // The reviewer's marks are stops too, and are in place by the time that the page has loaded.
  addEventListener("DOMContentLoaded", () => {
    range.hidden = true;
    highlight(new URLSearchParams(location.search).get("word"));
    follow();
    track();
  });
  inkseam.reader = { record, stops, select, refresh, current: () => current };
}
