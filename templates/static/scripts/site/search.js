// The search box: authors and titles, whatever their case and accents.
"use strict";
{
  const MOST = 10;
  const { make, folded, root } = inkseam;
  const form = document.querySelector(".search");
  const [input, list] = form?.children ?? [];
  const words = (text) => ` ${text.match(/[\p{L}\p{N}]+/gu)?.join(" ") ?? text} `;
  let entries;

  const catalogue = async () => {
    const { authors, documents } = await inkseam.data("catalogue");
    return [
      ...authors.map(([name, url]) => ({ name, url, kind: "author", key: folded(name) })),
      ...documents.map(([name, url, author, path]) => ({
        name,
        url,
        kind: author ?? "questioned",
        key: folded(`${name} ${author ?? ""} ${path}`),
      })),
    ];
  };

  // The name as typed comes first; then in any case or accent, by its first words, by whole words, by any part.
  const rank = ({ name }, typed, terms) => {
    const [own, asked] = [words(folded(name)), words(terms.join(" "))];
    return [
      name === typed,
      name.toLowerCase() === typed.toLowerCase(),
      own === asked,
      own.startsWith(asked),
      own.includes(asked),
      terms.every((term) => own.includes(term)),
      true,
    ].indexOf(true);
  };

  const search = async () => {
    const all = await (entries ??= catalogue());
    const terms = folded(input.value).split(/\s+/).filter(Boolean);
    const found = all
      .filter(({ key }) => terms.every((term) => key.includes(term)))
      .map((entry) => ({ ...entry, rank: rank(entry, input.value.trim(), terms) }))
      .sort((a, b) => a.rank - b.rank);
    const lines = found
      .slice(0, MOST)
      .map(({ name, url, kind }) =>
        make("a", { href: root + url }, make("bdi", {}, name), " ", make("bdi", { class: "quiet" }, kind)),
      );
    if (!found.length) lines.push(make("span", {}, "No author or title matches."));
    if (found.length > MOST)
      lines.push(
        make(
          "a",
          { href: `${root}documents.html#${new URLSearchParams({ find: input.value })}`, class: "quiet" },
          "All matching documents",
        ),
      );
    list.replaceChildren(...lines.map((line) => make("li", {}, line)));
    list.hidden = !terms.length;
  };

  input?.addEventListener("input", search);
  input?.addEventListener("focus", search);
  form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    await search();
    if (!list.hidden) list.querySelector("a")?.click();
  });
  form?.addEventListener("keydown", (event) => {
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") list.hidden = true;
    if (!step) return;
    event.preventDefault();
    stops[stops.indexOf(event.target) + step]?.focus();
  });
  for (const leaving of ["click", "focusin"]) {
    document.addEventListener(
      leaving,
      ({ target }) => form && !form.contains(target) && (list.hidden = true),
    );
  }
}
