// The dendrogram and the consensus tree.
"use strict";
{
  // Lays out forks that each follow their branches: the leaves' order, and where every node stands.
  inkseam.branches = (forks, leaves) => {
    const under = (node) => (node < leaves ? [node] : forks[node - leaves].branches.flatMap(under));
    const order = under(leaves + forks.length - 1);
    const nodes = [];
    const [x, y] = [[], []];
    order.forEach((leaf, place) => (nodes[leaf] = { place, height: 0 }));
    for (const { branches, height } of forks) {
      const below = branches.map((branch) => nodes[branch]);
      const place = (below[0].place + below.at(-1).place) / 2;
      for (const node of below) {
        x.push(node.height, height, height, null);
        y.push(node.place, node.place, place, null);
      }
      nodes.push({ place, height });
    }
    const trace = (paper) => ({
      type: "scatter",
      mode: "lines",
      x,
      y,
      hoverinfo: "skip",
      showlegend: false,
      line: { color: paper.quiet, width: 1 },
    });
    return { order, nodes, trace, under, height: nodes.at(-1).height };
  };

  const tree = ({ rows, forks }, choice) => {
    const { order, nodes, trace, under, height } = inkseam.branches(forks, rows.length);
    const groups = inkseam.grouped(rows, choice);
    const names = rows.map(
      (row, at) =>
        (groups.column && groups.numbers[at] >= 0 ? `${groups.names[groups.numbers[at]]} · ` : "") +
        inkseam.named(row),
    );
    const supported = typeof forks[0].support === "number";

    const plot = (paper) => {
      const colours = order.map((leaf) => paper.colour(groups.numbers[leaf]));
      const labels = order.map(
        (leaf, at) =>
          `<span style="fill:${colours[at]};font-weight:${rows[leaf].author ? 400 : 700}">${paper.label(names[leaf])}</span>  `,
      );
      const leaves = {
        type: "scatter",
        mode: "markers",
        x: order.map(() => 0),
        y: [...order.keys()],
        cliponaxis: false,
        customdata: order,
        hovertext: order.map((leaf) => paper.escaped(names[leaf])),
        hoverinfo: "text",
        marker: { size: 7, color: colours, symbol: order.map((leaf) => paper.symbol(groups.numbers[leaf])) },
      };
      const inner = nodes.slice(rows.length, -1);
      const supports = {
        type: "scatter",
        mode: "text",
        x: inner.map((node) => node.height),
        y: inner.map((node) => node.place),
        hoverinfo: "skip",
        text: inner.map((_, at) => ` ${Math.round(100 * forks[at].support)}`),
        textposition: "top right",
        textfont: { size: 11 },
      };
      const margin = { l: paper.room(names, 11.5) + 12, r: 16, t: 8, b: 44 };
      return {
        data: [trace(paper), leaves, ...(supported ? [supports] : [])],
        layout: {
          margin,
          height: 16 * rows.length + 60,
          width: Math.max(paper.width, margin.l + (paper.whole ? 500 : 120)),
          dragmode: false,
          xaxis: paper.axis("Distance at which they join", {
            visible: !supported,
            range: [0, 1.03 * height || 1],
            showgrid: false,
            zeroline: false,
          }),
          yaxis: paper.names(labels, 11),
        },
      };
    };

    const table = () => ({
      head: ["Fork", supported ? "Share of trees" : "Distance", "Texts", "Members"],
      rows: forks.map((fork, at) => {
        const members = under(rows.length + at);
        return [
          at + 1,
          supported ? fork.support : fork.height,
          members.length,
          members.map((leaf) => names[leaf]).join("; "),
        ];
      }),
    });
    const click = ({ customdata }) => (location.href = inkseam.root + rows[customdata].url);
    return { plot, table, click, controls: groups.controls };
  };

  inkseam.kinds.dendrogram = inkseam.kinds.consensus = tree;
}
