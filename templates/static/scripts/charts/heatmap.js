// The heatmap of authors or documents, with its tree.
"use strict";
{
  const { collate } = inkseam;
  const TREE = 70; // pixels
  const CLIPPED = 0.005; // of the pairs, at each end of the colour scale
  const FEWEST_LABELLED = 9; // pixels a column

  const sortKey = (row, order) => {
    const values = (row.works ?? [row]).map(({ metadata }) => metadata[order.slice("column:".length)]);
    return order === "name" ? "" : (values.filter(Boolean).sort(collate)[0] ?? "");
  };

  const heatmap = async (given) => {
    await inkseam.scripts("counts", "measures", "selection", "sketch", "trees");
    const selection = await inkseam.select(given);
    const { view, rows, distances } = selection;
    const tree = !view.order && rows.length > 1 && inkseam.branches(inkseam.ward(distances), rows.length);
    const names = rows.map(
      (row) => (sortKey(row, view.order) ? `${sortKey(row, view.order)} · ` : "") + inkseam.named(row),
    );
    const order = tree ? tree.order : [...rows.keys()].sort((a, b) => collate(names[a], names[b]));
    const labels = order.map((row) => names[row]);
    // Plain cosine is known as a similarity, on which 1 is alike.
    const similarity = view.measure === "cosine";
    const values = order.map((a) => order.map((b) => (similarity ? 1 - distances[a][b] : distances[a][b])));
    const [a, b] = [view.a, view.b].map((slug) => order.findIndex((row) => rows[row].slug === slug));

    const plot = (paper) => {
      const size = rows.length > 40 ? 10 : 12;
      const room = paper.room(labels, size);
      const side = tree ? Math.min(TREE, paper.width / 10) : 0;
      const fitting = Math.min(72, (paper.width - room - side - 8) / rows.length);
      const column = paper.whole ? Math.max(fitting, size + 3) : Math.max(fitting, 2);
      const [wide, high] = [column * rows.length, Math.max(Math.min(column, 48), size + 2) * rows.length];
      const labelled = column >= FEWEST_LABELLED;
      const margin = { l: room, r: 8, t: 52, b: labelled ? room : 8 };
      const shown = labels.map(paper.label);
      const full = labels.map(paper.escaped);
      // The scale spans all but the extreme pairs, which would crowd the rest into one shade.
      const pairs = Float64Array.from(values.flatMap((row, at) => row.slice(0, at))).sort();
      const [least, most] = [pairs.at(CLIPPED * pairs.length), pairs.at(-1 - CLIPPED * pairs.length)];
      const [zmin, zmax] =
        least < most ? [least, most] : similarity ? [Math.min(least, 0.99), 1] : [0, most || 1];
      const ends = [zmin, zmax].map(
        (end, at) =>
          `${Number(end.toPrecision(similarity ? 4 : 2))} ${similarity === Boolean(at) ? "alike" : "unlike"}`,
      );
      const width = Math.max(room + wide + side + 8, Math.min(paper.width, 320));
      const cells = {
        type: "heatmap",
        z: values.map((row, at) => row.with(at, null)), // or the closest pair would look like one text
        hoverongaps: false,
        zmin,
        zmax,
        colorscale: paper.scale,
        reversescale: !similarity,
        xgap: column > 20 ? 2 : 0,
        ygap: column > 20 ? 2 : 0,
        text: full.map((row) => full.map((other) => `${row}<br>${other}`)),
        hovertemplate: `%{text}<br>${similarity ? "Similarity" : "Distance"} %{z:.4~r}<extra></extra>`,
        colorbar: {
          orientation: "h",
          thickness: 8,
          len: Math.min(170, width - room - 40),
          lenmode: "pixels",
          outlinewidth: 0,
          tickvals: [zmin, zmax],
          ticktext: ends,
          tickangle: 0,
          x: 0,
          xanchor: "left",
          yref: "container",
          y: 1,
          yanchor: "top",
        },
      };
      const ring = (x, y) => ({
        type: "rect",
        x0: x - 0.5,
        x1: x + 0.5,
        y0: y - 0.5,
        y1: y + 0.5,
        line: { color: paper.colours[1], width: 2.5 },
      });
      const [x0, x1] = [-0.5, rows.length - 0.5];
      const diagonal = { type: "line", x0, x1, y0: x0, y1: x1, line: { color: paper.colours[7], width: 1 } };
      const split = wide / (wide + side);
      return {
        data: rows.length < 2 ? [] : [cells, ...(tree ? [{ ...tree.trace(paper), xaxis: "x2" }] : [])],
        layout: {
          width,
          height: high + margin.t + margin.b,
          margin,
          dragmode: false,
          xaxis: paper.names(shown, Math.min(size, Math.floor(column)), {
            range: [-0.5, rows.length - 0.5],
            domain: [0, split],
            tickangle: -90,
            showticklabels: labelled,
          }),
          xaxis2: {
            domain: [Math.min(split, 0.99), 1],
            visible: false,
            fixedrange: true,
            range: [0, 1.03 * tree.height || 1],
          },
          yaxis: paper.names(shown, size),
          shapes: [diagonal, ...(a >= 0 && b >= 0 && a !== b ? [ring(a, b), ring(b, a)] : [])],
        },
      };
    };

    const click = ({ x, y, curveNumber }) => {
      if (curveNumber) return;
      const pair = { a: rows[order[y]].slug, b: rows[order[x]].slug };
      if (given.choose) given.choose(pair);
      else
        location.href = `${inkseam.root}similarity${view.suffix}.html#${new URLSearchParams({ by: view.by, ...pair })}`;
    };
    const table = () => ({
      head: [similarity ? "Similarity" : "Distance", ...labels],
      rows: values.map((row, at) => [labels[at], ...row]),
    });
    const sketch = rows.length > 1 && ((drawn) => inkseam.sketch(drawn, labels, click));
    return { plot, table, click, sketch, selection };
  };

  inkseam.kinds["author-heatmap"] = inkseam.kinds["document-heatmap"] = heatmap;
}
