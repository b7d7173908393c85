// What a chart is drawn with: the page's colours, and labels that fit and stay text.
"use strict";
{
  const SCREEN_FONT = getComputedStyle(document.documentElement).getPropertyValue("--sans");
  const PRINT_FONT = "Arial, Helvetica, Liberation Sans, sans-serif"; // of one width, wherever a file is opened
  const LINE = 34; // characters, past which a label on a downloaded map is wrapped
  const SYMBOLS = ["circle", "square", "diamond", "triangle-up", "cross", "triangle-down", "x", "star"];
  const ruler = document.createElement("canvas").getContext("2d");

  // Plotly reads tags and entities in every label.
  const escaped = (text) =>
    String(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

  const wrapped = (text) =>
    text.match(new RegExp(`\\S.{0,${LINE - 1}}(?=\\s|$)|\\S{1,${LINE}}`, "gu")) ?? [text];

  // A number at the end is often all that tells two titles apart, so it stays.
  const cut = (text, most) => {
    const letters = [...text];
    const tail = text.match(/\d{1,6}$/)?.[0] ?? "";
    return letters.length > most
      ? `${letters
          .slice(0, Math.max(3, most - tail.length - 1))
          .join("")
          .trimEnd()}…${tail}`
      : text;
  };

  inkseam.unbracketed = (text) => text.replace(/(?<=\S) ?\([^)]*\)/g, "");

  // Brackets go first, such as an author's dates. Then the author and the title each give up some room.
  const shortened = (text, most) => {
    if (text.length <= most) return text;
    const parts = inkseam.unbracketed(text).split(" · ");
    const heads = parts.slice(0, -1).map((part) => cut(part, Math.floor(most / parts.length)));
    return [...heads, cut(parts.at(-1), most - heads.join(" · ").length - 3 * Boolean(heads.length))].join(
      " · ",
    );
  };

  const palette = (light) => {
    const probe = document.body.appendChild(
      inkseam.make("span", { style: light ? "color-scheme: light" : "" }),
    );
    const read = (name) => {
      probe.style.color = `var(--${name})`;
      return getComputedStyle(probe).color;
    };
    const named = Object.fromEntries(
      ["ink", "quiet", "rule", "wash", "accent", "haze", "deep"].map((name) => [name, read(name)]),
    );
    const found = {
      ...named,
      paper: light ? "#fff" : read("paper"),
      colours: [0, 1, 2, 3, 4, 5, 6, 7].map((n) => read(`colour-${n}`)),
    };
    probe.remove();
    return found;
  };

  // `whole` is for a download, where the chart grows to hold its labels instead of shortening them.
  inkseam.draw = (chart, { width, light = false, whole = false }) => {
    const ink = palette(light);
    const most = whole ? 250 : Math.max(16, Math.min(40, Math.round(width / 21)));
    const font = whole ? PRINT_FONT : SCREEN_FONT;
    const measure = (text, size) => {
      ruler.font = `${size}px ${font}`;
      return ruler.measureText(text).width;
    };
    const paper = {
      ...ink,
      width,
      whole,
      escaped,
      measure,
      // One hue from faint to strong, which reads the same with any colour vision.
      scale: [
        [0, ink.wash],
        [0.4, ink.haze],
        [0.8, ink.colours[0]],
        [1, ink.deep],
      ],
      colour: (number) => (number < 0 ? ink.ink : ink.colours[number % ink.colours.length]),
      symbol: (number) => (number < 0 ? "circle-open" : SYMBOLS[(number + Math.floor(number / 8)) % 8]),
      label: (text) => escaped(shortened(text, most)),
      lines: (text) => (whole ? wrapped(shortened(text, most)) : [shortened(text, most)]),
      room: (texts, size) =>
        14 + Math.ceil(1.06 * Math.max(0, ...texts.map((text) => measure(shortened(text, most), size)))),
      // A legend stands above its chart in columns: its height, and the width that the chart then needs.
      legend: (names) => {
        const entry = paper.room(names, 12) + 36;
        const needed = whole ? Math.max(width, entry + 100) : width;
        const rows = Math.ceil(names.length / Math.max(1, Math.floor((needed - 90) / entry)));
        return { width: needed, height: rows && 19 * rows + 22 };
      },
      axis: (title, more) => ({
        title: { text: title, standoff: 8 },
        automargin: true,
        gridcolor: ink.rule,
        zerolinecolor: ink.rule,
        ...more,
      }),
      // Names stand at numbered places, so that equal names stay apart and "1984" stays a name.
      names: (labels, size, more) => ({
        tickvals: labels.map((_, at) => at),
        ticktext: labels,
        tickfont: { size, color: ink.ink },
        range: [labels.length - 0.5, -0.5],
        ticks: "outside",
        ticklen: 4,
        ticklabeloverflow: "allow", // they have their room, so Plotly need not measure them
        tickcolor: "rgba(0,0,0,0)",
        showgrid: false,
        zeroline: false,
        fixedrange: true,
        ...more,
      }),
    };
    const { data, layout } = chart.plot(paper);
    return {
      data,
      layout: {
        width,
        height: 340,
        showlegend: false,
        hovermode: "closest",
        dragmode: matchMedia("(pointer: coarse)").matches ? false : "zoom",
        margin: { l: 50, r: 16, t: 12, b: 44 },
        font: { family: font, size: 12, color: ink.quiet },
        hoverlabel: { bgcolor: ink.paper, bordercolor: ink.quiet, font: { family: font, color: ink.ink } },
        legend: {
          orientation: "h",
          x: 0,
          y: 1.01,
          yanchor: "bottom",
          maxheight: 4000,
          font: { color: ink.ink },
          itemclick: false,
          itemdoubleclick: false,
        },
        paper_bgcolor: light ? ink.paper : "rgba(0,0,0,0)",
        plot_bgcolor: "rgba(0,0,0,0)",
        ...layout,
      },
    };
  };

  // A text as charts name it. A questioned one has a question mark in its author's place.
  inkseam.named = ({ name, title, author }) =>
    name ?? (title === author ? title : author ? `${author} · ${title}` : `? ${title}`);

  // The groups that colour a chart's rows: authors, or the values of a metadata column. Rows in none get -1.
  inkseam.grouped = (rows, choice) => {
    const columns = [...new Set(rows.flatMap((row) => Object.keys(row.metadata)))];
    const column = columns.includes(choice("colour")) ? choice("colour") : "";
    const values = rows.map((row) => (column ? row.metadata[column] : row.author) || null);
    const names = [...new Set(values)].filter(Boolean).sort(inkseam.collate);
    const options = [["", "Author"], ...columns.map((name) => [name, name])];
    return {
      names,
      column,
      numbers: values.map((value) => names.indexOf(value)),
      controls: columns.length ? [{ name: "colour", label: "Colour by", options, value: column }] : [],
    };
  };
}
