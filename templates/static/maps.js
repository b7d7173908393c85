// Texts as points: principal components and their loadings, scaling, and the network.
"use strict";
{
  const MOST_LABELLED = 30; // past this, only questioned texts carry their titles

  const axes = (paper, explained, more) => {
    const title = (name, at) => `${name} axis (${Math.round(100 * explained[at])}% of the differences)`;
    return { xaxis: paper.axis(title("First", 0), more), yaxis: paper.axis(title("Second", 1), more) };
  };

  const ties = (paper, points, edges) => [...Map.groupBy(edges, (edge) => edge[2])].map(([weight, some]) => ({
    type: "scatter", mode: "lines", hoverinfo: "skip", showlegend: false, opacity: 0.5, line: { color: paper.quiet, width: 0.45 * weight },
    x: some.flatMap(([a, b]) => [points[a][0], points[b][0], null]),
    y: some.flatMap(([a, b]) => [points[a][1], points[b][1], null]),
  }));

  // Room at the sides for the labels of the outermost points.
  const widened = (points, room, width) => {
    const [low, high] = [Math.min, Math.max].map((end) => end(...points.map(([x]) => x)));
    const pad = ((high - low || 1) * (room / 2 + 10)) / Math.max(width - 90 - room, 100);
    return [low - pad, high + pad];
  };

  const scatter = ({ rows, points, explained, edges }, choice) => {
    const groups = inkseam.grouped(rows, choice);
    const few = rows.filter((row) => !row.author).length <= MOST_LABELLED;
    const titles = rows.map((row) => (rows.length <= MOST_LABELLED || (few && !row.author) ? row.title : ""));
    const none = groups.column ? "Not given" : "Questioned";

    const plot = (paper) => {
      const members = [...Map.groupBy(rows.keys(), (at) => groups.numbers[at])].sort(([a], [b]) => (a < 0) - (b < 0) || a - b);
      const dots = members.map(([group, some]) => ({
        type: "scatter", mode: "markers+text", name: paper.label(groups.names[group] ?? none), customdata: some, cliponaxis: false,
        x: some.map((at) => points[at][0]), y: some.map((at) => points[at][1]),
        text: some.map((at) => paper.label(titles[at])), textposition: "top center", textfont: { size: 10, color: paper.colour(group) },
        hovertext: some.map((at) => paper.escaped(inkseam.named(rows[at]))), hoverinfo: "text",
        marker: { size: 9, color: paper.colour(group), symbol: paper.symbol(group), line: { width: group < 0 ? 2 : 0 } },
      }));
      // The legend stands above the points, and the chart grows by its lines.
      const listed = paper.whole || members.length <= 60;
      const entry = paper.room([...groups.names, none], 12) + 40;
      const width = paper.whole ? Math.max(paper.width, 2 * paper.room(titles, 10), entry + 80) : paper.width;
      const legend = listed ? 20 * Math.ceil(members.length / Math.max(1, Math.floor((width - 70) / entry))) : 0;
      const frame = edges ? { xaxis: { visible: false }, yaxis: { visible: false } } : axes(paper, explained, { showgrid: false });
      frame.xaxis.range = widened(points, paper.room(titles, 10), width);
      return {
        data: [...ties(paper, points, edges ?? []), ...dots],
        layout: { ...frame, width, height: Math.min(560, 1.1 * width) + legend, showlegend: listed, margin: { l: 50, r: 16, t: 30 + legend, b: 44 } },
      };
    };

    const table = () => (edges
      ? { head: ["Source", "Target", "Weight"], rows: edges.map(([a, b, weight]) => [inkseam.named(rows[a]), inkseam.named(rows[b]), weight]) }
      : { head: ["Text", "Author", "First axis", "Second axis"], rows: rows.map((row, at) => [row.title, row.author, ...points[at]]) });
    const click = ({ customdata }) => (location.href = inkseam.root + rows[customdata].url);
    return { plot, table, click, controls: groups.controls };
  };

  // The strongest features, less those whose labels would print over a stronger one's.
  const legible = (paper, labels, points, most) => {
    const kept = [];
    const clear = (a, b) => Math.abs(points[a][1] - points[b][1]) > 0.06
      || Math.abs(points[a][0] - points[b][0]) * (paper.width - 70) > 6.5 * (labels[a].length + labels[b].length + 2);
    for (let at = 0; at < labels.length && kept.length < most; at++) if (kept.every((other) => clear(at, other))) kept.push(at);
    return kept;
  };

  inkseam.kinds.pca = inkseam.kinds.mds = inkseam.kinds.network = scatter;
  inkseam.kinds.loadings = ({ labels, points, explained, drawn, family, suffix }) => ({
    plot: (paper) => {
      const kept = legible(paper, labels, points, drawn);
      const words = {
        type: "scatter", mode: "text", x: kept.map((at) => points[at][0]), y: kept.map((at) => points[at][1]), customdata: kept, cliponaxis: false,
        text: kept.map((at) => paper.label(labels[at])), textfont: { color: paper.ink }, hoverinfo: "text",
      };
      return { data: [words], layout: { ...axes(paper, explained, { range: [-1.1, 1.1], showgrid: false }), height: 520 } };
    },
    table: () => ({ head: ["Feature", "First axis", "Second axis"], rows: labels.map((label, at) => [label, ...points[at]]) }),
    click: ({ customdata }) => inkseam.showWord(labels[customdata], family, suffix),
  });
}
