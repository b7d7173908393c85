// Draws each <figure class="chart">, and gives it its controls, its table and its downloads.
//
// A kind of chart is a function in `inkseam.kinds`, from the figure's data and choices to
// { plot(paper), table(), click?(point), sketch?(figure), controls?: [{ name, label, options, value }] }.
"use strict";
{
  const MOST_CELLS = 20000; // a longer table is shown in part; its CSV is whole
  const EXPORT_WIDTH = 720; // across a page of 17 cm, 11 pixels are then over 7 points
  const [PNG_SCALE, MOST_PIXELS] = [3, 2 ** 24]; // 320 dots an inch there; and the most that Safari draws
  const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false, doubleClick: false };
  const { make } = inkseam;
  const painters = new Map();

  // A spreadsheet would run a text cell that starts like a formula; an apostrophe stops that.
  const cell = (value) =>
    typeof value === "string"
      ? `"${value.replace(/(^|[;\t])(?=\s*[=+\-@])/g, "$1'").replaceAll('"', '""')}"`
      : value;
  const csv = ({ head, rows }) =>
    `\uFEFF${[head, ...rows].map((row) => row.map(cell).join(",")).join("\r\n")}\r\n`;

  inkseam.figure = (element) => {
    const { kind, script } = element.dataset;
    const canvas = make("div");
    const frame = make(
      "div",
      {
        class: "plot scroll",
        tabindex: 0,
        role: "group",
        "aria-label": element.querySelector("b").textContent,
      },
      canvas,
    );
    const controls = make("div", { class: "controls", hidden: "" });
    const sheet = make("div", { class: "chart-table", hidden: "" });
    let chart, data, prepared, width;
    let turn = 0;
    const key = (name) => `${element.dataset.name || kind}.${name}`;
    const choice = (name) => inkseam.view()[key(name)];
    const choose = (name, value) => inkseam.keep({ [key(name)]: value });

    // A chart that was dragged to a part of itself keeps that part as the ends of its two axes.
    const keepZoom = (changes) => {
      const { xaxis, yaxis } = canvas.layout;
      const dragged = Object.keys(changes).some((name) => name.includes("range["));
      if (dragged)
        choose("zoom", [...xaxis.range, ...yaxis.range].map((end) => Number(end.toPrecision(5))).join("_"));
    };
    const zoom = ({ xaxis, yaxis, dragmode }) => {
      const ends = choice("zoom")?.split("_").map(Number);
      if (dragmode && ends?.length === 4) [xaxis.range, yaxis.range] = [ends.slice(0, 2), ends.slice(2)];
    };

    const paint = async (light) => {
      width = frame.clientWidth;
      if (!chart || !width) return;
      const { data: traces, layout } = inkseam.draw(chart, { width, light });
      frame.querySelector(".sketch")?.remove();
      zoom(layout);
      const drawing = Plotly.react(canvas, traces, layout, CONFIG);
      if (!canvas.listening) {
        canvas.listening = canvas.on("plotly_click", ({ points }) => chart.click?.(points[0]));
        canvas.on("plotly_relayout", keepZoom).on("plotly_doubleclick", () => choose("zoom", ""));
      }
      await drawing;
      for (const svg of canvas.querySelectorAll(".main-svg"))
        svg.setAttribute("viewBox", `0 0 ${layout.width} ${layout.height}`);
      element.dataset.drawn = turn;
    };

    const tabulate = () => {
      sheet.hidden = !choice("table");
      toggle.ariaExpanded = !sheet.hidden;
      if (sheet.hidden || !chart) return;
      const { head, rows } = chart.table();
      const some = rows.slice(0, Math.ceil(MOST_CELLS / head.length));
      sheet.replaceChildren(
        make(
          "div",
          { class: "scroll", tabindex: 0, role: "group", "aria-label": "The chart’s data" },
          inkseam.table(head, some),
        ),
        make(
          "p",
          { class: "quiet" },
          some.length < rows.length ? `The first ${some.length} rows are shown; the CSV has all. ` : "",
          element.dataset.name
            ? ["To embed this chart in a note: ", make("code", {}, `![](chart:${element.dataset.name})`)]
            : [],
        ),
      );
    };

    const control = ({ name, label, options, value }) => {
      const change = ({ target }) => choose(name, target.value);
      return make(
        "label",
        {},
        label,
        make(
          "select",
          { name, change },
          options.map(([key, text]) => new Option(text, key, false, key === value)),
        ),
      );
    };

    // `prepare` sees the chart before it is painted, unless a later call has overtaken this one.
    const show = async (given, prepare) => {
      const mine = ++turn;
      element.ariaBusy = true;
      const library = inkseam.scripts("plotly.min");
      [data, prepared] = [given, prepare];
      await inkseam.scripts("chart_theme", script);
      const made = await inkseam.kinds[kind](data, choice);
      if (mine !== turn) return;
      prepare?.(made);
      if (made.sketch && !window.Plotly) {
        frame.replaceChildren(made.sketch(inkseam.draw(made, { width: frame.clientWidth })), canvas);
      }
      await library;
      if (mine !== turn) return;
      chart = made;
      const focused = controls.contains(document.activeElement) && document.activeElement.name;
      controls.replaceChildren(...(chart.controls ?? []).map(control));
      if (focused) controls.querySelector(`[name=${focused}]`)?.focus();
      controls.hidden = !controls.children.length;
      tabulate();
      await paint();
      if (mine === turn) element.ariaBusy = false;
    };

    const download = async (format) => {
      const name = `${(element.dataset.name || kind).replace("/", "-")}.${format}`;
      if (!chart) return;
      if (format === "csv") return inkseam.save(name, inkseam.file(csv(chart.table()), "text/csv"));
      const drawn = inkseam.draw(chart, { width: EXPORT_WIDTH, light: true, whole: true });
      const { width, height } = drawn.layout;
      const scale = format === "png" ? Math.min(PNG_SCALE, Math.sqrt(MOST_PIXELS / (width * height))) : 1;
      inkseam.save(name, await Plotly.toImage(drawn, { format, width, height, scale }));
    };

    const toggle = make(
      "button",
      { type: "button", "aria-expanded": false, click: () => choose("table", sheet.hidden ? "1" : "") },
      "Table",
    );
    const tools = make(
      "div",
      { class: "chart-tools" },
      toggle,
      "Download",
      ["svg", "png", "csv"].map((format) =>
        make("button", { type: "button", click: () => download(format) }, format.toUpperCase()),
      ),
    );
    element.append(controls, frame, tools, sheet);
    new ResizeObserver(
      () => Math.abs(frame.clientWidth - width) > 1 && requestAnimationFrame(() => paint()),
    ).observe(frame);
    painters.set(element, paint);
    inkseam.onView(
      () => data && show(data, prepared),
      (all) => Object.entries(all).filter(([name]) => name.startsWith(key(""))),
    );
    return { show };
  };

  const repaint = (light) => painters.forEach((paint) => paint(light));
  addEventListener("themechange", () => repaint());
  matchMedia("(prefers-color-scheme: dark)").addEventListener(
    "change",
    () => matchMedia("screen").matches && repaint(),
  );
  addEventListener("beforeprint", () => repaint(true));
  addEventListener("afterprint", () => repaint());

  // Charts are drawn one by one after the text has been painted, and those in a fold only once it opens.
  const start = async () => {
    const charts = [...document.querySelectorAll("figure.chart")].map((element) => [
      element,
      JSON.parse(element.querySelector("script").textContent),
    ]);
    for (const [element, data, figure] of charts
      .filter(([, data]) => data)
      .map((chart) => [...chart, inkseam.figure(chart[0])])) {
      const fold = element.closest("details:not([open])");
      const show = () =>
        figure.show(data).catch((error) => {
          element.ariaBusy = false;
          element.append(make("p", { class: "aside" }, error.message));
        });
      await new Promise((resolve) => setTimeout(resolve));
      if (fold) fold.addEventListener("toggle", show, { once: true });
      else await show();
    }
  };
  start();
}
