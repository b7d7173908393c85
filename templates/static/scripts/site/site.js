// What every script shares. This one loads first and is not deferred, so that the theme is set before painting.
"use strict";
{
  const page = document.documentElement;
  const root = page.dataset.root;
  const loading = new Map();
  const received = new Map();
  const formats = []; // by their number of decimals
  let collator;

  // An element. Strings among its children become text, never markup.
  const make = (tag, attributes = {}, ...children) => {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      if (typeof value === "function") element.addEventListener(name, value);
      else if (value !== undefined) element.setAttribute(name, value);
    }
    for (const child of children.flat()) element.append(child ?? "");
    return element;
  };

  const load = (path) => {
    if (!loading.has(path)) {
      loading.set(
        path,
        new Promise((resolve, reject) => {
          const error = () => reject(new Error(`${path} is missing from this copy of the site.`));
          document.head.append(make("script", { src: root + path, load: resolve, error }));
        }),
      );
    }
    return loading.get(path);
  };

  // Deflated bytes in base64, as a Response.
  const inflate = (text) => {
    const bytes = Uint8Array.fromBase64?.(text) ?? Uint8Array.from(atob(text), (one) => one.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
  };

  const number = (value) => {
    if (typeof value !== "number") return value ?? "";
    const size = Math.abs(value);
    const digits = Number.isInteger(value) || size >= 100 ? 0 : size >= 10 ? 1 : size >= 0.1 ? 2 : 3;
    return (formats[digits] ??= new Intl.NumberFormat("en", {
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
    })).format(value);
  };

  // Cells are text, numbers or elements. The first of a row is its heading.
  const table = (head, rows) => {
    const numeric = head.map((_, column) =>
      rows.some((row) => typeof row[column] === "number") ? "n" : undefined,
    );
    const cell = (value, column) =>
      make(
        column ? "td" : "th",
        { class: numeric[column], scope: column ? undefined : "row" },
        number(value),
      );
    return make(
      "table",
      {},
      make(
        "thead",
        {},
        make(
          "tr",
          {},
          head.map((name, column) => make("th", { scope: "col", class: numeric[column] }, name)),
        ),
      ),
      make(
        "tbody",
        {},
        rows.map((row) => make("tr", {}, row.map(cell))),
      ),
    );
  };

  // A browser may refuse to store anything; `remember` says whether it did.
  const recall = (key) => {
    try {
      return JSON.parse(localStorage.getItem(`inkseam:${key}`));
    } catch {
      return null;
    }
  };
  const remember = (key, value) => {
    try {
      localStorage.setItem(`inkseam:${key}`, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  };

  // The state of a page's controls lives in its address, after the #.
  const view = () =>
    Object.fromEntries(new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : ""));
  const keep = (changes) => {
    const entries = Object.entries({ ...view(), ...changes }).filter(([, value]) => value);
    history.replaceState(
      null,
      "",
      entries.length ? `#${new URLSearchParams(entries)}` : location.href.split("#")[0],
    );
  };

  // A link to a place on the page, such as the one that skips the menu, is no change of view.
  const onView = (listener) => addEventListener("hashchange", () => /^$|=/.test(location.hash) && listener());

  window.inkseam = {
    root,
    make,
    number,
    table,
    recall,
    remember,
    view,
    keep,
    onView,
    inflate,
    kinds: {},
    scripts: (...names) => Promise.all(names.map((name) => load(`static/${name}.js`))),
    data: (name) => load(`data/${name}.js`).then(() => received.get(name)),
    receive: (name, value) => received.set(name, value),
    save: (name, href) => make("a", { download: name, href }).click(),
    file: (text, type) => URL.createObjectURL(new Blob([text], { type })),
    folded: (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase(),
    collate: (a, b) => (collator ??= new Intl.Collator(undefined, { numeric: true })).compare(a, b),
  };

  page.classList.add("scripted");
  page.dataset.theme = recall("theme") ?? "";
  document.addEventListener("click", ({ target }) => {
    if (!target.closest(".theme")) return;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const next = (page.dataset.theme || system) === "dark" ? "light" : "dark";
    page.dataset.theme = next === system ? "" : next;
    remember("theme", page.dataset.theme);
    dispatchEvent(new Event("themechange"));
  });
}
