// Texts as points: principal components and their loadings, scaling, and the network.
"use strict";
{
  const MOST_TITLED = 30;
  const MOST_IN_LEGEND = 12;
  const MOST_LABELS = 120;
  const LOADINGS = 60; // of the strongest

  const axes = (paper, explained, more) => {
    const title = (name, at) => `${name} axis (${Math.round(100 * explained[at])}% of the differences)`;
    return { xaxis: paper.axis(title("First", 0), more), yaxis: paper.axis(title("Second", 1), more) };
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

  // Room at the sides for the labels of the outermost points.
  const widened = (points, room, width) => {
    const [low, high] = [Math.min, Math.max].map((end) => end(...points.map(([x]) => x)));
    const pad = ((high - low || 1) * (room / 2 + 10)) / Math.max(width - 90 - room, 100);
    return [low - pad, high + pad];
  };

  // Of the points in `wanted`, in that order, those whose labels do not print over an earlier one's.
  const legible = (wanted, labels, points, [wide, high], letter) => {
    const [x, y] = [0, 1].map((axis) => points.map((point) => point[axis]));
    const [across, down] = [x, y].map((values) => Math.max(...values) - Math.min(...values) || 1);
    const clear = (a, b) =>
      (Math.abs(y[a] - y[b]) * high) / down > 2.2 * letter ||
      (Math.abs(x[a] - x[b]) * wide) / across > (letter * (labels[a].length + labels[b].length + 2)) / 2;
    const kept = [];
    for (const at of wanted)
      if (kept.length < MOST_LABELS && kept.every((other) => clear(at, other))) kept.push(at);
    return kept;
  };

  const scatter = ({ rows, points, explained, edges }, choice) => {
    const groups = inkseam.grouped(rows, choice);
    const listed = groups.names.length <= MOST_IN_LEGEND;
    const none = groups.column ? "Not given" : "Questioned";
    // Few points carry their titles. Among many, questioned texts do, and the rest their group unless a legend has it.
    const titles = rows.map((row, at) =>
      rows.length <= MOST_TITLED || !row.author
        ? row.title
        : listed
          ? ""
          : inkseam.unbracketed(groups.names[groups.numbers[at]] ?? ""),
    );
    const wanted = [...rows.keys()]
      .filter((at) => titles[at])
      .sort((a, b) => Boolean(rows[a].author) - Boolean(rows[b].author));

    const plot = (paper) => {
      const entry = paper.room([...groups.names, none], 12) + 40;
      const room = paper.room(titles, 10);
      const width = paper.whole ? Math.max(paper.width, 2 * room, entry + 80) : paper.width;
      const height = Math.min(listed ? 560 : 720, 1.1 * width);
      const labels = titles.map(paper.label);
      const kept = legible(wanted, labels, points, [width - 90 - room, height - 110], 5.5);
      const members = [...Map.groupBy(rows.keys(), (at) => (listed ? groups.numbers[at] : 0))].sort(
        ([a], [b]) => (a < 0) - (b < 0) || a - b,
      );
      const dots = members.map(([group, some]) => {
        const numbers = some.map((at) => groups.numbers[at]);
        return {
          type: "scatter",
          mode: "markers+text",
          name: paper.label(groups.names[group] ?? none),
          customdata: some,
          cliponaxis: false,
          x: some.map((at) => points[at][0]),
          y: some.map((at) => points[at][1]),
          text: some.map((at) => (kept.includes(at) ? labels[at] : "")),
          textposition: "top center",
          textfont: { size: 10, color: numbers.map(paper.colour) },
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
      // The legend stands above the points, and the chart grows by its lines.
      const legend = listed
        ? 20 * Math.ceil(members.length / Math.max(1, Math.floor((width - 70) / entry)))
        : 0;
      const frame = edges
        ? { xaxis: { visible: false }, yaxis: { visible: false } }
        : axes(paper, explained, { showgrid: false });
      frame.xaxis.range = widened(points, room, width);
      return {
        data: [...ties(paper, points, edges ?? []), ...dots],
        layout: {
          ...frame,
          width,
          height: height + legend,
          showlegend: listed,
          margin: { l: 50, r: 16, t: 30 + legend, b: 44 },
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

  inkseam.kinds.pca = inkseam.kinds.mds = inkseam.kinds.network = scatter;
  inkseam.kinds.loadings = ({ labels, points, explained, family, suffix }) => ({
    plot: (paper) => {
      const kept = legible(
        [...labels.keys()].slice(0, LOADINGS),
        labels,
        [...points.slice(0, LOADINGS), [-1.1, -1.1], [1.1, 1.1]],
        [paper.width - 70, 460],
        6.8,
      );
      const words = {
        type: "scatter",
        mode: "text",
        x: kept.map((at) => points[at][0]),
        y: kept.map((at) => points[at][1]),
        customdata: kept,
        cliponaxis: false,
        text: kept.map((at) => paper.label(labels[at])),
        textfont: { color: paper.ink },
        hoverinfo: "text",
      };
      return {
        data: [words],
        layout: { ...axes(paper, explained, { range: [-1.1, 1.1], showgrid: false }), height: 520 },
      };
    },
    table: () => ({
      head: ["Feature", "First axis", "Second axis"],
      rows: labels.map((label, at) => [label, ...points[at]]),
    }),
    click: ({ customdata }) => inkseam.showWord(labels[customdata], family, suffix),
  });
}
