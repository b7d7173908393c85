// The smaller charts: lines along a text or a scale, the confusion matrix, and a word's rates.
"use strict";
{
  const MOST_LINES = 6;
  const MOST_BARS = 60;
  const MOST_NAMED = 60; // rows of a confusion matrix
  const MOST_COUNTED = 15; // past this, its cells have no room for their numbers
  const DASHES = ["solid", "dash", "dot", "dashdot"];
  const { kinds } = inkseam;

  // Lines over one x axis. They differ in their dashes as well as their colours.
  const lines = ({ x, xTitle, yTitle, series, xaxis, yaxis, shapes = () => [] }) => ({
    plot: (paper) => ({
      data: series.map(([name, y], at) => ({
        type: "scatter",
        mode: x.length > 25 ? "lines" : "lines+markers",
        x,
        y,
        name: name.length > 36 ? paper.label(name) : paper.escaped(name),
        cliponaxis: false,
        line: { color: paper.colour(at), dash: DASHES[at % DASHES.length], width: 2 },
      })),
      layout: {
        showlegend: series.length > 1,
        hovermode: "x unified",
        shapes: shapes(paper),
        dragmode: false,
        width: paper.legend(series.map(([name]) => name)).width,
        xaxis: paper.axis(xTitle, { showgrid: false, ...xaxis }),
        yaxis: paper.axis(yTitle, { rangemode: "tozero", ...yaxis }),
      },
    }),
    table: () => ({
      head: [xTitle, ...series.map(([name]) => name)],
      rows: x.map((value, at) => [value, ...series.map(([, y]) => y[at])]),
    }),
  });

  const SHARE = { range: [-0.02, 1.02], tickformat: ".0%" };
  const ALONG = { xTitle: "Way through the text (%)", xaxis: { range: [0, 100], hoverformat: ".0f" } };
  const along =
    ([start, end]) =>
    (offset) =>
      (100 * (offset - start)) / (end - start);

  kinds["word-lengths"] = ({ series }) =>
    lines({
      x: series[0].shares.map((_, at) => at + 1),
      xTitle: "Letters",
      yTitle: "Share of words (%)",
      xaxis: { dtick: 1 },
      series: series.map(({ name, shares }) => [name, shares]),
    });

  kinds.evidence = ({ body, curve, borders }) =>
    lines({
      ...ALONG,
      x: curve.map(([offset]) => along(body)(offset)),
      yTitle: "Evidence",
      yaxis: { range: SHARE.range },
      series: [["Evidence", curve.map(([, evidence]) => evidence)]],
      shapes: (paper) =>
        borders.map(along(body)).map((x) => ({
          type: "line",
          x0: x,
          x1: x,
          y0: 0,
          y1: 1,
          line: { color: paper.accent, dash: "dash", width: 1 },
        })),
    });

  kinds.rolling = ({ body, windows, authors: writers = [] }) => {
    const firsts = Map.groupBy(
      windows.filter(({ ranking }) => ranking.length),
      ({ ranking }) => ranking[0].author,
    );
    const leaders = [...firsts].sort(([, a], [, b]) => b.length - a.length).map(([author]) => author);
    const authors = [
      ...new Set([
        ...writers,
        ...leaders,
        ...windows.flatMap(({ ranking }) => ranking.slice(0, 2).map(({ author }) => author)),
      ]),
    ];
    const scored = windows.some(({ ranking }) => ranking[0]?.probability === null);
    const strength = ({ ranking }, name) => {
      const candidate = ranking.find(({ author }) => author === name);
      return scored ? (candidate?.score ?? null) : (candidate?.probability ?? 0);
    };
    return lines({
      ...ALONG,
      x: windows.map(({ start, end }) => along(body)((start + end) / 2)),
      yTitle: scored ? "Score" : "Probability",
      yaxis: scored ? {} : SHARE,
      series: authors
        .slice(0, MOST_LINES)
        .map((name) => [name, windows.map((window) => strength(window, name))]),
    });
  };

  kinds.accuracy = ({ lengths }) =>
    lines({
      x: lengths.map(({ words }) => words),
      xTitle: "Words in a passage",
      yTitle: "Share of passages",
      xaxis: { type: "category" },
      yaxis: SHARE,
      series: Object.entries({
        top1: "True author first",
        named_right: "Named rightly",
        named_wrong: "Named wrongly",
        absent_named: "Named though absent",
      }).map(([key, name]) => [name, lengths.map((length) => length[key])]),
    });

  kinds.confusion = ({ authors, counts }) => ({
    plot: (paper) => {
      const named = paper.whole || authors.length <= MOST_NAMED;
      const room = (named ? paper.room(authors, 11) : 0) + 30;
      const side = paper.whole
        ? Math.max(14 * authors.length, 240)
        : Math.min(Math.max(paper.width - room - 8, 11 * authors.length * named), 52 * authors.length, 720);
      const axis = (text, more) =>
        paper.names(authors.map(paper.label), 11, {
          title: { text, standoff: 6 },
          showticklabels: named,
          automargin: true,
          ...more,
        });
      const scaled = paper.whole && authors.length > MOST_COUNTED;
      const totals = counts.map((row) => row.reduce((sum, count) => sum + count, 0) || 1);
      return {
        data: [
          {
            type: "heatmap",
            z: counts.map((row, at) => row.map((count) => count / totals[at])),
            zmin: 0,
            zmax: 1,
            colorscale: paper.scale,
            showscale: scaled,
            colorbar: {
              thickness: 8,
              len: 160,
              lenmode: "pixels",
              outlinewidth: 0,
              tickformat: ".0%",
              title: { text: "Share of the row", side: "right" },
            },
            xgap: Number(named),
            ygap: Number(named),
            text: counts.map((row) => row.map((count) => String(count || ""))),
            texttemplate: authors.length <= MOST_COUNTED ? "%{text}" : "",
            hovertext: counts.map((row, y) =>
              row.map((count, x) =>
                count ? `${paper.escaped(authors[y])} taken for ${paper.escaped(authors[x])}: ${count}` : "",
              ),
            ),
            hoverinfo: "text",
          },
        ],
        layout: {
          width: room + side + (scaled ? 90 : 8),
          height: room + side + 8,
          margin: { l: room, b: room, t: 8, r: scaled ? 90 : 8 },
          dragmode: false,
          xaxis: axis("Ranked first", { range: [-0.5, authors.length - 0.5], tickangle: -90 }),
          yaxis: axis("True author"),
        },
      };
    },
    table: () => ({
      head: ["True author", ...authors],
      rows: counts.map((row, at) => [authors[at], ...row]),
    }),
  });

  // Rows of [name, rate, whether it is questioned].
  kinds.rates = (rates) => {
    const sorted = rates.toSorted((a, b) => a[2] - b[2] || b[1] - a[1]);
    const shown = sorted.slice(0, MOST_BARS);
    const labels = shown.map(([name]) => name);
    return {
      plot: (paper) => ({
        data: [
          {
            type: "bar",
            orientation: "h",
            x: shown.map(([, rate]) => rate),
            y: [...shown.keys()],
            hoverinfo: "x",
            marker: { color: shown.map((row) => (row[2] ? paper.quiet : paper.colours[0])) },
          },
        ],
        layout: {
          height: 19 * shown.length + 56,
          width: paper.whole ? paper.room(labels, 12) + 600 : paper.width,
          margin: { l: paper.room(labels, 12), r: 16, t: 4, b: 44 },
          dragmode: false,
          xaxis: paper.axis(
            `Uses in every 1,000${sorted.length > MOST_BARS ? ` (the first ${MOST_BARS})` : ""}`,
            { rangemode: "tozero" },
          ),
          yaxis: paper.names(labels.map(paper.label), 12),
        },
      }),
      table: () => ({ head: ["Author", "Uses in every 1,000"], rows: sorted.map((row) => row.slice(0, 2)) }),
    };
  };
}
