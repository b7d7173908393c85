// The heatmap of one document's sections, in their order.
"use strict";
{
  const MOST_NAMED = 45; // past this, only every few rows have their name

  inkseam.kinds.sections = ({ rows, distances }) => {
    const names = rows.map(({ number, heading }) =>
      heading ? `${number}. ${heading}` : `Section ${number}`,
    );
    const values = rows.map((_, a) => rows.map((_, b) => distances[Math.max(a, b)][Math.min(a, b)] ?? null));
    const pairs = Float64Array.from(distances.flat()).sort();
    const [zmin, zmax] = [pairs[0], Math.max(pairs.at(-1), pairs[0] + 0.001)];

    const plot = (paper) => {
      const room = paper.room(names, 11);
      const side = Math.min(Math.max(paper.width - room - 8, 200), 44 * rows.length, 640);
      const step = Math.ceil(rows.length / Math.min(MOST_NAMED, side / 14));
      const thinned = (labels) => labels.map((label, at) => (at % step ? "" : label));
      const full = names.map(paper.escaped);
      const gap = rows.length > MOST_NAMED ? 0 : 1;
      return {
        data: [
          {
            type: "heatmap",
            z: values,
            zmin,
            zmax,
            colorscale: paper.scale,
            reversescale: true,
            hoverongaps: false,
            xgap: gap,
            ygap: gap,
            text: full.map((row) => full.map((other) => `${row}<br>${other}`)),
            hovertemplate: "%{text}<br>Distance %{z}<extra></extra>",
            colorbar: {
              orientation: "h",
              thickness: 8,
              len: 150,
              lenmode: "pixels",
              outlinewidth: 0,
              tickvals: [zmin, zmax],
              ticktext: [`${inkseam.number(zmin)} alike`, `${inkseam.number(zmax)} unlike`],
              tickangle: 0,
              x: 0,
              xanchor: "left",
              yref: "container",
              y: 1,
              yanchor: "top",
            },
          },
        ],
        layout: {
          width: room + side + 30,
          height: side + 84,
          margin: { l: room, r: 30, t: 52, b: 32 },
          dragmode: false,
          xaxis: paper.names(thinned(rows.map(({ number }) => String(number))), 10, {
            range: [-0.5, rows.length - 0.5],
            tickangle: rows.length > 25 ? -90 : 0,
          }),
          yaxis: paper.names(thinned(names.map(paper.label)), 11),
        },
      };
    };

    return {
      plot,
      table: () => ({ head: ["Distance", ...names], rows: values.map((row, at) => [names[at], ...row]) }),
      click: ({ y }) => inkseam.keep({ place: `at-${rows[y].start}` }),
    };
  };
}
