// Texts as points: principal components and their loadings, scaling, and the network.
"use strict";
{
  const MOST_TITLED = 30;
  const MOST_IN_LEGEND = 12;
  const MOST_IN_PRINTED_LEGEND = 64; // as many as have a colour and a symbol of their own
  const MOST_PRINTED_TITLES = 120;
  const MOST_STRUCK = 0.05; // of a download's labels, by leaders; past that, its points get numbers and a key
  const PAD = 0.08; // of the points' span, at each end of an axis
  const LOADINGS = 60; // of the strongest

  // The margins are fixed, so that the labels can be placed by the pixel.
  const axes = (paper, explained, { xRange, yRange }, visible = true) => {
    const axis = (name, at, range) =>
      paper.axis(explained ? `${name} axis (${Math.round(100 * explained[at])}% of the differences)` : "", {
        range,
        visible,
        showgrid: false,
        automargin: false,
        showline: paper.whole,
        mirror: true,
        linecolor: paper.quiet,
        ticks: "outside",
        ticklen: 4,
      });
    return { xaxis: axis("First", 0, xRange), yaxis: axis("Second", 1, yRange) };
  };

  // A plot's size and the ranges that hold the points. With `isotropic`, both axes have one scale.
  const frameOf = (points, width, height, isotropic) => {
    const ends = [0, 1].map((axis) =>
      [Math.min, Math.max].map((end) => end(...points.map((point) => point[axis]))),
    );
    const scales = ends.map(
      ([low, high], axis) => ((high - low || 1) * (1 + 2 * PAD)) / [width, height][axis],
    );
    const [xRange, yRange] = ends.map(([low, high], axis) => {
      const half = ((isotropic ? Math.max(...scales) : scales[axis]) * [width, height][axis]) / 2;
      return [(low + high) / 2 - half, (low + high) / 2 + half];
    });
    return { width, height, xRange, yRange };
  };

  const ties = (paper, points, edges) =>
    [...Map.groupBy(edges, (edge) => edge[2])].map(([weight, some]) => ({
      type: "scatter",
      mode: "lines",
      hoverinfo: "skip",
      showlegend: false,
      opacity: 0.5,
      line: { color: paper.quiet, width: 0.45 * weight },
      x: some.flatMap(([a, b]) => [points[a][0], points[b][0], null]),
      y: some.flatMap(([a, b]) => [points[a][1], points[b][1], null]),
    }));

  const scatter = async ({ rows, points, explained, edges }, choice, isotropic) => {
    await inkseam.scripts("labels");
    const groups = inkseam.grouped(rows, choice);
    const none = groups.column ? "Not given" : "Questioned";
    const crowding = points.map(
      ([x, y]) => points.map(([u, v]) => Math.hypot(x - u, y - v)).sort((a, b) => a - b)[4] ?? 0,
    );

    // Few points carry their titles, as do questioned texts; the rest carry their group unless a legend has it.
    // A download, where nobody can point at a text, names more. The most crowded get their places first.
    const labels = (paper, listed) => {
      const titled = rows.length <= (paper.whole ? MOST_PRINTED_TITLES : MOST_TITLED);
      const textOf = (row, at) => {
        if (titled || !row.author) return listed ? row.title : inkseam.named(row);
        return listed ? "" : inkseam.unbracketed(groups.names[groups.numbers[at]] ?? "");
      };
      return rows
        .map((row, at) => ({ at, text: textOf(row, at), colour: paper.colour(groups.numbers[at]) }))
        .filter(({ text }) => text)
        .sort(
          (a, b) =>
            Boolean(rows[a.at].author) - Boolean(rows[b.at].author) || crowding[a.at] - crowding[b.at],
        );
    };

    // The plot's frame with its labels, and the room that a key takes below it.
    const lettered = (paper, titles, { width, height, margin }) => {
      const all = paper.whole && rows.length <= MOST_PRINTED_TITLES;
      const set = (some, high) => {
        const frame = frameOf(points, width, high, isotropic);
        const options = { size: 11, rings: all ? 60 : 4 };
        return { frame, below: 0, ...inkseam.labelled(paper, points, some, frame, options) };
      };
      const titled = set(titles, height);
      if (!all || titled.struck <= MOST_STRUCK * titles.length) return titled;
      const inOrder = titles.toSorted((a, b) => a.at - b.at);
      const numbers = titles.map((title) => ({ ...title, text: String(inOrder.indexOf(title) + 1) }));
      const { frame, annotations } = set(numbers, Math.min(height, width));
      const room = { width: width + margin.l, start: -margin.l, top: margin.b + 8 };
      const key = inkseam.keyed(paper, inOrder, { ...room, size: 10 });
      return { frame, annotations: [...annotations, ...key.annotations], below: key.height };
    };

    const plot = (paper) => {
      const listed = groups.names.length <= (paper.whole ? MOST_IN_PRINTED_LEGEND : MOST_IN_LEGEND);
      const members = [...Map.groupBy(rows.keys(), (at) => (listed ? groups.numbers[at] : 0))].sort(
        ([a], [b]) => (a < 0) - (b < 0) || a - b,
      );
      const dots = members.map(([group, some]) => {
        const numbers = some.map((at) => groups.numbers[at]);
        return {
          type: "scatter",
          mode: "markers",
          name: paper.label(groups.names[group] ?? none),
          customdata: some,
          x: some.map((at) => points[at][0]),
          y: some.map((at) => points[at][1]),
          hovertext: some.map((at) => paper.escaped(inkseam.named(rows[at]))),
          hoverinfo: "text",
          marker: {
            size: 9,
            opacity: 1,
            color: numbers.map(paper.colour),
            symbol: numbers.map(paper.symbol),
            line: { width: numbers.map((n) => (n < 0 ? 2 : 0)) },
          },
        };
      });
      const legend = paper.legend(listed ? dots.map((_, at) => groups.names[members[at][0]] ?? none) : []);
      const margin = {
        l: edges ? 8 : 64,
        r: 16,
        t: 12 + legend.height,
        b: edges ? 8 : 48,
        autoexpand: false,
      };
      const height =
        paper.whole && rows.length > MOST_TITLED ? 760 : Math.min(listed ? 500 : 660, paper.width);
      const { frame, annotations, below } = lettered(paper, labels(paper, listed), {
        width: legend.width - margin.l - margin.r,
        height,
        margin,
      });
      margin.b += below;
      return {
        data: [...ties(paper, points, edges ?? []), ...dots],
        layout: {
          ...axes(paper, explained, frame, !edges),
          annotations,
          width: legend.width,
          height: frame.height + margin.t + margin.b,
          showlegend: listed,
          margin,
        },
      };
    };

    const table = () =>
      edges
        ? {
            head: ["Source", "Target", "Weight"],
            rows: edges.map(([a, b, weight]) => [inkseam.named(rows[a]), inkseam.named(rows[b]), weight]),
          }
        : {
            head: ["Text", "Author", "First axis", "Second axis"],
            rows: rows.map((row, at) => [row.title, row.author, ...points[at]]),
          };
    const click = ({ customdata }) => (location.href = inkseam.root + rows[customdata].url);
    return { plot, table, click, controls: groups.controls };
  };

  inkseam.kinds.pca = inkseam.kinds.network = scatter;
  inkseam.kinds.mds = (data, choice) => scatter(data, choice, true);

  // The strongest features stand at their own places, as far as they have room.
  const loadings = ({ labels, points, explained, family, suffix }) => ({
    plot: (paper) => {
      const margin = { l: 64, r: 16, t: 12, b: 48, autoexpand: false };
      const frame = { width: paper.width - 80, height: 460, xRange: [-1.2, 1.2], yRange: [-1.1, 1.1] };
      const words = labels.slice(0, LOADINGS).map((text, at) => ({ at, text, colour: paper.ink }));
      const { annotations } = inkseam.labelled(paper, points, words, frame, { size: 12, dotted: false });
      const kept = annotations.map(({ name }) => name);
      const targets = {
        type: "scatter",
        mode: "markers",
        x: kept.map((at) => points[at][0]),
        y: kept.map((at) => points[at][1]),
        customdata: kept,
        marker: { size: 18, opacity: 0 },
        hoverinfo: "none",
      };
      return {
        data: [targets],
        layout: { ...axes(paper, explained, frame), annotations, margin, height: 520 },
      };
    },
    table: () => ({
      head: ["Feature", "First axis", "Second axis"],
      rows: labels.map((label, at) => [label, ...points[at]]),
    }),
    click: ({ customdata }) => inkseam.showWord(labels[customdata], family, suffix),
  });
  inkseam.kinds.loadings = (data) => inkseam.scripts("labels").then(() => loadings(data));
}
