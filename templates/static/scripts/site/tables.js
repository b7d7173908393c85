// Long tables sort, filter, and show a page of rows at a time.
"use strict";
{
  const PAGE = 100;
  const FEWEST_TO_FILTER = 12;
  const STATE = ["find", "sort", "reverse", "rows"];
  const { make, folded, collate, number } = inkseam;

  const enhance = (table, place) => {
    const body = table.tBodies[0];
    const rows = [...body.rows];
    const heads = [...table.tHead.rows[0].cells];
    const names = heads.map(
      (head, column) => rows[0]?.cells[column].dataset.sort ?? head.textContent.toLowerCase(),
    );
    const key = (name) => (place ? `table-${place + 1}.${name}` : name);
    const pick = (all) => Object.fromEntries(STATE.map((name) => [name, all[key(name)]]));
    const change = (changes, control) =>
      inkseam.keep(
        Object.fromEntries(
          Object.entries({ rows: "", ...changes }).map(([name, value]) => [key(name), value]),
        ),
        control,
      );
    const count = make("output");
    const find = make("input", { type: "search", input: () => change({ find: find.value }, find) });
    const more = make(
      "button",
      { type: "button", class: "more", click: () => change({ rows: shown + 5 * PAGE }) },
      "Show more",
    );
    let [view, matching, shown, texts] = [{}, rows, PAGE];

    const show = (size) => {
      shown = size;
      body.replaceChildren();
      for (const row of matching.slice(0, size)) body.append(row);
      more.hidden = size >= matching.length;
      count.value = `${number(matching.length)} of ${number(rows.length)}`;
    };

    const sorted = (some, column) => {
      const numeric = heads[column].classList.contains("n") || "value" in rows[0].cells[column].dataset;
      const value = ({ cells: { [column]: cell } }) =>
        numeric
          ? Number((cell.dataset.value ?? cell.textContent).replaceAll(",", "")) || 0
          : cell.textContent;
      const sign = numeric === Boolean(view.reverse) ? 1 : -1;
      heads[column].ariaSort = sign > 0 ? "ascending" : "descending";
      return some
        .map((row) => [value(row), row])
        .sort(([a], [b]) => sign * (numeric ? a - b : collate(a, b)))
        .map(([, row]) => row);
    };

    const apply = (next) => {
      view = next;
      if (find.value !== (view.find ?? "")) find.value = view.find ?? "";
      const terms = folded(find.value).split(/\s+/).filter(Boolean);
      if (terms.length)
        texts ??= rows.map((row) => folded([...row.cells].map((cell) => cell.textContent).join(" ")));
      matching = rows.filter((_, at) => terms.every((term) => texts[at].includes(term)));
      for (const head of heads) head.ariaSort = null;
      if (names.includes(view.sort)) matching = sorted(matching, names.indexOf(view.sort));
      show(Number(view.rows) || PAGE);
    };

    if (rows.length < 2) return;
    heads.forEach((head, column) => {
      const click = () =>
        change({ sort: names[column], reverse: view.sort === names[column] && !view.reverse ? "1" : "" });
      head.replaceChildren(make("button", { type: "button", click }, head.textContent));
    });
    if (rows.length >= FEWEST_TO_FILTER || pick(inkseam.view()).find) {
      table.parentNode.before(
        make(
          "div",
          { class: "controls listing-tools" },
          make("label", {}, "Filter by any column", find),
          count,
        ),
      );
    }
    table.parentNode.after(more);
    apply(pick(inkseam.view()));
    table.classList.add("paged");
    inkseam.onView(apply, pick);
    addEventListener("beforeprint", () => show(matching.length));
  };

  document.querySelectorAll("table.listing").forEach(enhance);
}
