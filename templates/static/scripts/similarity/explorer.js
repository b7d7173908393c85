// The similarity page: the heatmap's controls, and the explanation of a pair.
"use strict";
{
  const REASONS = 8;
  const MOST_OPTIONS = 3000;
  const { make, number, collate, keep, root } = inkseam;
  const form = document.querySelector("#view");
  const explanation = document.querySelector("#explanation");
  const figure = form && inkseam.figure(document.querySelector(".explorer .chart"));
  const suffix = form?.dataset.suffix;

  const offerMetadata = async () => {
    const { documents, authors, columns } = await inkseam.data(`texts${suffix}`);
    const { order, filter, first, second } = form.elements;
    const owners = [
      ...authors.map(({ name, slug }) => [name, slug]),
      ...(documents.at(-1).author ? [] : [["Questioned", "?"]]),
    ];
    for (const select of [first, second]) select.append(...owners.map((owner) => new Option(...owner)));
    for (const column of columns) {
      const values = [...new Set(documents.map(({ metadata }) => metadata[column]))]
        .filter(Boolean)
        .sort(collate);
      order.append(new Option(column, `column:${column}`));
      filter.append(
        make(
          "optgroup",
          { label: column },
          values.slice(0, MOST_OPTIONS).map((value) => new Option(value, `${column}=${value}`)),
        ),
      );
    }
  };

  const offerRows = ({ view, texts, all, rows }) => {
    const options = (some) =>
      some.map((row) => new Option(inkseam.named(row), row.slug)).sort((a, b) => collate(a.text, b.text));
    const { a, b, around } = form.elements;
    for (const select of [a, b]) select.replaceChildren(new Option("Choose…", ""), ...options(rows));
    around.replaceChildren(...(all === rows ? [] : options(all.length > MOST_OPTIONS ? rows : all)));
    const byAuthor = view.by === "document" && texts.authors.length > 0;
    const hidden = {
      around: all === rows,
      filter: !texts.columns.length,
      first: !byAuthor,
      second: !byAuthor || view.first === "*",
    };
    for (const select of form.elements) {
      select.value = view[select.name];
      select.parentNode.hidden = Boolean(hidden[select.name]);
    }
    document.querySelector(".explorer").classList.toggle("crowded", rows.length > 40);
  };

  // Features bring a pair together where both depart from the corpus's mean in the same direction.
  const reasons = ({ view, norms }, pair) => {
    const { scale, part } = inkseam.measures[view.measure];
    const rates = pair.map((row) => inkseam.counts.percentages(row.counts));
    const [za, zb] = rates.map((row) => inkseam.zScores(row, norms));
    const [sa, sb] = rates.map((row) => scale(row, norms));
    const table = (heading, weight) => {
      const columns = [...norms.labels.keys()].filter((at) => norms.labels[at] !== null && weight(at) > 0);
      const rows = columns
        .sort((x, y) => weight(y) - weight(x))
        .slice(0, REASONS)
        .map((at) => [
          inkseam.wordButton(norms.labels[at], view.features, suffix),
          ...[...rates, norms.mean].map((row) => 10 * row[at]),
        ]);
      return rows.length ? inkseam.table([heading, "First", "Second", "Usual"], rows) : "";
    };
    return [
      table(
        "Bring them together",
        (at) => Math.sign(za[at] * zb[at]) * Math.min(Math.abs(za[at]), Math.abs(zb[at])),
      ),
      table("Set them apart", (at) => part(sa[at], sb[at])),
      make("p", { class: "quiet" }, "Uses in every 1,000. Choose one to see its rate by author."),
    ];
  };

  const explain = (selection) => {
    const { view, all, rows, distances } = selection;
    const [a, b] = [view.a, view.b].map((slug) => rows.findIndex((row) => row.slug === slug));
    const crowded =
      all === rows
        ? ""
        : make(
            "p",
            { class: "quiet" },
            `Of ${number(all.length)}, the ${rows.length} nearest to one are shown.`,
          );
    if (rows.length < 2)
      return [make("p", {}, "Fewer than two are left to compare. Widen the choice above.")];
    if (a < 0 || b < 0 || a === b)
      return [
        make(
          "p",
          {},
          "Choose a square, or two names here, to see what brings the pair together and what sets it apart.",
        ),
        crowded,
      ];
    const pairs = distances.flatMap((row, at) => row.slice(0, at));
    const rank = 1 + pairs.filter((distance) => distance < distances[a][b]).length;
    const standing =
      rank === 1
        ? "They are the closest pair shown"
        : `They are closer than ${Math.floor((100 * (pairs.length - rank)) / (pairs.length - 1))}% of the other pairs shown`;
    const link = (row) => make("a", { href: root + row.url, dir: "auto" }, row.name ?? row.title);
    const drill = () => keep({ by: "document", first: view.a, second: view.b, a: "", b: "", around: "" });
    return [
      make("h3", {}, link(rows[a]), " and ", link(rows[b])),
      make("p", {}, `${standing}, at a distance of ${number(distances[a][b])}.`),
      view.by === "author"
        ? make("p", {}, make("button", { type: "button", click: drill }, "Compare their documents"))
        : "",
      ...reasons(selection, [rows[a], rows[b]]),
    ];
  };

  let shown = {}; // the rows on show stay the same while a reader picks among them

  const describe = ({ selection }) => {
    const { by, first, second, around } = selection.view;
    shown = { by, first, second, around };
    document.querySelector(".explorer .chart").dataset.name = `${by}-heatmap${suffix}`;
    offerRows(selection);
    explanation.replaceChildren(...explain(selection));
  };

  const choose = (pair) => {
    keep({ ...shown, ...pair });
    if (explanation.getBoundingClientRect().top > innerHeight) explanation.scrollIntoView();
  };

  const show = () => figure.show({ ...inkseam.view(), suffix, choose }, describe);

  for (const select of form?.elements ?? []) {
    select.addEventListener("change", () =>
      select.name === "by"
        ? keep({ by: select.value, first: "", second: "", around: "", a: "", b: "" })
        : keep({ ...shown, [select.name]: select.value }),
    );
  }
  if (form) {
    inkseam.scripts("plotly.min");
    offerMetadata().then(show);
    inkseam.onView(show, inkseam.picking(...[...form.elements].map(({ name }) => name)));
  }
}
