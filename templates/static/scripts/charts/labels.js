// Sets labels beside the points of a map, so that none covers another or a point, or leaves the frame.
"use strict";
{
  const DOT = 6; // pixels that a point keeps clear around its centre
  const STEP = 9; // between the rings of places that are tried around a point
  const TURNS = [4, 12, 0, 8, 2, 6, 14, 10, 3, 5, 13, 11, 1, 7, 15, 9].map((turn) => (turn * Math.PI) / 8);

  // A box is its centre and half of its width and height.
  const meet = (a, b) => Math.abs(a.x - b.x) < a.wide + b.wide && Math.abs(a.y - b.y) < a.high + b.high;

  // A leader, from a point to its label, as a row of small boxes.
  const leader = (from, to) => {
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 4);
    return Array.from({ length: steps }, (_, step) => ({
      x: from.x + ((to.x - from.x) * step) / steps,
      y: from.y + ((to.y - from.y) * step) / steps,
      wide: 1,
      high: 1,
    }));
  };

  // Places for a label, the nearest first.
  function* around(point, size, rings) {
    for (let ring = 0; ring < rings; ring++) {
      for (const turn of TURNS) {
        const [across, up, reach] = [Math.cos(turn), Math.sin(turn), DOT + 0.5 + ring * STEP];
        const longer = Math.max(Math.abs(across), Math.abs(up));
        const x = point.x + (across / longer) * (size.wide + reach);
        yield { ...size, x, y: point.y - (up / longer) * (size.high + reach), ring, direct: longer > 0.99 };
      }
    }
  }

  // `labels` are { at, text, colour }, the most wanted first; one that finds no place within `rings` is left out.
  // `frame` has the plot's size in pixels and its axes' ranges. The result is Plotly's annotations.
  inkseam.labelled = (
    paper,
    points,
    labels,
    { width, height, xRange, yRange },
    { size, rings, dotted = true },
  ) => {
    const dots = points.map(([x, y]) => ({
      x: (width * (x - xRange[0])) / (xRange[1] - xRange[0]),
      y: (height * (yRange[1] - y)) / (yRange[1] - yRange[0]),
      wide: DOT,
      high: DOT,
    }));
    const [boxes, leaders] = [[], []];
    const isFree = (box) =>
      Math.abs(box.x - width / 2) + box.wide <= width / 2 &&
      Math.abs(box.y - height / 2) + box.high <= height / 2 &&
      ![boxes, dotted ? dots : []].some((some) => some.some((other) => meet(box, other)));

    const placeOf = (dot, extent) => {
      const crowd = (box) =>
        dots.some((other) => other !== dot && meet(box, { ...other, wide: 2 * DOT, high: 2 * DOT }));
      if (!dotted) return [{ ...dot, ...extent }].find(isFree);
      let crossing; // a free place whose leader crosses a label, or which another leader crosses
      for (const box of around(dot, extent, rings)) {
        // Without a leader, a label must leave no doubt whose it is.
        if (!isFree(box) || (!box.ring && (!box.direct || crowd(box)))) continue;
        const line = box.ring ? leader(dot, box) : [];
        const clear =
          !leaders.some((step) => meet(box, step)) &&
          !line.some((step) => boxes.some((other) => meet(step, other)));
        if (clear) return { ...box, line };
        crossing ??= { ...box, line };
      }
      return paper.whole && crossing;
    };

    return labels.flatMap(({ at, text, colour }) => {
      const lines = paper.lines(text);
      const wide = Math.max(...lines.map((line) => paper.measure(line, size))) / 2 + 2;
      const box = placeOf(dots[at], { wide, high: 0.65 * size * lines.length + 1 });
      if (!box) return [];
      boxes.push(box);
      leaders.push(...(box.line ?? []));
      const [across, down] = [box.x - dots[at].x, box.y - dots[at].y];
      return {
        name: String(at),
        x: points[at][0],
        y: points[at][1],
        text: lines.map(paper.escaped).join("<br>"),
        font: { size, color: colour },
        xanchor: "center",
        yanchor: "middle",
        borderpad: 0,
        borderwidth: 0,
        ...(box.ring
          ? { ax: across, ay: down, arrowhead: 0, arrowwidth: 0.6, arrowcolor: colour, standoff: 4 }
          : { showarrow: false, xshift: across, yshift: -down }),
      };
    });
  };
}
