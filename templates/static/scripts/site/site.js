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

  window.inkseam = {
    root,
    make,
    number,
    table,
    recall,
    remember,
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

// The state of a page lives in its address: #place&name=value&…, where the place and the values are optional.
// A control only writes the address, with `keep`; what it controls follows, with `onView`. So a copied link
// gives the same view, and Back undoes one step.
{
  let amending; // the control that made the last step, if more of its input belongs to that step

  const view = () => {
    const [, place, values] = location.hash.match(/^#?(?:([^=&]*)(?:&|$))?(.*)/);
    return { ...Object.fromEntries(new URLSearchParams(values)), place: place ?? "" };
  };

  const hashOf = ({ place, ...values }) => {
    const given = new URLSearchParams(Object.entries(values).filter(([, value]) => value));
    return [place, String(given)].filter(Boolean).join("&");
  };

  // A run of changes from one `control`, such as the letters of a word or a slider's notches, is one step.
  const keep = (changes, control) => {
    const hash = hashOf({ ...view(), ...changes });
    if (hash === hashOf(view())) return;
    const address = location.href.split("#")[0] + (hash && `#${hash}`);
    history[control && control === amending ? "replaceState" : "pushState"](null, "", address);
    amending = control;
    dispatchEvent(new Event("viewchange"));
  };

  // Calls `listener` with what `pick` takes from the view, whenever that changes.
  const onView = (listener, pick) => {
    let last = JSON.stringify(pick(view()));
    addEventListener("viewchange", () => {
      const picked = pick(view());
      if (last === JSON.stringify(picked)) return;
      last = JSON.stringify(picked);
      listener(picked);
    });
  };

  // For `onView`: the values of some names, and "" for those that the address lacks.
  const picking =
    (...names) =>
    (all) =>
      Object.fromEntries(names.map((name) => [name, all[name] ?? ""]));

  addEventListener("hashchange", () => {
    amending = undefined;
    dispatchEvent(new Event("viewchange"));
  });
  addEventListener("change", () => (amending = undefined));

  // A link to a place on the page leaves the rest of the view as it is.
  addEventListener("click", (event) => {
    const place = event.target.closest("a[href^='#']:not([href*='='])")?.hash.slice(1);
    const hash = hashOf({ ...view(), place });
    if (!place || hash === place || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    location.hash = place;
    history.replaceState(null, "", `#${hash}`);
  });

  const keepFold = (fold, number) => {
    const [name, usually] = [`fold-${number + 1}`, fold.open];
    const show = (state) => (fold.open = state ? state === "open" : usually);
    fold.querySelector("summary").addEventListener("click", (event) => {
      if (event.target.closest("a")) return;
      event.preventDefault();
      fold.open = !fold.open;
      keep({ [name]: fold.open === usually ? "" : fold.open ? "open" : "shut" });
    });
    onView(show, (all) => all[name]);
    show(view()[name]);
  };
  addEventListener("DOMContentLoaded", () => document.querySelectorAll("main details").forEach(keepFold));
  addEventListener("load", () => {
    if (!scrollY && location.hash.includes("&")) document.getElementById(view().place)?.scrollIntoView();
  });

  Object.assign(inkseam, { view, keep, onView, picking });
}
