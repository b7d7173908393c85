// Sets labels beside the points of a map, so that none covers another or a point, or leaves the frame.
"use strict";
{
  const DOT = 6; // pixels that a point keeps clear around its centre
  const STEP = 9; // between the rings of places that are tried around a point
  const STRIKE = 30; // rings that a label would rather move out than have a leader strike it or another
  const ROUNDS = 4; // in which each label of a download may move to a better place
  const TURNS = [8, 24, 0, 16, 4, 12, 28, 20, 6, 10, 26, 22, 2, 14, 30, 18]
    .concat(Array.from({ length: 16 }, (_, at) => 2 * at + 1))
    .map((turn) => (turn * Math.PI) / 16);

  // A box is its centre and half of its width and height.
  const meet = (a, b) => Math.abs(a.x - b.x) < a.wide + b.wide && Math.abs(a.y - b.y) < a.high + b.high;

  // Whether the leader from a label's point to its centre runs through a box.
  const strikes = ({ dot, x, y, ring }, box) => {
    if (!ring) return false;
    const [across, down] = [x - dot.x, y - dot.y];
    return (
      Math.abs(dot.x + across / 2 - box.x) < Math.abs(across) / 2 + box.wide &&
      Math.abs(dot.y + down / 2 - box.y) < Math.abs(down) / 2 + box.high &&
      Math.abs(across * (box.y - dot.y) - down * (box.x - dot.x)) <
        Math.abs(across) * box.high + Math.abs(down) * box.wide
    );
  };

  // Places for a label, the nearest first.
  function* around(point, size, rings) {
    for (let ring = 0; ring < rings; ring++) {
      for (const turn of TURNS) {
        const [across, up, reach] = [Math.cos(turn), Math.sin(turn), DOT + 0.5 + ring * STEP];
        const longer = Math.max(Math.abs(across), Math.abs(up));
        const x = point.x + (across / longer) * (size.wide + reach);
        const y = point.y - (up / longer) * (size.high + reach);
        yield { ...size, dot: point, x, y, ring, direct: longer > 0.99 };
      }
    }
  }

  // `labels` are { at, text, colour }, the most wanted first; one that finds no place within `rings` is left out.
  // `frame` has the plot's size in pixels and its axes' ranges. The result has Plotly's annotations, and
  // how often a leader still strikes a label.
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
    const isFree = (box, others) =>
      Math.abs(box.x - width / 2) + box.wide <= width / 2 &&
      Math.abs(box.y - height / 2) + box.high <= height / 2 &&
      ![others, dotted ? dots : []].some((some) => some.some((other) => meet(box, other)));

    const placeOf = (dot, extent, others) => {
      const crowd = (box) =>
        dots.some((other) => other !== dot && meet(box, { ...other, wide: 2 * DOT, high: 2 * DOT }));
      if (!dotted) return [{ ...dot, ...extent }].find((box) => isFree(box, others));
      let [best, least] = [undefined, paper.whole ? Infinity : STRIKE];
      for (const box of around(dot, extent, rings)) {
        if (box.ring >= least) break;
        // Without a leader, a label must leave no doubt whose it is.
        if (!isFree(box, others) || (!box.ring && (!box.direct || crowd(box)))) continue;
        const cost =
          box.ring + STRIKE * others.filter((other) => strikes(box, other) || strikes(other, box)).length;
        if (cost < least) [best, least] = [box, cost];
      }
      return best;
    };

    const extents = labels.map(({ text }) => {
      const lines = paper.lines(text);
      const wide = Math.max(...lines.map((line) => paper.measure(line, size))) / 2 + 2;
      return { wide, high: 0.65 * size * lines.length + 1 };
    });
    const boxes = [];
    for (let round = 0; round < (paper.whole ? ROUNDS : 1); round++) {
      labels.forEach(({ at }, number) => {
        const others = boxes.filter((box, other) => box && other !== number);
        boxes[number] = placeOf(dots[at], extents[number], others);
      });
    }

    const annotations = labels.flatMap(({ at, text, colour }, number) => {
      const box = boxes[number];
      if (!box) return [];
      const [across, down] = [box.x - dots[at].x, box.y - dots[at].y];
      return {
        name: String(at),
        x: points[at][0],
        y: points[at][1],
        text: paper.lines(text).map(paper.escaped).join("<br>"),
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
    const placed = boxes.filter(Boolean);
    const struck = placed.flatMap((box) => placed.filter((other) => other !== box && strikes(box, other)));
    return { annotations, struck: struck.length };
  };

  // Numbered labels in columns, offset from a plot's lower left corner: their annotations and their height.
  inkseam.keyed = (paper, labels, { width, start, top, size }) => {
    const entries = labels.map(({ text }) => paper.lines(text));
    const column = paper.room(entries.flat(), size) + 2 * size;
    const rows = Math.ceil(entries.flat().length / Math.max(1, Math.floor(width / column)));
    let [left, row, most] = [start + 2.5 * size, 0, 0];
    const annotations = labels.flatMap(({ colour }, at) => {
      if (row >= rows) [left, row] = [left + column, 0];
      const place = { xref: "paper", yref: "paper", x: 0, y: 0, yshift: -top - 1.3 * size * row };
      const style = { yanchor: "top", align: "left", showarrow: false, font: { size, color: colour } };
      most = Math.max(most, (row += entries[at].length));
      return [
        [String(at + 1), "right"],
        [entries[at].map(paper.escaped).join("<br>"), "left"],
      ].map(([text, xanchor]) => ({ ...place, ...style, text, xanchor, xshift: left, borderpad: 2 }));
    });
    return { annotations, height: 1.3 * size * most + 16 };
  };
}
