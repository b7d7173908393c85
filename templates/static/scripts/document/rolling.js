// The lane of rolling attribution, under a document's map.
"use strict";
{
  const { make } = inkseam;

  // Windows overlap, so each owns the stretch nearest to its middle; stretches with one verdict are joined.
  // An author who has a part keeps its colour.
  inkseam.rollingLane = ([first, end], spanning, colours) => {
    const { windows } = JSON.parse(
      document.querySelector(`[data-name^="rolling/"]:not(.note *) script`).textContent,
    );
    const middles = windows.map((window) => (window.start + window.end) / 2);
    const authors = [
      ...new Set(windows.map(({ author }) => author).filter((name) => name && !colours.has(name))),
    ];
    const free = [2, 3, 4, 5, 6, 0, 1, 7].filter((colour) => ![...colours.values()].includes(colour));
    const runs = [];
    windows.forEach(({ author, status }, at) => {
      const name = author ?? status.replaceAll("-", " ");
      const colour = author && (colours.get(author) ?? free[authors.indexOf(author) % free.length]);
      if (runs.at(-1)?.name !== name)
        runs.push({ name, colour, from: at ? (middles[at - 1] + middles[at]) / 2 : first });
    });
    const stretch = ({ name, colour, from }, at) =>
      make(
        "span",
        {
          class: `window hand-${colour ?? "none"}`,
          style: spanning(from, runs[at + 1]?.from ?? end),
          title: name,
        },
        name,
      );
    return make("div", { class: "lane" }, runs.map(stretch));
  };
}
